"""A position in the board game, and the options that it is played with."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from istanbul.rulesets import State
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.components import Card

_STEPS = [[c.GRID.distance(a, b) for b in range(c.GRID.size)] for a in range(c.GRID.size)]


class Options(Struct, frozen=True):
    layout: Annotated[
        str, Meta(description="short, long, order, or the 16 place numbers row by row")
    ] = "short"
    post_office: Annotated[
        Literal["printed", "generous"],
        Meta(description="generous pays more at steps 1 to 3, as one engine does"),
    ] = "printed"
    mosque_payment: Annotated[
        Literal["one", "all"], Meta(description="A tile costs one good, or all that it shows")
    ] = "one"
    mosque_stacks: Annotated[
        Literal["printed", "full"], Meta(description="full uses the tiles 2 to 5 at every count")
    ] = "printed"
    neutral_merchants: Annotated[bool, Meta(description="Two players have neutral merchants")] = (
        True
    )
    fountain_assistant: Annotated[
        bool, Meta(description="An assistant is left on the Fountain, if there is one to leave")
    ] = False
    dealer_start: Annotated[
        int, Meta(ge=0, le=c.DEALER_LAST, description="The dealer's first price; 0 is as printed")
    ] = 0
    endless_rubies: Annotated[
        bool, Meta(description="The palace and the dealer sell on at their top price")
    ] = False
    yellow_once: Annotated[bool, Meta(description="The yellow tile works once a turn")] = True
    printed_demands: Annotated[
        bool, Meta(description="Demand tiles are the printed ten, and come round in order")
    ] = True
    rubies_to_end: Annotated[
        int, Meta(ge=0, le=30, description="Rubies that bring the last round; 0 is as printed")
    ] = 0


class Player(Struct, frozen=True, gc=False):
    """`hand` is the cards that are known, and `hidden` counts the others."""

    lira: int
    rubies: int = 0
    goods: str = ""
    capacity: int = 2
    hand: tuple[Card, ...] = ()
    hidden: int = 1
    tiles: str = ""
    at: int = c.FOUNTAIN
    stack: int = c.ASSISTANTS
    out: tuple[int, ...] = ()
    family: int = c.POLICE

    @property
    def cards(self) -> int:
        return len(self.hand) + self.hidden


class Gamble(Struct, frozen=True, gc=False):
    """A roll at the Tea House or Black Market, kept so that the red tile can change it."""

    call: int | None
    before: Player
    total: int | None = None
    dice: tuple[int, int] | None = None


Due = Literal[
    "draw", "draw or pile", "discard", "pay governor", "pay smuggler", "reward",
    "tea house", "black market", "governor", "smuggler", "neutral merchant",
]  # fmt: skip


class Turn(Struct, frozen=True, gc=False):
    """How far the turn has got.

    `site` is where the action is, and 0 before the move. `owed` lists the seats to be paid, with
    0 for a neutral merchant. `due` is what must be said next to finish a step. `used` names
    what has had its one use.
    """

    origin: int = 0
    site: int = 0
    far: bool = False
    assistant: Literal["", "left", "taken", "lacking"] = ""
    owed: tuple[int, ...] = ()
    arriving: bool = False
    stopped: bool = False
    actions: int = 0
    acted: bool = False
    any_goods: bool = False
    encountering: bool = False
    due: tuple[Due, ...] = ()
    gamble: Gamble | None = None
    used: tuple[str, ...] = ()


class Demand(Struct, frozen=True, gc=False):
    """A market's five tiles, top first, with None for those not yet seen."""

    tiles: tuple[str | None, ...] = (None,) * 5


class Position(State, frozen=True):
    """A figure's place is 0 while it is not known. In `pile`, the top card is last."""

    options: Options
    players: tuple[Player, ...]
    layout: tuple[int, ...]
    palace: int
    dealer: int
    neutrals: tuple[int, ...] = ()
    post: int = 0
    governor: int = 0
    smuggler: int = 0
    pile: tuple[Card | None, ...] = ()
    demands: tuple[Demand, ...] = (Demand(), Demand())
    turn: Turn = Turn()
    last_move: tuple[int, int] = (0, 0)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, player: Player) -> "Position":
        players = [*self.players]
        players[seat - 1] = player
        return replace(self, players=tuple(players))

    def distance(self, one: int, other: int) -> int:
        return _STEPS[self.layout.index(one)][self.layout.index(other)]

    def within(self, place: int, nearest: int, farthest: int) -> list[int]:
        cells = c.GRID.within(self.layout.index(place), nearest, farthest)
        return sorted(self.layout[cell] for cell in cells)

    def catchable(self, seat: int) -> list[int]:
        """The seats whose family members this seat's merchant has met."""
        at, gone = self.players[seat - 1].at, self.clock.gone
        if at == c.POLICE:
            return []
        met = []
        for number, other in enumerate(self.players, 1):
            if other.family == at and number != seat and number not in gone:
                met.append(number)
        return met

    @property
    def mail(self) -> tuple[str, int]:
        return c.MAIL[self.options.post_office][self.post]

    @property
    def palace_cost(self) -> str:
        return c.PALACE_TRACK[: self.palace]

    @property
    def dealer_price(self) -> int:
        return min(self.dealer, c.DEALER_LAST)

    def is_sold_out(self, place: int) -> bool:
        beyond = (
            self.palace > len(c.PALACE_TRACK) if place == c.PALACE else self.dealer > c.DEALER_LAST
        )
        return beyond and not self.options.endless_rubies

    def tile_shows(self, colour: str) -> int | None:
        """The number on the top tile of a stack, or None if the stack is empty."""
        stack = c.MOSQUE_STACKS[4 if self.options.mosque_stacks == "full" else self.clock.seats]
        taken = len([player for player in self.players if colour in player.tiles])
        return stack[taken] if taken < len(stack) else None

    def demand(self, market: int) -> Demand:
        return self.demands[market - c.LARGE_MARKET]

    def possible_demands(self, market: int) -> list[str]:
        """The top tile, or while that is not known, every tile that it could be."""
        tiles = self.demand(market).tiles
        return [tiles[0]] if tiles[0] else [tile for tile in c.DEMANDS[market] if tile not in tiles]

    @property
    def deck(self) -> int:
        left = c.DECK_SIZE - len(self.pile)
        for player in self.players:
            left -= len(player.hand) + player.hidden
        return left

    def unseen(self, card: Card, reshuffled: bool = False) -> int:
        """How many of a card may be in the deck or hidden in a hand."""
        known = sum([player.hand.count(card) for player in self.players])
        return c.CARDS[card] - known - (0 if reshuffled else self.pile.count(card))

    def may_hold(self, seat: int, card: Card) -> bool:
        player = self.player(seat)
        return card in player.hand or (player.hidden > 0 and self.unseen(card) > 0)

    @property
    def goal(self) -> int:
        return self.options.rubies_to_end or (6 if self.clock.seats == 2 else 5)


def ending(state: Position) -> Literal["round"] | None:
    goal = state.goal
    for player in state.players:
        if player.rubies >= goal:
            return "round"
    return None


def standing(state: Position, seat: int) -> tuple[int, ...]:
    player = state.players[seat - 1]
    return player.rubies, player.lira, len(player.goods), player.cards
