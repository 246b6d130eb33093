"""Questions to the shelf: what to play, how challenges stand, and who leads a league."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from duckdb import DuckDBPyConnection
from msgspec.structs import replace

from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import NotFoundError
from istanbul.presentation.shelf import (
    ChallengeProgress,
    ChallengeTitle,
    League,
    LeagueGame,
    LeagueRow,
    Picks,
    ShelfEntry,
    TagUse,
)
from istanbul.query import completion
from istanbul.shelf.events import Named
from istanbul.text import bare, listing, name_key, plural, suggestion, title_key

_ENTRIES = """
    WITH tried AS (
        SELECT title_id, list(DISTINCT player_id) AS ids
        FROM title_uses JOIN results USING (game_id)
        WHERE list_contains($1::VARCHAR[], player_id) GROUP BY title_id
    )
    SELECT shelf.*, coalesce(ids, []) FROM shelf LEFT JOIN tried USING (title_id)
    ORDER BY lower(title), title_id
"""
# Those who have played in the last hours, or today at a time that is not known.
_TONIGHT = """
    SELECT player FROM games JOIN results USING (game_id)
    WHERE player IS NOT NULL AND NOT npc AND NOT simulated AND parent_id IS NULL
        AND (played_on = $1::TIMESTAMP::DATE
            OR played_on + started_at BETWEEN $1::TIMESTAMP - INTERVAL 6 HOUR AND $1::TIMESTAMP)
    GROUP BY player ORDER BY player
"""
_IN_PERIOD = """
    SELECT game_id, title FROM counted_plays
    WHERE played_on BETWEEN coalesce($1, DATE '0001-01-01') AND coalesce($2, DATE '9999-12-31')
        AND (len($3::VARCHAR[]) = 0 OR list_contains($3::VARCHAR[], title_id))
    ORDER BY play_number
"""
_CHALLENGES = """
    SELECT c.*, done, needed, completed,
        (SELECT list(coalesce(p.player, id) ORDER BY 1)
            FROM unnest(player_ids) AS u(id) LEFT JOIN players AS p ON p.player_id = id) AS names,
        (SELECT list((title, plays, counting) ORDER BY plays DESC, lower(title))
            FROM challenge_titles AS t WHERE t.challenge_id = c.challenge_id) AS titles
    FROM challenges AS c JOIN challenge_progress USING (challenge_id)
    ORDER BY until DESC NULLS FIRST, c.challenge
