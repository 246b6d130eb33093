"""The score table: a ruleset's sheet, laid out by players and teams, with their totals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from istanbul.engine.drawing import Control, SheetCell, SheetRow
from istanbul.engine.model import Side
from istanbul.game import sides
from istanbul.game.narration import show_value
from istanbul.game.replay import Played, Replay
from istanbul.presentation.scene import Scene
from istanbul.presentation.turns import score_changes

_USUAL_ROWS = 60


class TableCell(SheetCell, frozen=True, kw_only=True, gc=False):
    """A cell of the sheet with its `id`, by which it is filled or changed.

    `shown` is its text for people, and `compact` the same where room is scarce: a sum's value.
    It is `flagged` if its line breaks a rule, and `pending` while that line is not yet recorded.
    """

    id: str
    shown: str
    compact: str
    flagged: bool = False
    pending: bool = False


class TableRow(Struct, frozen=True, gc=False):
    """`cells` has those of each column, and `facts` those of the whole table.

    `naming` is the cell that holds the label, if people give one. `turn` is the latest that wrote
    in the row. `told` has the facts in words, and `flags` and `notes` are those of its lines.
    """

    key: str
    label: str
    kind: Literal["", "current", "blank", "subtotal"]
    remark: str
    turn: int
    naming: TableCell | None
    facts: tuple[TableCell, ...]
    cells: tuple[tuple[TableCell, ...], ...]
    dealer: int = 0
    mover: int = 0
    told: str = ""
    flags: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def every_cell(self) -> Iterator[TableCell]:
        yield from filter(None, (self.naming, *self.facts))
        yield from (cell for column in self.cells for cell in column)


class TableColumn(Struct, frozen=True):
    """A player or a team. `team` is a player's, and `total` is empty if only the team has one.

    `headings` are the labels of the cells that stand side by side in the column.
    """

    name: str
    seats: tuple[int, ...]
    team: str
    headings: tuple[str, ...]
    total: str
    leads: bool
    won: bool


class ScoreTable(Struct, frozen=True):
    """If older rows were left out, `earlier` is the turn of the last of them."""

    columns: tuple[TableColumn, ...]
    rows: tuple[TableRow, ...]
    earlier: int = 0


def score_table(scene: Scene, last: int | None = None, entering: bool = False) -> ScoreTable | None:
    """None if the game has no sheet. Of a row for each line, only the `last` are made.

    Blank rows are left out unless somebody is `entering` the next line.
    """
    rows, earlier = latest_rows(scene, scene.replay.lines[: scene.shown], last)
    if rows is None:
        return None
    is_over = scene.at_end and scene.replay.status == "finished"
    return laid_out(scene, [row for row in rows if entering or _is_used(row, is_over)], earlier)


def _is_used(row: SheetRow, is_over: bool) -> bool:
    """A game that was stopped early leaves a round that nobody began."""
    if is_over and row.kind == "current":
        return any(cell.text for cell in row.cells)
    return row.kind != "blank"


def latest_rows(
    scene: Scene, lines: Sequence[Played], last: int | None
) -> tuple[Sequence[SheetRow] | None, int]:
    """The rows of the `last` lines, and the turn up to which rows were left out.

    Where a row takes several lines, a game of a usual length is given whole.
    """
    if not scene.replay.rules.drawing.needs_every_line:
        rows = sheet_rows(scene, lines[-last:] if last else lines)
        return rows, _earlier_turn(rows or ()) if last and len(lines) > last else 0
    rows = sheet_rows(scene, lines) or ()
    numbered = [index for index, row in enumerate(rows) if row.key.isdecimal()]
    if not last or len(numbered) <= (kept := max(last, _USUAL_ROWS)):
        return rows, 0
    rows = rows[numbered[-kept] :]
    return rows, _earlier_turn(rows)


def _earlier_turn(rows: Sequence[SheetRow]) -> int:
    return min((cell.turn for row in rows for cell in row.cells if cell.turn), default=1) - 1


def sheet_rows(scene: Scene, lines: Sequence[Played]) -> Sequence[SheetRow] | None:
    rules = scene.replay.rules
    if rules.drawing.sheet:
        return rules.drawing.sheet(scene.state, [(line.move.events, line.after) for line in lines])
    return None if rules.flow.has_movers() else [_row_of(scene.replay, line) for line in lines]


def _row_of(replay: Replay, line: Played) -> SheetRow:
    """All that is known of a line without a sheet: what it did to the scores."""
    cells = []
    for seat, change in enumerate(score_changes(replay, line), 1):
        if change is not None:
            total = next(iter(replay.rules.standing(line.after, seat)), None)
            points = SheetCell(field="points", role="points", seats=(seat,), turn=line.turn)
            cells.append(replace(points, value=change))
            cells.append(replace(points, field="total", role="total", value=total))
    return SheetRow(line.address, line.address, tuple(cells))


def cell_id(row: SheetRow, cell: SheetCell) -> str:
    return f"{row.key}/{cell.field}/{'+'.join(map(str, sorted(cell.seats)))}"


def laid_out(
    scene: Scene, rows: Sequence[SheetRow], earlier: int = 0, pending: frozenset[str] = frozenset()
) -> ScoreTable:
    replay = scene.replay
    lines = [line for line in replay.lines[: scene.shown] if not line.aside]
    flagged = {line.turn: line.violations for line in lines if line.violations}
    noted = {line.turn: replay.notes(line) for line in lines} if replay.history.notes else {}
    columns = tuple(_columns(scene, rows))

    def placed(row: SheetRow) -> TableRow:
        by_seats, naming = defaultdict[tuple[int, ...], list[TableCell]](list), None
        for cell in row.cells:
            id, shown = cell_id(row, cell), _shown(replay, cell)
            made = TableCell(
                **asdict(replace(cell, label=_label(cell))),
                id=id,
                shown=shown,
                compact=show_value(cell.value) or shown,
                flagged=cell.turn in flagged and bool(cell.text),
                pending=id in pending,
            )
            if cell.role == "label":
                naming = made
            else:
                by_seats[tuple(sorted(cell.seats))].append(made)
        turns = sorted({cell.turn for cell in row.cells if cell.text})
        return TableRow(
            row.key,
            (naming and naming.text) or row.label,
            row.kind,
            row.remark,
            max((cell.turn for cell in row.cells), default=0),
            naming,
            tuple(by_seats[()]),
            tuple(tuple(by_seats[column.seats]) for column in columns),
            row.dealer,
            row.mover,
            ", ".join(filter(None, map(in_words, by_seats[()]))),
            tuple(each.message for turn in turns for each in flagged.get(turn, ())),
            tuple(note for turn in turns for note in noted.get(turn, ())),
        )

    return ScoreTable(columns, tuple(map(placed, rows)), earlier)


def in_words(fact: TableCell) -> str:
    """A fact of the table, without what goes without saying: 'hand', 'clubs', 'roll 8'."""
    control = fact.control or Control()
    if control.kind == "yes-no":
        return {"yes": fact.label, "no": f"no {fact.label}"}.get(fact.text, "")
    if control.kind == "choice" and (control.required or control.default):
        return fact.shown
    return fact.shown and f"{fact.label} {fact.shown}"


def _label(cell: SheetCell) -> str:
    return cell.label or (cell.field if cell.role == "fact" else cell.role)


def _shown(replay: Replay, cell: SheetCell) -> str:
    seats = cell.text.split()
    is_seats = set(seats) <= set(map(str, range(len(replay.names) + 1))) if seats else False
    if cell.control and cell.control.kind == "players" and is_seats:
        return ", ".join(replay.name(int(seat)) or "nobody" for seat in seats)
    return cell.text or show_value(cell.value)


def _columns(scene: Scene, rows: Sequence[SheetRow]) -> Iterator[TableColumn]:
    """The players in seat order, unless only their team has cells, and then the teams."""
    replay, rules = scene.replay, scene.replay.rules
    headings: dict[tuple[int, ...], dict[str, None]] = defaultdict(dict)
    for row in rows:
        for cell in row.cells:
            headings[tuple(sorted(cell.seats))][_label(cell)] = None
    groups = [side for side in replay.sides if len(side.seats) > 1]
    if rules.scoring(scene.state).cooperative:
        groups = [side for side in groups if side.seats in headings]
    team_of = {seat: side for side in groups for seat in side.seats}
    leading = sides.leaders(rules, scene.state, replay.sides)
    leading *= len(leading) < len(replay.sides)
    leaders = {side.seats for side in leading}

    def column(side: Side, team: str = "", has_total: bool = True) -> TableColumn:
        return TableColumn(
            side.name,
            side.seats,
            team,
            tuple(headings.get(side.seats, ())),
            _total(scene, side) if has_total else "",
            side.seats in leaders,
            scene.at_end and any(replay.standings[seat - 1].won for seat in side.seats),
        )

    for seat, name in enumerate(replay.names, 1):
        team = team_of.get(seat)
        only_team_scores = team is not None and (team.seats in headings or (seat,) not in headings)
        if (seat,) in headings or not only_team_scores:
            yield column(Side(name, (seat,)), team.name if team else "", not only_team_scores)
    yield from map(column, groups)


def _total(scene: Scene, side: Side) -> str:
    """At the end, a score that was declared outranks the sheet's."""
    replay = scene.replay
    if not scene.at_end:
        return show_value(next(iter(sides.standing_of(replay.rules, scene.state, side)), None))
    scores = (replay.standings[seat - 1].score for seat in side.seats)
    best = min if replay.rules.scoring(scene.state).lowest_wins else max
    total = best((score for score in scores if score is not None), default=None)
    return show_value(total) or replay.details.seats[side.seats[0] - 1].score or ""
