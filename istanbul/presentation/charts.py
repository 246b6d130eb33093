"""A series with the labels of its axes, for a front end that can only draw."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from istanbul.presentation.series import Curve, Series

_MOST_MOMENTS = 240


class Level(Struct, frozen=True):
    """`share` is how far up the scale it is, from 0 to 1."""

    share: float
    label: str


class ChartCurve(Curve, frozen=True):
    """Its `values` are shares of the scale, and `labels` say them in words."""

    labels: tuple[str, ...]


class Chart(Struct, frozen=True):
    """`moments` name the places along the curves. Those at the indexes in `marks` stand out."""

    title: str
    remark: str
    curves: tuple[ChartCurve, ...]
    levels: tuple[Level, ...]
    moments: tuple[str, ...]
    marks: tuple[int, ...] = ()


def chart(series: Series, moments: Sequence[str], marks: Sequence[int] = ()) -> Chart:
    """A long series is thinned out, but keeps its last moment and its marks."""
    every = range(0, len(moments), len(moments) // _MOST_MOMENTS + 1)
    kept = sorted({*every, *marks, len(moments) - 1})
    series = replace(series, highest=max(series.highest, series.lowest + 1))
    middle = (series.lowest + series.highest) / 2
    middle = middle if series.unit == "chance" else round(middle)
    levels = dict.fromkeys((series.lowest, middle, series.highest))

    def drawn(curve: Curve) -> ChartCurve:
        values = [curve.values[index] for index in kept]
        shares = (None if each is None else round(series.share(each), 4) for each in values)
        return ChartCurve(curve.name, curve.seats, tuple(shares), tuple(map(series.label, values)))

    return Chart(
        series.title,
        series.remark,
        tuple(map(drawn, series.curves)),
        tuple(Level(series.share(level), series.label(level)) for level in levels),
        tuple(moments[index] for index in kept),
        tuple(map(kept.index, marks)),
    )
