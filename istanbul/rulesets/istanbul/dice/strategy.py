"""The sensible bot's judgement in the dice game. All worth is in lira."""

from collections.abc import Sequence

from istanbul.rulesets import Choice
from istanbul.rulesets.istanbul.dice import worth as w
from istanbul.rulesets.istanbul.dice.components import BROWN
from istanbul.rulesets.istanbul.dice.reducer import apply
from istanbul.rulesets.istanbul.dice.state import Position

# What the actions are worth after a typical reroll, less the crystal.
_REROLL = 5.2
# What a ruby is worth on top, by the rubies that the leader lacks: savings soon count for nothing.
_URGENCY = (40, 25, 8)


def value(state: Position, seat: int, turns_left: float) -> float:
    player = state.player(seat)
    worth = w.RUBY * player.rubies + player.lira + w.CRYSTAL * min(player.crystals, 3)
    worth += w.MARKER * min(len(player.markers), 7) + 0.7 * player.markers.count(BROWN)
    worth += sum(w.TILE + turns_left * w.TILE_INCOME.get(effect, 1.2) for effect in player.tiles)
    return worth + w.CARDS_UP[min(state.turn.cards_up, 3)]


def rate(state: Position, choices: Sequence[Choice | None]) -> list[float]:
    seat, turns_left = state.clock.mover, w.turns_left(state)
    lacking = max(0, state.goal - max(player.rubies for player in state.players))
    urgency = _URGENCY[lacking] if lacking < len(_URGENCY) else 0
    now = value(state, seat, turns_left)

    def worth(choice: Choice | None) -> float:
        if choice is None:
            return now
        if not choice.events:
            again = _REROLL + state.player(seat).crystals + 0.3 * urgency
            return now + again if choice.key == "x" else float("-inf")
        after = apply(state, choice.events[0])
        turn, gained = after.turn, value(after, seat, turns_left)
        gained += urgency * (after.player(seat).rubies - state.player(seat).rubies)
        if (actions := turn.actions - len(turn.used)) > 0:
            # Less than its estimate, so that a gain in hand is taken first.
            rest = w.best_use(turn.free, after.player(seat).lira, w.means_of(after, seat), actions)
            gained += 0.9 * (rest.worth + urgency * rest.rubies)
        return gained

    return list(map(worth, choices))
