"""The chart of ratings over time."""

from rich.text import Text

from istanbul.presentation.ratings import rating_strips
from istanbul.query.results import Result
from istanbul_tui.palette import Palette
from istanbul_tui.panel import Panel, fit, joined


def rating_chart(history: Result, width: int, height: int, palette: Palette) -> list[Text]:
    return [
        fit(joined(line.label, Text(line.strip, palette.seat(line.person))), width)
        for line in rating_strips(history.records, width, height)
    ]


class RatingChart(Panel):
    history: Result | None = None

    def draw(self, width: int, height: int) -> list[Text]:
        if not (self.history and len(self.history.rows) > 1):
            return []
        return rating_chart(self.history, width, height, self.palette)