"""


@dataclass(frozen=True)
class Wanted:
    """`people` are names. If it is None, they are those who have played tonight."""

    players: int | None = None
    minutes: int | None = None
    people: Sequence[str] | None = None
    tags: Sequence[str] = ()
    text: str = ""
    unplayed: bool = False
    wished: bool = False

    @property
    def table_size(self) -> int | None:
        return self.players or len(self.people or ()) or None

    @property
    def is_choosing(self) -> bool:
        return bool(self.table_size or self.minutes)


def picks(connection: DuckDBPyConnection, archive: Path, wanted: Wanted) -> Picks:
    """When choosing a game, expansions are left out, and what has waited longest comes first."""
    people = _people(connection, wanted.people)
    known = completion.known(connection, archive, "title")
    rulesets = {
        title_key(name): each.ruleset for each in known[::-1] for name in (*each.also, each.name)
    }
    entries = []
    for *row, tried in connection.execute(_ENTRIES, [list(people)]).fetchall():
        new_to = [name for id, name in people.items() if id not in tried]
        entry = ShelfEntry(*row, new_to)  # type: ignore[call-arg]
        ruleset = rulesets.get(title_key(row[0]), PLAIN_SHEET)
        entries.append(replace(entry, ruleset=ruleset))
    keys = {name_key(tag_named(connection, name, "title").name) for name in wanted.tags}
    held = [each for each in entries if (each.wished if wanted.wished else each.owned)]
    held = [each for each in held if not (wanted.is_choosing and each.expansion)]
    verdicts = [
        (each, _fits(each, wanted))
        for each in held
        if keys <= set(map(name_key, each.tags))
        and not (wanted.unplayed and each.plays)
        and any(bare(wanted.text) in bare(name) for name in (each.title, *each.tags))
    ]
    fitting = [each for each, fits in verdicts if fits]
    if wanted.is_choosing:
        fitting.sort(key=lambda each: (bool(each.plays), each.last_played or date.min))
    unsure = [each.title for each, fits in verdicts if fits is None]
    return Picks(_summary(fitting, len(held), wanted), list(people.values()), fitting, unsure)


def _people(connection: DuckDBPyConnection, names: Sequence[str] | None) -> dict[str, str]:
    """Names by id. Somebody who is new here has played nothing."""
    if names is None:
        names = [name for (name,) in connection.execute(_TONIGHT, [datetime.now()]).fetchall()]
    rows = connection.execute("SELECT player_id, player, other_names FROM players").fetchall()
    known = {name_key(other): (id, name) for id, name, others in rows for other in others}
    known |= {name_key(name): (id, name) for id, name, _ in rows}
    return dict(known.get(name_key(name), (f"new:{name_key(name)}", name)) for name in names)


def _fits(entry: ShelfEntry, wanted: Wanted) -> bool | None:
    """None if the shelf does not know."""
    verdicts: list[bool | None] = []
    if size := wanted.table_size:
        verdicts.append(size >= (entry.min_players or 1))
        verdicts.append(size <= entry.max_players if entry.max_players else None)
    if wanted.minutes:
        verdicts.append(entry.minutes <= wanted.minutes if entry.minutes else None)
    return False if False in verdicts else None if None in verdicts else True


def _summary(fitting: Sequence[ShelfEntry], held: int, wanted: Wanted) -> str:
    noun = "game" if wanted.is_choosing else "title"
    told = plural(held, f"{'wished-for' if wanted.wished else 'owned'} {noun}")
    if wanted.is_choosing or len(fitting) < held:
        size, minutes = wanted.table_size, wanted.minutes
        told = f"{len(fitting)} of {told} {'fits' if len(fitting) == 1 else 'fit'}"
        told += f" {plural(size, 'player')}" if size else ""
        told += f" in {plural(minutes, 'minute')}" if minutes else ""
    counts = []
    if expansions := sum(each.expansion for each in fitting):
        counts.append(f"{plural(expansions, 'expansion')} (+)")
    if unplayed := sum(not each.plays for each in fitting):
        counts.append(f"{unplayed} never played")
    return f"{told}; {', '.join(counts)}." if counts else f"{told}."


def challenges(connection: DuckDBPyConnection) -> list[ChallengeProgress]:
    """The one that ends last comes first."""
    cursor = connection.execute(_CHALLENGES)
    columns = [each[0] for each in cursor.description]
    found = []
    for c in (dict(zip(columns, row, strict=True)) for row in cursor.fetchall()):
        states = {
            "unknown": c["done"] is None,
            "completed": c["completed"],
            "ended": c["until"] and c["until"] < date.today(),
            "upcoming": c["since"] and c["since"] > date.today(),
        }
        adjectives = ("listed " * c["only_listed"], "owned " * c["only_owned"])
        noun = f"{''.join(adjectives)}{'new ' * c['only_new']}title"
        times = {1: "once", 2: "twice"}.get(c["times"], f"{c['times']} times")
        of = f" of {noun}s" * (noun != "title")
        goal = {
            "titles": f"{plural(c['amount'], noun) if c['amount'] else f'every {noun}'} {times}",
            "plays": plural(c["amount"], "play") + of,
            "days": f"a play{of} every day",
        }.get(c["goal"], "a kind of challenge that only BG Stats can follow")
        if c["names"]:
            names = listing(sorted(c["names"]), "or" if c["company"] == "any" else "and")
            goal += f", with {'just ' * (c['company'] == 'exactly')}{names}"
        found.append(
            ChallengeProgress(
                c["challenge"],
                c["challenge_id"],
                goal,
                c["since"],
                c["until"],
                c["times"],
                c["done"],
                c["needed"],
                next((state for state, holds in states.items() if holds), "running"),
                [ChallengeTitle(*each) for each in c["titles"] or ()],
            )
        )
    return found


def tags(connection: DuckDBPyConnection) -> list[TagUse]:
    query = """
        SELECT tag, kind, count(id) FROM tags LEFT JOIN taggings USING (tag, kind)
        GROUP BY tag, kind
        ORDER BY list_position(['play', 'title', 'player', 'place'], kind), lower(tag)
    """
    return [TagUse(*row) for row in connection.execute(query).fetchall()]


def tag_named(connection: DuckDBPyConnection, name: str, kind: str | None = None) -> TagUse:
    """Of namesakes, the tag for plays comes first."""
    known = [each for each in tags(connection) if kind in (None, each.kind)]
    if found := next((each for each in known if name_key(each.name) == name_key(name)), None):
        return found
    hint = suggestion(name, (each.name for each in known)) or "; `istanbul tags` lists them"
    raise NotFoundError(f"there is no tag '{name}'{f' for {kind}s' if kind else ''}{hint}")


def plays_in(
    connection: DuckDBPyConnection, since: date | None, until: date | None, title_ids: list[str]
) -> list[Named]:
    """Of those titles, or without any, of all."""
    if rows := connection.execute(_IN_PERIOD, [since, until, title_ids]).fetchall():
        return [Named(*row) for row in rows]
    raise NotFoundError("no such play falls in that period; `istanbul list` shows them")


def bearers(connection: DuckDBPyConnection, tag: TagUse) -> list[str]:
    query = "SELECT name FROM taggings WHERE tag = ? AND kind = ? ORDER BY lower(name)"
    return [name for (name,) in connection.execute(query, [tag.name, tag.kind]).fetchall()]


def leagues(connection: DuckDBPyConnection) -> list[League]:
    """Each tag that is on a play."""
    used = (each for each in tags(connection) if each.kind == "play" and each.uses)
    return [league(connection, each.name) for each in used]


def league(connection: DuckDBPyConnection, tag: str, up_to: Collection[str] = ()) -> League:
    """As it stands, or as it stood after the last of the games `up_to`."""
    history = connection.execute(
        "SELECT game_id, played_on, title, won, player_id, player, plays, wins, points, score "
        "FROM tag_history WHERE tag = ? ORDER BY step, player",
        [tag],
    ).fetchall()
    chosen = set(up_to)
    while chosen and history and history[-1][0] not in chosen:
        history.pop()
    totals: dict[str, LeagueRow] = {}
    games, best, leaders = [], (0.0, 0), set[str]()
    for (game_id, played_on, title), group in groupby(history, itemgetter(0, 1, 2)):
        seats = [(row[3], row[4], LeagueRow(0, *row[5:])) for row in group]
        for _, id, standing in seats:
            totals[id] = standing
            if _merit(standing) > best:
                best, leaders = _merit(standing), set()
            leaders |= {standing.player} if _merit(standing) == best else set()
        winners = [standing.player for won, _, standing in seats if won]
        is_lost = all(won is False for won, *_ in seats)
        games.append(
            LeagueGame(game_id, played_on, title, winners, is_lost, sorted(leaders), best[0])
        )
    merits = sorted(map(_merit, totals.values()), reverse=True)
    ranks = {merit: rank for rank, merit in reversed(list(enumerate(merits, 1)))}
    ranked = [replace(each, rank=ranks[_merit(each)]) for each in totals.values()]
    return League(tag, sorted(ranked, key=lambda each: (each.rank, each.player)), games)


def _merit(standing: LeagueRow) -> tuple[float, int]:
    return standing.points, standing.wins
