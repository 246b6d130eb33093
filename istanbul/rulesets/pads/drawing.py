"""A pad as the rows of a score sheet: its rounds or turns, or its boxes, then its categories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from msgspec.structs import replace

from istanbul.points import tidy
from istanbul.rulesets import Control, Event, SheetCell, SheetRow
from istanbul.rulesets.pads import narration, rows, scoring
from istanbul.rulesets.pads.controls import control_of, open_control, put_off
from istanbul.rulesets.pads.formulas import shown
from istanbul.rulesets.pads.pad import Field, Level, Pad, Rule
from istanbul.rulesets.pads.scope import Scope, place_of, scopes_of, seats_at
from istanbul.rulesets.pads.spelling import cell_text
from istanbul.rulesets.pads.state import Entered, Picked, Points, Sheet

Lines = Sequence[tuple[Sequence[Event], Sheet]]


@dataclass(frozen=True)
class _Written:
    text: str
    value: float | None
    turn: int


_EMPTY = _Written("", None, 0)


@dataclass
class _Row:
    """What is written in one row, by field and place. `after` is the sheet once it has closed."""

    before: Sheet
    written: dict[tuple[str, int], _Written] = field(default_factory=dict)
    after: Sheet | None = None


def sheet_rows(pad: Pad, sheet: Sheet, lines: Lines) -> list[SheetRow]:
    drawing = _Drawing(pad, sheet)
    in_play = drawing.card(lines) if pad.boxes else drawing.rounds(lines)
    return [*in_play, *drawing.categories(lines)]


class _Drawing:
    def __init__(self, pad: Pad, sheet: Sheet) -> None:
        self.pad, self.sheet, self.scopes = pad, sheet, scopes_of(pad, sheet)
        self.is_over = sheet.phase == "over" or sheet.clock.over
        self.is_in_play = sheet.phase == "play" and not self.is_over
        self.mover = rows.mover_of(pad, sheet) if self.is_in_play else 0
        self.sides = sheet.terms.sides
        taken = {each.label for each in pad.in_play if each.section == "fields"}
        self.points_label = "scored" if "points" in taken else "points"

    def _written(self, events: Iterable[Event], turn: int) -> Iterator[tuple[Field, int, _Written]]:
        picks = defaultdict[Field, list[int]](list)
        for event in events:
            if isinstance(event, Entered | Picked) and (each := rows.field_of(self.pad, event)):
                place = place_of(each, self.sheet, event.seat)
                if isinstance(event, Picked):
                    picks[each].append(place)
                else:
                    value = tidy(event.value) if type(event.value) is float else None
                    yield each, place, _Written(cell_text(event), value, turn)
        for each, seats in picks.items():
            text = " ".join(map(str, sorted(seats)))
            if control_of(self.pad, each, self.sheet).kind == "choice":
                text = " ".join(rows.name_at(Level.TEAM, self.sheet, seat) for seat in seats)
            yield each, 0, _Written(text, None, turn)

    def _seats(self, level: Level, place: int) -> tuple[int, ...]:
        if not place:
            return ()
        return self.sheet.terms.side_of[place] if level is Level.TEAM else (place,)

    def _places(self, each: Field) -> Sequence[int]:
        if each.kind == "pick" or each.level is Level.TABLE:
            return (0,)
        if each.level is Level.TEAM:
            return [side[0] for side in self.sides]
        return range(1, self.sheet.clock.seats + 1)

    def _cell(self, each: Field, place: int, written: _Written, control: Control) -> SheetCell:
        return SheetCell(
            field=each.name,
            label=each.label,
            seats=self._seats(each.level, place),
            text=written.text,
            value=written.value,
            control=control,
            turn=written.turn,
        )

    def _points(self, seats: tuple[int, ...], value: float | None, turn: int = 0) -> SheetCell:
        label = self.points_label
        return SheetCell(
            field="=points", label=label, role="points", seats=seats, value=value, turn=turn
        )

    def _open_control(self, each: Field, place: int) -> Control:
        is_here = not place or place in seats_at(each.level, self.sheet)
        if self.is_over or not is_here or each not in rows.open_fields(self.pad, self.sheet):
            return put_off(control_of(self.pad, each, self.sheet))
        return open_control(self.pad, each, self.scopes, place)

    def _closed_control(self, each: Field, scopes: Sequence[Scope], place: int) -> Control:
        control = control_of(self.pad, each, self.sheet)
        return control if not scopes or rows.is_asked(each, scopes[place]) else put_off(control)

    def rounds(self, lines: Lines) -> Iterator[SheetRow]:
        """A row for each round, or each turn, and between them the totals that the table set."""
        if not self.pad.in_play:
            return
        before = replace(self.sheet, last_row=None, totals=()) if lines else self.sheet
        row, count, previous = _Row(before), 0, before
        for index, (events, after) in enumerate(lines):
            for each, place, written in self._written(events, after.clock.turn):
                if each.section != "categories":
                    row.written[each.name, place] = written
            if after.last_row is not previous.last_row:
                row.before, row.after, count = previous, after, count + 1
                yield self._round(row, count)
                row = _Row(after)
            elif not any(isinstance(event, Entered | Picked) for event in events):
                yield from self._aside(events, after, index)
            previous = after
        if self.is_in_play or row.written:
            yield self._round(row, count + 1)

    def _aside(self, events: Sequence[Event], after: Sheet, index: int) -> Iterator[SheetRow]:
        label = ", ".join(dict.fromkeys(str(event.__struct_config__.tag) for event in events))
        named = {event.seat for event in events}
        sides = [side for side in self.sides if named.intersection(side)]
        cells = tuple(self._total(side, after.totals[side[0]]) for side in sides)
        yield SheetRow(f"{after.clock.turn}+{index}", label, cells)

    def _total(self, side: tuple[int, ...], value: float | None, turn: int = 0) -> SheetCell:
        return SheetCell(field="=total", role="total", seats=side, value=value, turn=turn)

    def _round(self, row: _Row, count: int) -> SheetRow:
        pad, closed = self.pad, row.after and row.after.last_row
        mover = closed.mover if closed else self.mover
        scopes: Sequence[Scope] = ()
        if closed and any(each.when for each in pad.in_play):
            then = row.before if row.before.totals else row.after or self.sheet
            clock = replace(then.clock, mover=mover)
            then = replace(then, entries=closed.entries, clock=clock, round=closed.round)
            scopes = scopes_of(pad, then)
        empty = _Written("", None, closed.turn) if closed else _EMPTY
        cells = []
        for each in pad.in_play:
            own = place_of(each, self.sheet, mover) if pad.has_turns and each.kind != "pick" else 0
            for place in self._places(each):
                written = row.written.get((each.name, place), empty)
                if own and place != own and not written.text:
                    continue
                if written.turn:
                    control = self._closed_control(each, scopes, place)
                else:
                    control = self._open_control(each, place)
                cell = self._cell(each, place, written, control)
                # In a turn, the mover's facts are the row's own: the columns are for the scores.
                cells.append(replace(cell, seats=()) if place == own else cell)
        cells += self._scores(row)
        label = str(closed.round if closed else self.sheet.round)
        if closed or not self.is_in_play:
            return SheetRow(str(count), label, tuple(cells), mover=mover)
        remark = " · ".join(narration.remarks(pad, self.sheet))
        dealer = scoring.dealer(pad, self.scopes)
        return SheetRow(str(count), label, tuple(cells), "current", remark, dealer, mover)

    def _scores(self, row: _Row) -> Iterator[SheetCell]:
        """What the row scored, the totals after it, and the running values that are in sight."""
        pad, after, before = self.pad, row.after, row.before.totals
        closed = after and after.last_row
        turn = closed.turn if closed else 0
        is_scored = pad.score or pad.bonuses or any(each.points for each in pad.in_play)
        worth = [each.points for each in pad.in_play if each.points]
        is_as_written = worth == [1] and not pad.score and not pad.bonuses
        for side in self.sides if is_scored else ():
            points = total = None
            if after and closed:
                total = after.totals[side[0]]
                points = tidy(total - before[side[0]]) if before else _sum(closed.points, side)
                if pad.has_turns and not points and closed.mover not in side:
                    points = total = None
            if not pad.has_turns and not is_as_written:
                yield self._points(side, points, turn)
            yield self._total(side, total, turn)
        for name, running in pad.running.items():
            level = running.next.level
            for place in seats_at(level, self.sheet) if running.label else ():
                text = shown(after.running[name][place]) if after else ""
                seats = self._seats(level, place)
                yield SheetCell(field=name, label=running.label, seats=seats, text=text, turn=turn)

    def card(self, lines: Lines) -> Iterator[SheetRow]:
        """A row for each box. What else a turn gives has a row for each time that it scores.

        What scores nothing, such as the dice, stands beside the box of its turn.
        """
        beside = defaultdict[tuple[int, int], list[SheetCell]](list)
        uses = defaultdict[tuple[str, int], list[_Written]](list)
        for events, after in lines:
            given = [*self._written(events, after.clock.turn)]
            boxed = [place for each, place, _ in given if each.section == "boxes"]
            for each, place, written in given:
                if each.section == "fields" and not each.points and boxed == [place]:
                    cell = self._cell(each, place, written, control_of(self.pad, each, self.sheet))
                    beside[place, written.turn].append(cell)
                else:
                    uses[each.name, place].append(written)
        others = [each for each in self.pad.in_play if each.section != "boxes"]
        names = [box.name for box in self.pad.boxes]
        follows = {
            label: max((name for name in names if name in rule.reads), key=names.index, default="")
            for label, rule in self.pad.bonuses.items()
        }
        for each in (*self.pad.boxes, *others):
            times = max(len(uses[each.name, place]) for place in self._places(each))
            is_box = each.section == "boxes"
            for time in range(max(1, times) if is_box else times + 1):
                row = self._box(each, time, uses)
                more = (beside[cell.seats[0], cell.turn] for cell in row.cells if is_box)
                yield replace(row, cells=(*row.cells, *chain.from_iterable(more)))
            for label in (label for label, name in follows.items() if name == each.name):
                yield from self._bonus(label)
        for label in (label for label, name in follows.items() if not name):
            yield from self._bonus(label)

    def _box(self, each: Field, time: int, uses: dict[tuple[str, int], list[_Written]]) -> SheetRow:
        cells = []
        for place in self._places(each):
            written = next(iter(uses[each.name, place][time : time + 1]), _EMPTY)
            is_free = len(uses[each.name, place]) == time and (each.section != "boxes" or not time)
            control = control_of(self.pad, each, self.sheet)
            if is_free and self.mover and place in (0, place_of(each, self.sheet, self.mover)):
                control = self._open_control(each, place)
            elif not written.turn:
                control = put_off(control)
            cell = self._cell(each, place, written, control)
            cells.append(replace(cell, label=self.points_label) if place else cell)
        is_unused = each.section != "boxes" and not any(cell.text for cell in cells)
        remark = " · ".join(narration.remarks(self.pad, self.sheet)) if self.mover else ""
        is_first = each is self.pad.boxes[0] and not time
        return SheetRow(
            f"{each.name}.{time + 1}" if time else each.name,
            each.label,
            tuple(cells),
            "blank" if is_unused else "",
            remark if is_first else "",
        )

    def _bonus(self, label: str) -> Iterator[SheetRow]:
        """A bonus, under the sum of the boxes that it depends on."""
        rule, card = self.pad.bonuses[label], self.sheet.card
        boxes = [box.name for box in self.pad.boxes if box.name in rule.reads]
        seats = range(1, self.sheet.clock.seats + 1)
        if 1 < len(boxes) < len(self.pad.boxes):
            sums = (sum(float(card[b][n] or 0) for b in boxes if b in card) for n in seats)
            cells = (self._points((n,), tidy(each)) for n, each in enumerate(sums, 1))
            yield SheetRow(f"=sum {label}", "sum", tuple(cells), "subtotal")
        earned = (each for each in self.sheet.bonuses if each.label == label)
        cells = (
            self._points(self._seats(rule.level or Level.TEAM, e.seat), e.points) for e in earned
        )
        yield SheetRow(f"={label}", label or "bonus", tuple(cells), "subtotal")

    def categories(self, lines: Lines) -> Iterator[SheetRow]:
        pad, sheet = self.pad, self.sheet
        found: dict[tuple[str, int], _Written] = {}
        empty = _EMPTY
        for events, after in lines if pad.at_end else ():
            for each, place, written in self._written(events, after.clock.turn):
                if each.section == "categories":
                    found[each.name, place] = written
                    # What was left out belongs on the line that ended the game.
                    empty = _Written("", None, written.turn) if self.is_over else _EMPTY
        counts = any(_is_counted(each) for each in pad.at_end)
        for each in pad.at_end:
            cells = []
            for place in self._places(each):
                written = found.get((each.name, place), empty)
                if written.turn:
                    control = self._closed_control(each, self.scopes, place)
                else:
                    control = self._open_control(each, place)
                cell = self._cell(each, place, written, control)
                if place and counts and (_is_counted(each) or not each.points):
                    cell = replace(cell, label="count")
                elif place:
                    cell = replace(cell, label=self.points_label, role="points")
                cells.append(cell)
            if _is_counted(each):
                level = each.points.level if isinstance(each.points, Rule) else Level.TEAM
                level = max(each.level, level, Level.TEAM)
                scored = (one for one in sheet.categories if one.label == each.label)
                is_given = any(cell.text for cell in cells)
                cells += (
                    self._points(self._seats(level, one.seat), one.points)
                    for one in scored
                    if is_given or one.points
                )
            is_early = sheet.phase == "play"
            yield SheetRow(each.name, each.label, tuple(cells), "blank" if is_early else "")
        if not pad.boxes and not pad.in_play:
            for label in pad.bonuses:
                yield from self._bonus(label)


def _is_counted(each: Field) -> bool:
    """Whether a category's points are something other than what is written down."""
    return bool(each.points) and (each.points != 1 or each.kind != "number" or not each.level)


def _sum(points: Iterable[Points], side: tuple[int, ...]) -> float:
    return tidy(sum(each.points for each in points if each.seat in side))
