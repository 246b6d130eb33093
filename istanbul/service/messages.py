"""The bodies and query strings of the API. Field names are permanent."""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct

from istanbul import limits
from istanbul.game.at_turn import GameAtTurn
from istanbul.log.details import Status
from istanbul.log.records import AnyRecord
from istanbul.play_form import Play
from istanbul.query.completion import Kind, Suggestion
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


class ChoicesQuery(Struct, frozen=True):
    line: Annotated[Notation, Meta(description="The line so far")] = ""
    fix: Annotated[Name | None, Meta(description="The line is to replace this turn")] = None
    insert: Annotated[Name | None, Meta(description="The line is to go before this turn")] = None
    any_step: Annotated[bool, Meta(description="Offer steps that break a rule too")] = False


class SuggestionsQuery(Struct, frozen=True):
    kind: Kind = "title"
    typed: Name = ""
    title: Annotated[Name, Meta(description="Only what was in this title's games")] = ""
    limit: PageSize = 20


class ProposalQuery(Struct, frozen=True):
    title: Name = ""
    ruleset: Annotated[Name, Meta(description="A ruleset's name or a pad's id")] = "scores"


class StatisticsQuery(Struct, frozen=True):
    player: Name = ""
    title: Name = ""
    opponent: Name = ""
    period: Annotated[Name, Meta(description="Such as 2024, 2024-03 or this-year")] = ""


class ShelfQuery(Struct, frozen=True):
    players: Count | None = None
    minutes: Annotated[Count | None, Meta(description="At most so long")] = None
    text: Annotated[Name, Meta(description="Any part of a title or a tag")] = ""
    unplayed: bool = False
    wished: Annotated[bool, Meta(description="The wish list instead")] = False


class RecapQuery(Struct, frozen=True):
    period: Annotated[Name, Meta(description="A date, month or year. Default: the last night")] = ""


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


class NewPlay(Body, frozen=True, kw_only=True):
    """Without a `ruleset`, the play is over. With one or a pad's id, it is to be recorded."""

    play: Play
    ruleset: Name | None = None
    options: dict[str, Any] | None = None


class Seen(Struct, frozen=True, forbid_unknown_fields=True):
    """The last record that the writer knew of. Its own writes have keys that start `sender/`."""

    seq: Annotated[int, Meta(ge=1, le=2**31 - 1)]
    sender: Name = ""


class Write(Body, frozen=True, kw_only=True):
    """With `seen`, the answer is 409 only if others have since changed what this write is about.

    A `careful` correction is refused if other turns would break a rule because of it.
    """

    seen: Seen | None = None
    careful: bool = False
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
    all_won: Annotated[bool | None, Meta(description="How a cooperative game ended")] = None


class UnnoteRequest(Write, frozen=True, kw_only=True, tag="unnote"):
    """Take away the note with this id."""

    note: Name


Correction = (
    UndoRequest
    | RedoRequest
    | FixRequest
    | InsertRequest
    | StrikeRequest
    | FinishRequest
    | UnnoteRequest
)


class DetailsRequest(Write, frozen=True, kw_only=True, tag="details"):
    """Make the game's details these."""

    play: Play


class VoidRequest(Write, frozen=True, kw_only=True, tag="void"):
    """Hide the game from lists and statistics."""


class RestoreRequest(Write, frozen=True, kw_only=True, tag="restore"):
    """Bring a voided game back."""


class ReopenRequest(Write, frozen=True, kw_only=True, tag="reopen"):
    """Go on with a game that was declared over."""


GameEdit = DetailsRequest | VoidRequest | RestoreRequest | ReopenRequest


class NewLink(Body, frozen=True, kw_only=True):
    role: LinkRole
    name: Annotated[Name, Meta(description="Whose it is, to tell it from the others")] = ""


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


class GrantedLink(Link, frozen=True, kw_only=True):
    """`qr` is the URL as a PNG image in a data URI."""

    token: str
    url: str
    qr: str


class RulesetOption(Struct, frozen=True):
    name: str
    default: str
    meaning: str
    choices: list[str]


class RulesetSummary(Struct, frozen=True):
    """`examples` maps lines of notation to their meanings. `teams` is how many it needs, or 0."""

    name: str
    title: str
    fewest_players: int
    most_players: int
    options: list[RulesetOption]
    examples: dict[str, str]
    teams: int
    about: str


class RulesetList(Struct, frozen=True):
    rulesets: list[RulesetSummary]


class Suggestions(Struct, frozen=True):
    suggestions: list[Suggestion]


class Proposal(Struct, frozen=True):
    play: Play
    ruleset: RulesetSummary


class StoredPlay(Struct, frozen=True):
    """`options` are those that were chosen. A play without `has_turns` is only a result."""

    play: Play
    again: Play
    ruleset: RulesetSummary
    options: dict[str, str]
    has_turns: bool
    seq: int
