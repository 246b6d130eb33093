"""The first view of the archive, a player or a title: key figures and a few charts."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.text import Text

from istanbul.presentation import blocks
from istanbul.query.reports.overview import Facts
from istanbul.text import one_line
from istanbul_tui.panel import Panel, fit, plain
from istanbul_tui.ratings import rating_chart

_FIGURE_CELLS = 20
_WIDE = 100


class Overview(Panel):
    facts: Facts | None = None

    def draw(self, width: int, height: int) -> list[Text]:
        if not (facts := self.facts) or width < _FIGURE_CELLS:
            return []
        lines = [*self._figures(facts, width), Text()]
        rated = facts.ratings is not None and len(facts.ratings.rows) > 1
        left = height - len(lines)
        roomy = left > 30
        part = left // 3 if rated and roomy else left // 2
        if facts.ratings and rated:
            plot = rating_chart(facts.ratings, width, part + 1, self.palette)
            lines += [Text("Rating", "bold"), *plot] + [Text()] * roomy
        if facts.months and (roomy or not rated):
            lines += [*self._months(facts.months, width, part - 3 - 3 * roomy), Text()]
        return lines + self._rankings(facts, width, height - len(lines))

    def _figures(self, facts: Facts, width: int) -> list[Text]:
        lines = [Text()]
        for each in facts.figures:
            figure = Text.assemble(
                (f"{each.label} ", self.palette.muted), plain(each.value, "bold")
            )
            figure = fit(figure, min(figure.cell_len, 2 * _FIGURE_CELLS, width))
            if lines[-1] and lines[-1].cell_len + figure.cell_len > width:
                lines.append(Text())
            lines[-1] += figure + "    "
        return lines

    def _months(self, months: dict[str, int], width: int, height: int) -> list[Text]:
        shown = dict(list(months.items())[-width:])
        cells, first, last = min(8, width // len(shown)), min(shown), max(shown)
        bars = blocks.columns(list(shown.values()), cells, max(1, height))
        axis = first + (last.rjust(max(9, cells * len(shown) - 8)) if last != first else "")
        heading = Text.assemble(
            ("Plays a month", "bold"), (f"  at most {max(shown.values())}", self.palette.muted)
        )
        drawn = (Text(line, self.palette.seat(1)) for line in bars)
        return [heading, *drawn, Text(axis, self.palette.muted)]

    def _rankings(self, facts: Facts, width: int, height: int) -> list[Text]:
        rankings = [pair for pair in facts.rankings.items() if pair[1]][: 3 if width > _WIDE else 2]
        cells = (width + 3) // max(2, len(rankings)) - 3
        blocks = [
            [Text(heading, "bold"), *self._bars(rows[: max(1, height - 1)], cells, number)]
            for number, (heading, rows) in enumerate(rankings, 2)
        ]
        rows = zip_longest(*blocks, fillvalue=Text())
        return [Text("   ").join(fit(cell, cells) for cell in row) for row in rows]

    def _bars(self, rows: list[tuple[str, int]], cells: int, colour: int) -> Iterator[Text]:
        top = rows[0][1]
        names = min(cells // 2, max(Text(one_line(name)).cell_len for name, _ in rows))
        for name, amount in rows:
            label = Text.assemble(fit(plain(name), names), f" {amount:>{len(str(top))}} ")
            # Squares, since full blocks would run together from row to row.
            bar = "■" * max(1, round(amount / top * (cells - label.cell_len)))
            yield label + Text(bar, self.palette.seat(colour))
