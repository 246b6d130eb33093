"""What to offer for a half-typed title, person, place, expansion or role."""

from collections.abc import Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Literal

from duckdb import DuckDBPyConnection
from msgspec import Struct

from istanbul.engine import registry
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.rulesets.pads import files
from istanbul.text import bare, title_key

Kind = Literal["title", "person", "place", "expansion", "role"]

_GAMES = """
    WITH real AS (
        SELECT *, (coalesce(played_on, DATE '0001-01-01'), created_at) AS moment
        FROM games WHERE NOT simulated
    )
"""
_USES: dict[Kind, str] = {
    "title": "SELECT title AS name, * FROM real",
    "person": "SELECT player AS name, real.* FROM real JOIN results USING (game_id)",
    "place": "SELECT location AS name, * FROM real",
    "expansion": "SELECT expansion AS name, real.* FROM real JOIN expansions USING (game_id)",
    "role": "SELECT role AS name, real.* FROM real JOIN results USING (game_id)",
}
_BY_NAME = """
    SELECT name, count(*), max(played_on), arg_max(ruleset, moment) FILTER (turns > 0)
    FROM ({uses}) WHERE name IS NOT NULL AND ($1 = '' OR lower(title) = lower($1))
    GROUP BY name ORDER BY max(moment) DESC, count(*) DESC, name
"""


_SHELVED = (
    "SELECT title, 0, NULL, NULL FROM shelf_titles WHERE NOT expansion ORDER BY NOT owned, title"
)


class Suggestion(Struct, frozen=True):
    """For a title, `ruleset` is the pad or ruleset to start it on, and `also` its other names."""

    name: str
    games: int = 0
    last_played: date | None = None
    ruleset: str = ""
    also: tuple[str, ...] = ()


def known(
    connection: DuckDBPyConnection, archive: Path, kind: Kind, title: str = ""
) -> list[Suggestion]:
    """All of a kind, the one used last first; with a `title`, only those of its games.

    Titles that are on the shelf, or have a pad or a ruleset, are there even if never played.
    """
    rows = connection.execute(_GAMES + _BY_NAME.format(uses=_USES[kind]), [title]).fetchall()
    if kind != "title":
        return [Suggestion(*row[:3]) for row in rows]
    played = {title_key(row[0]) for row in rows}
    shelved = connection.execute(_SHELVED).fetchall()
    rows += [row for row in shelved if title_key(row[0]) not in played]
    offered = list(with_rules(archive))
    by_name = {title_key(name): each for each in offered[::-1] for name in (*each.also, each.name)}
    by_ruleset = {each.ruleset: each for each in offered}
    titles = []
    for name, games, last_played, last_ruleset in rows:
        rules = by_ruleset.get(last_ruleset) or by_name.get(title_key(name))
        ruleset, also = (rules.ruleset, rules.also) if rules else (PLAIN_SHEET, ())
        titles.append(Suggestion(name, games, last_played, ruleset, also))
    taken = {(title_key(each.name), each.ruleset) for each in titles}
    return titles + [each for each in offered if (title_key(each.name), each.ruleset) not in taken]


def with_rules(archive: Path) -> Iterator[Suggestion]:
    for rules in registry.loadable():
        if rules.name != PLAIN_SHEET:
            yield Suggestion(rules.title, ruleset=rules.name)
    for file, pad in files.readable(archive):
        yield Suggestion(pad.name, ruleset=file.id, also=pad.also_called)


def matching(suggestions: Iterable[Suggestion], typed: str, limit: int = 20) -> list[Suggestion]:
    """Those with each typed word in a name: whole names first, then starts of words, then parts.

    Case, accents and signs make no difference. Equally good ones keep their order.
    """
    wanted = bare(typed)
    words = wanted.split()

    def distance(name: str) -> int | None:
        if name == wanted:
            return 0
        if all(f" {word}" in f" {name}" for word in words):
            return 1
        return 2 if all(word in name.replace(" ", "") for word in words) else None

    ranked = []
    for each in suggestions:
        distances = (distance(bare(name)) for name in (each.name, *each.also))
        if found := [value for value in distances if value is not None]:
            ranked.append((min(found), each))
    return [each for _, each in sorted(ranked, key=lambda pair: pair[0])[:limit]]
