"""The routes that write to a game."""

import asyncio
import hashlib
from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from istanbul import winning
from istanbul.archive import Archive
from istanbul.errors import AlreadyAppliedError, IstanbulError, NotFoundError
from istanbul.game import corrections, edits, seating
from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.draft import Draft
from istanbul.game.game import Game, Plan
from istanbul.log import records as r
from istanbul.presentation.filling import fill
from istanbul.service import messages as m
from istanbul.service import powers, repeats
from istanbul.service.calls import Call
from istanbul.service.problems import RefusedError


async def start_game(call: Call[m.NewGame]) -> m.StartedGame:
    """Start a game."""
    return await asyncio.to_thread(_start, call.service.archive, call.given, call.key)


def _start(archive: Archive, new: m.NewGame, key: str | None) -> m.StartedGame:
    id = new.id
    if id is None and key is not None:
        # The same key leads to the same log, so the log alone can tell a repeat.
        id = r.id_from(hashlib.sha256(key.encode()).digest()[:10])
    try:
        draft = _draft(archive, new, id)
        draft.records[0] = replace(draft.records[0], key=key, request=repeats.digest(new))
        replay = archive.store(draft).replay
    except IstanbulError:
        # A repeat is answered even if the request could no longer be carried out.
        if key is None or id is None or not (path := archive.path_of(id)).is_file():
            raise
        if (game := Game(path)).records[0].key != key:
            raise
        replay = repeats.as_first_answered(game, game.records[0], new)
    details = replay.header.details
    inherited = [
        name for name, on in details.options.items() if on and name not in (new.options or {})
    ]
    notices = winning.notices(details.title.name, inherited)
    return m.StartedGame(**asdict(game_at(replay, 1)), notices=tuple(notices))


def _draft(archive: Archive, new: m.NewGame, id: str | None) -> Draft:
    options = new.options or {}
    if "box" in options:
        raise RefusedError(422, "refused", "the service opens no file that a request names")
    try:
        return archive.draft(new.ruleset, new.players, id=id, title=new.title, options=options)
    except NotFoundError as error:
        raise RefusedError(422, "refused", str(error)) from None
    except (TypeError, ValueError, AttributeError, RecursionError) as error:
        # A ruleset prepares its options from text; JSON can be of any shape.
        raise RefusedError(422, "invalid", f"an option has the wrong shape: {error}") from None


async def add_line(call: Call[m.NewLine]) -> GameAtTurn:
    """Record a line of notation. The answer comes once it is on disk."""
    new = call.given
    return await _write(call, lambda game, **how: game.add(new.line, force=new.force, **how))


async def fill_cells(call: Call[m.NewCells]) -> GameAtTurn:
    """Fill cells of the score table, or change those of one earlier line."""
    new = call.given
    return await _write(
        call, lambda game, **how: fill(game, new.cells, new.was, force=new.force, **how)
    )


async def add_note(call: Call[m.NewNote]) -> GameAtTurn:
    """Write a note on a turn, or on the whole game."""
    new = call.given
    return await _carry_out(
        call, corrections.note(new.text, None if new.turn is None else str(new.turn))
    )


async def correct(call: Call[m.Correction]) -> GameAtTurn:
    """Undo, redo, fix, insert, strike or finish."""
    asked = call.given
    return await _carry_out(call, _plan(asked), isinstance(asked, m.NewLine) and asked.force)


def _plan(asked: m.Correction) -> Plan:
    match asked:
        case m.UndoRequest():
            return corrections.undo
        case m.RedoRequest():
            return corrections.redo(asked.branch)
        case m.FixRequest():
            if str(asked.turn).strip() == "0" and asked.line.lower().split()[:1] == ["set"]:
                # An option can name a file on this computer.
                raise RefusedError(422, "refused", "options are changed with `istanbul edit`")
            return corrections.fix(str(asked.turn), asked.line, asked.reseat)
        case m.InsertRequest():
            return corrections.insert(str(asked.turn), asked.line, asked.reseat)
        case m.StrikeRequest():
            return corrections.strike(str(asked.turn), asked.reseat)
        case m.FinishRequest():
            return edits.finish(seating.Declared(winners=asked.winners), asked.abandoned)


async def _carry_out(call: Call[Any], plan: Plan, force: bool = False) -> GameAtTurn:
    def allowed(game: Game) -> r.Record:
        # A plan runs under the log's lock, so the owner cannot write between check and append.
        record = plan(game)
        powers.require_allowed(call.caller, game, record)
        return record

    return await _write(call, lambda game, **how: game.correct(allowed, force=force, **how))


async def _write(call: Call[Any], write: Callable[..., object]) -> GameAtTurn:
    asked, key = call.given, call.key

    def work(game: Game) -> GameAtTurn:
        if key is None or all(record.key != key for record in game.records):
            powers.require_allowed(call.caller, game)
        try:
            write(game, expected_seq=asked.expected_seq, key=key, request=repeats.digest(asked))
        except AlreadyAppliedError as repeat:
            earlier = game.records[repeat.seq - 1]
            return game_at(repeats.as_first_answered(game, earlier, asked), repeat.seq)
        return game_at(game.replay, game.seq)

    return await call.service.tables.use(call.game_id, work)
