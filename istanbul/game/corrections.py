"""Plans for the corrections to a game's lines. `Game.correct` carries a plan out."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from istanbul import limits
from istanbul.engine import lines, referee
from istanbul.errors import IstanbulError, NotationError, NotFoundError
from istanbul.game import edits
from istanbul.game.game import Game, Plan, Steps, to_line
from istanbul.game.replay import Played, Replay
from istanbul.log import records as r
from istanbul.log.history import UNWRITTEN
from istanbul.text import plural, printable


def undo(game: Game) -> r.Record:
    return undo_steps(1)(game)[0]


def redo(branch: int = 1) -> Plan:
    """Branch 1 is the one most recently undone."""
    return lambda game: redo_steps(1, branch)(game)[0]


def undo_steps(count: int) -> Steps:
    def plan(game: Game) -> list[r.Record]:
        targets = list(islice(reversed(game.undo_tree.in_force), min(count, game.seq)))
        if not targets:
            raise IstanbulError(f"game {game.id} has nothing to undo")
        return _exactly(count, [r.Undo(target=target) for target in targets], game, "undo")

    return plan


def redo_steps(count: int, branch: int = 1) -> Steps:
    """The first step takes this branch, and the others the one most recently undone."""

    def plan(game: Game) -> list[r.Record]:
        tree = game.undo_tree
        branches = tree.redoable
        if not branches:
            raise IstanbulError(f"game {game.id} has nothing to redo at this point")
        if not 1 <= branch <= len(branches):
            known = plural(len(branches), "branch", "branches")
            raise NotFoundError(f"there is no branch {branch}: redo has {known} here")
        steps: list[r.Record] = []
        branches = branches[branch - 1 :]
        while branches and len(steps) < count:
            steps.append(r.Redo(target=branches[0].id))
            tree.take(steps[-1])
            branches = tree.redoable
        return _exactly(count, steps, game, "redo")

    return plan


def _exactly(count: int, steps: list[r.Record], game: Game, verb: str) -> list[r.Record]:
    if len(steps) < count:
        possible = plural(len(steps), "step")
        raise IstanbulError(f"game {game.id} has only {possible} to {verb}; nothing is changed")
    return steps


def fix(address: str, text: str, reseat: bool = False) -> Plan:
    """A fix can change whose turn is next, as where it gives a trick to another player."""

    def plan(game: Game) -> r.Record:
        replay = game.replay
        if address.strip() == "0":
            return edits.setup_line(game, text) or _fix_setup(replay, text)
        index = replay.index_of(address)
        old, later = replay.lines[index], replay.lines[index + 1 :]
        seat = old.move.seat if old.move.seat <= len(replay.names) else 0
        move = lines.parse(replay.rules, old.before, text, replay.names, seat)
        if move.aside != old.move.aside:
            kinds = ("a turn", "not a turn") if move.aside else ("not a turn", "a turn")
            raise IstanbulError(
                f"line {old.address} is {kinds[0]}, and the new line is {kinds[1]}; "
                "use insert or strike"
            )
        after = referee.play(replay.rules, old.before, move).after
        return r.Fix(
            target=old.entry.id,
            line=to_line(replay.rules, text, move),
            reseated=_reseat(replay, after, later) if reseat else (),
        )

    return plan


def _fix_setup(replay: Replay, text: str) -> r.Record:
    """Replace what the setup says on the same topics and keep the rest, or else add to it."""
    setup = [line for line in replay.lines if line.turn == 0]
    move = lines.parse(replay.rules, replay.state_at(0), text, replay.names)
    if not move.aside:
        raise IstanbulError(
            "turn 0 is the setup: give a setup line, 'players NAME…' or 'set KEY=VALUE'"
        )
    topics = {event.topic for event in move.events}
    for old in reversed(setup):
        kept = [event for event in old.move.events if event.topic not in topics]
        if len(kept) == len(old.move.events):
            continue
        if kept:
            move = replace(old.move, events=(*kept, *move.events))
            text = replay.notation(replay.play(UNWRITTEN, move, old.before))
        return r.Fix(target=old.entry.id, line=to_line(replay.rules, text, move))
    return r.Insert(before=_id_at(replay, len(setup)), line=to_line(replay.rules, text, move))


def _id_at(replay: Replay, index: int) -> str | None:
    return replay.lines[index].entry.id if index < len(replay.lines) else None


def insert(address: str, text: str, reseat: bool = False) -> Plan:
    """The new line takes the place of the line at `address`, which moves down."""

    def plan(game: Game) -> r.Record:
        replay = game.replay
        at_end = address.strip() == str(replay.turn + 1)
        index = len(replay.lines) if at_end else replay.index_of(address)
        state = replay.lines[index - 1].after if index else replay.start
        move = lines.parse(replay.rules, state, text, replay.names)
        after = referee.play(replay.rules, state, move).after
        return r.Insert(
            before=_id_at(replay, index),
            line=to_line(replay.rules, text, move),
            reseated=_reseat(replay, after, replay.lines[index:]) if reseat else (),
        )

    return plan


def strike(address: str, reseat: bool = False) -> Plan:
    def plan(game: Game) -> r.Record:
        replay = game.replay
        index = replay.index_of(address)
        old, later = replay.lines[index], replay.lines[index + 1 :]
        reseated = _reseat(replay, old.before, later) if reseat else ()
        return r.Strike(target=old.entry.id, reseated=reseated)

    return plan


def _reseat(replay: Replay, state: Any, later: Sequence[Played]) -> tuple[r.Reseated, ...]:
    """Read the later turns again, each for the player whose turn it now is."""
    rules, reseated = replay.rules, []
    for old in later:
        move, text = old.move, old.entry.line.text
        if not move.aside and rules.flow.has_order() and move.seat != rules.flow.next_seat(state):
            try:
                move = lines.parse(rules, state, text, replay.names)
            except NotationError as error:
                raise NotationError(
                    f"turn {old.address} ('{text}') cannot be read for "
                    f"{replay.name(rules.flow.next_seat(state))}: {error}; fix that turn first"
                ) from None
            if move != old.move:
                reseated.append(r.Reseated(old.entry.id, to_line(rules, text, move)))
        state = referee.play(rules, state, move).after
    return tuple(reseated)


def note(text: str, address: str | None = None) -> Plan:
    """A note on a line: the last one by default, and the whole game for address 0."""

    def plan(game: Game) -> r.Record:
        replay = game.replay
        if not text.strip():
            raise IstanbulError("a note cannot be empty")
        if len(text) > limits.NOTE_CHARACTERS:
            raise IstanbulError(f"a note can have at most {limits.NOTE_CHARACTERS} characters")
        target = None
        if address is None and replay.lines:
            target = replay.lines[-1].entry.id
        elif address is not None and address.strip() != "0":
            target = replay.lines[replay.index_of(address)].entry.id
        return r.Note(target=target, text=printable(text.strip()))

    return plan


def unnote(id: str) -> Plan:
    """Take a note away, whatever has been written since."""

    def plan(game: Game) -> r.Record:
        if all(note.id != id for note in game.replay.history.notes):
            raise NotFoundError("that note has been taken away already")
        return r.Undo(target=id)

    return plan


def void(game: Game) -> r.Record:
    if game.replay.history.voided:
        raise IstanbulError(f"game {game.id} is already voided")
    return r.Void()


def restore(game: Game) -> r.Record:
    if not game.replay.history.voided:
        raise IstanbulError(f"game {game.id} is not voided")
    return r.Restore()
