"""The routes that write to a game."""

from collections.abc import Callable
from typing import Any

from istanbul import play_form
from istanbul.errors import AlreadyAppliedError, ConflictError, NotFoundError
from istanbul.game import corrections, edits, log_narration, seating
from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.game import Game, Plan
from istanbul.log import records as r
from istanbul.presentation.filling import fill
from istanbul.presentation.form import form
from istanbul.service import messages as m
from istanbul.service import powers, repeats
from istanbul.service.calls import Call
from istanbul.service.clashes import Meanwhile
from istanbul.service.problems import RefusedError

_TRIES = 5


async def add_line(call: Call[m.NewLine]) -> GameAtTurn:
    """Record a line of notation. The answer comes once it is on disk."""
    new = call.given

    def write(game: Game, **how: Any) -> None:
        for tries_left in reversed(range(_TRIES)):
            Meanwhile(game, new.seen).require_same_turn(new.line)
            # Another process may write between that look and the log's lock.
            is_guarded = new.seen is not None and new.expected_seq is None
            try:
                seq: dict[str, Any] = {"expected_seq": game.seq} if is_guarded else {}
                game.add(new.line, force=new.force, **how | seq)
                return
            except ConflictError as error:
                if isinstance(error, AlreadyAppliedError) or not (is_guarded and tries_left):
                    raise

    return await _write(call, write)


async def fill_cells(call: Call[m.NewCells]) -> GameAtTurn:
    """Fill cells of the score table, or change those of one earlier line."""
    new = call.given

    def write(game: Game, **how: Any) -> None:
        if new.careful and new.was and (tried := form(game, new.cells)):
            _require_none(tried.breaks)
        try:
            fill(game, new.cells, new.was, force=new.force, **how)
        except (ConflictError, NotFoundError) as error:
            if new.seen is None or isinstance(error, AlreadyAppliedError):
                raise
            raise Meanwhile(game, new.seen).clash(str(error)) from None

    return await _write(call, write)


async def add_note(call: Call[m.NewNote]) -> GameAtTurn:
    """Write a note on a turn, or on the whole game."""
    new = call.given

    def plan(game: Game) -> r.Record:
        turn = None if new.turn is None else Meanwhile(game, new.seen).address_now(str(new.turn))
        return corrections.note(new.text, turn)(game)

    return await _carry_out(call, plan)


async def correct(call: Call[m.Correction]) -> GameAtTurn:
    """Undo, redo, fix, insert, strike, finish, or take a note away."""
    asked = call.given

    def plan(game: Game) -> r.Record:
        record = _plan(asked, Meanwhile(game, asked.seen), game)(game)
        if asked.careful:
            _require_none(log_narration.breaks(game.preview(lambda game: record)))
        return record

    return await _carry_out(call, plan, isinstance(asked, m.NewLine) and asked.force)


def _require_none(breaks: tuple[str, ...]) -> None:
    if breaks:
        raise RefusedError(422, "breaks", " ".join(breaks))


def _plan(asked: m.Correction, meanwhile: Meanwhile, game: Game) -> Plan:
    match asked:
        case m.UndoRequest():
            meanwhile.require_same_step()
            return corrections.undo
        case m.RedoRequest():
            meanwhile.require_same_step()
            return corrections.redo(asked.branch)
        case m.FixRequest():
            if str(asked.turn).strip() == "0" and asked.line.lower().split()[:1] == ["set"]:
                # An option can name a file on this computer.
                raise RefusedError(422, "refused", "options are changed with `istanbul edit`")
            address = meanwhile.address_now(str(asked.turn), is_rewritten=True)
            return corrections.fix(address, asked.line, asked.reseat)
        case m.InsertRequest():
            address = meanwhile.address_now(str(asked.turn))
            return corrections.insert(address, asked.line, asked.reseat)
        case m.StrikeRequest():
            address = meanwhile.address_now(str(asked.turn), is_rewritten=True)
            return corrections.strike(address, asked.reseat)
        case m.UnnoteRequest():
            return corrections.unnote(asked.note)
        case m.FinishRequest():
            meanwhile.require_same_status()
            replay = game.replay
            if asked.all_won is not None and not replay.rules.scoring(replay.state).cooperative:
                raise RefusedError(422, "refused", "this game is not cooperative; name the winners")
            declared = seating.Declared(winners=asked.winners, all_won=asked.all_won)
            return edits.finish(declared, asked.abandoned)


async def edit_game(call: Call[m.GameEdit]) -> GameAtTurn:
    """Change a game's details, void it, restore it, or reopen it."""
    asked = call.given

    def plan(game: Game) -> r.Record:
        match asked:
            case m.DetailsRequest():
                Meanwhile(game, asked.seen).require_same_details()
                return play_form.revised(asked.play)(game)
            case m.VoidRequest():
                return corrections.void(game)
            case m.RestoreRequest():
                return corrections.restore(game)
            case m.ReopenRequest():
                return edits.edit({"status": "playing"})(game)

    return await _carry_out(call, plan)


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
        try:
            if earlier := key and next((each for each in game.records if each.key == key), None):
                raise AlreadyAppliedError(earlier.seq)
            powers.require_allowed(call.caller, game)
            write(game, expected_seq=asked.expected_seq, key=key, request=repeats.digest(asked))
        except AlreadyAppliedError as repeat:
            first = game.records[repeat.seq - 1]
            return game_at(repeats.as_first_answered(game, first, asked), repeat.seq)
        return game_at(game.replay, game.seq)

    return await call.service.tables.use(call.game_id, work)
