"""The sensible bot's judgement in the dice game. All worth is in lira."""

from collections.abc import Sequence

from istanbul.rulesets import Choice
from istanbul.rulesets.dice import events as e
from istanbul.rulesets.dice.choices import prompt
from istanbul.rulesets.dice.components import BROWN
from istanbul.rulesets.dice.reducer import apply
from istanbul.rulesets.dice.state import Position

_RUBY = 19
_TILE_INCOME = {"lira": 3, "card": 3, "die": 2.5, "action": 1.5, "crystal": 1.5}
_CARDS_UP = (0, 3.3, 4.6, 5.4)
# What the best two actions are worth after a typical reroll, less the crystal.
_REROLL = 5.2


def value(state: Position, seat: int) -> float:
    player = state.player(seat)
    turns_left = 1.1 * max(0, state.goal - 1 - max(each.rubies for each in state.players))
    worth = _RUBY * player.rubies + player.lira + 1.8 * min(player.crystals, 3)
    worth += 2.8 * min(len(player.markers), 7) + 0.7 * player.markers.count(BROWN)
    worth += sum(2.5 + turns_left * _TILE_INCOME.get(effect, 1.2) for effect in player.tiles)
    return worth + _CARDS_UP[min(state.turn.cards_up, 3)]


def _worth(state: Position, seat: int, depth: int) -> float:
    """The worth of a state if the next actions are played well."""
    turn, now = state.turn, value(state, seat)
    if not depth or not turn.faces or len(turn.used) >= turn.actions:
        return now
    if turn.cards_up:
        state = apply(state, e.CardTaken(seat, None))
    choices = [each for each in prompt(state).choices if each.events and not each.rare]
    rest = (_worth(apply(state, each.events[0]), seat, depth - 1) for each in choices)
    return max([now, *(now - value(state, seat) + worth for worth in rest)])


def rate(state: Position, choices: Sequence[Choice | None]) -> list[float]:
    seat, now = state.clock.mover, value(state, state.clock.mover)

    def worth(choice: Choice | None) -> float:
        if choice is None:
            return now
        if not choice.events:
            return (
                now + _REROLL + state.player(seat).crystals if choice.key == "x" else float("-inf")
            )
        return _worth(apply(state, choice.events[0]), seat, depth=1)

    return list(map(worth, choices))
