"""The routes for either end of a game night: what to play, and the recap."""

from duckdb import DuckDBPyConnection
from msgspec import Struct
from msgspec.structs import asdict

from istanbul.presentation.charts import Chart, chart
from istanbul.presentation.recap import Recap, RecapChart
from istanbul.presentation.shelf import ChallengeProgress, Picks
from istanbul.query import shelf
from istanbul.query.reports.dashboard import Bar, Ranking
from istanbul.recap import building
from istanbul.recap.page import page
from istanbul.service import messages as m
from istanbul.service.calls import Call


class Shelf(Picks, frozen=True):
    """What fits, and the challenges that are running."""

    challenges: list[ChallengeProgress]


class SendableRecap(Struct, frozen=True):
    """`rankings` and `charts` are the recap's charts, ready to draw. `page` is it all as HTML."""

    recap: Recap
    rankings: list[Ranking]
    charts: list[Chart]
    page: str


async def show_shelf(call: Call[m.ShelfQuery]) -> Shelf:
    """The owned titles that fit, and which of tonight's people have not tried them."""
    folder, wanted = call.service.archive.folder, shelf.Wanted(**asdict(call.given))

    def work(tables: DuckDBPyConnection) -> Shelf:
        running = [each for each in shelf.challenges(tables) if each.state == "running"]
        return Shelf(**asdict(shelf.picks(tables, folder, wanted)), challenges=running)

    return await call.service.ask(work)


async def show_recap(call: Call[m.RecapQuery]) -> SendableRecap:
    """A game night, a month or a year."""

    def work(tables: DuckDBPyConnection) -> SendableRecap:
        recap = building.recap(tables, call.service.archive, call.given.period or None)
        lines = [each for each in recap.charts if not _is_bars(each)]
        rankings = [_ranking(each) for each in recap.charts if _is_bars(each)]
        charts = [chart(each.series, each.labels) for each in lines]
        return SendableRecap(recap, rankings, charts, page(recap))

    return await call.service.ask(work)


def _is_bars(drawn: RecapChart) -> bool:
    return drawn.series.totals or len(drawn.series.curves) == 1


def _ranking(drawn: RecapChart) -> Ranking:
    series = drawn.series
    names = drawn.labels or [curve.name for curve in series.curves]
    values = [value for curve in series.curves for value in curve.values]
    bars = [Bar(n, series.share(v), series.label(v)) for n, v in zip(names, values, strict=True)]
    return Ranking(series.title, "title" if series.totals else "month", bars)
