"""How the board game looks: its places, with goods in their colours."""

import re
from collections.abc import Iterator

from istanbul.engine.sites import board_of
from istanbul.rulesets import Cell, Drawing, Look, Span
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.describe import places
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.looks import LOOKS, TONES

_GOODS_WORD = re.compile(r"(?<![a-z])([rgyb*]+)(?![a-z])")
_LEGEND = tuple(
    Cell(name=name, text=(Span(good, TONES.get(good, "muted")),))
    for good, name in (c.GOOD_NAMES | {c.ANY: "any"}).items()
)


def _spans(offer: str) -> tuple[Span, ...]:
    def each() -> Iterator[Span]:
        for index, part in enumerate(_GOODS_WORD.split(offer)):
            if index % 2:
                yield from (Span(good, TONES.get(good, "muted")) for good in part)
            elif part:
                yield Span(part, "muted")

    return tuple(each())


DRAWING = Drawing[Position](
    places=places,
    boards=lambda state: board_of(places(state), _spans, _LEGEND),
    score="rubies",
    looks=LOOKS
    | {name: Look(tone=TONES[good]) for good, name in c.GOOD_NAMES.items()}
    | {"jewelry": Look(tone="blue", short="jewel"), "capacity": Look(short="cap")},
)
