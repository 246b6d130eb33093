"""Panels whose width spans a whole game."""

from collections.abc import Iterator, Sequence

from rich.text import Text
from textual import events

from istanbul.presentation import blocks
from istanbul.presentation.series import Curve, Series
from istanbul_tui.panel import ScenePanel, fit, joined, plain


class Spanning(ScenePanel):
    """A panel whose columns, from `left` on, span the game. A click goes to that moment."""

    left = 0
    columns = 1

    def column_of(self, shown: int) -> int:
        return round(shown * (self.columns - 1) / max(len(self.scene.replay.lines), 1))

    def shown_at(self, column: int) -> int:
        return round(column * len(self.scene.replay.lines) / max(self.columns - 1, 1))

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.post_message(self.Picked(self, self.shown_at(offset.x - self.left)))
        event.prevent_default()


class Chart(Spanning):
    """A strip for each side, so that no line hides another and none needs its colour."""

    series: Series | None = None
    marks: Sequence[int] = ()
    """The turns to point at."""

    def __init__(self, hint: str = "") -> None:
        super().__init__()
        self._hint = hint
        self._bars_for: tuple[Series, int, int] | None = None
        self._bars_by_curve: list[list[str]] = []

    def draw(self, width: int, height: int) -> list[Text]:
        series, replay, palette = self.series, self.scene.replay, self.palette
        if series is None or not replay.lines or not series.curves:
            return []
        self.left, self.columns = 12, max(1, width - 22)
        rows = max(1, min(5, (height - 2) // len(series.curves)))
        turn = replay.lines[self.scene.shown - 1].turn if self.scene.shown else 0
        remarks = " · ".join(filter(None, (series.remark, self._hint or f"after turn {turn}")))
        lines = [Text.assemble((series.title, "bold"), (f"  {remarks}", palette.muted))]
        # The pictures are drawn once for each size: a step only moves the cursor over them.
        if self._bars_for != (key := (series, rows, self.columns)):
            self._bars_for = key
            self._bars_by_curve = [self._bars(series, curve, rows) for curve in series.curves]
        for curve, bars in zip(series.curves, self._bars_by_curve, strict=True):
            lines += self._strip(series, curve, bars)
        return lines if series.totals else [*lines, self._axis()]

    def _strip(self, series: Series, curve: Curve, strips: list[str]) -> Iterator[Text]:
        colour, here = self.palette.seat(curve.seats[0]), self.column_of(self.scene.shown)
        value = series.label(curve.values[-1 if series.totals else self.scene.shown])
        for row, strip in enumerate(strips, 1):
            bar = [Text(strip, colour)]
            if not series.totals:
                cursor = Text(strip[here].strip() or "│", "bold")
                bar = [Text(strip[:here], colour), cursor, Text(strip[here + 1 :], colour)]
            if row < len(strips):
                yield joined(" " * self.left, *bar)
            else:
                label = fit(plain(curve.name, colour), self.left - 1)
                yield joined(label, " ", *bar, " ", Text(value, "bold"))

    def _axis(self) -> Text:
        """The marked turns with their numbers, and the last turn if there is room."""
        replay, palette = self.scene.replay, self.palette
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

    def _bars(self, series: Series, curve: Curve, rows: int) -> list[str]:
        values = curve.values
        if series.totals:
            bar = "█" * round(self.columns * series.share(values[-1]))
            return [" " * self.columns] * (rows - 1) + [bar.ljust(self.columns)]
        samples = (values[min(self.shown_at(x), len(values) - 1)] for x in range(self.columns))
        return blocks.strip(list(map(series.share, samples)), rows, apart=True)
