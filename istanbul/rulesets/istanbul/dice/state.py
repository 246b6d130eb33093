"""A position in the dice game, and the options that it is played with."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from istanbul.engine.model import Amount
from istanbul.rulesets import Clock, State, updated
from istanbul.rulesets.istanbul.dice.components import AREAS, BROWN, Area, Card, Effect, Tile
from istanbul.rulesets.istanbul.dice.events import TOP_PRICE, Price

OPEN_TILES = 6
BASE_DICE, BASE_ACTIONS = 5, 2


class Ladder(Struct, frozen=True):
    """An area's prices. The first `known` are certain, and if all are, there are no more."""

    prices: Annotated[tuple[Price, ...], Meta(min_length=1, max_length=40)]
    known: Amount = 0

    @property
    def complete(self) -> bool:
        return self.known >= len(self.prices)

    def price(self, taken: int) -> int:
        """Past the listed prices, the last step is assumed to repeat."""
        beyond = taken - len(self.prices) + 1
        if beyond <= 0:
            return self.prices[taken]
        step = self.prices[-1] - self.prices[-2] if len(self.prices) > 1 else 1
        return self.prices[-1] + beyond * max(step, 0)


class Supply(Struct, frozen=True, forbid_unknown_fields=True):
    markers: Amount = 8
    brown: Amount = 10
    crystals: Amount = 12
    dice: Annotated[int, Meta(ge=BASE_DICE, le=30)] = 9


class Options(Struct, frozen=True):
    fewer_actions: Annotated[bool, Meta(description="A player may leave actions unused")] = True
    markers_everywhere: Annotated[
        bool, Meta(description="Markers serve in every action; if not, only for rubies and tiles")
    ] = True
    tiles_stack: Annotated[bool, Meta(description="Equal tiles add up")] = True
    lira_supply: Annotated[Amount, Meta(description="All the lira there are; 0 is no limit")] = 0
    refill_at_once: Annotated[
        bool, Meta(description="A bought tile is replaced at once; if not, after the turn")
    ] = True
    ladders: dict[Area, Ladder] = {}
    supply: Supply = Supply()
    tiles: tuple[Tile, ...] = ()
    cards: tuple[Card, ...] = ()
    stand_ins: bool = False


class Player(Struct, frozen=True):
    lira: int
    crystals: int = 1
    rubies: int = 0
    markers: str = ""
    tiles: tuple[Effect, ...] = ()
    mosque_ruby: bool = False


class Turn(Struct, frozen=True):
    """`faces` are all the dice as they lie, and `free` those that no action has used yet."""

    dice: int = BASE_DICE
    actions: int = BASE_ACTIONS
    income_cards: int = 0
    lira_goods: str = ""
    faces: str = ""
    free: str = ""
    used: tuple[tuple[str, str], ...] = ()
    cards_up: int = 0
    passed: bool = False


class Track(Struct, frozen=True):
    """`offset` is how far stated prices have moved the assumed ones.

    `paid` is the price of the last ruby that was bought, and `paid_for` its number in the area.
    """

    taken: int = 0
    offset: int = 0
    paid: int = 0
    paid_for: int = 0


class Position(State, frozen=True):
    """`row` is None unless the open tiles are recorded; `hidden` of them are not known."""

    options: Options
    players: tuple[Player, ...]
    tracks: tuple[Track, ...] = (Track(),) * len(AREAS)
    turn: Turn = Turn()
    row: tuple[Tile, ...] | None = None
    hidden: int = 0
    known_tiles: tuple[Tile, ...] = ()
    known_cards: tuple[Card, ...] = ()
    sold_tiles: tuple[Tile, ...] = ()
    card_rubies: int = 0

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def with_player(self, seat: int, player: Player) -> "Position":
        return replace(self, players=updated(self.players, seat - 1, player))

    def track(self, area: Area) -> Track:
        return self.tracks[AREAS.index(area)]

    def ladder(self, area: Area) -> Ladder:
        return self.options.ladders.get(area) or reported_ladder(area, self.clock.seats)

    def is_assumed(self, area: Area) -> bool:
        ladder = self.ladder(area)
        return not ladder.complete and self.track(area).taken >= ladder.known

    def is_empty(self, area: Area) -> bool:
        ladder = self.ladder(area)
        return ladder.complete and self.track(area).taken >= len(ladder.prices)

    def price(self, area: Area) -> int:
        track = self.track(area)
        offset = track.offset if self.is_assumed(area) else 0
        return min(max(1, self.ladder(area).price(track.taken) + offset), TOP_PRICE)

    def least_price(self, area: Area) -> int:
        """What the next ruby must cost where its price is assumed: more than each one before."""
        track, ladder = self.track(area), self.ladder(area)
        known = min(ladder.known, track.taken, len(ladder.prices))
        least = ladder.prices[known - 1] + 1 + track.taken - known if known else 1
        if 0 < track.paid_for <= track.taken:
            least = max(least, track.paid + 1 + track.taken - track.paid_for)
        return min(least, TOP_PRICE)

    def gone_unseen(self, area: Area, price: int) -> int:
        """How many rubies a stated price shows to have left the area while nobody watched."""
        ladder, taken = self.ladder(area), self.track(area).taken
        if not self.clock.unsure or self.is_assumed(area):
            return 0
        later = ladder.prices[taken : ladder.known]
        if price in later:
            return later.index(price)
        return len(later) if not ladder.complete and price > later[-1] else 0

    def in_supply(self, kind: str) -> int:
        """Markers of one letter, or crystals. Below zero if a shortage went unrecorded."""
        supply = self.options.supply
        if kind == "crystal":
            return supply.crystals - sum(player.crystals for player in self.players)
        held = sum(player.markers.count(kind) for player in self.players)
        return (supply.brown if kind == BROWN else supply.markers) - held

    @property
    def goal(self) -> int:
        return 5 if self.clock.seats == 4 else 6

    @property
    def tiles_for_ruby(self) -> int:
        return 4 if self.clock.seats == 4 else 5


def reported_ladder(area: Area, seats: int) -> Ladder:
    """From published reviews. A price counts as known where two or more of them agree."""
    if area == "lira":
        return Ladder((10, 12, 14, 16, 18, 20), known=6 if seats == 3 else 0)
    return Ladder((4, 5, 6), known=1 if seats == 3 else 0)


def start(clock: Clock, options: Options) -> Position:
    return Position(
        clock,
        options,
        players=tuple(Player(lira=index) for index in range(clock.seats)),
        known_tiles=tuple(dict.fromkeys(options.tiles)),
        known_cards=tuple(dict.fromkeys(options.cards)),
    )


def ending(state: Position) -> Literal["round"] | None:
    goal = state.goal
    return "round" if any(player.rubies >= goal for player in state.players) else None


def standing(state: Position, seat: int) -> tuple[int, int]:
    player = state.player(seat)
    return player.rubies, player.lira + 3 * len(player.markers) + 2 * player.crystals
