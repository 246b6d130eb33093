"""What the table sees in the board game. Tags and field names are permanent.

Leaving or picking up an assistant and paying other merchants follow from the position, so they
are no events: only declining them is.
"""

from typing import Annotated, Literal

from msgspec import Meta

from istanbul.rulesets import Event, State
from istanbul.rulesets.istanbul.board.components import (
    BLACK_MARKET,
    CARAVANSARY,
    DEALER,
    FOUNTAIN,
    MOSQUE_OF,
    PALACE,
    PLACES,
    POLICE,
    POST_OFFICE,
    TEA_HOUSE,
    WAINWRIGHT,
    WAREHOUSE_OF,
    Card,
    Good,
    Market,
)

Place = Annotated[int, Meta(ge=1, le=16)]
Goods = Annotated[str, Meta(pattern=r"^[rgyb]*\Z", max_length=30)]
Pips = Annotated[int, Meta(ge=0, le=99)]
Figure = Literal["governor", "smuggler"]
Purpose = Literal["tea house", "black market", "governor", "smuggler", "neutral merchant"]


class Laid(Event, frozen=True, tag="laid"):
    """The place numbers, row by row from the top left."""

    places: tuple[Place, ...]

    def __post_init__(self) -> None:
        if sorted(self.places) != list(PLACES):
            raise ValueError("a layout has each of the 16 places once")


class FigurePlaced(Event, frozen=True, tag="placed"):
    figure: Figure
    place: Place

    @property
    def topic(self) -> tuple[object, ...]:
        return FigurePlaced, self.figure


class Dealt(Event, frozen=True, tag="dealt"):
    card: Card | None


class DemandSeen(Event, frozen=True, tag="demand"):
    """The tile that now lies on top at a market."""

    market: Market
    goods: Goods

    @property
    def topic(self) -> tuple[object, ...]:
        return DemandSeen, self.market


class Moved(Event, frozen=True, tag="moved"):
    place: Place


class Stopped(Event, frozen=True, tag="stopped"):
    """The turn ends before the assistant is handled, or before the merchants are paid."""

    before: Literal["assistant", "fees"]


class CardPlayed(Event, frozen=True, tag="played"):
    """`good` is the one taken, and `place` where an assistant returns from."""

    card: Card
    good: Good | None = None
    place: Place | None = None


class YellowUsed(Event, frozen=True, tag="yellow"):
    place: Place


class GreenUsed(Event, frozen=True, tag="green"):
    good: Good


class Rolled(Event, frozen=True, tag="rolled"):
    """`dice` may be left out, and where a figure moves unseen, `total` too."""

    purpose: Purpose
    total: Pips | None
    dice: tuple[Pips, Pips] | None = None


class RedUsed(Event, frozen=True, tag="red"):
    """The roll as it stands after one die was `turned` to 4, or else both were rolled again."""

    turned: bool
    total: Pips
    dice: tuple[Pips, Pips] | None = None


class Skipped(Event, frozen=True, tag="skipped"):
    pass


class Extended(Event, frozen=True, tag="extended"):
    pass


class Filled(Event, frozen=True, tag="filled"):
    good: Literal["r", "g", "y"]


class MailCollected(Event, frozen=True, tag="mail"):
    pass


class CaravanMet(Event, frozen=True, tag="caravan"):
    pass


class Recalled(Event, frozen=True, tag="recalled"):
    """Null is every assistant."""

    places: tuple[Place, ...] | None = None


class Traded(Event, frozen=True, tag="traded"):
    """The good taken at the Black Market."""

    good: Good


class Called(Event, frozen=True, tag="called"):
    number: Pips


class Sold(Event, frozen=True, tag="sold"):
    market: Market
    goods: Goods


class Sent(Event, frozen=True, tag="sent"):
    place: Place


class PalacePaid(Event, frozen=True, tag="palace"):
    """`goods` are those of any kind, or if `whole`, a payment that is not the cost at all."""

    goods: Goods = ""
    whole: bool = False


class TileTaken(Event, frozen=True, tag="tile"):
    colour: Good


class GemBought(Event, frozen=True, tag="gem"):
    pass


class Drew(Event, frozen=True, tag="drew"):
    """From the deck, with a null `card` if it was not seen, or the top of the discard `pile`."""

    card: Card | None = None
    pile: bool = False


class Discarded(Event, frozen=True, tag="discarded"):
    card: Card | None


class Rewarded(Event, frozen=True, tag="rewarded"):
    """For another's family member who was `caught`, or else for one's own, by the card."""

    take: Literal["lira", "card"]
    caught: bool


class GovernorMet(Event, frozen=True, tag="governor"):
    pass


class SmugglerMet(Event, frozen=True, tag="smuggler"):
    good: Good


class Paid(Event, frozen=True, tag="paid"):
    """The governor or smuggler gets this good, or if it is null, 2 lira."""

    good: Good | None = None


FIXED_SITES: dict[type[Event], int] = {
    Extended: WAINWRIGHT,
    MailCollected: POST_OFFICE,
    CaravanMet: CARAVANSARY,
    Recalled: FOUNTAIN,
    Traded: BLACK_MARKET,
    Called: TEA_HOUSE,
    Sent: POLICE,
    PalacePaid: PALACE,
    GemBought: DEALER,
}
ACTIONS: frozenset[type[Event]] = frozenset({*FIXED_SITES, Filled, Sold, TileTaken})
SETUP = (Laid, FigurePlaced, Dealt, DemandSeen)
ALL: tuple[type[Event], ...] = (
    *SETUP, Moved, Stopped, CardPlayed, YellowUsed, GreenUsed, Rolled, RedUsed, Skipped,
    *FIXED_SITES, Filled, Sold, TileTaken, Drew, Discarded, Rewarded,
    GovernorMet, SmugglerMet, Paid,
)  # fmt: skip


def site_of(action: Event) -> int:
    """The place whose action this is."""
    if site := FIXED_SITES.get(type(action)):
        return site
    if type(action) is Filled:
        return WAREHOUSE_OF[action.good]
    if type(action) is Sold:
        return action.market
    assert isinstance(action, TileTaken)
    return MOSQUE_OF[action.colour]


def is_aside(state: State, event: Event) -> bool:
    """Cards played after the last turn are no turn."""
    return isinstance(event, SETUP) or (state.clock.over and isinstance(event, CardPlayed))
