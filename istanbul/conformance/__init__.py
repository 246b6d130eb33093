"""The contract that every ruleset keeps, as checks that its author can run.

`python -m istanbul.conformance NAME` runs them all. Each raises AssertionError with the case.
"""

import io
import os
import subprocess
import sys
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import blake2b
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from msgspec.structs import replace

from istanbul.analysis.bots import can_play
from istanbul.analysis.review.page import page
from istanbul.analysis.review.summary import review
from istanbul.analysis.simulation import Simulation
from istanbul.archive import Archive
from istanbul.engine import lines, referee, registry
from istanbul.engine.core_events import COMMON_EVENTS, Adjusted, Quit, Resumed, Unseen
from istanbul.engine.model import Event
from istanbul.engine.tables import Row
from istanbul.errors import IstanbulError
from istanbul.game import narration
from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.composer import Composer
from istanbul.game.draft import Draft
from istanbul.game.replay import Played, Replay
from istanbul.log.scan import scan
from istanbul.presentation.faults import drawing_faults
from istanbul.presentation.scene import scene_at

_ROUNDS = 12
_LARGEST_TABLE = 5


def _require(holds: object, what: str) -> None:
    if not holds:  # not `assert`, which `python -O` drops
        raise AssertionError(what)


@cache
def _games(name: str) -> list[Draft]:
    """Games at the smallest and the largest table. Random bots reach the odd corners."""
    rules = registry.load(name)
    counts = sorted({rules.seats[0], max(rules.seats[0], min(rules.seats[-1], _LARGEST_TABLE))})
    if can_play(rules):
        plans = [
            Simulation(name, [bot] * n, "contract") for n in counts for bot in ("random", "erratic")
        ]
        return [draft for plan in plans for draft in _enough_games(plan)]
    # Bots have nothing to choose where a turn is free text, so the ruleset's examples serve.
    with TemporaryDirectory() as folder:
        seats = min(rules.seats, key=lambda count: abs(count - 3))
        names = ["Ann", "Ben", "Cy", *(f"Player {n}" for n in range(4, seats + 1))]
        draft = Archive(folder).draft(name, names[:seats])
    for example in rules.notation.examples:
        draft.add(example)
    return [draft]


def _enough_games(plan: Simulation) -> Iterator[Draft]:
    """A short game is played several times, or its rarer events would never come up."""
    rounds = 0
    for number in range(_ROUNDS):
        yield (draft := plan.play(number, most_rounds=_ROUNDS * (1 + 2 * ("erratic" in plan.bots))))
        rounds += draft.replay.state.clock.round
        if rounds >= _ROUNDS:
            return


def _lines(name: str) -> Iterator[tuple[Replay, Played, str]]:
    for draft in _games(name):
        for line in draft.replay.lines:
            yield draft.replay, line, f"line {line.address} ({line.entry.line.text})"


def offered_choices_are_legal(name: str) -> None:
    """Every choice passes `check`, and so games made of them have no flags."""
    for replay, line, where in _lines(name):
        _require(not line.violations, f"{where} breaks {line.violations}")
        for state in () if line.aside else line.states:
            for choice in replay.rules.notation.prompt(state).choices:
                after = state
                for event in choice.events:
                    broken = referee.check(replay.rules, after, event)
                    _require(not broken, f"in {where}, '{choice.key}' breaks {broken}")
                    after = referee.apply(replay.rules, after, event)


def keys_mean_their_choices(name: str) -> None:
    """Typing an option's key gives that option's events, at every point of a turn."""
    random = Random(0)
    for replay, line, where in _lines(name):
        if line.aside or line.turn % 3 != 1:
            continue
        composer, text, so_far = Composer(replay, line.before), "", 0
        while options := [each for each in composer.compose(text).menu.options if each.events]:
            for option in options:
                events = lines.parse(replay.rules, line.before, option.text, replay.names).events
                got = events[so_far : so_far + len(option.events)]
                _require(got == option.events, f"before {where}, '{option.text}' gives {got}")
            option = random.choice(options)
            text, so_far = option.text, so_far + len(option.events)


def notation_round_trips(name: str) -> None:
    for replay, line, where in _lines(name):
        text = replay.notation(line)
        again = lines.parse(replay.rules, line.before, text, replay.names, line.move.seat)
        _require(again == line.move, f"{where} is printed as '{text}', which reads as {again}")


def encoding_round_trips(name: str) -> None:
    for draft in _games(name):
        again = Replay.of(scan(draft.encode(), name).records)
        moves = [[line.move for line in replay.lines] for replay in (draft.replay, again)]
        _require(moves[0] == moves[1], "the events change on their way through a log")
        _require(again.state == draft.replay.state, "the state changes on its way through a log")


def components_are_conserved(name: str) -> None:
    for replay, line, where in _lines(name):
        faults = list(replay.rules.bots.audit(line.after))
        _require(not faults, f"after {where}: {faults}")


