"""A pad's reducer: when a line ends, a full row is scored, and the game may end with it."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import asdict, replace

from istanbul import limits
from istanbul.points import tidy
from istanbul.rulesets import Clock
from istanbul.rulesets.pads import rows
from istanbul.rulesets.pads.formulas import Failure, Value
from istanbul.rulesets.pads.pad import Field, Level, Pad, Rule
from istanbul.rulesets.pads.scope import Scope, playing, scopes_of, seats_at
from istanbul.rulesets.pads.state import ClosedRow, Points, Sheet, Terms


class _Reckoning:
    """Formulas on one version of the sheet. One that fails counts as 0, and is noted."""

    def __init__(self, pad: Pad, sheet: Sheet, failures: list[Failure]) -> None:
        self.sheet, self.scopes, self.failures = sheet, scopes_of(pad, sheet), failures

    def value(self, rule: Rule, seat: int = 0) -> Value:
        result = rule.formula(self.scopes[seat])
        if isinstance(result, Failure):
            self.failures.append(result)
            return 0
        return result

    def number(self, rule: Rule, seat: int = 0) -> float:
        result = self.value(rule, seat)
        if isinstance(result, str):
            reason = f"it gives the word '{result}', not a number"
            self.failures.append(Failure(rule.formula.key, reason))
            return 0
        return result + 0

    def seats_where(self, rule: Rule) -> list[int]:
        return [seat for seat in playing(self.sheet) if self.value(rule, seat)]

    def points(self, label: str, rule: Rule) -> list[Points]:
        """A formula counts for each player, or once for a team if it is the same for partners."""
        seats = seats_at(rule.level or Level.TEAM, self.sheet)
        return [Points(seat, label, self.number(rule, seat)) for seat in seats]

    def own_points(self, field: Field) -> Iterator[Points]:
        """A field scores where it is entered. An optional one's formula counts for everybody."""
        sheet, worth = self.sheet, field.points
        cells = sheet.entries.get(field.name)
        is_rule = isinstance(worth, Rule)
        always = is_rule and not field.required and field.section != "boxes"
        level = max(field.level, worth.level if isinstance(worth, Rule) else 0, Level.TEAM)
        for seat in seats_at(Level(level), sheet) if cells or always or field.blank else ():
            scope = self.scopes[seat]
            if scope[f"given.{field.name}"] and cells:
                if field.section == "boxes" and cells[seat] is None:
                    continue
            elif not (always or field.blank) or not rows.is_asked(field, scope):
                continue
            if isinstance(worth, Rule):
                yield Points(seat, field.label, self.number(worth, seat))
            else:
                value = cells[seat] if cells and field.section == "boxes" else scope[field.name]
                yield Points(seat, field.label, tidy(worth * float(value or 0)))

    def fields_points(self, fields: Iterable[Field]) -> list[Points]:
        entries = self.sheet.entries
        scoring = (f for f in fields if f.points and (f.section != "boxes" or f.name in entries))
        return [each for field in scoring for each in self.own_points(field)]


def start(pad: Pad, clock: Clock, options: Struct) -> Sheet:
    seats, zeros = range(1, clock.seats + 1), (0,) * (clock.seats + 1)
    teams = [team.seats for team in clock.teams]
    sides = [*teams, *((seat,) for seat in seats if all(seat not in team for team in teams))]
    terms = Terms(asdict(options), *_by_seat(sides if len(sides) == len(teams) else sorted(sides)))
    sheet = Sheet(clock, terms, zeros, zeros, "play" if pad.in_play else "categories")
    failures: list[Failure] = []
    fixed = _Reckoning(pad, sheet, failures)
    rounds = terms.options.get("rounds") or (fixed.number(pad.rounds) if pad.rounds else 0)
    terms = replace(terms, rounds=int(rounds), lowest_wins=bool(fixed.value(pad.lowest_wins)))
    if fixed.value(pad.cooperative):
        one_side, side_of = _by_seat([tuple(seats)])
        terms = replace(terms, cooperative=True, sides=one_side, side_of=side_of)
    running = {name: (fixed.value(each.start),) * len(zeros) for name, each in pad.running.items()}
    terms = replace(terms, failures=tuple(failures))
    return _with_totals(pad, replace(sheet, terms=terms, running=running), [])


