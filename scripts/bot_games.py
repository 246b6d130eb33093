"""Bot games for fitting and judging the review models, kept on disk once they are played."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from istanbul.analysis.simulation import Simulation
from istanbul.game.replay import Replay
from istanbul.log.scan import scan


def bot_games(
    ruleset: str, bots: Sequence[str], seed: str, numbers: range, keep: Path | None
) -> Iterator[Replay]:
    """Delete the folder `keep` after a change to the rules or the bots."""
    simulation = Simulation(ruleset, list(bots), seed)
    for number in numbers:
        path = keep and keep / f"{simulation.id_of(number)}.jsonl"
        if path and path.exists():
            yield Replay.of(scan(path.read_bytes(), path.name).records)
            continue
        draft = simulation.play(number)
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_bytes(draft.encode())
            path.with_suffix(".part").replace(path)
        yield draft.replay
