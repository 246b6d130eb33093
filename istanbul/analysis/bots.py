"""Bots that play any ruleset, through its list of choices or the turns that it makes up."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from istanbul.engine import referee
from istanbul.engine.model import Choice, Event
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError

Options = Sequence[Choice | None]
Bot = Callable[[AnyRuleset, Any, Options, Random], Choice | None]
"""Picks one of the options, of which None is to end the turn."""

_LONGEST_TURN = 200


def random_bot(rules: AnyRuleset, state: Any, options: Options, random: Random) -> Choice | None:
    return random.choice(options)


def sensible_bot(rules: AnyRuleset, state: Any, options: Options, random: Random) -> Choice | None:
    """Takes what the ruleset rates highest, with a little noise so that games differ."""
    if rules.bots.rate is None:
        return random_bot(rules, state, options, random)
    ratings = [rating + random.gauss(0, 0.3) for rating in rules.bots.rate(state, options)]
    return options[ratings.index(max(ratings))]


def erratic_bot(rules: AnyRuleset, state: Any, options: Options, random: Random) -> Choice | None:
    """Plays sensibly, but for one choice in six."""
    bot = random_bot if random.random() < 1 / 6 else sensible_bot
    return bot(rules, state, options, random)


BOTS: dict[str, Bot] = {"sensible": sensible_bot, "erratic": erratic_bot, "random": random_bot}


def options_now(rules: AnyRuleset, state: Any, random: Random) -> list[Choice | None]:
    """What is left to choose from once chance has had its say."""
    return list(rules.bots.deal(state, random)) or options_prompted(rules, state, random)


def options_prompted(rules: AnyRuleset, state: Any, random: Random) -> list[Choice | None]:
    """The same, where nothing is dealt."""
    choices = rules.notation.prompt(state).choices
    options: list[Choice | None] = [each for each in choices if not each.weight and not each.rare]
    if by_chance := [choice for choice in choices if choice.weight]:
        drawn = random.choices(by_chance, [choice.weight for choice in by_chance])[0]
        # A bot must not know the outcome while it chooses. So it is a coin that decides whether
        # to take a chance that is optional, and a bot that rates its choices always does.
        if not options or rules.bots.rate or random.random() < 0.5:
            return [drawn]
    if rules.notation.implied(state) is None and not referee.check_end(rules, state):
        options.append(None)
    return options or list(choices)


def can_play(rules: AnyRuleset) -> bool:
    return rules.flow.has_movers() or rules.bots.make_up is not None


def next_to_play(rules: AnyRuleset, state: Any, random: Random) -> int:
    """Where several seats may act, any of them is the quickest."""
    due = rules.flow.due(state)
    return random.choice(due) if len(due) > 1 else rules.flow.next_seat(state)


def play_turn(rules: AnyRuleset, state: Any, bot: Bot, random: Random, seat: int = 0) -> Move:
    seat = seat or rules.flow.next_seat(state)
    state = referee.begin_turn(rules, state, seat)
    if rules.bots.make_up:
        return Move(seat, tuple(rules.bots.make_up(state, random)))
    events: list[Event] = []
    options = options_now(rules, state, random)
    while options and len(events) < _LONGEST_TURN:
        choice = options[0] if len(options) == 1 else bot(rules, state, options, random)
        if choice is None:
            return Move(seat, tuple(events))
        step = choice.events or rules.bots.complete(state, choice, random)
        if not step:
            options.remove(choice)
            continue
        for event in step:
            state = referee.apply(rules, state, event)
        events += step
        options = options_now(rules, state, random)
    raise IstanbulError(f"a bot cannot finish a turn of {rules.name} with the choices it offers")