def _by_seat(
    sides: Sequence[tuple[int, ...]],
) -> tuple[tuple[tuple[int, ...], ...], tuple[tuple[int, ...], ...]]:
    side_of = {0: (0,)} | {seat: side for side in sides for seat in side}
    return tuple(sides), tuple(side_of[seat] for seat in sorted(side_of))


def is_too_long(pad: Pad, sheet: Sheet) -> bool:
    """Whether the game has used up the work that a stranger's formulas may ask of us."""
    reckonings = sheet.clock.turn + sheet.adjustments
    return reckonings * sheet.clock.seats * pad.steps > limits.PAD_GAME_STEPS


def end_turn(pad: Pad, sheet: Sheet) -> Sheet:
    if is_too_long(pad, sheet):
        return replace(sheet, line=())
    was_over, failures = sheet.phase == "over", list[Failure]()
    written = _Reckoning(pad, rows.with_line(pad, sheet), failures)
    sheet, is_full = written.sheet, rows.closes(pad, written.scopes)
    if not rows.is_in_play(pad, sheet):
        sheet = _with_categories(pad, sheet, is_full, failures)
    elif is_full:
        sheet = _with_row_closed(pad, written)
    if pad.sudden_win and (winners := written.seats_where(pad.sudden_win)):
        sheet = replace(sheet, phase="over", winners=_with_partners(sheet, winners))
    if was_over:
        sheet = replace(sheet, phase="over")
    if failures or sheet.failures:
        sheet = replace(sheet, failures=tuple(dict.fromkeys(failures)))
    return sheet


def _plus(sheet: Sheet, totals: Sequence[float], points: Iterable[Points]) -> tuple[float, ...]:
    sums, side_of = [*totals], sheet.terms.side_of
    for each in points:
        for seat in side_of[each.seat]:
            sums[seat] += each.points
    return tuple([total if type(total) is int else tidy(total) for total in sums])


def _with_totals(pad: Pad, sheet: Sheet, failures: list[Failure]) -> Sheet:
    """Bonuses see the total without themselves, and tie-breaks the whole of it."""
    sheet = replace(sheet, totals=_plus(sheet, sheet.earned, sheet.categories))
    if pad.bonuses:
        now = _Reckoning(pad, sheet, failures)
        bonuses = [each for label, rule in pad.bonuses.items() for each in now.points(label, rule)]
        sheet = replace(sheet, bonuses=tuple(bonuses), totals=_plus(sheet, sheet.totals, bonuses))
    if pad.ties:
        now, zeros = _Reckoning(pad, sheet, failures), (0,) * len(sheet.totals)
        ties = tuple(_plus(sheet, zeros, now.points("", tie)) for tie in pad.ties)
        sheet = replace(sheet, ties=ties)
    return sheet


def _with_categories(pad: Pad, sheet: Sheet, is_full: bool, failures: list[Failure]) -> Sheet:
    now = _Reckoning(pad, replace(sheet, totals=sheet.earned), failures)
    scored = (f for f in pad.at_end if f.name in sheet.entries and f.kind == "number" and f.points)
    has_scores = sheet.has_scores or any(scored)
    points = tuple(now.fields_points(pad.at_end))
    has_scores = has_scores or any(each.points for each in points)
    sheet = _with_totals(pad, replace(sheet, categories=points, has_scores=has_scores), failures)
    return _ended(pad, sheet, failures) if is_full else sheet


