"""A recap as data, and as plain text."""

from datetime import date

from msgspec import Struct

from istanbul.presentation import blocks
from istanbul.presentation.series import Series
from istanbul.presentation.shelf import League
from istanbul.presentation.shelf_text import standing_lines
from istanbul.text import listing, narrow_table, plural, wrapped

_BAR_CELLS = 24
_CHART_LINES = 5


class Figure(Struct, frozen=True):
    label: str
    value: str


class SideResult(Struct, frozen=True):
    """A player, a team or the whole table. Where members' scores differ, `name` has them."""

    name: str
    score: str
    won: bool


class PlayResult(Struct, frozen=True):
    """`remarks` are such as 'lost together' and '45 min'. The best side comes first."""

    game_id: str
    title: str
    remarks: list[str]
    sides: list[SideResult]


class PersonResult(Struct, frozen=True):
    """`rating` is at the end of the period. It is null for those who had no rated play in it."""

    name: str
    plays: int
    wins: int
    rating: int | None
    change: int | None

    @property
    def change_text(self) -> str:
        return "" if self.change is None else f"{self.change:+}".replace("+0", "0")


class Claim(Struct, frozen=True):
    """A sentence, the game behind it if there is one, and what else there is to say of it."""

    text: str
    game_id: str | None = None
    detail: str = ""


class ClaimGroup(Struct, frozen=True):
    key: str
    title: str
    claims: list[Claim]


class RecapChart(Struct, frozen=True):
    """`labels` name the moments of the series, unless it has totals."""

    series: Series
    labels: list[str] = []


class Recap(Struct, frozen=True):
    """A part with nothing to say is empty. Only a night lists its `results`.

    `period` is what to type for it, and `earlier` and `later` for its neighbours with plays.
    """

    period: str
    title: str
    subtitle: str
    since: date
    until: date
    figures: list[Figure]
    results: list[PlayResult]
    sections: list[ClaimGroup]
    people: list[PersonResult]
    more_people: int
    leagues: list[League]
    charts: list[RecapChart]
    basis: str
    earlier: str | None
    later: str | None

    @property
    def figures_text(self) -> str:
        return listing([f"{each.value} {each.label}" for each in self.figures])

    @property
    def table(self) -> tuple[list[str], list[list[str]]]:
        """The people's header and rows. If anybody is rated, it ends with the change of rating."""
        header = ["player", "plays", "wins"]
        if any(each.rating for each in self.people):
            header += ["rating", "change"]
        rows = [
            [each.name, str(each.plays), str(each.wins), str(each.rating or ""), each.change_text]
            for each in self.people
        ]
        return header, [row[: len(header)] for row in rows]

    @property
    def others_text(self) -> str:
        return f"And {plural(self.more_people, 'more player')}." if self.more_people else ""


def recap_blocks(recap: Recap, cells: int) -> list[tuple[str, list[str]]]:
    """Each part's heading and lines."""
    opening = [*wrapped(recap.subtitle, cells), *wrapped(recap.figures_text, cells)]
    parts = [(recap.title, opening)]
    parts.append(("Results", [line for each in recap.results for line in _result(each, cells)]))
    for section in recap.sections:
        claims = (wrapped(f"{c.text} {c.detail}", cells, "- ", "  ") for c in section.claims)
        parts.append((section.title, [line for lines in claims for line in lines]))
    parts.append(("Players", _people(recap, cells)))
    parts += [(league.summary, standing_lines(league, cells)) for league in recap.leagues]
    parts += [(chart.series.title, _chart(chart, cells)) for chart in recap.charts]
    return [(heading, lines) for n, (heading, lines) in enumerate(parts) if lines or not n]


def recap_lines(recap: Recap, cells: int) -> list[str]:
    lines = []
    for heading, body in recap_blocks(recap, cells):
        lines += [*wrapped(heading, cells), *body, ""]
    return [*lines, *wrapped(recap.basis, cells)] if recap.basis else lines[:-1]


def _result(play: PlayResult, cells: int) -> list[str]:
    heading = f"{play.title} ({', '.join(play.remarks)})" if play.remarks else play.title
    sides = [f"{'★ ' * side.won}{side.name} {side.score}".strip() for side in play.sides]
    return [*wrapped(heading, cells, "- ", "  "), *wrapped(" · ".join(sides), cells, "  ", "  ")]


def _people(recap: Recap, cells: int) -> list[str]:
    if not recap.people:
        return []
    lines = narrow_table(*recap.table, (False, True, True, True, True), cells)
    return [*lines, *wrapped(recap.others_text, cells)]


def _chart(chart: RecapChart, cells: int) -> list[str]:
    series, step = chart.series, min(cells // max(len(chart.labels), 1), 6)
    if series.totals:
        totals = [(curve.name, curve.values[0]) for curve in series.curves]
        room = min(_BAR_CELLS, cells // 3)
        rows = [(n, series.label(v), blocks.bar(v, series.highest, room)) for n, v in totals]
        return narrow_table(("", "", ""), rows, (False, True), cells)[2:]
    if len(series.curves) == 1:
        values = [value or 0 for value in series.curves[0].values]
        under = (chart.labels, list(map(series.label, values)))
        texts = ["".join(text.ljust(step) for text in line) for line in under]
        return [line.rstrip() for line in (*blocks.columns(values, step, _CHART_LINES), *texts)]
    rows = [
        (
            curve.name,
            "".join(
                "··" if value is None else 2 * blocks.strip([series.share(value)], 1, True)[0]
                for value in curve.values
            ),
            series.label(curve.values[-1]),
        )
        for curve in series.curves
    ]
    return narrow_table(("", " ".join(label[0] for label in chart.labels), ""), rows, (), cells)
