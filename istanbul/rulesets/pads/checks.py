"""What is wrong with a line: with one of its cells, or with the row once it can be judged."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from istanbul.points import written
from istanbul.rulesets import Violation
from istanbul.rulesets.pads import rows, scoring
from istanbul.rulesets.pads.formulas import Failure, Value, shown
from istanbul.rulesets.pads.pad import Field, Level, Pad, Statement
from istanbul.rulesets.pads.scope import Scope, place_of, scopes_of, seats_at
from istanbul.rulesets.pads.state import Entered, Picked, Sheet
from istanbul.text import listing, one_line, plural


def _broken(rule: str, message: str, owner: str = "") -> Violation:
    # What is written down is all that a pad knows, so an unseen turn excuses nothing.
    return Violation(rule, f"{owner}: {message}" if owner else message, certain=True)


def check_line(pad: Pad, sheet: Sheet) -> Iterator[Violation]:
    if scoring.is_too_long(pad, sheet):
        yield _broken("pad.too-long", "this pad can score no more lines; go on in a new game")
        return
    scopes = scopes_of(pad, rows.with_line(pad, sheet))
    yield from check_cells(pad, sheet, scopes)
    yield from _check_turn(pad, sheet, scopes)
    yield from check_row(pad, sheet, scopes, rows.closes(pad, scopes))
    yield from map(_failed, scoring.end_turn(pad, sheet).failures)
    yield from map(_failed, () if sheet.clock.turn else sheet.terms.failures)


def _failed(failure: Failure) -> Violation:
    return _broken("pad.formula", one_line(f"the formula {failure.key} fails: {failure.reason}"))


def check_cells(pad: Pad, sheet: Sheet, scopes: Sequence[Scope]) -> Iterator[Violation]:
    """`sheet` has the line waiting, and `scopes` see it written in."""
    seen: set[tuple[str, int]] = set()
    owners: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for event in sheet.line:
        field = rows.field_of(pad, event)
        if field is None:
            yield _broken(
                "pad.field", f"the pad has no field '{one_line(event.field)}' of this kind"
            )
            continue
        place = place_of(field, sheet, event.seat)
        owner, scope = rows.owner_of(field, sheet, place), scopes[place]
        cells = (sheet.card if field.section == "boxes" else sheet.entries).get(field.name)
        had = cells[place] if cells else None
        if (field.name, place) in seen or (had is not None and (place or field.kind != "pick")):
            owners["pad.twice", _twice(pad, sheet, field, had)].append(owner)
        elif field not in rows.open_fields(pad, scope.sheet):
            owners["pad.not-now", f"{field.label} cannot follow the final scoring"].append(owner)
        elif not rows.is_asked(field, scope):
            owners["pad.not-now", f"{field.label} is not asked for here"].append(owner)
        elif isinstance(event, Entered) and (fault := fault_of(field, event.value, scope)):
            owners["pad.value", f"{field.label} {fault}, not {shown(event.value)}"].append(owner)
        seen.add((field.name, place))
    for (rule, message), names in owners.items():
        yield _broken(rule, message, listing([*filter(None, dict.fromkeys(names))]))
    picked = (rows.field_of(pad, event) for event in sheet.line if isinstance(event, Picked))
    for field in filter(None, dict.fromkeys(picked)):
        count, (fewest, most) = scopes[0].sheet.entries[field.name].count(True), field.picks
        if not fewest <= count <= most and (count or field.required):
            wanted = plural(most, "team" if field.level is Level.TEAM else "player")
            wanted = wanted if fewest == most else f"{fewest} to {wanted}"
            yield _broken("pad.value", f"{field.label} picks {wanted}, not {count}")


def _twice(pad: Pad, sheet: Sheet, field: Field, had: Value | None) -> str:
    if had is None:
        return f"{field.label} is given twice"
    if field.section == "boxes":
        return f"the box {field.label} already has {shown(had)}"
    waiting = [each.label for each, _ in rows.missing(pad, scopes_of(pad, sheet))]
    still = f", and {listing(waiting)} must come first" if field.label not in waiting else ""
    return f"{field.label} is already written down{still if waiting else ''}"


def bounds(field: Field, scope: Scope) -> tuple[float | None, float | None]:
    lowest, highest = (each and each.formula(scope) for each in (field.lowest, field.highest))
    if field.section == "boxes" and lowest is None and highest is not None:
        lowest = 0
    return (
        lowest if isinstance(lowest, int | float) else None,
        highest if isinstance(highest, int | float) else None,
    )


def fault_of(field: Field, value: Value, scope: Scope) -> str:
    """Why a field cannot have a value, as in 'must be from 0 to 3', or '' if it can."""
    if isinstance(value, str):
        return "" if value in field.choices else f"must be {listing(field.choices, 'or')}"
    if field.kind != "number" or (field.section == "boxes" and not value):
        return ""
    must = "must be 0 or" if field.section == "boxes" else "must be"
    if field.values and value not in field.values:
        return f"{must} {listing([str(each) for each in field.values], 'or')}"
    lowest, highest = bounds(field, scope)
    if (lowest is not None and value < lowest) or (highest is not None and value > highest):
        if lowest is None or highest is None:
            side = "most" if lowest is None else "least"
            return f"{must} at {side} {written(lowest or highest or 0)}"
        return f"{must if lowest else 'must be'} from {written(lowest)} to {written(highest)}"
    if value % field.step and not field.decimals:
        return (
            "must be a whole number" if field.step == 1 else f"must be a multiple of {field.step}"
        )
    if value in field.never:
        return f"must be other than {listing([str(each) for each in field.never])}"
    return ""


def _check_turn(pad: Pad, sheet: Sheet, scopes: Sequence[Scope]) -> Iterator[Violation]:
    """A turn is whole in one line, and the final scoring waits for the last round."""
    if not rows.is_in_play(pad, scopes[0].sheet):
        if sheet.phase == "play" and sheet.entries:
            yield _broken("pad.not-now", f"round {sheet.round} is not yet filled in")
    elif pad.has_turns:
        if lacking := [field.label for field, _ in rows.missing(pad, scopes)]:
            yield _broken("pad.missing", f"the turn needs its {listing(lacking)}")
        filled = [event.seat for event in sheet.line if pad.fields.get(event.field) in pad.boxes]
        if pad.boxes and filled != [sheet.clock.mover]:
            yield _broken("pad.one-box", "a turn fills exactly one box, on the player's own card")


def check_row(pad: Pad, sheet: Sheet, scopes: Sequence[Scope], closes: bool) -> Iterator[Violation]:
    for check, seat, result in failing(pad, sheet, scopes, closes):
        if isinstance(result, Failure):
            yield _failed(result)
        else:
            message = check.message(scopes[seat]).rstrip(".")
            owner = rows.name_at(check.rule.level, sheet, seat)
            yield _broken(f"{pad.id}.{check.id}", message, owner)


def failing(
    pad: Pad, sheet: Sheet, scopes: Sequence[Scope], closes: bool
) -> Iterator[tuple[Statement, int, Value | Failure]]:
    """A check is made by the line that gives the last of what it reads, or that closes the row."""
    after = scopes[0].sheet
    had_all = _completeness(pad, scopes_of(pad, replace(sheet, line=())))
    has_all = _completeness(pad, scopes)
    in_row = {f.name for f in rows.open_fields(pad, after) if rows.places_of(pad, f, scopes)}
    writers: defaultdict[str, set[int]] = defaultdict(set)
    for event in sheet.line:
        writers[event.field].add(event.seat)
    movers = {after.clock.mover}.union(*writers.values())
    is_turn = pad.has_turns and rows.is_in_play(pad, after)
    for check in pad.checks:
        rule = check.rule
        reads = {pad.fields[name]: wide for name, wide in rule.reads.items() if name in in_row}
        if rule.reads and not reads:
            continue
        for seat in seats_at(rule.level, after):
            if is_turn:
                is_due = rule.level is not Level.PLAYER or seat in movers
            elif reads and had_all(reads, seat):
                is_due = any(
                    wide or rule.level < Level.PLAYER or seat in writers[field.name]
                    for field, wide in reads.items()
                    if field.name in writers
                )
            else:
                is_due = closes or (bool(reads) and has_all(reads, seat))
            if is_due and (not (result := rule.formula(scopes[seat])) or type(result) is Failure):
                yield check, seat, result


def _completeness(pad: Pad, scopes: Sequence[Scope]) -> Callable[[dict[Field, bool], int], bool]:
    """A test of whether the row has all that a check reads for a seat."""
    empty: dict[Field, list[int]] = {}

    def has_all(reads: dict[Field, bool], seat: int) -> bool:
        for field, wide in reads.items():
            if field not in empty:
                empty[field] = rows.empty_places(pad, field, scopes)
            own = 0 if field.kind == "pick" else place_of(field, scopes[0].sheet, seat)
            if empty[field] if wide else own in empty[field]:
                return False
        return True

    return has_all
