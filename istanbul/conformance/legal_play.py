"""Checks on games that keep the rules."""

from collections.abc import Callable, Iterator
from itertools import product
from math import isfinite
from random import Random
from typing import Any

import msgspec

from istanbul.analysis.bots import play_turn, random_bot
from istanbul.conformance.drawings import drawing_faults
from istanbul.conformance.trials import check, lines_of, require, tables
from istanbul.engine import lines, referee
from istanbul.engine.core_events import COMMON_EVENTS, Quit
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.engine.score_rows import SHARED
from istanbul.engine.tables import Row
from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.composer import Composer
from istanbul.game.replay import Played, Replay
from istanbul.presentation.scene import scene_at

_LONGEST_ROUND = 200


@check
def offered_choices_are_legal(rules: AnyRuleset) -> None:
    """Every choice passes `check`, and so games made of them, or made up, have no flags."""
    for _, line, where in lines_of(rules):
        require(not line.violations, f"{where} breaks {line.violations}")
        for state in () if line.aside else line.states:
            for choice in rules.notation.prompt(state).choices:
                after = state
                for event in choice.events:
                    broken = referee.check(rules, after, event)
                    require(not broken, f"in {where}, '{choice.key}' breaks {broken}")
                    after = referee.apply(rules, after, event)


@check
def keys_mean_their_choices(rules: AnyRuleset) -> None:
    """Typing an option's key gives that option's events, at every point of a turn."""
    random = Random(0)
    for replay, line, where in lines_of(rules):
        if line.aside or line.turn % 3 != 1:
            continue
        composer, text, so_far = Composer(replay, line.before), "", 0
        while options := [each for each in composer.compose(text).menu.options if each.events]:
            for option in options:
                events = lines.parse(rules, line.before, option.text, replay.names).events
                got = events[so_far : so_far + len(option.events)]
                require(got == option.events, f"before {where}, '{option.text}' gives {got}")
            option = random.choice(options)
            text, so_far = option.text, so_far + len(option.events)


@check
def the_flow_goes_on(rules: AnyRuleset) -> None:
    """Somebody at the table is due, and rounds go forward, whoever was not seen or has left."""
    for _, line, where in lines_of(rules):
        _require_due(rules, line.after, f"after {where}")
        earliest, round = max(1, line.before.clock.round), line.after.clock.round
        require(line.aside or round >= earliest, f"{where} goes back to round {round}")
    if not rules.flow.has_movers() or rules.flow.kind == "rotation":
        return
    random, replay = Random(0), tables(rules)[-1][0].replay
    begun = replay.state_at(1)
    _require_next_round(
        rules,
        begun,
        lambda state: lines.parse(rules, state, "unseen", replay.names),
        "with turns that nobody saw",
    )
    for seat in begun.clock.playing:
        _require_next_round(
            rules,
            referee.play(rules, begun, Move(seat, (Quit(seat),), aside=True)).after,
            lambda state: play_turn(rules, state, random_bot, random),
            f"after seat {seat} has left",
        )


def _require_due(rules: AnyRuleset, state: Any, when: str) -> None:
    if state.clock.over or not rules.flow.has_movers():
        return
    awaited = list(rules.flow.awaited(state))
    seats = range(1, state.clock.seats + 1)
    require(awaited and set(awaited) <= set(seats), f"{when}, the flow waits for seats {awaited}")
    require(not rules.flow.absentee(state), f"{when}, `end` does not pass the turn on")


def _require_next_round(
    rules: AnyRuleset, state: Any, turn: Callable[[Any], Move], when: str
) -> None:
    first = state.clock.round
    for _ in range(_LONGEST_ROUND):
        if state.clock.over or state.clock.round > first:
            return
        _require_due(rules, state, when)
        state = referee.play(rules, state, turn(state)).after
    raise AssertionError(f"{when}, round {first} never ends")


@check
def scores_fit_the_sides(rules: AnyRuleset) -> None:
    """Standings can be ranked, partners share theirs, and a side wins or loses as one."""
    for replay, line, where in lines_of(rules):
        state, seats = line.after, range(1, len(replay.names) + 1)
        standings = {seat: tuple(rules.standing(state, seat)) for seat in seats}
        numbers = [part for standing in standings.values() for part in standing]
        are_numbers = all(isinstance(part, int | float) and isfinite(part) for part in numbers)
        require(are_numbers, f"after {where}, the standings are {standings}")
        scoring = rules.scoring(state)
        is_settled = scoring.cooperative == rules.scoring(replay.start).cooperative
        require(is_settled, f"{where} changes whether the game is cooperative")
        winners = set(scoring.winners or ())
        require(winners <= set(seats), f"after {where}, the winners are seats {scoring.winners}")
        for team in state.clock.teams if rules.setup.teams else ():
            shared = {(standings[seat], seat in winners) for seat in team.seats}
            require(len(shared) == 1, f"after {where}, the partners {team.seats} stand apart")


@check
def components_are_conserved(rules: AnyRuleset) -> None:
    for _, line, where in lines_of(rules):
        faults = list(rules.bots.audit(line.after))
        require(not faults, f"after {where}: {faults}")


@check
def descriptions_have_their_types(rules: AnyRuleset) -> None:
    """One row that does not fit its table would stop every query of the archive."""
    for replay, line, where in lines_of(rules):
        for row in rows_of(replay, line):
            is_declared = type(row) in (*SHARED, *rules.sql.tables)
            require(is_declared, f"in {where}, {row} is not one of `tables`")
            _require_type(row, type(row), f"in {where}, {row}")
        if line.aside or line.turn % 5 != 1:
            continue
        shown = game_at(replay, 0, line.turn)
        _require_type(shown, GameAtTurn, f"after {where}, the position")
        lengths = {len(row) for row in shown.places}
        require(len(lengths) < 2 and 0 not in lengths, f"after {where}, `places` is no rectangle")
        for seat, column in product(range(1, len(replay.names) + 1), rules.sql.turn_columns):
            held = rules.description.holdings(line.after, seat).get(column.holding)
            _require_type(held, column.kind | None, f"after {where}, `{column.holding}`")


@check
def drawings_are_sound(rules: AnyRuleset) -> None:
    for replay, line, where in lines_of(rules):
        if line.turn % 5 == 1 or line is replay.lines[-1]:
            fault = next(iter(drawing_faults(scene_at(replay, line.turn))), None)
            require(fault is None, f"after {where}, {fault}")


def _require_type(value: object, kind: Any, what: str) -> None:
    try:
        msgspec.json.decode(msgspec.json.encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise AssertionError(f"{what} has a wrong type: {error}") from None


def rows_of(replay: Replay, line: Played) -> Iterator[Row]:
    for before, event, after in zip(line.states, line.move.events, line.states[1:], strict=False):
        if not isinstance(event, COMMON_EVENTS):
            yield from replay.rules.sql.rows(before, event, after)
    if line is replay.lines[-1] and (game_rows := replay.rules.sql.game_rows):
        lines = [(each.move.events, each.after) for each in replay.lines]
        yield from (row for _, row in game_rows(replay.start, lines))
