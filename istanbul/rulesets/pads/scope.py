"""What the names in a formula stand for, as one seat sees the sheet."""

from collections.abc import Callable, Sequence
from typing import Any

from istanbul.rulesets.pads.formulas import Failure, Formula, Value
from istanbul.rulesets.pads.pad import Field, Level, Pad, Rule
from istanbul.rulesets.pads.state import Sheet


class Scope(dict[str, Any]):
    """A name is worked out when it is first read. `all` has every scope, the table's first."""

    __slots__ = ("all", "readers", "seat", "sheet")
    all: "list[Scope]"
    readers: Any
    seat: int
    sheet: Sheet

    def __missing__(self, name: str) -> Any:
        value = self[name] = self.readers[name](self)
        return value


Reader = Callable[[Scope], Any]


def scopes_of(pad: Pad, sheet: Sheet) -> list[Scope]:
    scopes: list[Scope] = []
    for seat in range(sheet.clock.seats + 1):
        scopes.append(scope := Scope())
        scope.all, scope.readers, scope.seat, scope.sheet = scopes, pad.readers, seat, sheet
    return scopes


def playing(sheet: Sheet) -> Sequence[int]:
    clock = sheet.clock
    return clock.playing if clock.gone else range(1, clock.seats + 1)


def seats_at(level: Level, sheet: Sheet) -> Sequence[int]:
    """One seat for each value that something of this level has. A side's is its first."""
    if level is Level.PLAYER:
        return playing(sheet)
    if level is Level.TABLE:
        return (0,)
    gone = set(sheet.clock.gone)
    return [side[0] for side in sheet.terms.sides if not gone.issuperset(side)]


def place_of(field: Field, sheet: Sheet, seat: int) -> int:
    """Where in its cells a seat's value of a field stands."""
    if field.level is Level.PLAYER or not seat:
        return seat
    return sheet.terms.side_of[seat][0] if field.level is Level.TEAM else 0


def holds(rule: Rule, scope: Scope) -> bool:
    result = rule.formula(scope)
    return bool(result) and not isinstance(result, Failure)


def field_reader(name: str, level: Level, blank: Value, is_box: bool) -> Reader:
    def read(scope: Scope) -> Value:
        sheet, seat = scope.sheet, scope.seat
        cells = (sheet.card if is_box else sheet.entries).get(name)
        if cells is None:
            return blank
        if level is not Level.PLAYER:
            seat = sheet.terms.side_of[seat][0] if level else 0
        value = cells[seat]
        return blank if value is None else value

    return read


def given_reader(name: str, level: Level, is_box: bool) -> Reader:
    def read(scope: Scope) -> bool:
        sheet = scope.sheet
        cells = (sheet.card if is_box else sheet.entries).get(name)
        seat = (0, sheet.terms.side_of[scope.seat][0], scope.seat)[level]
        return cells is not None and cells[seat] is not None

    return read


def value_reader(formula: Formula, level: Level) -> Reader:
    return formula if level else lambda scope: formula(scope.all[0])


def group_reader(group: str, name: str, level: Level) -> Reader:
    """Something of a team is listed once for each team, and anything else for each player."""

    def read(scope: Scope) -> Any:
        if group == "everyone" and scope.seat:
            return scope.all[0][f"{group}.{name}"]
        sheet, own = scope.sheet, scope.sheet.terms.side_of[scope.seat]
        seats = seats_at(level or Level.PLAYER, sheet)
        if group == "team":
            seats = [seat for seat in seats if seat in own]
        elif group == "rivals" or (group == "others" and level is Level.TEAM):
            seats = [seat for seat in seats if seat not in own]
        elif group == "others":
            seats = [seat for seat in seats if seat != scope.seat]
        values = tuple([scope.all[seat][name] for seat in seats])
        return next((value for value in values if type(value) is Failure), values)

    return read


def option_reader(name: str) -> Reader:
    return lambda scope: scope.sheet.terms.options[name]


def running_reader(name: str) -> Reader:
    return lambda scope: scope.sheet.running[name][scope.seat]


def constant_reader(value: object) -> Reader:
    return lambda scope: value


def deals_in_rotation(scope: Scope) -> bool:
    sheet = scope.sheet
    seats = playing(sheet) or [0]
    first = int(sheet.terms.options["first_dealer"])
    return scope.seat == seats[(first + sheet.round - 2) % len(seats)]


BUILT_IN: dict[str, tuple[Level, Reader]] = {
    "players": (Level.TABLE, lambda scope: scope.sheet.clock.seats),
    "round": (Level.TABLE, lambda scope: scope.sheet.round),
    "rounds": (Level.TABLE, lambda scope: scope.sheet.terms.rounds),
    "total": (Level.TEAM, lambda scope: scope.sheet.totals[scope.seat]),
    "seat": (Level.PLAYER, lambda scope: scope.seat),
    "mover": (Level.PLAYER, lambda scope: scope.seat == scope.sheet.clock.mover),
}
