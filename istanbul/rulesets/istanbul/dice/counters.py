"""What `adjust` can set in the dice game."""

from typing import Any, cast

from msgspec.structs import replace

from istanbul.rulesets import Counter, updated
from istanbul.rulesets.istanbul.dice.components import (
    AREAS,
    EFFECTS,
    MARKERS,
    NAMES,
    Area,
    Effect,
    in_order,
)
from istanbul.rulesets.istanbul.dice.state import Position

_LETTERS = {NAMES[letter]: letter for letter in MARKERS}
_MOST_PIECES = 50


def counters(state: Position, seat: int) -> dict[str, Counter]:
    if not seat:
        return {f"taken-{a}": Counter(state.track(a).taken, highest=_MOST_PIECES) for a in AREAS}
    player = state.player(seat)
    pieces = {name: player.markers.count(letter) for name, letter in _LETTERS.items()}
    pieces |= {f"tiles-{effect}": player.tiles.count(effect) for effect in EFFECTS}
    return {
        "lira": Counter(player.lira),
        "rubies": Counter(player.rubies),
        "crystals": Counter(player.crystals),
    } | {name: Counter(count, highest=_MOST_PIECES) for name, count in pieces.items()}


def adjust(state: Position, seat: int, name: str, value: int) -> Position:
    if not seat:
        area = cast(Area, name.removeprefix("taken-"))
        track = replace(state.track(area), taken=value)
        return replace(state, tracks=updated(state.tracks, AREAS.index(area), track))
    player = state.player(seat)
    changes: dict[str, Any] = {name: value}
    if letter := _LETTERS.get(name):
        changes = {"markers": in_order(player.markers.replace(letter, "") + letter * value)}
    elif name.startswith("tiles-"):
        effect = cast(Effect, name.removeprefix("tiles-"))
        tiles = (*(other for other in player.tiles if other != effect), *[effect] * value)
        changes = {"tiles": tiles, "mosque_ruby": len(tiles) >= state.tiles_for_ruby}
    return state.with_player(seat, replace(player, **changes))
