"""A game of Scrabble at one moment, and its options."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

from istanbul.rulesets import Clock, State
from istanbul.rulesets.scrabble.board import EMPTY, Grid
from istanbul.rulesets.scrabble.tiles import RACK, SetName, TileSet, tile_set


class Options(Struct, frozen=True):
    tiles: Annotated[
        SetName, Meta(description="The language of the set; with `other`, every score is stated")
    ] = "english"
    ending: Annotated[
        Literal["home", "tournament"],
        Meta(description="The last racks move to who went out, or count twice for them"),
    ] = "home"
    board: Annotated[
        Literal["standard", "other"],
        Meta(description="With `other`, no board is kept and every score is stated"),
    ] = "standard"


class Play(Struct, frozen=True, gc=False):
    """A turn that laid tiles. Those of one that is not `placed` are not on our board."""

    seat: int
    points: int
    words: tuple[str, ...] = ()
    squares: tuple[int, ...] = ()
    is_bingo: bool = False
    is_placed: bool = False


class Position(State, frozen=True):
    """`laid` are the tiles on `grid` in the order of play, and `unplaced` counts the plays that
    are missing from it. `scoreless` counts the turns since the last play that stood.
    """

    options: Options
    tiles: TileSet
    scores: tuple[int, ...]
    bingos: tuple[int, ...]
    grid: Grid = EMPTY
    laid: tuple[str, ...] = ()
    unplaced: int = 0
    last_play: Play | None = None
    can_be_challenged: bool = False
    scoreless: int = 0
    scoreless_before: int = 0
    line_has: Literal["", "turn", "aside"] = ""
    out: int = 0
    racks_counted: tuple[int, ...] = ()

    @property
    def has_board(self) -> bool:
        return self.options.board == "standard"

    @property
    def shows_board(self) -> bool:
        """A game that is kept by scores alone has no board to show."""
        return self.has_board and bool(self.laid or not self.unplaced)

    @property
    def is_board_known(self) -> bool:
        return not self.unplaced and self.options.board == "standard"

    @property
    def unplayed(self) -> int | None:
        """The number of tiles in the bag and on all racks, or None if that is not known."""
        if not self.is_board_known or not self.tiles.size:
            return None
        return max(0, self.tiles.size - len(self.laid))

    @property
    def in_bag(self) -> int | None:
        """The number of tiles in the bag once everybody has drawn, or None if it is not known."""
        unplayed = self.unplayed
        return None if unplayed is None else max(0, unplayed - RACK * len(self.clock.playing))

    def unseen(self) -> Counter[str]:
        """The tiles of the set that are not on our board."""
        return Counter(self.tiles.counts) - Counter(self.laid)

    def others(self, seat: int) -> list[int]:
        return [other for other in self.clock.playing if other != seat]


def start(clock: Clock, options: Options) -> Position:
    zeros = (0,) * clock.seats
    return Position(clock, options, tile_set(options.tiles), zeros, zeros)


def ending(position: Position) -> Literal["now"] | None:
    counted = position.racks_counted
    is_over = position.out or (counted and set(counted) >= set(position.clock.playing))
    return "now" if is_over else None
