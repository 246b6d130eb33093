"""What `adjust` can set in the simplified game."""

from msgspec.structs import replace

from istanbul.rulesets import Counter, updated
from istanbul.rulesets.istanbul.lite.events import GOODS
from istanbul.rulesets.istanbul.lite.reducer import pick_up, put_down
from istanbul.rulesets.istanbul.lite.state import GRID, Position


def counters(state: Position, seat: int) -> dict[str, Counter]:
    if not seat:
        return {}
    player, cells = state.player(seat), range(1, GRID.size + 1)
    return {
        "lira": Counter(player.lira),
        "rubies": Counter(player.rubies),
        **{good: Counter(held) for good, held in zip(GOODS, player.goods, strict=True)},
        "hand": Counter(player.hand, highest=GRID.size),
        "at": Counter(player.at, 1, GRID.size),
        **{f"assistant{cell}": Counter(int(cell in player.out), highest=1) for cell in cells},
    }


def adjust(state: Position, seat: int, name: str, value: int) -> Position:
    player = state.player(seat)
    if name in GOODS:
        player = replace(player, goods=updated(player.goods, GOODS.index(name), value))
    elif name.startswith("assistant"):
        player = (put_down if value else pick_up)(player, int(name.removeprefix("assistant")))
    else:
        player = replace(player, **{name: value})
    return state.with_player(seat, player)
