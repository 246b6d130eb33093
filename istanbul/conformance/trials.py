"""The games that a ruleset is tried on, and what makes a function a check."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, wraps
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from istanbul.analysis.bots import BOTS, can_play
from istanbul.analysis.simulation import Simulation, moves
from istanbul.archive import Archive
from istanbul.engine import lines, referee, registry
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import NotationError
from istanbul.game.draft import Draft
from istanbul.game.replay import Played, Replay

Subject = str | AnyRuleset
"""A ruleset, or the name of one that is installed or of a pad that comes with istanbul."""

_ROUNDS = 12
_LARGEST_TABLE = 6
_NAMES = ("Ann", "Ben", "Cy")


def require(holds: object, what: str) -> None:
    if not holds:  # not `assert`, which `python -O` drops
        raise AssertionError(what)


@contextmanager
def trying(subject: Subject) -> Iterator[AnyRuleset]:
    rules = registry.find(subject) if isinstance(subject, str) else subject
    with registry.on_trial(rules):
        yield rules


def check(function: Callable[[AnyRuleset], None]) -> Callable[[Subject], None]:
    @wraps(function)
    def checking(name: Subject) -> None:
        with trying(name) as rules:
            function(rules)

    del checking.__wrapped__  # The signature is the wrapper's.
    return checking


def games(rules: AnyRuleset) -> list[Draft]:
    return [draft for table in tables(rules) for draft in table]


def lines_of(rules: AnyRuleset) -> Iterator[tuple[Replay, Played, str]]:
    """Every line of every game, and how a failure names it."""
    for draft in games(rules):
        for line in draft.replay.lines:
            yield draft.replay, line, where(draft.replay, line)


def where(replay: Replay, line: Played) -> str:
    return f"line {line.address} ({line.entry.line.text}) at a table of {len(replay.names)}"


@cache
def tables(rules: AnyRuleset) -> list[list[Draft]]:
    """The games at each table. The last has teams, if there are enough players for that."""
    counts = _table_sizes(rules)
    usual = min(counts, key=lambda count: abs(count - 3))
    if not can_play(rules):
        others = [[_from_examples(rules, n, n == counts[-1])] for n in {counts[0], counts[-1]}]
        return [[_from_all_examples(rules, usual)], *(t for t in others if t[0].replay.lines)]
    if rules.bots.make_up:
        plans = [(count, "random") for count in (counts[0], usual, counts[-1])]
    else:  # Random bots reach the odd corners, and erratic ones the end.
        plans = [(n, bot) for n in sorted({counts[0], counts[-1]}) for bot in ("random", "erratic")]
    return [
        list(_enough_games(rules, seats, bot, f"contract {number}", number == len(plans)))
        for number, (seats, bot) in enumerate(plans, 1)
    ]


def _table_sizes(rules: AnyRuleset) -> list[int]:
    teams = rules.setup.teams
    counts = [count for count in rules.seats if count and (teams is None or teams.suit(count))]
    require(counts, f"no number of players in {rules.seats} can play")
    return [count for count in counts if count <= _LARGEST_TABLE] or counts[:1]


def _enough_games(
    rules: AnyRuleset, seats: int, bot: str, seed: str, in_teams: bool
) -> Iterator[Draft]:
    """A short game is played several times, or its rarer events would never come up."""
    most_rounds, turns = _ROUNDS * (3 if bot == "erratic" else 1), 0
    turns_in_a_round = seats if rules.flow.has_movers() else 1
    for number in range(_ROUNDS):
        draft = _seated(Simulation(rules.name, [bot] * seats, seed).empty(), in_teams)
        random, replay = Random(f"{seed}/{number}"), draft.replay
        for move in moves(rules, replay.start, [BOTS[bot]] * seats, random, most_rounds):
            draft.add_move(move)
        yield draft
        turns += replay.turn
        if turns >= _ROUNDS * turns_in_a_round:
            return


def _seated(empty: Draft, in_teams: bool) -> Draft:
    """The game in two teams, as players may declare them where the rules say nothing of any."""
    rules, details = empty.replay.rules, empty.replay.details
    if not in_teams or rules.setup.teams or len(details.seats) < 3:
        return empty
    seats = (replace(seat, team=("Red", "Blue")[n % 2]) for n, seat in enumerate(details.seats))
    return Draft(rules.name, replace(details, seats=tuple(seats)))


def _typed_game(rules: AnyRuleset, seats: int) -> Draft:
    names = [*_NAMES, *(f"Player {n}" for n in range(len(_NAMES) + 1, seats + 1))]
    with TemporaryDirectory() as folder:
        return Archive(folder).draft(rules.name, names[:seats])


def _from_all_examples(rules: AnyRuleset, seats: int) -> Draft:
    """Where bots cannot play, the examples are the only lines that we know."""
    require(rules.notation.examples, "it has neither `make_up` nor `examples` to be tried on")
    draft = _typed_game(rules, seats)
    for example in rules.notation.examples:
        draft.add(example)
    return draft


def _from_examples(rules: AnyRuleset, seats: int, in_teams: bool) -> Draft:
    """A few times over, those of the examples that are legal at another table."""
    draft = _seated(_typed_game(rules, seats), in_teams)
    for example in [*rules.notation.examples] * 3:
        with suppress(NotationError):
            move = lines.parse(rules, draft.replay.state, example, draft.replay.names)
            if not referee.play(rules, draft.replay.state, move).violations:
                draft.add_move(move, example)
    return draft
