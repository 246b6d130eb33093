"""A position in the simplified game, its prices and its options."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from istanbul.rulesets import Event, State, updated
from istanbul.rulesets.istanbul.grid import Grid
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.events import GOODS, Good, Kind

GRID = Grid(columns=4, rows=4)
PRICES: dict[Good, int] = {"pepper": 2, "cloth": 3, "saffron": 4, "glass": 5}
HIRE_PRICE = RUBY_PRICE = 5
BANK_LIRA, WORKSHOP_PRICE = 4, 1
ASSISTANTS, GOAL = 4, 5


class Options(Struct, frozen=True):
    strong: Annotated[
        Literal["everywhere", "market"], Meta(description="Where the stronger action exists")
    ] = "everywhere"
    crowding: Annotated[
        Literal["each", "one"],
        Meta(description="A place holds one assistant of each player, or one in all"),
    ] = "each"
    max_assistants: Annotated[
        int, Meta(ge=ASSISTANTS, le=16, description="The box is said to hold 5 a colour")
    ] = 6
    start: Annotated[
        int, Meta(ge=0, le=16, description="The cell where all start; 0 is the first mosque")
    ] = 0


class Player(Struct, frozen=True):
    """`used` is the cell whose action the player took last turn, or 0."""

    at: int = 0
    lira: int = 2
    rubies: int = 0
    goods: tuple[int, ...] = (0,) * len(GOODS)
    hand: int = ASSISTANTS
    out: tuple[int, ...] = ()
    used: int = 0
    start_good: Good | None = None


class Turn(Struct, frozen=True):
    """`helped` says that the player's assistant stood on the cell on arrival."""

    origin: int = 0
    cell: int = 0
    helped: bool = False
    actions: int = 0
    ruby: bool = False
    done: bool = False
    lifted: bool = False


class Position(State, frozen=True):
    """`layout` is empty until it is recorded."""

    options: Options
    players: tuple[Player, ...]
    layout: tuple[Kind, ...] = ()
    turn: Turn = Turn()
    last_move: tuple[int, int] = (0, 0)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, player: Player) -> "Position":
        return replace(self, players=updated(self.players, seat - 1, player))

    def kind(self, cell: int) -> Kind | None:
        return self.layout[cell - 1] if self.layout and cell else None

    def is_blocked(self, seat: int) -> bool:
        player = self.player(seat)
        return bool(player.at) and all(cell in player.out for cell in near(player.at, 1))


def near(cell: int, nearest: int = 0) -> list[int]:
    """The cells within two steps. Two steps may lead out and back."""
    return [other + 1 for other in GRID.within(cell - 1, nearest, 2)]


def distance(one: int, other: int) -> int:
    return GRID.distance(one - 1, other - 1)


class Deal(Struct, frozen=True):
    """What an action costs and gives."""

    lira: int = 0
    give: tuple[Good, ...] = ()
    take: tuple[Good, ...] = ()


def deal_of(action: Event) -> Deal:
    match action:
        case e.Bought():
            return Deal(-PRICES[action.good], take=(action.good,))
        case e.Sold():
            return Deal(PRICES[action.good] // 2, give=(action.good,))
        case e.Swapped():
            return Deal(give=(action.give,), take=(action.take,))
        case e.Upgraded():
            better = GOODS[GOODS.index(action.good) + 1 :][:1]
            return Deal(-WORKSHOP_PRICE, (action.good,) * 2, better)
        case e.RubyBought():
            return Deal(-RUBY_PRICE, give=GOODS)
        case e.Hired():
            return Deal(-HIRE_PRICE)
    return Deal(BANK_LIRA)


def ending(state: Position) -> Literal["now"] | None:
    return "now" if any(player.rubies >= GOAL for player in state.players) else None
