"""A score sheet: players across, rows down, and the running totals."""

from contextlib import suppress

from rich.text import Text

from istanbul.engine import lines
from istanbul.engine.model import Event
from istanbul.errors import NotationError
from istanbul.game.narration import show_value
from istanbul.rulesets.scores.sheet import Labelled, Scored
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette
from istanbul_tui.panel import clickable, fit, plain


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    replay = view.replay
    seats = range(1, len(replay.names) + 1)
    label_width = 14 if width > 70 else 9
    column = max(5, min(22, (width - label_width - 1) // max(len(seats), 1)))

    def row(label: Text, cells: list[Text]) -> Text:
        return Text(" ").join(
            [
                Text(),
                fit(label, label_width),
                *(fit(cell, column - 1, right=True) for cell in cells),
            ]
        )

    def entries(label: str, events: tuple[Event, ...], totals: tuple[float | None, ...]) -> Text:
        label = next((event.label for event in events if isinstance(event, Labelled)), label)
        scored = {event.seat: event for event in events if isinstance(event, Scored)}
        cells = [_cell(scored.get(seat), totals[seat - 1], palette, column) for seat in seats]
        return row(plain(label, palette.muted), cells)

    body = [
        clickable(entries(line.address, line.move.events, line.after.totals), index)
        for index, line in enumerate(replay.lines[: view.shown], 1)
        if index > view.shown - height
    ]
    totals = [plain(show_value(total), "bold") for total in view.state.totals]
    if view.typed is not None:
        events, next_seat = _typed_row(view)
        marks = {
            event.seat: plain(event.text or show_value(event.points))
            for event in events
            if isinstance(event, Scored)
        }
        cells = [marks.get(seat, Text("_" if seat == next_seat else "")) for seat in seats]
        # Under the scores, not under the running totals.
        cells = [cell + " " * 6 if cell.cell_len + 6 < column else cell for cell in cells]
        label = next((event.label for event in events if isinstance(event, Labelled)), "")
        body.append(row(plain(f"▸ {label}"), cells))
    elif view.at_end:
        results = zip(replay.details.seats, replay.standings, strict=True)
        totals = [plain(show_value(end.score) or seat.score or "", "bold") for seat, end in results]
    if body and (view.typed is not None or not view.at_end):
        body[-1].stylize_before(palette.selected)
    rule = Text(" " + "─" * min(width - 2, label_width + column * len(seats)), palette.frame)
    names = [plain(replay.name(seat), palette.seat(seat)) for seat in seats]
    shown = body[-max(1, height - 4) :]
    return [
        row(Text(), names),
        rule,
        *shown,
        *[rule] * bool(shown),
        row(Text("Total", "bold"), totals),
    ]


def _cell(event: Scored | None, total: float | None, palette: Palette, width: int) -> Text:
    """The score as it was written and the total so far, or as much of that as fits."""
    if event is None:
        return Text()
    points, running = show_value(event.points), (f"{show_value(total):>6}", palette.muted)
    forms = [Text.assemble(event.text or points, running), Text.assemble(points, running)]
    return next((form for form in forms if form.cell_len < width), Text(points))


def _typed_row(view: View) -> tuple[tuple[Event, ...], int]:
    """The cells typed so far, and the seat whose cell comes next."""
    replay, text = view.replay, view.typed or ""
    for blanks in range(len(replay.names)):
        with suppress(NotationError):
            move = lines.parse(replay.rules, view.before, text + " -" * blanks, replay.names)
            return move.events, len(replay.names) - blanks + 1 if text.endswith(" ") else 0
    return (), 1
