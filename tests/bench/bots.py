"""Measures the bots, and checks their games end to end: `python tests/bench/bots.py [GAMES]`.

GAMES games of each ruleset are simulated into a temporary archive, then read back, replayed and
queried. Two fifths as many are played between the sensible and the random bot. It exits with 1 if
a check fails or a target is missed.
"""

import statistics
import sys
import tempfile
import time
from collections import Counter

from istanbul import parallel
from istanbul.analysis.simulation import Simulation, simulate
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.exchange.gametext import reading, writing
from istanbul.exchange.plays import Hints
from istanbul.query import cache

RULESETS = ("board", "dice", "lite")
LEAST_WINS, MOST_BOARD_ROUNDS = 0.95, 30
SEATS_BY_SQL = """
SELECT game_id, seat, won, score::INT,
    (SELECT count(*) FROM rubies r WHERE (r.game_id, r.seat) = (s.game_id, s.seat)),
    (SELECT count(*) FROM turns t WHERE (t.game_id, t.seat) = (s.game_id, s.seat)),
    (SELECT count(*) FROM flags f WHERE f.game_id = s.game_id)
FROM results s JOIN games USING (game_id)
WHERE simulated AND status = 'finished'
"""


def sensible_wins_alone(job):
    ruleset, number = job
    bots = ["sensible", "random"][:: 1 if number % 2 else -1]
    replay = Simulation(ruleset, bots, "duel").play(number).replay
    return replay.winners == [replay.names[bots.index("sensible")]]


def examine(job):
    """A stored game's faults, its rounds, and the rows that SQL should give for its seats."""
    folder, id = job
    replay = Archive(folder).open(id).replay
    again = reading.read(writing.text_of(replay), Hints()).drafts[0].replay
    checks = {
        "unfinished": replay.status == "finished" and replay.winners,
        "flagged": not replay.flags,
        "components lost or gained": not any(replay.rules.bots.audit(replay.state)),
        "another game as text": (again.state, again.winners) == (replay.state, replay.winners),
    }
    turns = Counter(line.move.seat for line in replay.lines if not line.aside)
    rows = {
        (id, seat, standing.won, player.rubies, player.rubies, turns[seat], 0)
        for seat, (standing, player) in enumerate(
            zip(replay.standings, replay.state.players, strict=True), 1
        )
    }
    return [fault for fault, holds in checks.items() if not holds], replay.state.clock.round, rows


def full_games(ruleset, games, folder):
    """Prints the figures, and says whether all is well."""
    archive, counts = Archive(folder), registry.load(ruleset).seats
    start = time.perf_counter()
    for index, seats in enumerate(counts):
        plan = Simulation(ruleset, ["sensible"] * seats, "bench")
        list(simulate(archive, plan, len(range(index, games, len(counts)))))
    seconds = time.perf_counter() - start
    faults, rounds, expected = Counter(), {seats: [] for seats in counts}, set()
    for found, length, rows in parallel.in_parallel(
        examine, [(folder, id) for id in archive.logs()]
    ):
        faults.update(found)
        rounds[len(rows)].append(length)
        expected |= rows
    by_sql = set(cache.run(archive, lambda connection: connection.sql(SEATS_BY_SQL).fetchall()))
    faults.update("other rows in SQL" for _ in {row[0] for row in by_sql ^ expected})
    print(f"{ruleset}: {len(archive.logs())} games in {seconds:.0f} s; faults: {dict(faults)}")
    for seats, lengths in rounds.items():
        print(
            f"  {seats} players: {len(lengths)} games, median {statistics.median(lengths):g} "
            f"rounds, {min(lengths)} to {max(lengths)}"
        )
    is_brisk = ruleset != "board" or statistics.median(rounds[4]) <= MOST_BOARD_ROUNDS
    return is_brisk and not faults and len(archive.logs()) == games


def duels(ruleset, games):
    wins = sum(parallel.in_parallel(sensible_wins_alone, [(ruleset, n) for n in range(games)]))
    print(f"  sensible against random: {wins} of {games} won outright ({wins / games:.1%})")
    return wins / games >= LEAST_WINS


if __name__ == "__main__":
    parallel.enabled = True
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    well = []
    for ruleset in RULESETS:
        with tempfile.TemporaryDirectory() as folder:
            well += [full_games(ruleset, games, folder), duels(ruleset, games * 2 // 5)]
    sys.exit(not all(well))