def descriptions_have_their_types(name: str) -> None:
    """One row that does not fit its table would stop every query of the archive."""
    for replay, line, where in _lines(name):
        rules = replay.rules
        for row in _rows(replay, line):
            _require(type(row) in rules.sql.tables, f"in {where}, {row} is not one of `tables`")
            _require_type(row, type(row), f"in {where}, {row}")
        if line.aside or line.turn % 5 != 1:
            continue
        shown = game_at(replay, 0, line.turn)
        _require_type(shown, GameAtTurn, f"after {where}, the position")
        lengths = {len(row) for row in shown.places}
        _require(len(lengths) < 2 and 0 not in lengths, f"after {where}, `places` is no rectangle")
        for column in ("rubies", "lira"):  # These holdings are columns of `turns`.
            for player in shown.players:
                _require_type(player.get(column), int | None, f"after {where}, `{column}`")


def drawings_are_sound(name: str) -> None:
    for replay, line, where in _lines(name):
        if line.turn % 5 == 1 or line is replay.lines[-1]:
            for fault in drawing_faults(scene_at(replay, line.turn)):
                _require(False, f"after {where}, {fault}")


def _require_type(value: object, kind: Any, what: str) -> None:
    try:
        msgspec.json.decode(msgspec.json.encode(value), type=kind)
    except msgspec.ValidationError as error:
        raise AssertionError(f"{what} has a wrong type: {error}") from None


def _rows(replay: Replay, line: Played) -> Iterator[Row]:
    for before, event, after in zip(line.states, line.move.events, line.states[1:], strict=False):
        if not isinstance(event, COMMON_EVENTS):
            yield from replay.rules.sql.rows(before, event, after)


def nonsense_never_raises(name: str) -> None:
    """Corrections can leave any event for any seat in any state, and `adjust` any number."""
    random = Random(0)
    for draft in _games(name) * 2:
        played = [line.move for line in draft.replay.lines]
        events = [event for move in played for event in move.events]
        garbled = Draft(name, draft.replay.details)
        for move in random.choices(played, k=60):
            seat = random.randint(1, len(draft.replay.names))
            mixed = [*move.events, *random.choices(events, k=random.randint(0, 2))]
            if random.random() < 0.5:
                random.shuffle(mixed)
            reseated = tuple(replace(event, seat=seat) if event.seat else event for event in mixed)
            aside = move.aside or random.random() < 0.1
            garbage = referee.Move(move.seat and seat, reseated, aside)
            _look_at(garbled.replay, garbled.add_move(garbage))
            if random.random() < 0.25:
                mishap = referee.Move(seat, (_mishap(garbled.replay, seat, random),), aside=True)
                _look_at(garbled.replay, garbled.add_move(mishap))
        if garbled.replay.turn:
            page(garbled.replay, review(garbled.replay))


def _mishap(replay: Replay, seat: int, random: Random) -> Event:
    """Mostly a counter that is set to one of its bounds."""
    adjustments = [
        Adjusted(owner, name, value)
        for owner in (0, seat)
        for name, counter in replay.rules.adjustments.counters(replay.state, owner).items()
        for value in (counter.lowest, counter.highest)
    ]
    if adjustments and random.random() < 0.8:
        return random.choice(adjustments)
    return random.choice((Unseen(seat), Quit(seat), Resumed(seat, 7)))


def _look_at(replay: Replay, line: Played) -> None:
    """Everything that a screen or a table would ask about a line."""
    narration.sentence(replay, line)
    narration.changes(replay, line.before, line.after)
    msgspec.json.encode(game_at(replay, 0))
    Composer(replay).compose("")
    list(_rows(replay, line))
    for state in line.states[1:]:
        replay.rules.drawing.places(state)


def _digest(name: str) -> str:
    states = [line.after for draft in _games(name) for line in draft.replay.lines]
    return blake2b(msgspec.json.encode(states, enc_hook=repr)).hexdigest()


def hash_seeds_change_nothing(name: str) -> None:
    """The same games and states in another process, under `python -O` too."""
    script = "import sys, istanbul.conformance as c; print(c._digest(sys.argv[1]))"
    for seed in ("1", "2"):
        command = [sys.executable, "-O", "-c", script, name]
        other = subprocess.check_output(
            command, env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        _require(other.strip() == _digest(name), f"PYTHONHASHSEED={seed} gives other states")


CHECKS: tuple[Callable[[str], None], ...] = (
    offered_choices_are_legal,
    keys_mean_their_choices,
    notation_round_trips,
    encoding_round_trips,
    components_are_conserved,
    descriptions_have_their_types,
    drawings_are_sound,
    nonsense_never_raises,
    hash_seeds_change_nothing,
)


def main(names: list[str]) -> int:
    failures = 0
    for name in names or registry.installed():
        try:
            registry.load(name)
        except IstanbulError as error:
            print(f"FAIL  {error}")
            if error.__cause__:
                traceback.print_exception(error.__cause__)
            failures += 1
            continue
        for check in CHECKS:
            try:
                check(name)
                print(f"ok    {name}: {check.__name__}")
            except Exception as error:
                print(f"FAIL  {name}: {check.__name__}: {error}")
                if not isinstance(error, AssertionError | IstanbulError):
                    traceback.print_exc()
                failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe on Windows is not UTF-8.
    sys.exit(main(sys.argv[1:]))
