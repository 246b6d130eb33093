"""The parts of the game screen that show all of it: the turn list, the timeline and the chart."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text
from textual import events

from istanbul.game.replay import Played, Replay
from istanbul_tui.cursor import gains_ruby
from istanbul_tui.drawings import View
from istanbul_tui.palette import Palette, tokens
from istanbul_tui.panel import clickable, fit, joined, plain
from istanbul_tui.panels import Viewing
from istanbul_tui.series import Series

_BLOCKS = " ▁▂▃▄▅▆▇█"


def _mark(replay: Replay, line: Played, palette: Palette) -> Text:
    if line.violations:
        return Text("⚑", palette.loss)
    if replay.history.notes and replay.notes(line):
        return Text("✎", palette.accent)
    return Text("◆", palette.seat(line.move.seat)) if gains_ruby(replay, line) else Text()


def _readable(replay: Replay, line: Played) -> str:
    """The notation, with the name of the place beside its number, and without the usual word."""
    text = replay.notation(line).removeprefix("roll ")
    sites = (site for row in replay.rules.drawing.places(line.after) for site in row)
    if not line.aside and (goal := next((site for site in sites if site.move == "to"), None)):
        step = rf"((?:^|; ){goal.number})\b(?: {re.escape(goal.short_name.lower())}\b)?"
        return re.sub(step, lambda found: f"{found[1]} {goal.short_name}", text, count=1)
    return text


class TurnList(Viewing):
    """It posts the number of lines to show."""

    def __init__(self) -> None:
        super().__init__()
        self._top = 0
        self._rows: dict[int, Text] = {}
        self._rows_for: object = None

    def draw(self, width: int, height: int) -> list[Text]:
        replay, shown, palette = self.view.replay, self.view.shown, self.palette
        if self._rows_for != (key := (replay, width, palette)):
            self._rows_for, self._rows = key, {}
        # It scrolls by half a page, so that the eye keeps its place between the jumps.
        margin = min(1, height // 3)
        if not self._top + margin <= shown < self._top + height - margin:
            self._top = shown - height // 2
        self._top = top = max(0, min(self._top, len(replay.lines) + 1 - height))
        rows = []
        for index in range(top, min(top + height, len(replay.lines) + 1)):
            if index not in self._rows:
                self._rows[index] = clickable(fit(self._row(index), width), index)
            row = self._rows[index]
            if index == shown:
                row = Text.assemble("▸", row[1:])
                row.stylize_before(palette.selected)
            rows.append(row)
        return rows

    def draw_ahead(self, subject: View) -> None:
        """Drawing may scroll the list, which must wait for the step."""
        top = self._top
        super().draw_ahead(subject)
        if self._top != top:
            self._top, self._ahead = top, None

    def _row(self, index: int) -> Text:
        replay, palette = self.view.replay, self.palette
        if not index:
            return Text("         start", palette.muted)
        line = replay.lines[index - 1]
        seat = 0 if line.is_stranded else line.move.events[0].seat * bool(line.move.seat)
        return Text.assemble(
            (f"{line.address:>5} ", palette.muted),
            ([" ", *tokens(replay.names)][seat], palette.seat(seat)),
            fit(_mark(replay, line, palette), 1),
            " ",
            plain(_readable(replay, line), palette.muted if line.aside else ""),
        )

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Picked(self, self.view.shown + 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Picked(self, self.view.shown - 1))


class Spanning(Viewing):
    """A panel whose columns, from `left` on, span the game. A click goes to that moment."""

    left = 0
    columns = 1

    def column_of(self, shown: int) -> int:
        return round(shown * (self.columns - 1) / max(len(self.view.replay.lines), 1))

    def shown_at(self, column: int) -> int:
        return round(column * len(self.view.replay.lines) / max(self.columns - 1, 1))

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.post_message(self.Picked(self, self.shown_at(offset.x - self.left)))
        event.prevent_default()


class Timeline(Spanning):
    def __init__(self) -> None:
        super().__init__()
        self._marks: dict[int, Text] = {}
        self._marked: object = None

    def draw(self, width: int, height: int) -> list[Text]:
        replay, palette, self.columns = self.view.replay, self.palette, width
        if self._marked != (key := (replay, len(replay.lines), width, palette)):
            marks = ((n, _mark(replay, line, palette)) for n, line in enumerate(replay.lines, 1))
            self._marked, self._marks = key, {self.column_of(n): mark for n, mark in marks if mark}
        here = self.column_of(self.view.shown)
        line, start = Text(), 0
        for column, mark in sorted((self._marks | {here: Text("●", "bold")}).items()):
            done = column <= here
            line.append("━─"[not done] * (column - start), palette.muted if done else palette.frame)
            line.append(mark)
            start = column + 1
        return [line + Text("─" * (width - start), palette.frame)]


class Chart(Spanning):
    """A strip for each player, so that no line hides another and none needs its colour."""

    series: Series | None = None
    marks: Sequence[int] = ()
    """The turns to point at."""

    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self._hint = hint

    def draw(self, width: int, height: int) -> list[Text]:
        series, replay, palette = self.series, self.view.replay, self.palette
        if series is None or not replay.lines or not replay.names:
            return []
        self.left, self.columns = 12, max(1, width - 22)
        rows = max(1, min(5, (height - 2) // len(replay.names)))
        turn = replay.lines[self.view.shown - 1].turn if self.view.shown else 0
        remarks = " · ".join(filter(None, (series.remark, self._hint or f"after turn {turn}")))
        lines = [Text.assemble((series.title, "bold"), (f"  {remarks}", palette.muted))]
        for seat in range(1, len(series.values) + 1):
            lines += self._strip(series, seat, rows)
        return lines if series.totals else [*lines, self._axis()]

    def _strip(self, series: Series, seat: int, rows: int) -> Iterator[Text]:
        values, colour = series.values[seat - 1], self.palette.seat(seat)
        here, name = self.column_of(self.view.shown), self.view.replay.name(seat)
        value = series.label(values[-1 if series.totals else self.view.shown])
        strips = series.strips(seat, rows, self.columns, partial(self._bars, series, values, rows))
        for row, strip in enumerate(strips, 1):
            bar = [Text(strip, colour)]
            if not series.totals:
                cursor = Text(strip[here].strip() or "│", "bold")
                bar = [Text(strip[:here], colour), cursor, Text(strip[here + 1 :], colour)]
            if row < rows:
                yield joined(" " * self.left, *bar)
            else:
                label = fit(plain(name, colour), self.left - 1)
                yield joined(label, " ", *bar, " ", Text(value, "bold"))

    def _axis(self) -> Text:
        """The marked turns with their numbers, and the last turn if there is room."""
        replay, palette = self.view.replay, self.palette
        axis = Text("turn".ljust(self.left), palette.muted)
        for shown, line in enumerate(replay.lines, 1):
            marked = line.turn in self.marks and not line.aside
            if marked or shown == len(replay.lines):
                at = self.left + self.column_of(shown)
                if at >= len(axis):
                    label = f"{'▲' * marked}{line.turn}"
                    axis.append(" " * (at - len(axis)) + label, palette.accent if marked else "")
                elif marked:
                    axis.append(f",{line.turn}", palette.accent)
        return axis

    def _bars(self, series: Series, values: Sequence[float], rows: int) -> list[str]:
        span = (series.highest - series.lowest) or 1
        if series.totals:
            bar = "█" * round(self.columns * values[-1] / span)
            return [" " * self.columns] * (rows - 1) + [bar.ljust(self.columns)]
        samples = (values[min(self.shown_at(x), len(values) - 1)] for x in range(self.columns))
        # The lowest value still shows, and a gap is left under the strip above.
        levels = [1 + round((value - series.lowest) / span * (8 * rows - 3)) for value in samples]
        return [
            "".join(_BLOCKS[max(0, min(8, level - 8 * row))] for level in levels)
            for row in reversed(range(rows))
        ]
