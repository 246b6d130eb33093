"""Faces, markers, tiles and cards. Goods are strings with a letter for each piece."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from istanbul.engine.model import Amount
from istanbul.text import listing, plural

GOODS = "rygb"
BROWN = "j"
MARKERS = GOODS + BROWN
COIN, CARD = "l", "c"
FACES = GOODS + COIN + CARD
UNSEEN = "?"
ANY = "*"
NAMES = {
    "r": "red",
    "y": "yellow",
    "g": "green",
    "b": "blue",
    BROWN: "brown",
    COIN: "lira",
    CARD: "card",
    UNSEEN: "unseen",
    ANY: "of any kind",
}
GOOD_NAMES = {"r": "fabric", "y": "fruit", "g": "spice", "b": "jewellery", BROWN: "brown"}

Area = Literal["red", "yellow", "green", "blue", "mixed", "lira"]
AREAS: tuple[Area, ...] = get_args(Area)
Effect = Literal["lira", "crystal", "card", "action", "die", "red", "yellow", "green", "blue"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
EFFECT_NAMES = {"lira": "3 lira", "action": "extra action", "die": "extra die"}
TILE_LIRA = 3

Cost = Annotated[str, Meta(pattern=r"^[rygb*]*\Z", max_length=30)]


class Tile(Struct, frozen=True):
    """A mosque tile, by what it says. A colour as effect is a good with each lira action."""

    effect: Effect
    cost: Cost


class Bundle(Struct, frozen=True, omit_defaults=True):
    """Things that a card asks or gives. In `goods`, j is brown and * is any kind."""

    lira: Amount = 0
    crystals: Amount = 0
    rubies: Amount = 0
    goods: Annotated[str, Meta(pattern=r"^[rygbj*]*\Z", max_length=30)] = ""


NOTHING = Bundle()


class Card(Struct, frozen=True, omit_defaults=True):
    """A bazaar card, by what it says. `area` is where its rubies come from, if it names one."""

    gain: Bundle
    price: Bundle = NOTHING
    others: Bundle = NOTHING
    area: Area | None = None


def in_order(letters: str) -> str:
    return "".join(sorted(letters, key=f"{MARKERS}{COIN}{CARD}{ANY}{UNSEEN}".index))


def in_words(letters: str) -> str:
    """'4 red and 1 lira'."""
    return listing(counted(letters)) or "nothing"


def counted(letters: str) -> list[str]:
    return [f"{letters.count(each)} {NAMES[each]}" for each in dict.fromkeys(in_order(letters))]


def bundle_in_words(bundle: Bundle) -> str:
    parts = [
        f"{bundle.lira} lira" if bundle.lira else "",
        plural(bundle.crystals, "crystal") if bundle.crystals else "",
        plural(bundle.rubies, "ruby", "rubies") if bundle.rubies else "",
        *counted(bundle.goods),
    ]
    return listing([part for part in parts if part]) or "nothing"


def effect_name(effect: Effect) -> str:
    return f"{effect} with lira" if effect in AREAS[:4] else EFFECT_NAMES.get(effect, effect)
