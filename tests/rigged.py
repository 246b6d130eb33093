"""Bot games with loaded dice or planted blunders, for testing and measuring the review."""

import dataclasses
from math import inf
from random import Random

from msgspec.structs import replace

from istanbul.analysis.bots import sensible_bot
from istanbul.analysis.simulation import Simulation, moves


def played(ruleset, seats, seed, bot=sensible_bot, rig=lambda rules: rules):
    draft = Simulation(ruleset, ["sensible"] * seats, seed).empty()
    replay = draft.replay
    for move in moves(rig(replay.rules), replay.start, [bot] * seats, Random(seed)):
        draft.add_move(move, "-")
    return replay


def loaded(rules):
    """Seat 1 throws high in the board game, and in the dice game gets the better of two rolls."""

    def prompt(state):
        asked = rules.notation.prompt(state)
        if state.clock.mover != 1 or state.turn.due[:1] not in (("tea house",), ("black market",)):
            return asked
        choices = (replace(c, weight=c.weight * c.events[0].total ** 4) for c in asked.choices)
        return replace(asked, choices=tuple(choices))

    def deal(state, random):
        dealt = rules.bots.deal(state, random)
        if state.clock.mover != 1 or not dealt or dealt[0].label != "roll":
            return dealt
        return max(
            dealt, rules.bots.deal(state, random), key=lambda roll: rules.bots.rate(state, roll)
        )

    return dataclasses.replace(
        rules, **({"deal": deal} if rules.name == "dice" else {"prompt": prompt})
    )


def blundering(turns):
    """A bot that on these turns takes what the sensible one rates lowest, at each choice."""

    def bot(rules, state, options, random):
        if state.clock.turn + 1 not in turns:
            return sensible_bot(rules, state, options, random)
        ratings = [inf if each == -inf else each for each in rules.bots.rate(state, options)]
        return options[ratings.index(min(ratings))]

    return bot
