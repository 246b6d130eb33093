"""The box file: an owner's own prices, tiles, cards and supply, in TOML."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from istanbul import limits
from istanbul.engine.parts import Settings
from istanbul.errors import IstanbulError, NotationError
from istanbul.rulesets import Words
from istanbul.rulesets.istanbul.dice import texts
from istanbul.rulesets.istanbul.dice.components import AREAS
from istanbul.rulesets.istanbul.dice.events import Price
from istanbul.rulesets.istanbul.dice.german import GLOSSARY
from istanbul.rulesets.istanbul.dice.state import Ladder, Position, Supply, reported_ladder
from istanbul.text import decode, listing, read_limited

T = TypeVar("T")
FILE_NAME = "dice-box.toml"
_MOST_REMEMBERED = 100
_LADDER_NAMES = ("goods", *AREAS)


class _Box(msgspec.Struct, forbid_unknown_fields=True):
    ladders: dict[str, dict[str, list[Price]]] = {}
    tiles: list[str] = []
    cards: list[str] = []
    supply: Supply | None = None


def prepare(settings: Settings, seats: int, folder: Path) -> Settings:
    """Turn `box=FILE` and `prices.AREA=4,5,6` into the values that the game stores."""
    for key in ("ladders", "supply", "tiles", "cards"):
        if isinstance(settings.get(key), str):
            raise IstanbulError(f"{key} come from a box file: --set box=FILE")
    named = settings.pop("box", None)
    is_new = "ladders" not in settings
    settings["ladders"] = {a: reported_ladder(a, seats) for a in AREAS} | settings.get(
        "ladders", {}
    )
    path = Path(named).expanduser() if named else folder / FILE_NAME
    if named or (is_new and path.is_file()):
        try:
            _take_box(settings, _read_box(path), seats)
        except (NotationError, msgspec.DecodeError) as error:
            raise IstanbulError(f"the box file {path}: {error}") from None
    # 'goods' stands for all four colours, so a single colour must come after it.
    stated = (key for key in settings if key.startswith("prices."))
    for key in sorted(stated, key=lambda key: key != "prices.goods"):
        value = settings.pop(key)
        try:
            prices = msgspec.convert(
                str(value).replace(",", " ").split(), list[Price], strict=False
            )
        except msgspec.ValidationError:
            raise IstanbulError(f"{key} takes prices from 1 to 99, such as 4,5,6") from None
        _set_ladder(settings, key.removeprefix("prices."), prices)
    return settings


def _read_box(path: Path) -> _Box:
    from istanbul.toml import read_toml  # `istanbul add` has no use for it

    lines = decode(read_limited(path, limits.SETTINGS_BYTES)).replace("\xa0", " ").splitlines()
    return msgspec.convert(read_toml("\n".join(lines)), _Box, strict=False)


def _take_box(settings: Settings, box: _Box, seats: int) -> None:
    for players, ladders in box.ladders.items():
        if players not in ("2", "3", "4"):
            raise NotationError(f"ladders go by player count, as in [ladders.3], not '{players}'")
        # 'goods' stands for all four colours, so a single colour must come after it.
        for name in sorted(ladders, key=lambda name: name != "goods"):
            _set_ladder(settings if int(players) == seats else {"ladders": {}}, name, ladders[name])
    for key, read, lines in (
        ("tiles", texts.read_tile, box.tiles),
        ("cards", texts.read_card, box.cards),
    ):
        listed = [_whole(read, line) for line in lines]
        settings[key] = listed + [each for each in settings.get(key, ()) if each not in listed]
    if box.supply:
        settings["supply"] = box.supply


def _set_ladder(settings: Settings, name: str, prices: list[int]) -> None:
    if name not in _LADDER_NAMES:
        raise NotationError(f"a ladder is {listing(_LADDER_NAMES, 'or')}, not '{name}'")
    if not prices:
        raise NotationError(f"the {name} ladder needs at least one price")
    if name == "mixed" and min(prices) < 4:
        raise NotationError("a mixed ruby costs at least one of each good, so 4 or more")
    for area in AREAS[:4] if name == "goods" else [name]:
        settings["ladders"][area] = Ladder(tuple(prices), known=len(prices))


def _whole(read: Callable[[Words], T], text: str) -> T:
    words = Words(text)
    GLOSSARY.translate(words)
    try:
        value = read(words)
        if words.next_step():
            raise NotationError(f"'{words.peek()}' is left over")
    except NotationError as error:
        raise NotationError(f"in '{text}': {error}") from None
    return value


def remember(state: Position) -> dict[str, Any]:
    """Tiles and cards keep their numbers from one game to the next."""
    if state.options.stand_ins:
        return {}
    return {
        "tiles": state.known_tiles[:_MOST_REMEMBERED],
        "cards": state.known_cards[:_MOST_REMEMBERED],
    }
