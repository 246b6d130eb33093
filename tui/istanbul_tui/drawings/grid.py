"""A board of places with the pieces on them."""

import re
from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from istanbul.engine.model import Site
from istanbul_tui.drawings.frames import framed, side_by_side
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette, tokens
from istanbul_tui.panel import clickable, fit, plain

_MARKS = {"to": "▶", "from": "▷", "": " "}
_GOODS_WORD = re.compile(r"(?<![a-z])[rgyb*]+(?![a-z])")
_PIECES = "A merchant  a assistant  {family}▷▶ last move"
_GOODS = "  r fabric  g spice  y fruit  b jewelry  * any"


class _Square(NamedTuple):
    """`target` is the line that a click on it types."""

    site: Site
    offer_changed: bool
    target: str


class _Look(NamedTuple):
    """What all squares share. While `choosing`, those out of reach are dimmed."""

    names: tuple[str, ...]
    palette: Palette
    width: int
    height: int
    choosing: bool


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    places = view.replay.rules.drawing.places
    rows = places(view.state)
    offers = {site.number: site.offer for row in places(view.before) for site in row}
    look = _Look(
        tuple(view.replay.names),
        palette,
        width // len(rows[0]),
        max(2, min(7, height // len(rows))),
        any(str(number) in view.targets for number in offers),
    )
    lines: list[Text] = []
    for y, row in enumerate(rows):
        squares = tuple(
            _Square(
                site,
                offers.get(site.number, site.offer) != site.offer,
                view.targets.get(str(site.number), ""),
            )
            for site in row
        )
        lines += _row(squares, y, look)
    has_family = any(site.family for row in rows for site in row)
    legend = _PIECES.format(family="^a family  " * has_family)
    legend += _GOODS * (has_family and width > 96)
    return [*lines, Text(f" {legend}", palette.muted)]


# A step changes only a few squares, so the rest are not drawn again.
@lru_cache(64)
def _row(squares: tuple[_Square, ...], y: int, look: _Look) -> list[Text]:
    return side_by_side([_square(each, (x + y) % 2, look) for x, each in enumerate(squares)])


@lru_cache(256)
def _square(square: _Square, shade: int, look: _Look) -> list[Text]:
    if look.height >= 4:
        lines = _framed(square, look)
    else:
        lines = _flat(square, look)
        for line in lines:
            line.stylize_before(look.palette.squares[shade])
    return [clickable(line, square.target) for line in lines] if square.target else lines


def _title(square: _Square, look: _Look, width: int) -> Text:
    site, palette = square.site, look.palette
    number = str(site.number)
    name = site.name if len(f"{number} {site.name}") <= width else site.short_name
    title = Text.assemble(
        (number, palette.accent + palette.selected if square.target else "bold"),
        " ",
        plain(name, palette.muted if look.choosing and not square.target else ""),
    )
    title.truncate(width)
    return title


def _offer(square: _Square, palette: Palette) -> Text:
    offer = plain(square.site.offer, "bold underline" if square.offer_changed else palette.muted)
    for word in _GOODS_WORD.finditer(offer.plain):
        for index in range(*word.span()):
            offer.stylize(palette.thing(offer.plain[index]), index, index + 1)
    return offer


def _merchants(site: Site, look: _Look, room: int) -> Text:
    """By name if there is room for all of them, and else by letter."""
    letters, count = tokens(look.names), len(site.merchants)
    chips = [plain(look.names[seat - 1]) for seat in site.merchants]
    if sum(chip.cell_len + 2 for chip in chips) > room or look.height < 5:
        chips = [Text(letters[seat - 1]) for seat in site.merchants]
    pad = " " * (count == 1 or look.height >= 4)
    return Text.assemble(
        *(
            Text.assemble((f"{pad}{chip.plain}{pad}", "bold reverse"), style=look.palette.seat(n))
            for n, chip in zip(site.merchants, chips, strict=True)
        )
    )


def _helpers(site: Site, look: _Look) -> list[Text]:
    letters = tokens(look.names)

    def group(seats: tuple[int, ...]) -> list[tuple[str, Style]]:
        return [(letters[seat - 1].lower(), look.palette.seat(seat)) for seat in seats]

    family = Text.assemble("^", *group(site.family)) if site.family else Text()
    return [Text.assemble(*group(site.assistants), style="bold"), family]


def _figures(site: Site, whole: bool) -> list[Text]:
    return [Text((each if whole else each[:3]).capitalize(), "italic") for each in site.figures]


def _spaced(*parts: Text) -> Text:
    return Text(" ").join(part for part in parts if part)


def _both_ends(left: Text, right: Text, width: int) -> Text:
    """Where both do not fit, the left one stays."""
    spare = width - left.cell_len
    fits = spare > right.cell_len or not left
    return Text.assemble(left, fit(right, spare, right=True)) if fits else fit(left, width)


def _flat(square: _Square, look: _Look) -> list[Text]:
    site, inner = square.site, look.width - 1
    pieces = _spaced(
        _merchants(site, look, inner), *_helpers(site, look), *_figures(site, whole=False)
    )
    offer = _offer(square, look.palette)
    body = [fit(pieces, inner), fit(offer, inner, right=True)]
    if look.height == 2:
        # The pieces matter more than the offer, since the menu repeats the prices.
        body = [_both_ends(pieces, offer, inner)]
    mark = Text(_MARKS[site.move], look.palette.accent)
    title = Text.assemble(mark, fit(_title(square, look, inner), inner))
    return [title, *(Text.assemble(" ", line) for line in body)]


def _framed(square: _Square, look: _Look) -> list[Text]:
    site, inner = square.site, look.width - 4
    title = Text.assemble((_MARKS[site.move], look.palette.accent), _title(square, look, inner))
    merchants, helpers = _merchants(site, look, inner), _helpers(site, look)
    offer, figures = _offer(square, look.palette), _figures(site, whole=True)
    if _spaced(*helpers, *figures).cell_len >= inner or look.height < 5:
        figures = _figures(site, whole=False)
    if look.height < 5:
        body = [fit(offer, inner, right=True), _spaced(merchants, *helpers, *figures)]
    else:
        lowest = _both_ends(_spaced(*helpers), _spaced(*figures), inner)
        body = [fit(offer, inner, right=True), merchants, *[Text()] * (look.height - 5), lowest]
    return framed(title, body, look.width, look.height, look.palette, site.move == "to")
