"""A review as plain text."""

import re
import shlex
from collections.abc import Iterator

from wcwidth import wrap

from istanbul.analysis.review import outline
from istanbul.analysis.review.findings import Review, points
from istanbul.analysis.review.series import review_series
from istanbul.game import narration
from istanbul.game.replay import Replay
from istanbul.presentation import blocks
from istanbul.presentation.series import Series
from istanbul.text import one_line, plural

_ROWS = 3
_MOVES_SHOWN = 5


def overview(replay: Replay, review: Review, width: int) -> Iterator[str]:
    yield " ".join(filter(None, (outline.length(review), narration.verdict(replay))))
    charts = review_series(replay, review)
    for series in charts[: max(1, len(charts) - 1)]:
        yield from _chart(review, series, width)
    for section in outline.sections(review):
        yield from _section(section, width)
    if review.luck is not None:
        yield f"\n{outline.LUCK}"
        yield from _luck(review, review.luck, width)
    yield ""
    yield from (_item(note, width, indent="", hanging="") for note in review.notes)


def _section(section: outline.Section, width: int) -> Iterator[str]:
    yield f"\n{section.title}{' (^)' * section.marked}"
    yield from (f"  {line}".rstrip() for line in outline.table_lines(section))
    for item in section.items:
        yield _item(f"{item.moment}: {item.text}" if item.moment else item.text, width)


def better_moves(review: Review, game: str, width: int) -> Iterator[str]:
    if review.better_moves is None:
        yield "\nAdd --moves to look for better moves."
        return
    yield "\nBetter moves"
    # A what-if becomes the last game, and the next command would branch from it.
    game = review.id if game == "last" else game
    best = sorted(review.better_moves, key=lambda move: -move.gain)[:_MOVES_SHOWN]
    for move in sorted(best, key=lambda move: move.turn):
        yield _item(f"Turn {move.turn}, instead of '{move.played}': {move.text}", width)
        command = f"    istanbul what-if {_quoted(game)} --turn {move.turn - 1}"
        yield command if move.sampled else f"{command} {_quoted(move.line)}"
        if move.sampled:
            yield _item(
                f"Then add '{move.shown}' with the roll or card that you assume.", width, "    "
            )
    if more := len(review.better_moves) - len(best):
        yield f"  --json --moves and --html list {plural(more, 'smaller one')} too."
    if not best:
        yield f"  {outline.NO_BETTER_MOVE}"


def _quoted(argument: str) -> str:
    """Double quotes work in every shell."""
    return (
        f'"{argument}"'
        if re.fullmatch(r"[\w;+?-]* [\w ;+?-]*", argument)
        else shlex.quote(argument)
    )


def _item(text: str, width: int, indent: str = "  ", hanging: str = "  ") -> str:
    lines = wrap(one_line(text), width, initial_indent=indent, subsequent_indent=indent + hanging)
    return "\n".join(lines)


def _luck(review: Review, totals: list[float], width: int) -> Iterator[str]:
    if not any(totals):
        yield f"  {outline.NO_LUCK}"
        return
    players = zip(review.players, totals, review.best_moments, review.worst_moments, strict=True)
    for name, total, best, worst in players:
        yield f"  {one_line(name)}: {points(total)}"
        for label, moment in (("best", best), ("worst", worst)):
            if moment:
                told = f"{label}, {points(moment.luck)} in turn {moment.turn}: {moment.text}"
                yield _item(told, width, "    ")


def _chart(review: Review, series: Series, width: int) -> Iterator[str]:
    """A strip for each side, one above the other: lines that cross would need colours."""
    labels, count = (
        (series.label(series.highest), "", series.label(series.lowest)),
        len(review.turns),
    )
    margin = max(map(len, labels))
    room = max(width - margin - 3, 10)
    cells = min(room, 6 * count)
    turns = [((cell + 1) * count - 1) // cells for cell in range(cells)]
    yield f"\n{outline.chart_title(series)} after each {'round' if review.in_rounds else 'turn'}"
    for curve in series.curves:
        values = curve.values
        ends = map(series.label, (values[0], values[-1]) if values[0] else values[-1:])
        yield f"{'':{margin}}  {one_line(curve.name)}: {' → '.join(ends)}"
        shares = [series.share(values[turn]) for turn in turns]
        for label, strip in zip(labels, blocks.strip(shares, _ROWS), strict=True):
            yield f"{label:>{margin}} │{strip}".rstrip()
    yield from (f"{'':{margin}} {line}".rstrip() for line in _axis(review, turns))


def _axis(review: Review, turns: list[int]) -> Iterator[str]:
    def cell_of(turn: int) -> int:
        return next(cell for cell, shown in enumerate(turns) if shown >= turn)

    marked = {cell_of(point.turn) for point in review.turning_points}
    yield "└" + "".join("^" if cell in marked else "─" for cell in range(len(turns)))
    numbers = ""
    for turn, number in outline.ticks(review, most=len(turns) // 6).items():
        numbers = f"{numbers:{cell_of(turn)}}{number} "
    yield f" {numbers}"
