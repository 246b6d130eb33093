"""The tables that every game fills. Names and columns are permanent; new ones go last."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, time
from typing import Annotated, Any

from msgspec import Raw, Struct
from msgspec.structs import astuple

from istanbul.engine.model import Event
from istanbul.engine.tables import Row, column

GameId = Annotated[str, column("The game's id, which `istanbul show` and `replay` take")]
TurnNumber = Annotated[int, column("Counts single players' turns from 1; 0 is the setup")]
Round = Annotated[int, column("Counts rounds from 1")]
SeatNumber = Annotated[int | None, column("The seat, from 1; NULL for the table as a whole")]
Player = Annotated[str | None, column("The player's name; NULL if anonymous")]
PlayerId = Annotated[
    str | None, column("The player's permanent id, after merges; NULL if anonymous")
]


Batch = dict[str, Sequence[Any]]
"""Some rows, as the values of each column. DuckDB loads this twice as fast as a list of rows."""


def batch_of(rows: Sequence[Row]) -> Batch:
    """The rows must be of one type."""
    columns = zip(*map(astuple, rows), strict=True)
    return dict(zip(rows[0].__struct_fields__, columns, strict=True))


class RowsByTable(defaultdict[str, list[Batch]]):
    """Batches of rows, by table name."""

    def __init__(self) -> None:
        super().__init__(list)

    def add(self, *rows: Row) -> None:
        """The rows must be of one type."""
        if rows:
            self[rows[0].table].append(batch_of(rows))


class GameRow(Row, frozen=True):
    """Each game that is not voided."""

    table = "games"
    game_id: GameId
    title: Annotated[str, column("What was played")]
    ruleset: Annotated[str, column("The ruleset's name, as `istanbul rules` lists it")]
    played_on: Annotated[date | None, column("The local calendar date, if known")]
    location: Annotated[str | None, column("Where it was played")]
    minutes: Annotated[int | None, column("The stated length, or else the time that turns took")]
    quantity: Annotated[int, column("How many plays the record stands for; usually 1")]
    status: Annotated[str, column("playing, finished or abandoned")]
    counted: Annotated[bool, column("False if it is left out of statistics, as a what-if is")]
    simulated: Annotated[bool, column("Whether bots played it")]
    player_count: Annotated[int, column("Seats, without non-players such as an automa")]
    turns: Annotated[int, column("Recorded turns, or rows of a score sheet")]
    source: Annotated[str, column("recorded, simulated, or the format that it was imported from")]
    title_id: Annotated[str, column("The title's permanent id; two titles can share a name")]
    started_at: Annotated[time | None, column("The local time of day, if known")]
    rounds: Annotated[int | None, column("Rounds played, if known")]
    cooperative: Annotated[bool, column("Whether the players won or lost together")]
    lowest_wins: Annotated[bool, column("Whether a low score is good")]
    rated: Annotated[bool, column("False if it counts as a play, but not for win rates")]
    variant: Annotated[str | None, column("The map, scenario or variant")]
    comments: Annotated[str | None, column("Comments on the whole game")]
    options: Annotated[Raw, column("The ruleset's options")]
    parent_id: Annotated[str | None, column("The game that this one branched from")]
    import_batch: Annotated[str | None, column("The import that first brought it in")]
    created_at: Annotated[datetime, column("When its log was started, in UTC")]
    begun: Annotated[bool, column("Whether it has a turn, a score or an end, and so is a play")]


class ResultRow(Row, frozen=True):
    """Each seat of each game."""

    table = "results"
    game_id: GameId
    seat: SeatNumber
    player: Player
    score: Annotated[float | None, column("The score as a number")]
    score_text: Annotated[str | None, column("The score as it was written, such as 20+16+16")]
    place: Annotated[int | None, column("1 + the sides strictly ahead; NULL if unknown or co-op")]
    won: Annotated[bool | None, column("Whether the seat won; NULL if unknown")]
    team: Annotated[str | None, column("The team, in a game of teams")]
    role: Annotated[str | None, column("The colour, faction or character")]
    player_id: PlayerId
    name_at_table: Annotated[str, column("The name as it was entered for this game")]
    started: Annotated[bool, column("Whether the seat is known to have gone first")]
    first_play: Annotated[bool, column("Whether the source marks the title as new to the player")]
    npc: Annotated[bool, column("Whether the seat is a non-player, such as an automa")]


class TurnRow(Row, frozen=True):
    """Each turn, and each row of a score sheet."""

    table = "turns"
    game_id: GameId
    turn: TurnNumber
    round: Round
    seat: SeatNumber
    player: Player
    notation: Annotated[str, column("The turn in standard notation")]
    seconds: Annotated[float | None, column("Time since the turn before; NULL after a break")]
    player_id: PlayerId
    typed: Annotated[str, column("The line as it was typed")]
    score: Annotated[float | None, column("The mover's score after the turn")]


class EventRow(Row, frozen=True):
    """Each event in force, with corrections resolved."""

    table = "events"
    game_id: GameId
    seq: Annotated[int, column("Counts the game's events from 1, in playing order")]
    turn: TurnNumber
    seat: SeatNumber
    type: Annotated[str, column("The event's tag")]
    recorded_at: Annotated[datetime, column("When its line was first typed, in UTC")]
    data: Annotated[Event, column("The event as it is in the log")]
    record: Annotated[int, column("The sequence number of the log record that holds it")]


class FlagRow(Row, frozen=True):
    """Each broken rule."""

    table = "flags"
    game_id: GameId
    turn: TurnNumber
    rule: Annotated[str, column("The rule's permanent id")]
    message: Annotated[str, column("What is wrong, with the numbers")]


class NoteRow(Row, frozen=True):
    """Each note on a turn, or with turn 0 on a game."""

    table = "notes"
    game_id: GameId
    turn: TurnNumber
    text: Annotated[str, column("The note")]


class ExpansionRow(Row, frozen=True):
    """Each expansion used in a game."""

    table = "expansions"
    game_id: GameId
    expansion: Annotated[str, column("The expansion's name")]
    title_id: Annotated[str, column("The expansion's permanent id")]


class ListingRow(Row, frozen=True):
    """What `list` and the library show, voided games included."""

    table = "cache.listing"
    game_id: GameId
    title: str
    ruleset: str
    played_on: date | None
    started_at: time | None
    created_at: datetime
    status: str
    turns: int
    players: list[str]
    player_ids: list[str | None]
    winning_seats: list[int]
    flags: int
    simulated: bool
    what_if: bool
    trial: bool
    voided: bool
    scores: list[str | None]
    location: str | None
    lost: bool
    places: list[int | None]


class MentionRow(Row, frozen=True):
    """Each player and title of each game: as recorded, and as the other tables show it.

    `position` is a player's seat, 0 for the game's title, and counts expansions from 1.
    """

    table = "cache.mentions"
    game_id: GameId
    kind: str
    position: int
    recorded_id: str
    recorded_name: str
    shown_id: str
    shown_name: str
    played_on: date | None
    created_at: datetime
    voided: bool


class FileRow(Row, frozen=True):
    """Each log as it was when it was read, what was wrong with it, and where it has rows."""

    table = "cache.files"
    game_id: GameId
    signature: str
    problem: str | None
    tables: tuple[str, ...] = ()


class LeadingColumns(Struct):
    """The columns that come first in each of a ruleset's own tables."""

    game_id: GameId
    turn: TurnNumber
    round: Round
    seat: SeatNumber
    player: Player
    player_id: PlayerId


CORE = (
    GameRow,
    ResultRow,
    TurnRow,
    EventRow,
    FlagRow,
    NoteRow,
    ExpansionRow,
    ListingRow,
    MentionRow,
    FileRow,
)
