"""A board of places with the pieces on them."""

import re

from rich.text import Text

from istanbul.rulesets import Site
from istanbul_tui.drawings.frames import framed, side_by_side
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette, tokens
from istanbul_tui.panel import clickable, fit, plain

_MARKS = {"to": "▶", "from": "▷", "": " "}
_GOODS_WORD = re.compile(r"(?<![a-z])[rgyb*]+(?![a-z])")
_PIECES = "A merchant  a assistant  {family}▷▶ last move"
_GOODS = "  r fabric  g spice  y fruit  b jewelry  * any"


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    rows = view.replay.rules.places(view.state)
    offers = {
        site.number: site.offer for row in view.replay.rules.places(view.before) for site in row
    }
    letters = tokens(view.replay.names)
    across, down = width // len(rows[0]), max(2, min(7, height // len(rows)))
    lines: list[Text] = []
    for y, row in enumerate(rows):
        cells = []
        for x, site in enumerate(row):
            offer = _offer(site, offers.get(site.number), palette)
            pieces = _pieces(site, letters, palette, roomy=across > 20)
            if down >= 4:
                cell = _framed(site, offer, pieces, view, palette, across, down)
            else:
                cell = _flat(site, offer, pieces, view, palette, across, down)
                for line in cell:
                    line.stylize_before(palette.squares[(x + y) % 2])
            if target := view.targets.get(str(site.number)):
                cell = [clickable(line, target) for line in cell]
            cells.append(cell)
        lines += side_by_side(cells)
    has_family = any(site.family for row in rows for site in row)
    legend = _PIECES.format(family="^a family  " * has_family) + _GOODS * (
        has_family and width > 96
    )
    return [*lines, Text(f" {legend}", palette.muted)]


def _title(site: Site, view: View, palette: Palette, width: int) -> Text:
    reachable = str(site.number) in view.targets
    name = site.name if len(site.name) + 3 <= width else site.short_name
    number = Text(str(site.number), palette.accent + palette.selected if reachable else "bold")
    title = Text.assemble(
        number, " ", plain(name, palette.muted if view.targets and not reachable else "")
    )
    title.truncate(width)
    return title


def _offer(site: Site, before: str | None, palette: Palette) -> Text:
    changed = before not in (None, site.offer)
    offer = plain(site.offer, "bold underline" if changed else palette.muted)
    for word in _GOODS_WORD.finditer(offer.plain):
        for index in range(*word.span()):
            offer.stylize(palette.thing(offer.plain[index]), index, index + 1)
    return offer


def _pieces(site: Site, letters: list[str], palette: Palette, roomy: bool) -> Text:
    def group(seats: tuple[int, ...], case: str, style: str = "") -> Text:
        text = Text(style=style)
        for seat in seats:
            letter = letters[seat - 1]
            text.append(case.format(big=letter, small=letter.lower()), palette.seat(seat))
        return text

    merchants = group(
        site.merchants, " {big} " if roomy or len(site.merchants) == 1 else "{big}", "bold reverse"
    )
    family = Text.assemble("^", group(site.family, "{small}")) if site.family else Text()
    figures = [
        Text(each.capitalize() if roomy else each[:3].capitalize(), "italic")
        for each in site.figures
    ]
    parts = [merchants, group(site.assistants, "{small}", "bold"), family, *figures]
    return Text(" ").join(part for part in parts if part)


def _flat(
    site: Site, offer: Text, pieces: Text, view: View, palette: Palette, width: int, height: int
) -> list[Text]:
    inner = width - 1
    mark = Text(_MARKS[site.move], palette.accent)
    body = [fit(pieces, inner), fit(offer, inner, right=True)]
    if height == 2:
        # Where both do not fit, the pieces matter more: the menu repeats the prices.
        spare = inner - pieces.cell_len
        fits = spare > offer.cell_len or not pieces
        body = [Text.assemble(pieces, fit(offer, spare, right=True)) if fits else body[0]]
    title = Text.assemble(mark, fit(_title(site, view, palette, inner), inner))
    return [title, *(Text.assemble(" ", line) for line in body)]


def _framed(
    site: Site, offer: Text, pieces: Text, view: View, palette: Palette, width: int, height: int
) -> list[Text]:
    mark = (_MARKS[site.move], palette.accent)
    title = Text.assemble(mark, _title(site, view, palette, width - 4))
    body = [fit(offer, width - 4, right=True), *[Text()] * (height > 5), pieces]
    return framed(title, body, width, height, palette, stands_out=site.move == "to")
