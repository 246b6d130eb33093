"""Bars, strips and intervals in block characters, for the command line and the TUI alike."""

from collections.abc import Sequence
from typing import Any

_EIGHTHS = " ▏▎▍▌▋▊▉"
_HEIGHTS = " ▁▂▃▄▅▆▇█"
_BASELINES = ("fair_rate", "fair_share")


def beside_rows(records: Sequence[dict[str, Any]], column: str, cells: int) -> list[str]:
    """A bar for a column of each record, or with `low` and `high` an interval, on one scale."""
    if not column or not records:
        return []
    if "low" in records[0]:
        return _intervals(records, column, cells)
    top = max(each[column] or 0 for each in records)
    return ["" if each.get("provisional") else bar(each[column], top, cells) for each in records]


def bar(value: float | None, top: float, cells: int) -> str:
    if not value or value < 0:
        return ""
    whole, part = divmod(max(1, round(8 * cells * value / top)), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def _intervals(records: Sequence[dict[str, Any]], column: str, cells: int) -> list[str]:
    """'├──●──┤', with '┊' where chance alone would put it."""

    def marks(record: dict[str, Any]) -> list[tuple[float, str]]:
        fair = next((record[name] for name in _BASELINES if name in record), None)
        fair = 0 if column == "difference" else fair
        found = zip((record["low"], record["high"], fair, record[column]), "├┤┊●", strict=True)
        return [(value, mark) for value, mark in found if value is not None]

    values = [value for record in records for value, _ in marks(record)]
    least = min(values, default=0)
    span = max(values, default=0) - least or 1
    lines = []
    for record in records:
        at = {mark: round((cells - 1) * (value - least) / span) for value, mark in marks(record)}
        line = ["─" if at.get("├", 0) < n < at.get("┤", 0) else " " for n in range(cells)]
        for mark, position in at.items():
            line[position] = mark
        lines.append("".join(line))
    return lines


def columns(values: Sequence[float], cells: int, lines: int) -> list[str]:
    """Upright bars, each so many cells wide with its gap."""
    top = max(values, default=0) or 1
    eighths = [max(value > 0, round(8 * lines * value / top)) for value in values]
    return [
        "".join((block * max(1, cells - 1)).ljust(cells) for block in line)
        for line in _upright(eighths, lines)
    ]


def strip(shares: Sequence[float], lines: int, apart: bool = False) -> list[str]:
    """A filled curve of values from 0 to 1, with a character for each.

    Strips that stand `apart` with no line between them show even 0, and leave a gap above 1.
    """
    floor, span = (1, 8 * lines - 3) if apart else (0, 8 * lines)
    return _upright([floor + round(share * span) for share in shares], lines)


def _upright(eighths: Sequence[int], lines: int) -> list[str]:
    return [
        "".join(_HEIGHTS[min(8, max(0, each - 8 * level))] for each in eighths)
        for level in reversed(range(lines))
    ]
