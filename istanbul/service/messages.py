"""The bodies and query strings of the API. Field names are permanent."""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct

from istanbul import limits
from istanbul.game.at_turn import GameAtTurn
from istanbul.log.details import Status
from istanbul.log.records import AnyRecord
from istanbul.query.listing import Listed
from istanbul.service.access import Link, LinkRole

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
PageSize = Annotated[int, Meta(ge=1, le=limits.PAGE_ITEMS)]
Name = Annotated[str, Meta(max_length=limits.NAME_CHARACTERS)]
Notation = Annotated[str, Meta(max_length=limits.LINE_CHARACTERS, description="A line of notation")]
Address = Annotated[
    Count | Annotated[str, Meta(max_length=20)],
    Meta(description="A turn's number, or a text such as '12.1' for a line between two turns"),
]


class GamesQuery(Struct, frozen=True):
    player: Annotated[Name | None, Meta(description="A player's whole name")] = None
    title: Annotated[Name | None, Meta(description="Any part of the title")] = None
    ruleset: Name | None = None
    status: Status | None = None
    since: date | None = None
    until: date | None = None
    search: Annotated[Name, Meta(description="Words, each found anywhere")] = ""
    voided: Annotated[bool, Meta(description="List the voided games instead")] = False
    limit: PageSize = 50
    offset: Count = 0


class TurnQuery(Struct, frozen=True):
    turn: Annotated[Count | None, Meta(description="0 is the setup. Default: the last")] = None


class LineQuery(Struct, frozen=True):
    line: Annotated[Notation, Meta(description="The line so far")] = ""


class CellsQuery(Struct, frozen=True):
    cells: Annotated[
        str,
        Meta(max_length=limits.REQUEST_BYTES, description="A JSON object of texts by cell id"),
    ] = "{}"


class StreamQuery(Struct, frozen=True):
    after: Annotated[Count, Meta(description="Start after the record with this seq")] = 0


class EventsQuery(StreamQuery, frozen=True):
    limit: PageSize = 200


class Body(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt field is refused: to ignore `expected_sec` would drop a safeguard."""


class NewGame(Body, frozen=True, kw_only=True):
    """`players` are names in seat order. Without an `id`, the game gets a random one."""

    ruleset: Name
    players: Annotated[list[Name], Meta(max_length=limits.SEATS)]
    id: Name | None = None
    title: Name | None = None
    options: dict[str, Any] | None = None


class Write(Body, frozen=True, kw_only=True):
    expected_seq: Annotated[
        Count | None, Meta(description="Refuse with 409 unless this is the game's seq")
    ] = None


class NewLine(Write, frozen=True, kw_only=True):
    """With `force`, a line that breaks a rule is kept and flagged."""

    line: Notation
    force: bool = False


class NewCells(Write, frozen=True, kw_only=True):
    """Texts by the id of their cell; an empty one clears the cell. `was` has the `text` that you
    saw in each of them that was filled. If somebody else has changed one since, the answer is 409.
    """

    cells: dict[str, Notation]
    was: dict[str, Notation] = {}
    force: bool = False


class NewNote(Write, frozen=True, kw_only=True):
    """A note on the last line by default, and on the whole game for turn 0."""

    text: Annotated[str, Meta(max_length=limits.NOTE_CHARACTERS)]
    turn: Address | None = None


class UndoRequest(Write, frozen=True, kw_only=True, tag="undo"):
    """Take back the last line or correction."""


class RedoRequest(Write, frozen=True, kw_only=True, tag="redo"):
    """Bring back what was undone. Branch 1 is the one most recently undone."""

    branch: Count = 1


class FixRequest(NewLine, frozen=True, kw_only=True, tag="fix"):
    """Replace a line, and keep the later ones."""

    turn: Address
    reseat: bool = False


class InsertRequest(NewLine, frozen=True, kw_only=True, tag="insert"):
    """Add a missed line, which becomes that turn."""

    turn: Address
    reseat: bool = False


class StrikeRequest(Write, frozen=True, kw_only=True, tag="strike"):
    """Remove a line. With `reseat`, the later turns go to the players whose turns they now are."""

    turn: Address
    reseat: bool = False


class FinishRequest(Write, frozen=True, kw_only=True, tag="finish"):
    """End the game here. Without `winners`, the position decides."""

    winners: Annotated[list[Name], Meta(max_length=limits.SEATS)] = []
    abandoned: bool = False


Correction = UndoRequest | RedoRequest | FixRequest | InsertRequest | StrikeRequest | FinishRequest


class NewLink(Body, frozen=True, kw_only=True):
    role: LinkRole


class Sql(Body, frozen=True, kw_only=True):
    query: Annotated[str, Meta(description="One SELECT")]


class StartedGame(GameAtTurn, frozen=True, kw_only=True, omit_defaults=True):
    """A new game. `notices` say what it took from its title's earlier plays."""

    notices: tuple[str, ...] = ()


class GameList(Struct, frozen=True):
    """`total` counts the matches on all pages. `warnings` name logs that could not be read."""

    games: list[Listed]
    total: int
    warnings: list[str]


class Rows(Struct, frozen=True):
    """`truncated` says that rows past the limit were left out."""

    columns: list[str]
    types: list[str]
    rows: list[list[Any]]
    truncated: bool
    warnings: list[str]


class EventPage(Struct, frozen=True):
    """Records of the log, without their checksums. `seq` is that of the game's last record."""

    events: list[AnyRecord]
    seq: int


class LinkList(Struct, frozen=True):
    links: list[Link]


class GrantedLink(Link, frozen=True):
    """The token is told only this once. `qr` is the URL as a PNG image in a data URI."""

    token: str
    url: str
    qr: str


class RulesetOption(Struct, frozen=True):
    name: str
    default: str
    meaning: str


class RulesetSummary(Struct, frozen=True):
    """`examples` maps lines of notation to their meanings."""

    name: str
    title: str
    fewest_players: int
    most_players: int
    options: list[RulesetOption]
    examples: dict[str, str]


class RulesetList(Struct, frozen=True):
    rulesets: list[RulesetSummary]
