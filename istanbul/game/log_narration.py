"""A log's records in plain words: what was written, and what a correction does to the game."""

import re
from collections.abc import Iterable, Iterator

from istanbul.game.game import Change, Game
from istanbul.game.narration import changes, sentence, verdict
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.history import IMPORTED

_OTHER_RECORDS: dict[type[r.Record], str] = {
    r.Finish: "The end of the game.",
    r.Void: "Voiding the game.",
    r.Restore: "Restoring the game.",
}


def describe_record(record: r.Record, records: list[r.Record]) -> str:
    """What a record does, for a player who does not see the history's numbers."""
    return next(describe_records([record], records))


def describe_records(wanted: Iterable[r.Record], records: list[r.Record]) -> Iterator[str]:
    by_id = {each.id: each for each in records}
    return (re.sub(r"' \(record \d+\)", "'", _described(each, by_id)) for each in wanted)


def _described(record: r.Record, by_id: dict[str, r.Record]) -> str:
    if isinstance(record, r.Add):
        return record.line.text
    target = getattr(record, "target", None) or getattr(record, "before", None)
    about = ""
    if aimed_at := by_id.get(target or ""):
        # Each insert can name the one before it, so only an undo or redo looks a step further.
        further = isinstance(record, r.Undo | r.Redo) and not isinstance(aimed_at, r.Undo | r.Redo)
        about = f"'{_described(aimed_at, by_id if further else {})}' (record {aimed_at.seq})"
    elif target and target.startswith(IMPORTED):
        about = f"the imported row {target.removeprefix(IMPORTED)}"
    moved = len(getattr(record, "reseated", ()))
    reseated = f", reseating {moved} later turns" if moved else ""
    match record:
        case r.Header():
            return f"start {record.details.title.name}"
        case r.Fix():
            return f"fix {about} to '{record.line.text}'"
        case r.Insert():
            return f"insert '{record.line.text}'{f' before {about}' if about else ''}{reseated}"
        case r.Note():
            return f"note: {record.text}"
        case r.Edit():
            fields = [*record.fields, *(name for seat in record.seats for name in seat.fields)]
            fields += ["seating"] * (record.seating is not None)
            return f"{record.__struct_config__.tag} ({', '.join(dict.fromkeys(fields))})"
        case r.Revision():
            return f"newer details from {record.source.file or record.source.kind}"
    return f"{record.__struct_config__.tag} {about}".strip() + reseated


def in_words(record: r.Record, game: Game) -> str:
    """A record in sentences without notation, for somebody at the table."""
    replay = game.replay
    if isinstance(record, r.Undo | r.Redo):
        target = next((each for each in game.records if each.id == record.target), None)
        is_told = target is not None and not isinstance(target, r.Undo | r.Redo)
        told = in_words(target, game) if target and is_told else "a step."
        return f"{'Taken back' if isinstance(record, r.Undo) else 'Brought back'}: {told}"
    if isinstance(record, r.Add | r.Insert | r.Fix | r.Strike):
        id = record.target if isinstance(record, r.Fix | r.Strike) else record.id
        line = next((each for each in reversed(replay.lines) if each.entry.id == id), None)
        if line is None or (not isinstance(record, r.Strike) and line.entry.seq != record.seq):
            # It is out of force, or has been rewritten.
            replay = Replay.of(
                game.records[: record.seq - isinstance(record, r.Strike)], replay.people
            )
            line = next((each for each in replay.lines if each.entry.id == id), None)
        if line is None:
            return "A change to a turn that is gone."
        kind = {r.Insert: "inserted", r.Fix: "corrected", r.Strike: "removed"}.get(type(record))
        told = sentence(replay, line) or line.entry.line.text
        return f"Turn {line.address} {kind}: {told}" if kind else told
    if isinstance(record, r.Note):
        return f"The note “{record.text}”."
    return _OTHER_RECORDS.get(type(record), "A change to the game's details.")


def breaks(change: Change) -> tuple[str, ...]:
    """The flags that a correction would bring on other lines than its own."""
    own = change.record.target if isinstance(change.record, r.Fix) else change.record.id
    return tuple(
        f"Turn {flag.turn} would then break a rule: {flag.message}."
        for flag in change.new_flags
        if flag.line != own
    )


def history(game: Game) -> Iterator[tuple[r.Record, str, bool]]:
    """Each record of the log, what it says, and whether it is undone."""
    in_force, by_id = game.undo_tree.in_force, {record.id: record for record in game.records}
    for record in game.records:
        undoable = not isinstance(record, r.Header | r.Undo | r.Redo)
        yield record, _described(record, by_id), undoable and record.id not in in_force


def consequences(change: Change) -> list[str]:
    """What a correction does to a game: the lines that it rewrites, flags, holdings, result."""
    before, after = change.before, change.after
    old = {line.entry.id: line for line in before.lines}
    new = {line.entry.id: line for line in after.lines}
    told = [
        f"Gone: {line.address}. {sentence(before, line)}"
        for id, line in old.items()
        if id not in new
    ]
    told += [
        f"Now: {line.address}. {sentence(after, line)}"
        for id, line in new.items()
        if id not in old or old[id].move != line.move
    ]
    if after.turn and after.rules.flow.has_order():
        seats = enumerate(zip(before.names, after.names, strict=False), 1)
        told += [
            f"The turns of seat {n} are now {b}'s, not {a}'s." for n, (a, b) in seats if a != b
        ]
    broken = change.new_flags
    told += [f"Turn {flag.turn} now breaks a rule: {flag.message} [{flag.rule}]" for flag in broken]
    told += [f"No longer flagged: turn {flag.turn} [{flag.rule}]" for flag in change.cleared_flags]
    if not broken and isinstance(change.record, r.Fix | r.Insert | r.Strike):
        told.append("No other turn breaks a rule because of this.")
    if any(flag.rule == "turn.order" for flag in broken):
        told.append("If the later turns went to the wrong players, reseating gives them back.")
    if len(before.names) == len(after.names) and (
        moved := changes(after, before.state, after.state)
    ):
        told.append(f"Net change: {'; '.join(moved)}")
    return [*told, verdict(after)]
