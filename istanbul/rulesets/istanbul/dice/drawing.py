"""The dice game's table: the dice and what used them, the ruby areas, and the tiles."""

from collections import Counter
from collections.abc import Iterator

from istanbul.rulesets import Board, Cell, Drawing, Look, Span
from istanbul.rulesets.istanbul.dice.components import AREAS, NAMES, Area, Tile, effect_name
from istanbul.rulesets.istanbul.dice.state import Position
from istanbul.rulesets.istanbul.looks import LOOKS, TONES

_PRICES, _PRICES_WITH_ROOM = 3, 5
_MOST_TILES = 12


def boards(state: Position) -> Iterator[Board]:
    yield _dice(state)
    guessed = any(not state.ladder(area).complete for area in AREAS)
    title = "Rubies: the next price, and those after it" + "; ~ is assumed" * guessed
    yield Board("cards", (tuple(_area(state, area) for area in AREAS),), title)
    if tiles := state.known_tiles[:_MOST_TILES] if state.row is None else state.row:
        title = "Tiles seen before" if state.row is None else "Open tiles"
        title += " (stand-ins, not the printed ones)" * state.options.stand_ins
        yield Board("cards", (tuple(_tile(state, tile) for tile in tiles),), title)


def _dice(state: Position) -> Board:
    turn = state.turn
    groups = [(verb, dice) for verb, dice in turn.used if dice]
    groups += [("unused" if turn.used else "", turn.free)] * bool(turn.free)
    groups = groups or [("", " " * turn.dice)]
    rows = tuple(tuple(map(_die, dice)) for _, dice in groups)
    return Board("tokens", rows, row_labels=tuple(verb for verb, _ in groups))


def _die(face: str) -> Cell:
    return Cell(name=NAMES.get(face, ""), short=face.strip().upper(), tone=TONES.get(face, ""))


def _area(state: Position, area: Area) -> Cell:
    taken = state.track(area).taken
    gone = Span("◇ " * taken + "taken" * bool(taken), "muted")
    return Cell(
        name=area,
        tone=TONES.get(area[0], ""),
        text=_prices(state, area, _PRICES),
        detail=(_prices(state, area, _PRICES_WITH_ROOM), (gone,)),
    )


def _prices(state: Position, area: Area, ahead: int) -> tuple[Span, ...]:
    """The next ruby's price, and those of the ones after it."""
    if state.is_empty(area):
        return (Span("sold out", "muted"),)
    track, ladder = state.track(area), state.ladder(area)
    end = min(len(ladder.prices), track.taken + ahead) if ladder.complete else track.taken + 3
    later = ""
    for step in range(track.taken + 1, end):
        assumed = not ladder.complete and step >= ladder.known
        later += f"{'~' * assumed}{ladder.price(step) + track.offset * assumed}".rjust(4)
    first = f"◆ {'~' * state.is_assumed(area)}{state.price(area)}"
    return Span(first.ljust(5), "strong"), Span(later, "muted")


def _tile(state: Position, tile: Tile) -> Cell:
    cost = tuple(
        Span(f"{' ' * bool(index)}{count} {NAMES.get(good, 'any')}", TONES.get(good, ""))
        for index, (good, count) in enumerate(Counter(tile.cost).items())
    )
    return Cell(
        name=effect_name(tile.effect),
        key=f"m{state.known_tiles.index(tile) + 1}",
        text=tuple(Span(good, TONES.get(good, "")) for good in tile.cost),
        detail=(cost,),
    )


DRAWING = Drawing[Position](
    boards=boards,
    score="rubies",
    looks=LOOKS | {"crystals": Look(short="crys")},
    brief=lambda state, line: line.removeprefix("roll "),
)
