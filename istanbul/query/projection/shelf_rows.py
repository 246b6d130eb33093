"""The tables that the shelf's log fills. Names and columns are permanent; new ones go last."""

from collections.abc import Iterable
from datetime import date
from typing import Annotated

from istanbul.engine.tables import Row, column
from istanbul.log.details import Title
from istanbul.query.projection.tables import RowsByTable
from istanbul.shelf.events import Challenge, Named, TagKind
from istanbul.shelf.state import Shelf

TagName = Annotated[str, column("The tag's name")]
Kind = Annotated[str, column("What the tag is for: title, play, player or place")]


class ShelfTitleRow(Row, frozen=True):
    """Each title that the shelf knows of, also those that are neither owned nor wished for."""

    table = "shelf_titles"
    title: Annotated[str, column("The title's name on the shelf")]
    owned: Annotated[bool, column("Whether a copy is owned")]
    wished: Annotated[bool, column("Whether it is wished for, wanted or on order")]
    min_players: Annotated[int | None, column("The fewest players, if known")]
    max_players: Annotated[int | None, column("The most players, if known")]
    min_minutes: Annotated[int | None, column("The shortest time on the box, if known")]
    minutes: Annotated[int | None, column("The longest time on the box, if known")]
    expansion: Annotated[bool, column("Whether it needs another game to be played")]
    year: Annotated[int | None, column("The year in which it was published, if known")]
    bgg_id: Annotated[str | None, column("Its id on BoardGameGeek, if known")]
    title_id: Annotated[str, column("The title's permanent id")]


class TagRow(Row, frozen=True):
    """Each tag, in use or not."""

    table = "tags"
    tag: TagName
    kind: Kind


class TaggingRow(Row, frozen=True):
    """Each tag on each title, play, player or place."""

    table = "taggings"
    tag: TagName
    kind: Kind
    name: Annotated[str, column("The name of what bears the tag; for a play, its title then")]
    id: Annotated[str, column("Its title_id, game_id or player_id, or the place in lower case")]


class ChallengeRow(Row, frozen=True):
    """Each challenge as it is set. The view challenge_progress says how it stands."""

    table = "challenges"
    challenge: Annotated[str, column("The challenge's name")]
    challenge_id: Annotated[str, column("The challenge's permanent id")]
    goal: Annotated[str, column("titles, plays, days, or other for one that we cannot follow")]
    amount: Annotated[int, column("How many titles or plays; 0 titles is all that qualify")]
    times: Annotated[int, column("How often each title must be played")]
    since: Annotated[date | None, column("Its first day, if it has one")]
    until: Annotated[date | None, column("Its last day, if it has one")]
    title_ids: Annotated[list[str], column("The titles that it lists")]
    only_listed: Annotated[bool, column("Whether only the listed titles count")]
    only_new: Annotated[bool, column("Whether only titles first played in its time count")]
    only_owned: Annotated[bool, column("Whether only owned titles count, without expansions")]
    player_ids: Annotated[list[str], column("Those who must be at the table")]
    company: Annotated[str, column("Whether it takes all of them, any, or exactly them")]
    without_title_ids: Annotated[list[str], column("Titles that do not count")]
    without_game_ids: Annotated[list[str], column("Games that do not count")]


TABLES = (ShelfTitleRow, TagRow, TaggingRow, ChallengeRow)


def rows_of(shelf: Shelf) -> RowsByTable:
    rows = RowsByTable()
    for id, box in sorted(shelf.boxes.items()):
        facts = box.facts
        rows.add(
            ShelfTitleRow(
                box.title.name,
                bool(facts.owned),
                bool(facts.wished),
                facts.min_players,
                facts.max_players,
                facts.min_minutes,
                facts.minutes or facts.min_minutes,
                bool(facts.expansion),
                facts.year,
                box.title.ids.get("bgg"),
                id,
            )
        )
    for tag in shelf.tags.values():
        rows.add(TagRow(tag.name, tag.kind))
        for id, things in tag.on.items():
            rows.add(TaggingRow(tag.name, tag.kind, shelf.in_force(tag.kind, things[0]).name, id))
    for challenge in shelf.challenges.values():
        rows.add(_challenge_row(shelf, challenge))
    return rows


def _challenge_row(shelf: Shelf, challenge: Challenge) -> ChallengeRow:
    def ids(kind: TagKind, things: Iterable[Title | Named]) -> list[str]:
        return sorted({shelf.in_force(kind, each).id for each in things})

    return ChallengeRow(
        challenge.name,
        challenge.id,
        challenge.goal,
        challenge.count,
        challenge.times,
        challenge.since,
        challenge.until,
        ids("title", challenge.titles),
        challenge.only_listed,
        challenge.only_new,
        challenge.only_owned,
        ids("player", challenge.players),
        challenge.company,
        ids("title", challenge.without_titles),
        list(challenge.without_games),
    )
