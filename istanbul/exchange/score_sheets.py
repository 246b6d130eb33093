"""A game's rows of points, on their way into its log and out of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce

from istanbul import limits
from istanbul.engine.referee import Move
from istanbul.engine.score_rows import ScoreRow
from istanbul.exchange.plays import Cell, PlayRow
from istanbul.exchange.source_records import continued
from istanbul.game.game import to_line
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.details import Details
from istanbul.log.history import edited
from istanbul.points import evaluate, written
from istanbul.rulesets.scores import RULES
from istanbul.rulesets.scores.notation import BLANK
from istanbul.rulesets.scores.sheet import Labelled, Scored
from istanbul.text import one_line


def points_of(cell: Cell) -> float | None:
    return evaluate(cell) if isinstance(cell, str) else cell


def as_lines(
    rows: Sequence[PlayRow], details: Details, reseatings: Sequence[r.Edit] = ()
) -> tuple[r.Line, ...]:
    """The rows as lines of a plain sheet, for the seats as the user's edits have left them."""
    order = continued(details.seats, reduce(edited, reseatings, details).seats) if rows else ()
    lines = (_line(row.label, [None if n is None else row.cells[n] for n in order]) for row in rows)
    return tuple(filter(None, lines))


def _line(label: str, cells: Sequence[Cell]) -> r.Line | None:
    label, scored, texts = one_line(label)[: limits.NAME_CHARACTERS], [], []
    for seat, cell in enumerate(cells, 1):
        if (points := points_of(cell)) is None:
            texts.append(BLANK)
            continue
        plain = written(points)
        texts.append("".join(cell.split()).rstrip("+-*.,") if isinstance(cell, str) else plain)
        scored.append(Scored(seat, float(points), "" if texts[-1] == plain else texts[-1]))
    if not scored:
        return None
    events = (Labelled(0, label), *scored) if label else tuple(scored)
    return to_line(RULES, f"{label}{': ' * bool(label)}{' '.join(texts)}", Move(0, events))


def rows_of(replay: Replay) -> tuple[PlayRow, ...]:
    """What a game has in the SQL table `scores`, laid out as a sheet."""
    return tuple(_plain_rows(replay) if replay.rules is RULES else _computed_rows(replay))


def _plain_rows(replay: Replay) -> Iterator[PlayRow]:
    for line in replay.lines:
        events = () if line.is_stranded else line.move.events
        label = next((event.label for event in events if isinstance(event, Labelled)), "")
        cells = {e.seat: e.text or e.points for e in events if isinstance(e, Scored)}
        if cells:
            yield PlayRow(label, tuple(map(cells.get, range(1, len(replay.names) + 1))))


def _computed_rows(replay: Replay) -> Iterator[PlayRow]:
    """A label that nobody scores twice, such as a box, is one row. Others have one a round."""
    found = list(_score_rows(replay))
    counts = Counter((row.label, row.seat) for _, row in found)
    repeated = {label for (label, _), count in counts.items() if count > 1}
    rows: dict[tuple[int, str], dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for round, row in found:
        rows[round * (row.label in repeated), row.label or ""][row.seat] += row.points
    for (_, label), cells in rows.items():
        yield PlayRow(label, tuple(map(cells.get, range(1, len(replay.names) + 1))))


def _score_rows(replay: Replay) -> Iterator[tuple[int, ScoreRow]]:
    for line, _, row in replay.own_rows():
        if isinstance(row, ScoreRow):
            yield line.after.clock.round, row
