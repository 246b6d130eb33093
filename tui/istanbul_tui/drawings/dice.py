"""The dice game's table: the dice and what used them, the ruby areas, and the tiles."""

from collections import Counter

from rich.text import Text

from istanbul.rulesets.istanbul.dice.components import AREAS, NAMES, Area, Tile, effect_name
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul_tui.drawings.frames import framed, side_by_side
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit, joined

_LADDER_STEPS = 5


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    state: Position = view.state
    roomy = height >= 20
    gap = [Text()] * (height >= 12)
    if roomy:
        boxes = [_area_box(view, area, palette, (width - 3) // 3) for area in AREAS]
        areas = side_by_side(boxes[:3], "  ") + side_by_side(boxes[3:], "  ")
    else:
        lines = [_area_line(view, area, palette) for area in AREAS]
        areas = [
            fit(one, width // 2) + other for one, other in zip(lines[:3], lines[3:], strict=True)
        ]
    guessed = any(not state.ladder(area).complete for area in AREAS)
    note = "  Rubies: the next price, and those after it" + "; ~ is assumed" * guessed
    return [
        *gap,
        *_dice(state, palette, roomy),
        *gap,
        Text(note, palette.muted),
        *areas,
        *gap,
        *_tiles(state, palette, width, boxed=height >= 26),
    ]


def _dice(state: Position, palette: Palette, roomy: bool) -> list[Text]:
    turn = state.turn
    groups = [(verb, dice) for verb, dice in turn.used if dice]
    groups += [("unused" if turn.used else "", turn.free or "")] * bool(turn.free)
    rows = [Text("  ") for _ in range(4 if roomy else 2)]
    for verb, dice in groups or [("", " " * turn.dice)]:
        size = max(len(dice) * (10 if roomy else 4) + 1, len(verb) + 3)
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


def _has_changed(view: View, area: Area) -> bool:
    return bool(view.state.track(area).taken != view.before.track(area).taken)


def _prices(view: View, area: Area, palette: Palette, ahead: int) -> Text:
    """The next ruby's price, and those of the ones after it."""
    state: Position = view.state
    track, ladder = state.track(area), state.ladder(area)
    if state.is_empty(area):
        return Text("sold out", palette.muted)
    style = palette.accent if _has_changed(view, area) else "bold"
    line = Text.assemble((f"◆ {'~' * state.is_assumed(area)}{state.price(area)}".ljust(5), style))
    last = min(len(ladder.prices), track.taken + ahead) if ladder.complete else track.taken + 2
    for step in range(track.taken + 1, last + (not ladder.complete)):
        assumed = not ladder.complete and step >= ladder.known
        price = ladder.price(step) + track.offset * assumed
        line.append(f"{'~' * assumed}{price}".rjust(4), palette.muted)
    return line


def _area_line(view: View, area: Area, palette: Palette) -> Text:
    mark = (" ▸" if _has_changed(view, area) else "  ", palette.accent)
    return Text.assemble(mark, (f"{area:7}", palette.thing(area)), _prices(view, area, palette, 3))


def _area_box(view: View, area: Area, palette: Palette, width: int) -> list[Text]:
    taken = view.state.track(area).taken
    body = [
        _prices(view, area, palette, _LADDER_STEPS),
        Text("◇ " * taken + "taken" * bool(taken), palette.muted),
    ]
    return framed(
        Text(f" {area}", palette.thing(area)), body, width, 4, palette, _has_changed(view, area)
    )


def _tile(state: Position, tile: Tile, palette: Palette) -> Text:
    cost = Text.assemble(*((good, palette.thing(good)) for good in tile.cost))
    return Text.assemble(
        (f"m{state.known_tiles.index(tile) + 1} ", palette.muted),
        effect_name(tile.effect),
        " ",
        cost,
    )


def _tile_box(state: Position, tile: Tile, palette: Palette, width: int) -> list[Text]:
    title = Text.assemble(
        (f" m{state.known_tiles.index(tile) + 1} ", palette.muted), effect_name(tile.effect)
    )
    counts = Counter(tile.cost).items()
    cost = (
        Text(f"{count} {NAMES.get(good, 'any')}", palette.thing(good)) for good, count in counts
    )
    return framed(title, [Text(" ").join(cost)], width, 3, palette)


def _tiles(state: Position, palette: Palette, width: int, boxed: bool) -> list[Text]:
    tiles = state.known_tiles[:12] if state.row is None else state.row
    if not tiles:
        return []
    heading = "Tiles seen before" if state.row is None else "Open tiles"
    stand_ins = " (stand-ins, not the printed ones)" * state.options.stand_ins
    across = max(1, min(3, (width - 2) // 26))
    size, rows = (width - 3) // across, []
    for start in range(0, len(tiles), across):
        row = tiles[start : start + across]
        if boxed and len(tiles) <= 2 * across:
            rows += side_by_side([_tile_box(state, tile, palette, size) for tile in row], "  ")
        else:
            rows.append(joined("  ", *(fit(_tile(state, tile, palette), size) for tile in row)))
    return [Text(f"  {heading}{stand_ins}", palette.muted), *rows]
