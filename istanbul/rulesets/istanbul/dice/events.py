"""What the table sees in the dice game. Tags and field names are permanent."""

from typing import Annotated, Literal

from msgspec import Meta

from istanbul.rulesets import Event, State
from istanbul.rulesets.istanbul.dice.components import Area, Card, Tile

Faces = Annotated[str, Meta(pattern=r"^[rygblc?]+\Z", max_length=30)]
Goods = Annotated[str, Meta(pattern=r"^[rygb]+\Z", max_length=30)]
Pay = Annotated[str, Meta(pattern=r"^[rygbj]*(\+[rygbj]*)?\Z", max_length=60)]
TOP_PRICE = 99
Price = Annotated[int, Meta(ge=1, le=TOP_PRICE)]


class Rolled(Event, frozen=True, tag="rolled"):
    faces: Faces


class Rerolled(Event, frozen=True, tag="rerolled"):
    old: Faces
    new: Faces


class Paying(Event, frozen=True, kw_only=True):
    """`pay` says what was handed in, if not the usual: dice, then after a '+' markers."""

    pay: Pay | None = None


class Stored(Paying, frozen=True, tag="stored"):
    good: Literal["r", "y", "g", "b"]


class CrystalTaken(Paying, frozen=True, tag="crystal"):
    goods: Goods


class JokerTaken(Paying, frozen=True, tag="joker"):
    goods: Goods


class Doubled(Paying, frozen=True, tag="doubled"):
    markers: Annotated[str, Meta(pattern=r"^[rygbj]+\Z", max_length=30)]


class LiraTaken(Event, frozen=True, tag="lira"):
    """`coins` is stated only where the roll was not seen."""

    coins: Price | None = None


class BazaarVisited(Event, frozen=True, tag="bazaar"):
    cards: Price


class CardTaken(Paying, frozen=True, tag="card"):
    """A card carried out. It is null if the recorder did not see what it said."""

    card: Card | None


class CardDeclined(Event, frozen=True, tag="declined"):
    pass


class TileBought(Paying, frozen=True, tag="tile"):
    tile: Tile


class RubyBought(Paying, frozen=True, tag="ruby"):
    """`price` is there only if the user stated it."""

    area: Area
    price: Price | None = None


class Passed(Event, frozen=True, tag="passed"):
    pass


class Shortage(Event, frozen=True, tag="shortage"):
    kind: Literal["r", "y", "g", "b", "j", "crystal"]


class TilesLaid(Event, frozen=True, tag="tiles"):
    """The whole open row."""

    tiles: tuple[Tile, ...]


class TileRevealed(Event, frozen=True, tag="revealed"):
    """A tile that fills a gap in the open row."""

    tile: Tile


ACTIONS = (
    Stored, CrystalTaken, JokerTaken, Doubled, LiraTaken, BazaarVisited, TileBought, RubyBought
)  # fmt: skip
ASIDES = (Shortage, TilesLaid, TileRevealed)
ALL = (Rolled, Rerolled, CardTaken, CardDeclined, Passed, *ACTIONS, *ASIDES)


def is_aside(state: State, event: Event) -> bool:
    return isinstance(event, ASIDES)
