"""The choices of a line that is being put together, as buttons."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine.drawing import Board, Cell
from istanbul.engine.model import Keypad, Tone
from istanbul.engine.protocol import AnyRuleset
from istanbul.game.composer import Option
from istanbul.text import fold

_MOST_BUTTONS, _MOST_BUTTONS_UNDER_A_GRID = 18, 12
_MOST_SWATCHES = 6
_ONE_OF_A_SERIES = re.compile(r"([a-z]{3,})[0-9]+")
_COUNTED_WORD = re.compile(r"(?:([0-9]) )?([^\W\d]+)")


class Offer(Struct, frozen=True):
    """A choice. `line` is the whole line once it is picked, and `effect` what it costs and gives.

    Its button says `title`, with `detail` in smaller type and a swatch for each coloured thing that
    it names. Choices of one `group` are `folded` behind one button where there would be too many.
    `cell` is the key of the cell on a board that it stands for, and `place` the same as a number.
    A `rare` choice is legal but seldom wanted. One that is `whole` makes a line by itself.
    """

    key: str
    label: str
    line: str
    effect: str = ""
    rare: bool = False
    place: int | None = None
    title: str = ""
    detail: str = ""
    tone: Tone = ""
    group: str = ""
    cell: str = ""
    swatches: tuple[Tone, ...] = ()
    folded: bool = False
    whole: bool = False


def offers(options: Sequence[Option], boards: Sequence[Board]) -> list[Offer]:
    cells = {cell.key: cell for board in boards for row in board.rows for cell in row if cell.key}
    labels = Counter(option.label for option in options if option.label)
    return [_offer(each, cells.get(each.key), labels[each.label] > 1) for each in options]


def _offer(option: Option, cell: Cell | None, shares_label: bool) -> Offer:
    """A number alone could be a roll, so a choice is a cell only if it has its name too."""
    key, label = option.key, option.label
    is_cell = cell is not None and fold(label) in (fold(cell.name), fold(cell.short))
    is_cell = is_cell and bool(label)
    is_number = key.isascii() and key.isdigit()
    title = option.title or (key if is_number or shares_label or not label else label)
    series = _ONE_OF_A_SERIES.fullmatch(title)
    shared = label if shares_label and not is_cell else ""
    return Offer(
        key,
        label,
        option.text,
        option.effect,
        option.rare,
        place=int(key) if is_cell and is_number else None,
        title=title,
        detail="" if title == label else label,
        tone=option.tone,
        group=option.group or (series[1] if series else shared),
        cell=key if is_cell else "",
    )


def in_steps(offered: Sequence[Offer], boards: Sequence[Board]) -> list[Offer]:
    """The offers, with the largest groups folded until the rest is few enough to take in."""
    most = _MOST_BUTTONS_UNDER_A_GRID if any(each.is_grid for each in boards) else _MOST_BUTTONS
    folded = {(each.rare, each.group) for each in offered if each.folded}
    for rare in (False, True):
        listed = [each for each in offered if each.rare == rare and not each.cell]
        sizes = Counter(each.group for each in listed if each.group and not each.folded)
        buttons = sum(not each.folded for each in listed)
        for group, size in sizes.most_common():
            if buttons > most and size > 1:
                folded.add((rare, group))
                buttons -= size - 1
    return [replace(each, folded=(each.rare, each.group) in folded) for each in offered]


def tones_by_name(rules: AnyRuleset) -> dict[str, Tone]:
    colours = {tone: tone for tone in get_args(Tone) if tone not in ("", "muted", "strong")}
    kinds = (each for each in rules.drawing.looks.items() if each[0] != rules.drawing.score)
    return colours | {name: look.tone for name, look in kinds if look.tone}


def with_swatches(offer: Offer, tones: Mapping[str, Tone]) -> Offer:
    named = tuple(
        tones[word]
        for count, word in _COUNTED_WORD.findall(offer.title.lower())
        if word in tones
        for _ in range(int(count or 1))
    )
    swatches = named or (offer.tone,) * bool(offer.tone)
    return replace(offer, swatches=swatches[:_MOST_SWATCHES])


def toned(keypad: Keypad, tones: Mapping[str, Tone]) -> Keypad:
    named = {key: tones[label] for key, label in keypad.keys.items() if label in tones}
    return replace(keypad, tones=named | keypad.tones)
