"""What `adjust` can set in the board game: enough to state any position."""

from msgspec.structs import replace

from istanbul.rulesets import Counter, updated
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board.pieces import leave_assistant, recall, trade
from istanbul.rulesets.istanbul.board.state import Player, Position

_GOODS = {name: good for good, name in c.GOOD_NAMES.items()}
_TILES = {f"tile-{name}": colour for colour, name in c.COLOURS.items()}


def counters(state: Position, seat: int) -> dict[str, Counter]:
    if not seat:
        figures = {"governor": state.governor, "smuggler": state.smuggler}
        figures |= {f"neutral{n}": place for n, place in enumerate(state.neutrals, 1)}
        return {
            "dealer": Counter(state.dealer, 1, c.DEALER_LAST + 1),
            "palace": Counter(state.palace, 4, len(c.PALACE_TRACK) + 1),
            "post": Counter(state.post, 0, 4),
        } | {name: Counter(place, 0, 16) for name, place in figures.items()}
    player = state.player(seat)
    return {
        "lira": Counter(player.lira),
        "rubies": Counter(player.rubies),
        "capacity": Counter(player.capacity, 2, c.FULL_CAPACITY),
        **{name: Counter(player.goods.count(g), 0, c.FULL_CAPACITY) for name, g in _GOODS.items()},
        "cards": Counter(player.cards, 0, c.DECK_SIZE),
        "at": Counter(player.at, 1, 16),
        "family": Counter(player.family, 1, 16),
        **{name: Counter(int(colour in player.tiles), 0, 1) for name, colour in _TILES.items()},
        **{f"assistant{place}": Counter(int(place in player.out), 0, 1) for place in c.PLACES},
    }


def adjust(state: Position, seat: int, name: str, value: int) -> Position:
    if seat:
        return state.with_player(seat, _adjust_player(state.player(seat), name, value))
    if name.startswith("neutral"):
        return replace(state, neutrals=updated(state.neutrals, int(name[-1]) - 1, value))
    return replace(state, **{name: value})


def _adjust_player(player: Player, name: str, value: int) -> Player:
    if good := _GOODS.get(name):
        # The table is right: so many goods mean a wheelbarrow that holds them.
        player = replace(player, capacity=max(player.capacity, value))
        return trade(player, gain=good * value, lose=good * c.FULL_CAPACITY)
    if colour := _TILES.get(name):
        fifth = (value - (colour in player.tiles)) * (colour == "b")
        tiles = c.in_order(player.tiles.replace(colour, "") + colour * value)
        return replace(player, tiles=tiles, stack=max(0, player.stack + fifth))
    if name.startswith("assistant"):
        return (leave_assistant if value else recall)(player, int(name.removeprefix("assistant")))
    if name == "cards":
        hand = player.hand if value >= len(player.hand) else ()
        return replace(player, hand=hand, hidden=value - len(hand))
    return replace(player, **{name: value})
