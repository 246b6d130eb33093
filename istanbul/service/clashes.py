"""Whether a write still means what it did when its phone made it.

A phone says which record it had `seen`. What others have written since is a clash only if it
touches the same thing, and the refusal then says in words what that was.
"""

from functools import cached_property

from istanbul.engine import lines
from istanbul.errors import ConflictError
from istanbul.game import log_narration, narration
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.history import UndoTree
from istanbul.service.messages import Seen

_MOST_TOLD = 3


class Meanwhile:
    """What others wrote after the record that a writer had seen."""

    def __init__(self, game: Game, seen: Seen | None) -> None:
        self._game, self._seq = game, seen.seq if seen else game.seq
        if self._seq > game.seq:
            raise ConflictError("the game's log was replaced meanwhile")
        self._prefix = f"{seen.sender}/" if seen else "/"
        self._since = game.records[self._seq :]
        self._others = [each for each in self._since if not self._is_own(each)]

    def _is_own(self, record: r.Record) -> bool:
        return (record.key or "").startswith(self._prefix)

    @cached_property
    def _expected(self) -> Replay:
        """The game as the writer takes it to be: what it saw, and what it has sent since."""
        own = filter(self._is_own, self._since)
        return Replay.of([*self._game.records[: self._seq], *own], self._game.replay.people)

    def clash(self, otherwise: str = "the game has moved on") -> ConflictError:
        told = [log_narration.in_words(each, self._game) for each in self._others[-_MOST_TOLD:]]
        if not told:
            return ConflictError(otherwise)
        return ConflictError(f"somebody else recorded this first: {' '.join(told)}")

    def require_same_turn(self, text: str) -> None:
        """A line must go to the player, and the turn, that it was meant for."""
        if not self._others:
            return
        then, now = self._expected, self._game.replay
        flow = now.rules.flow
        is_same = _place(then) == _place(now)
        if flow.kind == "any order" and not is_same and now.status == then.status:
            seat = lines.split_line(now.rules, now.state, text, now.names, 0).seat
            meant = lines.split_line(then.rules, then.state, text, then.names, 0).seat
            is_same = seat == meant and seat in flow.due(now.state)
            is_same &= flow.round_of(then.state, seat) == flow.round_of(now.state, seat)
        if not is_same:
            raise self.clash()

    def address_now(self, address: str, is_rewritten: bool = False) -> str:
        """Where the line is that had this address. To be rewritten, it must be as it was."""
        if not self._others or address.strip() == "0":
            return address
        then = self._expected
        meant = then.lines[then.index_of(address)].entry
        for line in self._game.replay.lines:
            if line.entry.id == meant.id and not (is_rewritten and line.entry.line != meant.line):
                return line.address
        raise self.clash()

    def require_same_step(self) -> None:
        """An undo or a redo must take the step that the writer was told of."""
        own = filter(self._is_own, self._since)
        then, now = UndoTree([*self._game.records[: self._seq], *own]), self._game.undo_tree
        if (then.undoable, then.redoable[:1]) != (now.undoable, now.redoable[:1]):
            raise self.clash()

    def require_same_details(self) -> None:
        if self._others and self._expected.details != self._game.replay.details:
            raise self.clash()

    def require_same_status(self) -> None:
        if self._others and self._expected.status != self._game.replay.status:
            raise self.clash(narration.verdict(self._game.replay))


def _place(replay: Replay) -> object:
    return replay.turn, replay.name(replay.rules.flow.next_seat(replay.state)), replay.status
