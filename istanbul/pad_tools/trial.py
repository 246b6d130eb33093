"""Trying a pad: its worked examples, and then games that are made up at random."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from istanbul.analysis.simulation import Simulation
from istanbul.engine.options import resolve_options
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.game import results, seating
from istanbul.game.draft import Draft
from istanbul.game.replay import Replay
from istanbul.log.details import Details
from istanbul.points import written
from istanbul.rulesets.pads.definition import Example
from istanbul.rulesets.pads.files import PadFile
from istanbul.rulesets.pads.made_up import NoLineFoundError
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.text import listing, name_key

_MADE_UP_GAMES = 3
_MADE_UP_ROUNDS = 15


class Trial(Struct, frozen=True):
    """`findings` says what was tried, and `faults` what is wrong, each with its place."""

    findings: list[str]
    faults: list[str]


def try_pad(file: PadFile) -> Trial:
    rules, trial = file.ruleset(), Trial([], [])
    for number, example in enumerate(file.definition().examples, 1):
        try:
            trial.findings.append(f"Example {number}: {check_example(rules, example)}")
        except IstanbulError as error:
            mistake = PadError(f"examples[{number}]", str(error))
            trial.faults.append(str(mistake.located(str(file.path), file.text())))
    try:
        if fault := next(_faults_at_random(rules), None):
            trial.faults.append(f"{file.path}: {fault}")
        else:
            trial.findings.append("Made-up games: every formula gave a value.")
    except NoLineFoundError as error:
        trial.findings.append(f"Made-up games were not played: {error}.")
    except IstanbulError as error:
        trial.faults.append(f"{file.path}: {error}")
    return trial


def played(rules: AnyRuleset, example: Example) -> Replay:
    seats = seating.typed_seats(rules, example.players)
    teams = [f"{name}={','.join(members)}" for name, members in example.teams.items()]
    declared = seating.Declared(teams=teams)
    seats = declared.applied_to(seats)
    details = Details(
        title=seating.typed_title(rules.title),
        seats=seats,
        options=resolve_options(rules, example.options, len(seats), Path()),
        team_order=declared.team_order(seats),
        definition=rules.definition,
    )
    draft = Draft(rules.name, details)
    for number, line in enumerate(example.lines, 1):
        try:
            draft.add(line)
        except IstanbulError as error:
            raise IstanbulError(f"its line {number} ('{line}') cannot be read: {error}") from None
    return draft.replay


def check_example(rules: AnyRuleset, example: Example) -> str:
    """How the example comes out, if that is as it says."""
    replay = played(rules, example)
    for number, line in enumerate(replay.lines, 1):
        if line.violations and number not in example.flagged:
            raise IstanbulError(f"its line {number} is refused: {line.violations[0].message}")
    if unflagged := {*example.flagged} - {n for n, x in enumerate(replay.lines, 1) if x.violations}:
        raise IstanbulError(f"its line {min(unflagged)} is listed as flagged, but breaks no check")
    standings = results.decide(rules, replay.state, replay.details.seats)
    totals = [standing.score for standing in standings if standing.score is not None]
    winners = [name for name, seat in zip(replay.names, standings, strict=True) if seat.won]
    scores = " ".join(map(written, totals)) or "no scores"
    if example.totals is not None and totals != [*example.totals]:
        stated = " ".join(map(written, example.totals))
        raise IstanbulError(f"it says {stated}, but the pad gives {scores}; mend one of the two")
    won = f"won by {listing(winners) or 'nobody'}"
    if example.winners is not None and {*map(name_key, winners)} != {
        *map(name_key, example.winners)
    }:
        raise IstanbulError(f"it names {listing(example.winners) or 'nobody'}, but it is {won}")
    return f"{scores}; {won}."


def _faults_at_random(rules: AnyRuleset) -> Iterator[str]:
    for count in table_sizes(rules):
        plan = Simulation(rules.name, ["random"] * count, "trial", definition=rules.definition)
        for number in range(_MADE_UP_GAMES):
            for line in plan.play(number, most_rounds=_MADE_UP_ROUNDS // count + 2).replay.lines:
                for broken in line.violations:
                    yield (
                        f"with {count} players and the line '{line.entry.line.text}', "
                        f"{broken.message}; allow for that case, or rule it out with min, max "
                        "or a check"
                    )


def table_sizes(rules: AnyRuleset) -> list[int]:
    """The smallest table, and one of the largest that are usual."""
    teams = rules.setup.teams
    sizes = [n for n in rules.seats if not (teams and teams.equal and n % teams.count)]
    return sorted({sizes[0], max(n for n in sizes if n <= max(6, sizes[0]))})
