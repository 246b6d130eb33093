"""The routes that write to a game."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.errors import AlreadyAppliedError, ConflictError, NotFoundError
from istanbul.game import corrections, edits, seating
from istanbul.game.game import Game, Plan
from istanbul.game.replay import Replay
from istanbul.game.report import Report, report
from istanbul.log import records as r
from istanbul.service import messages as m
from istanbul.service.calls import Call
from istanbul.service.problems import RefusedError
from istanbul.text import one_line, printable


async def start_game(call: Call[m.NewGame]) -> Report:
    """Start a game."""
    return await asyncio.to_thread(_start, call.service.archive, call.given, call.key)


def _start(archive: Archive, new: m.NewGame, key: str | None) -> Report:
    id, options = new.id, new.options or {}
    if id is None and key is not None:
        # The same key leads to the same log, so the log alone can tell a repeat.
        id = r.id_from(hashlib.sha256(key.encode()).digest()[:10])
    if "box" in options:
        raise RefusedError(422, "refused", "the service opens no file that a request names")
    try:
        draft = archive.draft(new.ruleset, new.players, id=id, title=new.title, options=options)
    except NotFoundError as error:
        raise RefusedError(422, "refused", str(error)) from None
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        # A ruleset prepares its options from text; JSON can be of any shape.
        raise RefusedError(422, "invalid", f"an option has the wrong shape: {error}") from None
    draft.records[0] = replace(draft.records[0], key=key)
    try:
        game = archive.store(draft)
    except ConflictError:
        path = archive.path_of(draft.replay.id)
        if key is None or not path.is_file() or (game := Game(path)).records[0].key != key:
            raise
        if _table_of(game.replay.header) != _table_of(draft.replay.header):
            raise _reused() from None
        return _answer_again(game, game.records[0])
    return report(game.replay, game.seq)


def _table_of(header: r.Header) -> object:
    return header.ruleset, header.details.title.id, [seat.player for seat in header.details.seats]


async def add_line(call: Call[m.NewLine]) -> Report:
    """Record a line of notation. The answer comes once it is on disk."""
    new, key = call.given, call.key
    return await _write(
        call,
        lambda game: game.add(new.line, force=new.force, expected_seq=new.expected_seq, key=key),
        lambda record: isinstance(record, r.Add) and record.line.text == one_line(new.line),
    )


async def add_note(call: Call[m.NewNote]) -> Report:
    """Write a note on a turn, or on the whole game."""
    new, key = call.given, call.key
    plan = corrections.note(new.text, None if new.turn is None else str(new.turn))
    return await _write(
        call,
        lambda game: game.correct(plan, expected_seq=new.expected_seq, key=key),
        lambda record: isinstance(record, r.Note) and record.text == printable(new.text.strip()),
    )


async def correct(call: Call[m.Correction]) -> Report:
    """Undo, redo, fix, insert, strike or finish."""
    asked, key = call.given, call.key
    plan, kinds = _plan(asked)
    force = isinstance(asked, m.NewLine) and asked.force

    def is_same(record: r.Record) -> bool:
        if isinstance(record, r.Fix | r.Insert) and isinstance(asked, m.NewLine):
            return isinstance(record, kinds) and record.line.text == one_line(asked.line)
        return isinstance(record, kinds)

    return await _write(
        call,
        lambda game: game.correct(plan, force=force, expected_seq=asked.expected_seq, key=key),
        is_same,
    )


def _plan(asked: m.Correction) -> tuple[Plan, tuple[type[r.Record], ...]]:
    """The plan, and the kinds of record that it can write."""
    match asked:
        case m.UndoRequest():
            return corrections.undo, (r.Undo,)
        case m.RedoRequest():
            return corrections.redo(asked.branch), (r.Redo,)
        case m.FixRequest() if str(asked.turn).strip() == "0":
            if asked.line.lower().split()[:1] == ["set"]:
                # An option can name a file on this computer.
                raise RefusedError(422, "refused", "options are changed with `istanbul edit`")
            return corrections.fix("0", asked.line), (r.Fix, r.Insert, r.Edit)
        case m.FixRequest():
            return corrections.fix(str(asked.turn), asked.line), (r.Fix,)
        case m.InsertRequest():
            return corrections.insert(str(asked.turn), asked.line, asked.reseat), (r.Insert,)
        case m.StrikeRequest():
            return corrections.strike(str(asked.turn), asked.reseat), (r.Strike,)
        case m.FinishRequest():
            return edits.finish(seating.Declared(winners=asked.winners), asked.abandoned), (
                r.Finish,
            )


async def _write(
    call: Call[Any], write: Callable[[Game], object], is_same: Callable[[r.Record], bool]
) -> Report:
    def work(game: Game) -> Report:
        try:
            write(game)
        except AlreadyAppliedError as repeat:
            earlier = game.records[repeat.seq - 1]
            if not is_same(earlier):
                raise _reused() from None
            return _answer_again(game, earlier)
        return report(game.replay, game.seq)

    return await call.service.tables.use(call.game_id, work)


def _answer_again(game: Game, record: r.Record) -> Report:
    """The answer that the first request got, or would have got."""
    # Its process may have died between writing and syncing.
    with game.path.open("r+b") as file:
        os.fsync(file.fileno())
    return report(Replay.of(game.records[: record.seq], game.replay.people), record.seq)


def _reused() -> RefusedError:
    return RefusedError(422, "key-reused", "this Idempotency-Key was used for another request")
