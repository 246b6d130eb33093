"""What a ruleset says about its looks: boards, score sheets and holdings, as plain values.

Give tuples, not lists: front ends cache their pictures by these values.
"""

from typing import Literal

from msgspec import Struct

from istanbul.engine.model import Tone


class Span(Struct, frozen=True, gc=False):
    """A piece of text in one tone."""

    text: str
    tone: Tone = ""


class Piece(Struct, frozen=True, gc=False):
    """Something that stands on a cell. One of seat 0 is nobody's, and is drawn by its name.

    A `pawn` is a seat's main piece. Discs and squares are drawn smaller.
    """

    name: str
    seat: int = 0
    shape: Literal["pawn", "disc", "square"] = "pawn"


class Cell(Struct, frozen=True, kw_only=True, gc=False):
    """A place, a square, a token or a card.

    `key` is the number or code that it goes by, and `short` its name where room is scarce: on a
    square or a token, one letter. `text` is a few letters more, such as a price or the sign of an
    empty square, and the lines of `detail` stand in for it where there is room. `mark` shows the
    last move. The core sets `changed` if the last step changed `short` or `text`.
    """

    name: str = ""
    key: str = ""
    short: str = ""
    text: tuple[Span, ...] = ()
    detail: tuple[tuple[Span, ...], ...] = ()
    pieces: tuple[Piece, ...] = ()
    tone: Tone = ""
    mark: Literal["", "from", "to"] = ""
    changed: bool = False


class Board(Struct, frozen=True, gc=False):
    """One part of what lies on the table.

    `places` are a rectangle of named cells with pieces, and `squares` one of single letters.
    `tokens` are dice or tiles, a group to a row, with `row_labels` as captions. `cards` are titled
    boxes, which a front end arranges as they fit. Each cell of the `legend` is a sample, and its
    name says what that means.
    """

    style: Literal["places", "squares", "tokens", "cards"]
    rows: tuple[tuple[Cell, ...], ...]
    title: str = ""
    column_labels: tuple[str, ...] = ()
    row_labels: tuple[str, ...] = ()
    legend: tuple[Cell, ...] = ()

    @property
    def is_grid(self) -> bool:
        return self.style in ("places", "squares")


class Look(Struct, frozen=True, kw_only=True):
    """How a holding is shown: its tone, a `short` heading, and room for so many `digits`.

    One that is `charted` gets a chart over the game.
    """

    tone: Tone = ""
    short: str = ""
    digits: int = 1
    charted: bool = False


class Control(Struct, frozen=True, kw_only=True, gc=False):
    """How a cell of a sheet is filled, and as what text.

    A `number` may be a sum. `yes-no` is 'yes' or 'no'. `players` are seat numbers with spaces
    between them, and the bounds are on how many. The `choices` of a number are the usual values.
    Bounds only guide: it is for `check` to flag a value. `offered` is a value that the others
    settle. Cells are asked for by `step`, then by `order`, then as they stand; a step makes a line
    once its `required` cells are filled.

    A `prompted` cell is asked for but can be passed over, and then counts as its `default`. One
    for `later` is not asked for now, though it can be filled. What stands in a `movable` cell can
    be moved to another one, as from the wrong box to the right one.
    """

    kind: Literal["number", "yes-no", "choice", "players", "text"] = "number"
    lowest: float | None = None
    highest: float | None = None
    choices: tuple[str, ...] = ()
    offered: str = ""
    required: bool = False
    step: int = 0
    order: int = 0
    prompted: bool = False
    default: str = ""
    later: bool = False
    movable: bool = False
    help: str = ""


class SheetCell(Struct, frozen=True, kw_only=True, gc=False):
    """One value on a score sheet: a player's, a team's, or with no `seats` the table's.

    Its `role` is a raw `fact` such as a bid, the row's `points`, the running `total`, or the
    row's `label`. Cells with the same `label` stand under one another; it defaults to a fact's
    `field`, and else to the role. `text` is as entered, and `value` what a number comes to. A cell
    with no `control` cannot be filled or changed. `turn` is the turn whose line holds it, or would
    hold it if it were not empty; 0 is the next line.
    """

    field: str
    label: str = ""
    seats: tuple[int, ...] = ()
    role: Literal["fact", "points", "total", "label"] = "fact"
    text: str = ""
    value: float | None = None
    control: Control | None = None
    turn: int = 0


class SheetRow(Struct, frozen=True, gc=False):
    """A round, a box, a category or a turn. Its `key` stays the same from turn to turn.

    The `current` row is the one being played. A `blank` one is shown only to be filled in.
    `remark` is such as what is left to bid. `dealer` is the seat that deals the current row, and
    `mover` the seat whose turn a row is.
    """

    key: str
    label: str
    cells: tuple[SheetCell, ...]
    kind: Literal["", "current", "blank", "subtotal"] = ""
    remark: str = ""
    dealer: int = 0
    mover: int = 0
