"""A score sheet's rows for the front ends, and the line that fills one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from istanbul.points import written
from istanbul.rulesets import Control, Drawing, Event, NotationError, SheetCell, SheetRow
from istanbul.rulesets.scores.notation import BLANK
from istanbul.rulesets.scores.sheet import Labelled, Scored, Sheet

_POINTS, _LABEL = Control(required=True), Control(kind="text", order=1)


def sheet_rows(sheet: Sheet, lines: Sequence[tuple[Sequence[Event], Sheet]]) -> list[SheetRow]:
    rows = [_row(events, after, number) for number, (events, after) in enumerate(lines)]
    number, offered = sheet.clock.turn + 1, [Labelled(0, label) for label in sheet.offered[:1]]
    blank = SheetRow(str(number), str(number), tuple(_cells(offered, sheet, 0)), "blank")
    later = enumerate(sheet.offered[1:], number + 1)
    return [*rows, blank, *(SheetRow(str(n), label, (), "blank") for n, label in later)]


def _row(events: Sequence[Event], after: Sheet, number: int) -> SheetRow:
    turn = after.clock.turn
    if any(isinstance(event, Scored) for event in events):
        return SheetRow(str(turn), str(turn), tuple(_cells(events, after, turn)))
    seats = sorted({event.seat for event in events} & set(range(1, after.clock.seats + 1)))
    label = ", ".join(dict.fromkeys(str(event.__struct_config__.tag) for event in events))
    return SheetRow(f"{turn}+{number}", label, tuple(_total(after, seat, turn) for seat in seats))


def _cells(events: Sequence[Event], after: Sheet, turn: int) -> Iterator[SheetCell]:
    label = next((event.label for event in events if isinstance(event, Labelled)), "")
    control = _LABEL if turn else replace(_LABEL, choices=(*dict.fromkeys(after.offered),))
    yield SheetCell(field="label", role="label", text=label, control=control, turn=turn)
    scored = {event.seat: event for event in events if isinstance(event, Scored)}
    for seat in range(1, after.clock.seats + 1):
        event = scored.get(seat)
        yield SheetCell(
            field="points",
            seats=(seat,),
            role="points",
            text=event.text or written(event.points) if event else "",
            value=event.points if event else None,
            control=_POINTS,
            turn=turn,
        )
        yield _total(after, seat, turn, is_shown=event is not None)


def _total(sheet: Sheet, seat: int, turn: int, is_shown: bool = True) -> SheetCell:
    total = sheet.totals[seat - 1] if is_shown else None
    return SheetCell(field="total", seats=(seat,), role="total", value=total, turn=turn)


def sheet_line(sheet: Sheet, cells: Sequence[SheetCell], names: Sequence[str]) -> str:
    texts = {cell.seats: cell.text for cell in cells}
    row = " ".join(texts.get((seat,), BLANK) for seat in range(1, len(names) + 1))
    label = texts.get((), "")
    if (label,) == sheet.offered[:1]:
        return row
    if "=" in label or " #" in f" {label}":
        raise NotationError("a row's label cannot hold '=', or a word that starts with '#'")
    return f"{label}: {row}" if label or sheet.offered else row


DRAWING = Drawing(sheet=sheet_rows, sheet_line=sheet_line, skip=BLANK)
