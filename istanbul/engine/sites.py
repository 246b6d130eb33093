"""A grid of `Site`s as a `Board`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from istanbul.engine.drawing import Board, Cell, Piece, Span
from istanbul.engine.model import Site

Places = Sequence[Sequence[Site]]
_MAIN = Cell(name="merchant", pieces=(Piece("merchant", 1),))
_LESSER = Cell(name="assistant", pieces=(Piece("assistant", 1, "disc"),))
_THIRD = Cell(name="family member", short="family", pieces=(Piece("family member", 1, "square"),))


def _muted(offer: str) -> tuple[Span, ...]:
    return (Span(offer, "muted"),)


def board_of(
    places: Places,
    spans: Callable[[str], tuple[Span, ...]] = _muted,
    legend: tuple[Cell, ...] = (),
) -> tuple[Board, ...]:
    """`spans` gives an offer its tones, and `legend` explains them."""
    if not places:
        return ()
    rows = tuple(tuple(_cell(site, spans) for site in row) for row in places)
    has_third = any(site.family for row in places for site in row)
    return (Board("places", rows, legend=(_MAIN, _LESSER, *[_THIRD] * has_third, *legend)),)


def _cell(site: Site, spans: Callable[[str], tuple[Span, ...]]) -> Cell:
    try:
        return _cached_cell(site, spans)
    except TypeError:
        # Nothing stops a plug-in from giving its seats as lists.
        return _cached_cell.__wrapped__(site, spans)


@lru_cache(1024)
def _cached_cell(site: Site, spans: Callable[[str], tuple[Span, ...]]) -> Cell:
    return Cell(
        name=site.name,
        key=str(site.number),
        short=site.short_name,
        text=spans(site.offer) if site.offer else (),
        pieces=(
            *(Piece(_MAIN.name, seat) for seat in site.merchants),
            *(Piece(_LESSER.name, seat, "disc") for seat in site.assistants),
            *(Piece(_THIRD.name, seat, "square") for seat in site.family),
            *map(Piece, site.figures),
        ),
        mark=site.move,
    )


def with_place_named(places: Places, line: str) -> str:
    """The notation of a turn, with the name of the place that it went to beside its number."""
    goal = next((site for row in places for site in row if site.move == "to"), None)
    if goal is None:
        return line
    step = rf"((?:^|; ){goal.number})\b(?: {re.escape(goal.short_name.lower())}\b)?"
    return re.sub(step, lambda found: f"{found[1]} {goal.short_name}", line, count=1)
