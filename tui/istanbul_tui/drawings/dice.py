"""The dice game's table: the dice and what used them, the ruby areas, and the tiles."""

from rich.text import Text

from istanbul.rulesets.dice.components import AREAS, NAMES, Area, Tile, effect_name
from istanbul.rulesets.dice.state import Position
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit

_LADDER_STEPS = 6


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    state: Position = view.state
    roomy = height >= 20
    gap = [Text()] * (height >= 12)
    areas = [_area(view, area, palette, roomy) for area in AREAS]
    if not roomy:
        areas = [
            fit(left, width // 2) + right for left, right in zip(areas[:3], areas[3:], strict=True)
        ]
    note = "  Rubies; ~ marks an assumed price" if any(map(state.is_assumed, AREAS)) else "  Rubies"
    return [
        *gap,
        *_dice(state, palette, roomy),
        *gap,
        Text(note, palette.muted),
        *areas,
        *gap,
        *_tiles(state, palette, width),
    ]


def _dice(state: Position, palette: Palette, roomy: bool) -> list[Text]:
    turn = state.turn
    groups = [(verb, dice) for verb, dice in turn.used if dice]
    groups += [("unused" if turn.used else "", turn.free or "")] * bool(turn.free)
    rows = [Text("  ") for _ in range(4 if roomy else 2)]
    for verb, dice in groups or [("", " " * turn.dice)]:
        size = max(len(dice) * (10 if roomy else 4) + 1, len(verb) + 2)
        faces = [_die(face, palette, roomy) for face in dice]
        for row, parts in zip(rows, zip(*faces, strict=True), strict=False):
            row.append(fit(Text.assemble(*parts), size))
        rows[-1].append(
            fit(
                Text(f"└ {verb}" if verb else "", palette.muted if verb == "unused" else "bold"),
                size,
            )
        )
    return rows


def _die(face: str, palette: Palette, roomy: bool) -> list[Text]:
    style = palette.thing(face) if face.strip() else palette.frame
    if not roomy:
        return [
            Text.assemble(Text.assemble((f" {face.upper()} ", "bold reverse"), style=style), " ")
        ]
    name = Text.assemble("│", (f"{NAMES.get(face, ''):^7}", "bold"), "│ ", style=style)
    return [Text("╭───────╮ ", style), name, Text("╰───────╯ ", style)]


def _area(view: View, area: Area, palette: Palette, roomy: bool) -> Text:
    state: Position = view.state
    taken, ladder = state.track(area).taken, state.ladder(area)
    changed = taken != view.before.track(area).taken
    line = Text.assemble(
        (" ▸" if changed else "  ", palette.accent), (f"{area:7}", palette.thing(area))
    )
    if state.is_empty(area):
        return line + Text("sold out", palette.muted)
    line.append(
        f"◆ {'~' * state.is_assumed(area)}{state.price(area)}".ljust(6),
        palette.accent if changed else "bold",
    )
    last = len(ladder.prices) if ladder.complete else taken + _LADDER_STEPS // 2
    for step in range(taken + 1, min(last, taken + (_LADDER_STEPS if roomy else 3))):
        assumed = not ladder.complete and step >= ladder.known
        price = ladder.price(step) + state.track(area).offset * assumed
        line.append(f"{'~' * assumed}{price}".rjust(4), palette.muted)
    return fit(line, 40) + Text(f"{taken} taken" if taken else "", palette.muted) if roomy else line


def _tile(state: Position, tile: Tile, palette: Palette) -> Text:
    cost = Text.assemble(*((good, palette.thing(good)) for good in tile.cost))
    return Text.assemble(
        (f"m{state.known_tiles.index(tile) + 1} ", palette.muted),
        effect_name(tile.effect),
        " ",
        cost,
    )


def _tiles(state: Position, palette: Palette, width: int) -> list[Text]:
    tiles = state.known_tiles[:12] if state.row is None else state.row
    if not tiles:
        return []
    heading = "Tiles seen before" if state.row is None else "Open tiles"
    stand_ins = " (stand-ins, not the printed ones)" * state.options.stand_ins
    across = max(1, (width - 2) // 26)
    cells = [fit(_tile(state, tile, palette), 26) for tile in tiles]
    rows = [
        Text.assemble("  ", *cells[start : start + across])
        for start in range(0, len(cells), across)
    ]
    return [Text(f"  {heading}{stand_ins}", palette.muted), *rows]
