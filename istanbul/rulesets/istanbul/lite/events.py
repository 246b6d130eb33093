"""What the table sees in the simplified game. Tags and field names are permanent."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from istanbul.rulesets import Event

Kind = Literal["mosque", "market", "caravanserai", "bank", "workshop", "jeweller", "other"]
Good = Literal["pepper", "cloth", "saffron", "glass"]
GOODS: tuple[Good, ...] = get_args(Good)
Cell = Annotated[int, Meta(ge=1, le=16)]


class Laid(Event, frozen=True, tag="laid"):
    """The kind of each cell, row by row from the top left."""

    places: Annotated[tuple[Kind, ...], Meta(min_length=16, max_length=16)]


class Started(Event, frozen=True, tag="started"):
    """The good on a player's start card."""

    good: Good


class Lifted(Event, frozen=True, tag="lifted"):
    cell: Cell


class Moved(Event, frozen=True, tag="moved"):
    cell: Cell


class Bought(Event, frozen=True, tag="bought"):
    good: Good


class Sold(Event, frozen=True, tag="sold"):
    good: Good


class Swapped(Event, frozen=True, tag="swapped"):
    give: Good
    take: Good


class Hired(Event, frozen=True, tag="hired"):
    pass


class Banked(Event, frozen=True, tag="banked"):
    pass


class Upgraded(Event, frozen=True, tag="upgraded"):
    good: Good


class RubyBought(Event, frozen=True, tag="ruby"):
    pass


class Passed(Event, frozen=True, tag="passed"):
    pass


class AssistantLeft(Event, frozen=True, tag="left"):
    pass


ACTIONS: dict[type[Event], Kind] = {
    Bought: "market",
    Sold: "market",
    Swapped: "caravanserai",
    Hired: "mosque",
    Banked: "bank",
    Upgraded: "workshop",
    RubyBought: "jeweller",
}
SETUP = (Laid, Started)
ALL: tuple[type[Event], ...] = (*SETUP, Lifted, Moved, *ACTIONS, Passed, AssistantLeft)
