"""How long turns and games took, from clocks that cannot always be trusted."""

from istanbul.game.replay import Replay
from istanbul.log.history import IMPORTED

# Anything longer is a break, such as a game picked up the next day.
LONGEST_TURN_SECONDS = 2 * 60 * 60


def turn_seconds(replay: Replay) -> dict[int, float]:
    """The length of each turn for which it is known, by turn number."""
    header = replay.header
    if header.source or header.simulated or header.parent:
        return {}
    seconds, latest = {}, header.at
    for line in replay.lines:
        if line.entry.inserted or (line.aside and line.turn):
            continue
        elapsed = (line.entry.at - latest).total_seconds()
        if not line.aside and 0 <= elapsed <= LONGEST_TURN_SECONDS:
            seconds[line.turn] = elapsed
        # A clock that jumps back must not make the next turn look long.
        latest = max(latest, line.entry.at)
    return seconds


def minutes(replay: Replay) -> int | None:
    """The stated length of the game, or else the time that its turns took."""
    if replay.details.minutes is not None:
        return replay.details.minutes
    return round(sum(turn_seconds(replay).values()) / 60) or None


def stated_rounds(replay: Replay) -> int | None:
    """0 for a sheet whose imported rows would otherwise pass for the game's rounds."""
    history, stated = replay.history, replay.details.rounds
    # A text says so itself, as `export` writes the 0.
    if stated is None and history.source and history.source.kind != "text":
        return 0 if any(entry.id.startswith(IMPORTED) for entry in history.entries) else None
    return stated


def rounds(replay: Replay) -> int | None:
    """The stated number of rounds, or else those that were recorded."""
    stated = stated_rounds(replay)
    if not replay.history.entries:
        return stated
    return (replay.state.clock.round if stated is None else stated) or None
