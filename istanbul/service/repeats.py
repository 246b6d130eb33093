"""Telling a repeated request from another one with the same Idempotency-Key."""

import hashlib
import json
import os

import msgspec

from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.service import messages as m
from istanbul.service.problems import RefusedError
from istanbul.text import name_key, one_line, printable

_KINDS: dict[type[m.Body], type[r.Record]] = {
    m.NewLine: r.Add,
    m.NewNote: r.Note,
    m.UndoRequest: r.Undo,
    m.RedoRequest: r.Redo,
    m.FixRequest: r.Fix,
    m.InsertRequest: r.Insert,
    m.StrikeRequest: r.Strike,
    m.FinishRequest: r.Finish,
    m.UnnoteRequest: r.Undo,
    m.DetailsRequest: r.Edit,
    m.ReopenRequest: r.Edit,
    m.VoidRequest: r.Void,
    m.RestoreRequest: r.Restore,
}


def digest(request: m.Body) -> str:
    """The same for requests that ask the same, however their JSON was laid out.

    Defaults are left out, so that a field that a later release adds changes no digest.
    """
    defaults = {field.name: field.default for field in msgspec.structs.fields(request)}
    fields = msgspec.structs.asdict(request)
    # That is when to write, not what: a client may have looked again before it repeats.
    for safeguard in ("expected_seq", "seen", "careful"):
        fields.pop(safeguard, None)
    if fields.get("turn") is not None:
        fields["turn"] = str(fields["turn"]).strip()
    if "line" in fields:
        fields["line"] = one_line(fields["line"])
    given = {name: value for name, value in fields.items() if value not in (defaults[name], [], {})}
    kind = _KINDS.get(type(request), r.Header).__struct_config__.tag
    text = json.dumps([kind, given], sort_keys=True, default=msgspec.to_builtins)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def as_first_answered(game: Game, record: r.Record, request: m.Body) -> Replay:
    """The game as it was after the record with the request's key, which must be a repeat."""
    then = Replay.of(game.records[: record.seq], game.replay.people)
    if record.request is None:
        is_repeat = _could_have_written(request, record, then, game)
    else:
        is_repeat = record.request == digest(request)
    if not is_repeat:
        raise RefusedError(422, "key-reused", "this Idempotency-Key was used for another request")
    # Its process may have died between writing and syncing.
    with game.path.open("r+b") as file:
        os.fsync(file.fileno())
    return then


def _could_have_written(request: m.Body, record: r.Record, then: Replay, game: Game) -> bool:
    """For a record from a release that stored no digest."""
    if isinstance(request, m.NewGame):
        names = [name_key(seat.name) for seat in then.history.details.seats if seat.player]
        return (
            isinstance(record, r.Header)
            and (record.ruleset, len(record.details.seats))
            == (request.ruleset, len(request.players))
            and names == [key for key in map(name_key, request.players) if key in names]
            and name_key(record.details.title.name) == name_key(request.title or then.rules.title)
        )
    address = str(getattr(request, "turn", None)).strip()
    if isinstance(request, m.FixRequest) and address == "0":
        return isinstance(record, r.Fix | r.Insert | r.Edit)
    if not isinstance(record, _KINDS.get(type(request), ())):
        return False
    if isinstance(request, m.NewNote) and isinstance(record, r.Note):
        return record.text == printable(request.text.strip())
    if isinstance(record, r.Fix | r.Strike):
        before = Replay.of(game.records[: record.seq - 1])
        if (address, record.target) not in ((each.address, each.entry.id) for each in before.lines):
            return False
    if isinstance(request, m.NewLine) and isinstance(record, r.Add | r.Fix | r.Insert):
        return record.line.text == one_line(request.line)
    return True