def _with_row_closed(pad: Pad, row: _Reckoning) -> Sheet:
    sheet, clock, failures = row.sheet, row.sheet.clock, row.failures
    points = row.fields_points(pad.in_play)
    for label, rule in pad.score.items():
        points += row.points(label, rule)
    seats = range(clock.seats + 1)
    running = {
        name: tuple(
            row.value(each.next, seat) if seat or not each.next.level else 0 for seat in seats
        )
        for name, each in pad.running.items()
    }
    sheet = replace(
        sheet,
        earned=_plus(sheet, sheet.earned, points),
        running=running,
        last_row=ClosedRow(clock.turn + 1, sheet.round, clock.mover, sheet.entries, tuple(points)),
        has_scores=sheet.has_scores or bool(points or pad.bonuses),
    )
    return _after_row(pad, _with_totals(pad, sheet, failures), failures)


def _after_row(pad: Pad, sheet: Sheet, failures: list[Failure]) -> Sheet:
    """Who is next, and whether the round or the play is over. The row is still in sight."""
    ends_round, ends_play, mover = True, False, sheet.clock.mover
    if pad.mover or pad.round_ends or pad.ends:
        now = _Reckoning(pad, sheet, failures)
        if pad.mover:
            sheet = replace(sheet, named_mover=next(iter(now.seats_where(pad.mover)), 0))
        ends_round = not pad.round_ends or bool(now.seats_where(pad.round_ends))
        ends_play = bool(pad.ends and now.seats_where(pad.ends))
    if pad.has_turns and not pad.round_ends:
        following = rows.next_mover(pad, sheet, mover)
        ends_round = following < mover or (following == mover and not sheet.named_mover)
    if (
        ends_play
        or (ends_round and 0 < sheet.terms.rounds <= sheet.round)
        or (pad.boxes and not any(rows.free_boxes(pad, sheet, seat) for seat in playing(sheet)))
    ):
        if pad.at_end:
            return replace(sheet, phase="categories", entries={}, round=sheet.round + 1)
        return replace(_ended(pad, sheet, failures), entries={})
    return replace(sheet, entries={}, round=sheet.round + ends_round)


def _ended(pad: Pad, sheet: Sheet, failures: list[Failure]) -> Sheet:
    winners = None
    if pad.wins:
        seats = _Reckoning(pad, sheet, failures).seats_where(pad.wins)
        winners = _with_partners(sheet, seats) if seats or sheet.terms.cooperative else None
    return replace(sheet, phase="over", winners=winners)


def _with_partners(sheet: Sheet, seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({each for seat in seats for each in sheet.terms.side_of[seat]}))


def adjusted(pad: Pad, sheet: Sheet, seat: int, name: str, value: float) -> Sheet:
    """The sheet with a side's total, or one of the running values, set by the table."""
    sheet = replace(sheet, adjustments=sheet.adjustments + 1)
    if running := pad.running.get(name):
        sharing = (range(len(sheet.totals)), sheet.terms.side_of[seat], (seat,))[running.next.level]
        cells = tuple(value if n in sharing else old for n, old in enumerate(sheet.running[name]))
        return _with_totals(pad, replace(sheet, running=sheet.running | {name: cells}), [])
    change = [Points(seat, "", value - sheet.totals[seat])]
    return replace(
        sheet,
        earned=_plus(sheet, sheet.earned, change),
        totals=_plus(sheet, sheet.totals, change),
        has_scores=True,
    )


def standing(sheet: Sheet, seat: int) -> tuple[float, ...]:
    if not sheet.has_scores:
        return ()
    # Where the lowest wins, the core turns the whole standing round, tie-breaks included.
    sign = -1 if sheet.terms.lowest_wins else 1
    return sheet.totals[seat], *(sign * tie[seat] for tie in sheet.ties)


def dealer(pad: Pad, scopes: Sequence[Scope]) -> int:
    sheet = scopes[0].sheet
    if not pad.has_dealer or sheet.phase != "play":
        return 0
    return next((seat for seat in playing(sheet) if scopes[seat]["dealer"] is True), 0)
