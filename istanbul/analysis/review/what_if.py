"""What an analysis board adds to a what-if: the chances beside the game's, and the best move."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from istanbul.analysis.review.alternatives import best_opening
from istanbul.analysis.review.chances import chances_of
from istanbul.analysis.review.earlier import earlier_games
from istanbul.analysis.review.findings import points
from istanbul.analysis.review.model import model_of
from istanbul.analysis.review.running.track import by_turn
from istanbul.archive import Archive
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.game.draft import branch
from istanbul.game.replay import Replay
from istanbul.log.history import UNWRITTEN
from istanbul.presentation.series import percent


class Comparison:
    """A what-if's chances, and how far they are from the original's after as many turns."""

    def __init__(self, archive: Archive, what_if: Replay) -> None:
        self._archive, self._parent = archive, what_if.header.parent
        self._past = earlier_games(archive, what_if)

    @cached_property
    def _original(self) -> Sequence[list[float]]:
        """By turn. Empty if that game is gone."""
        with suppress(IstanbulError, OSError):
            if self._parent:
                replay = self._archive.open_listed(self._archive.path_of(self._parent.game)).replay
                if by_line := chances_of(replay, self._past).by_line:
                    return [by_line[index] for index in by_turn(replay)]
        return ()

    def told(self, replay: Replay, shown: int | None = None, trying: Move | None = None) -> str:
        """After the lines that are `shown`, or after all and the one that is being tried."""
        if trying:
            draft = branch(replay, replay.turn)
            draft.add_move(trying, "-")
            replay = draft.replay
        if not (by_line := chances_of(replay, self._past).by_line):
            return ""
        shown = len(replay.lines) if shown is None or trying else shown
        chances, turn = by_line[shown], replay.lines[shown - 1].turn if shown else 0
        original = self._original[turn] if turn < len(self._original) else []
        is_comparable = len(original) == len(chances) and original != chances
        texts = [
            f"{side.name} {percent(chances[seat])}"
            + (f" ({points(chances[seat] - original[seat])})" if is_comparable else "")
            for side in replay.sides
            for seat in [side.seats[0] - 1]
        ]
        return f"Chances: {', '.join(texts)}{' vs. as played' * is_comparable}."


def best_move(replay: Replay, begun: Move | None = None) -> tuple[str, bool]:
    """The best next line that starts as `begun`, and whether it is whole.

    It stops where chance has the next word.
    """
    model, state = model_of(replay.rules), replay.state
    if model is None or replay.rules.bots.rate is None:
        raise IstanbulError(f"there is no model of the moves of {replay.details.title.name}")
    if state.clock.over:
        raise IstanbulError("the game is over")
    move, is_whole = best_opening(
        model, state, begun or Move(replay.rules.flow.next_seat(state), ())
    )
    if not move.events:
        raise IstanbulError("this turn starts with a roll or a draw; type the one that you assume")
    return replay.notation(replay.play(UNWRITTEN, move)), is_whole
