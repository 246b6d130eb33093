"""Whole games between bots. A game depends only on its seed and its number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from random import Random
from typing import Any

from istanbul.analysis.bots import BOTS, Bot, can_play, next_to_play, play_turn
from istanbul.archive import Archive
from istanbul.engine import referee, registry
from istanbul.engine.model import Event
from istanbul.engine.options import resolve_options
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.game import layouts, seating
from istanbul.game.draft import Draft
from istanbul.log.details import Details
from istanbul.log.records import id_from
from istanbul.parallel import in_parallel

MOST_ROUNDS = 500
_NAMES = ("Amber", "Basil", "Coral", "Date", "Ember")


@dataclass(frozen=True)
class Simulation:
    """`bots` names the bot in each seat, and `definition` is the text of a pad."""

    ruleset: str
    bots: Sequence[str]
    seed: int | str
    settings: Mapping[str, Any] = field(default_factory=dict)
    definition: str | None = None

    def id_of(self, number: int) -> str:
        facts = (self.ruleset, list(self.bots), self.seed, sorted(self.settings.items()), number)
        return f"sim-{id_from(blake2b(repr(facts).encode(), digest_size=10).digest())}"

    @property
    def _fixed(self) -> dict[str, Any]:
        """The settings. A random layout is left to the deal, which goes by the seed."""
        settings = dict(self.settings)
        is_option = (
            layouts.OPTION in registry.load(self.ruleset, self.definition).options.__struct_fields__
        )
        if is_option and str(settings.get(layouts.OPTION)).lower() == "random":
            del settings[layouts.OPTION]
        return settings

    def empty(self, id: str | None = None) -> Draft:
        rules, seats = registry.load(self.ruleset, self.definition), len(self.bots)
        if not can_play(rules):
            raise IstanbulError(f"{rules.name} has no moves for bots to choose from")
        names = [f"{_NAMES[n]} (bot)" if n < len(_NAMES) else f"Bot {n + 1}" for n in range(seats)]
        stand_ins = rules.bots.stand_ins(seats)
        if "stand_ins" in self.settings and "stand_ins" in stand_ins:
            raise IstanbulError("bots always play with stand-ins; leave that option out")
        settings = stand_ins | self._fixed
        details = Details(
            title=seating.typed_title(rules.title),
            seats=seating.typed_seats(rules, names),
            # No folder is given, so that an owner's box file cannot change what a seed means.
            options=resolve_options(rules, settings, seats, Path(__file__).parent),
            definition=rules.definition,
        )
        return Draft(self.ruleset, details, id=id, simulated=True)

    def play(self, number: int = 0, id: str | None = None, most_rounds: int = MOST_ROUNDS) -> Draft:
        draft = self.empty(id or self.id_of(number))
        random = Random(f"{self.seed}/{number}")
        replay = draft.replay
        bots = [BOTS[name] for name in self.bots]
        fixed = layouts.asked_for(replay, self._fixed)
        for move in moves(replay.rules, replay.start, bots, random, most_rounds, fixed):
            draft.add_move(move)
        return draft


def moves(
    rules: AnyRuleset,
    state: Any,
    bots: Sequence[Bot],
    random: Random,
    most_rounds: int = MOST_ROUNDS,
    fixed: Mapping[object, Event] | None = None,
) -> Iterator[Move]:
    """A random setup, apart from the topics that are `fixed`, and then turns until the end."""
    setup = [(fixed or {}).get(each.topic, each) for each in rules.bots.shuffle(state, random)]
    if setup:
        move = Move(rules.flow.next_seat(state), tuple(setup), aside=True)
        state = referee.play(rules, state, move).after
        yield move
    most_turns = most_rounds * (len(bots) if rules.flow.has_movers() else 1)
    while not state.clock.over and state.clock.turn < most_turns:
        seat = next_to_play(rules, state, random)
        move = play_turn(rules, state, bots[seat - 1], random, seat)
        state = referee.play(rules, state, move).after
        yield move


def _encoded(job: tuple[Simulation, list[int]]) -> list[tuple[str, bytes]]:
    simulation, numbers = job
    return [(simulation.id_of(number), simulation.play(number).encode()) for number in numbers]


def simulate(archive: Archive, simulation: Simulation, games: int) -> Iterator[tuple[str, bool]]:
    """Play games into the archive. Gives each id, and whether the game is new there."""
    simulation.empty()
    known = archive.logs()
    numbers = [n for n in range(games) if simulation.id_of(n) not in known]
    yield from ((id, False) for id in map(simulation.id_of, range(games)) if id in known)
    jobs = [(simulation, numbers[start : start + 4]) for start in range(0, len(numbers), 4)]
    with archive.storing_many() as batch:
        for logs in in_parallel(_encoded, jobs, worthwhile=len(jobs) > 1):
            for id, log in logs:
                batch.write(id, log)
                yield id, True
