"""A typed line as a pad's events: `bid: 1 0 2`, `first: Ann`, `Ann: fours=12 extra=1`."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from istanbul import limits
from istanbul.engine.lines import find_seat, require_seat
from istanbul.points import evaluate, joined_sums, refuse_grouped_digits, written
from istanbul.rulesets import IncompleteError, NotationError, Vocabulary, Words
from istanbul.rulesets.pads import offers, rows
from istanbul.rulesets.pads.formulas import shown
from istanbul.rulesets.pads.pad import Field, Level, Pad, as_name
from istanbul.rulesets.pads.scope import place_of, scopes_of, seats_at
from istanbul.rulesets.pads.state import Entered, Picked, Sheet
from istanbul.text import fold, listing, name_key, plural, suggestion

LEFT_OUT = "-"
THE_REST = "*"
NOBODY = "nobody"
_YES_NO = Vocabulary(
    {"yes": True, "no": False, "true": True, "false": False, "1": True, "0": False}
)
_PAIR = re.compile(r"\s*([^=]+?)\s*=\s*([^\s=]*)(?=\s|$)")


def read(pad: Pad, sheet: Sheet, words: Words) -> Sequence[Entered | Picked]:
    if words.position:
        raise NotationError("what goes on the pad needs a line of its own")
    line, text = _Line(pad, sheet, words.seat), words.take_all().replace("؛", ";")
    # A player may be called Red, and so may a field.
    name = sheet.clock.name(words.seat)
    if as_name(name) in pad.fields and not re.match("[^;]*[:=]", text) and not pad.has_turns:
        line.seat, text = 0, f"{name}:{text}"
    for part in filter(str.strip, text.split(";")):
        line.read_part(part.strip())
    if not line.events:
        raise IncompleteError("the line has nothing to write down")
    is_turn = pad.has_turns and any(pad.fields[each.field] in pad.in_play for each in line.events)
    words.seat = line.seat if is_turn else rows.next_mover(pad, sheet, sheet.clock.last_mover)
    return line.events


class _Line:
    """`seat` is the player of a part that names nobody: the mover, or whoever was named first."""

    def __init__(self, pad: Pad, sheet: Sheet, seat: int) -> None:
        self.pad, self.seat = pad, seat
        self.events: list[Entered | Picked] = []
        self._start = sheet
        self._fields = Vocabulary(
            {as_name(f.label): f for f in pad.fields.values()} | {**pad.fields}
        )

    @property
    def sheet(self) -> Sheet:
        return replace(self._start, line=(*self._start.line, *self.events))

    def read_part(self, part: str) -> None:
        label, colon, rest = part.partition(":")
        seat = self.seat
        if colon and "=" not in label:
            is_field = as_name(label) in self._fields.words or not self._is_somebody(label)
            if is_field and "=" not in rest and ":" not in rest:
                return self._read_values(self._field(label), rest, seat)
            seat, part = self._somebody(label)[0], rest
            if not self.events:
                self.seat = seat
            label, colon, rest = part.partition(":")
            if colon:
                return self._read_values(self._field(label), rest, seat)
        if "=" in part:
            return self._read_pairs(part, seat)
        return self._read_unlabelled(part.split(), seat)

    def _read_unlabelled(self, words: list[str], seat: int) -> None:
        """`bid 1 0 2`, a lone `hand` for yes, or only values, for the field that is next."""
        for count in range(min(len(words), 5), 0, -1):
            if field := self._fields.words.get(as_name(" ".join(words[:count]))):
                rest = " ".join(words[count:]) or ("yes" if field.kind == "yes-no" else "")
                return self._read_values(field, rest, seat)
        scopes = scopes_of(self.pad, rows.with_line(self.pad, self.sheet))
        waiting = (f for f, places in rows.missing(self.pad, scopes) if self._has(f, seat, places))
        field = next(waiting, None)
        if words and words[0][0].isalpha() and (field is None or field.kind == "number"):
            return self._read_values(self._field(words[0]), " ".join(words[1:]), seat)
        if field is None or self.pad.boxes:
            names = {each.name: each.label for each in rows.open_fields(self.pad, self.sheet)}
            raise IncompleteError(f"expected a field ({listing([*names], 'or')})", names)
        return self._read_values(field, " ".join(words), seat)

    def _has(self, field: Field, seat: int, places: list[int]) -> bool:
        return not seat or places == [0] or place_of(field, self._start, seat) in places

    def _read_pairs(self, text: str, seat: int) -> None:
        position, text = 0, joined_sums(text)
        while pair := _PAIR.match(text, position):
            name, value, position = pair[1].strip(", "), pair[2].rstrip(","), pair.end()
            field = self._field(name)
            if field.kind in ("pick", "choice") and "=" not in text[position:]:
                value, position = value + text[position:], len(text)
            if (
                field.kind == "pick"
                or field.level is Level.TABLE
                or seat
                or self._start.clock.seats == 1
            ):
                self._read_values(field, value, seat, is_one=True)
            else:
                raise NotationError(f"say whose it is, as in 'NAME: {field.name}={value}'")
        if rest := text[position:].strip():
            raise IncompleteError(
                f"expected FIELD=VALUE, not '{rest}'; a ; parts one field from the next"
            )

    def _field(self, typed: str) -> Field:
        name, fields = as_name(typed), self.pad.fields
        if name and (field := self._fields.get(name)):
            return field
        hint = suggestion(name, [*fields, *self._start.clock.names])
        hint = hint or f"; it has {listing([*fields])}"
        raise NotationError(f"{self.pad.definition.name} has no field '{typed.strip()}'{hint}")

    def _is_somebody(self, typed: str) -> bool:
        """A whole name outranks the start of a field's, which outranks the start of a name."""
        clock, key = self._start.clock, name_key(typed)
        if key in map(name_key, (*clock.names, *(team.name for team in clock.teams))):
            return True
        return not self._fields.meanings(as_name(typed)) and bool(find_seat(typed, clock.names))

    def _somebody(self, typed: str) -> tuple[int, ...]:
        """The seat of a player, or the seats of a team."""
        clock, key = self._start.clock, name_key(typed)
        for team in clock.teams if key not in map(name_key, clock.names) else ():
            if name_key(team.name) == key:
                return team.seats
        return (require_seat(typed, clock.names),)

    def _read_values(self, field: Field, text: str, seat: int, is_one: bool = False) -> None:
        if field.kind == "pick":
            return self._read_picks(field, text, seat)
        sheet = self._start
        places = seats_at(field.level, sheet)
        if field.level is Level.TABLE or is_one:
            cells = [joined_sums(text.strip())] * bool(text.strip())
        else:
            cells = _cells(joined_sums(text), len(places))
            # A * between spaces is the rest if the row is whole only so, and else it multiplies.
            if not seat and len(apart := _cells(text, 0)) == len(places) and "+" not in apart:
                cells = apart if THE_REST in apart else cells
        if seat and len(cells) < 2 and (len(places) > 1 or is_one):
            places = [place_of(field, sheet, seat)]
        elif sheet.clock.gone and field.level is Level.PLAYER and len(cells) == sheet.clock.seats:
            places = range(1, sheet.clock.seats + 1)
        elif field.when and len(cells) < len(places):
            scopes = scopes_of(self.pad, rows.with_line(self.pad, self.sheet))
            places = rows.places_of(self.pad, field, scopes) or places
        if len(cells) > len(places):
            wanted = plural(len(places), "value")
            raise NotationError(f"{field.label} takes {wanted} here, not {len(cells)}")
        start, filled = len(self.events), [*zip(places, cells, strict=False)]
        self.events += [
            self._value(field, p, c) for p, c in filled if c not in (LEFT_OUT, THE_REST)
        ]
        for place in (place for place, cell in filled if cell == THE_REST):
            settled = offers.offer(self.pad, self.sheet, field, place)
            if settled is None:
                raise NotationError(f"the other values do not settle {self._cell(field, place)}")
            self.events.append(offers.entered(field, place, settled))
        self.events[start:] = sorted(
            self.events[start:], key=lambda event: places.index(event.seat)
        )
        if len(cells) < len(places):
            raise self._lacking(field, places, len(cells))
        return None

    def _cell(self, field: Field, place: int) -> str:
        owner = rows.owner_of(field, self._start, place)
        return f"{field.label} for {owner}" if owner else field.label

    def _lacking(self, field: Field, places: Sequence[int], given: int) -> IncompleteError:
        place = places[given]
        message = f"expected {self._cell(field, place)}"
        if len(places) > 1:
            message += f" ({plural(len(places), 'value')}, not {given}; {LEFT_OUT} leaves one out)"
        settled = offers.offer(self.pad, self.sheet, field, place)
        if settled is not None:
            message += f"; it comes to {shown(settled)}, so add that, or {THE_REST} for the rest"
            return IncompleteError(message, {shown(settled): "the rest"})
        values = offers.allowed(self.pad, self.sheet, field, place) or ()
        return IncompleteError(
            message, dict.fromkeys(map(shown, values[:21]), "") if len(values) < 22 else None
        )

    def _value(self, field: Field, place: int, cell: str) -> Entered:
        if field.kind == "yes-no":
            if (answer := _YES_NO.get(fold(cell))) is None:
                raise NotationError(f"{field.label} is yes or no, not '{cell}'")
            return Entered(place, field.name, answer)
        if field.kind == "choice":
            word = Vocabulary({as_name(each): each for each in field.choices}).get(as_name(cell))
            if word is None:
                hint = suggestion(cell, field.choices)
                raise NotationError(
                    f"{field.label} is {listing(field.choices, 'or')}, not '{cell}'{hint}"
                )
            return Entered(place, field.name, word)
        refuse_grouped_digits(cell)
        number = evaluate(cell)
        if number is None or abs(number) > limits.PAD_NUMBER:
            what = "a number or a sum" if number is None else "a smaller number"
            raise NotationError(f"{self._cell(field, place)} takes {what}, not '{cell}'")
        sum_typed = "".join(fold(cell).split()).rstrip("+-*")
        return Entered(place, field.name, number, "" if sum_typed == written(number) else sum_typed)

    def _read_picks(self, field: Field, text: str, seat: int) -> None:
        clock, key = self._start.clock, name_key(text)
        if not key:
            names = [t.name for t in clock.teams] if field.level is Level.TEAM else clock.names
            raise IncompleteError(f"expected who, for {field.label}", dict.fromkeys(names, ""))
        seats: Sequence[int]
        if key in map(name_key, clock.names):
            seats = self._somebody(text)
        elif key in (NOBODY, "none", "no", LEFT_OUT):
            seats = [0]
        elif key == "yes" and seat:
            seats = [seat]
        else:
            seats = [seat for name in self._names_in(text) for seat in self._somebody(name)]
        places = [place_of(field, self._start, seat) for seat in seats]
        distinct = dict.fromkeys(places) if field.level is Level.TEAM else places
        self.events += [Picked(place, field.name) for place in distinct]

    def _names_in(self, text: str) -> list[str]:
        """A name may have spaces in it, so the longest one that fits is taken."""
        clock = self._start.clock
        known = {*map(name_key, (*clock.names, *(team.name for team in clock.teams)))}
        words, names = text.replace(",", " , ").split(), []
        while words:
            counts = range(min(len(words), 12), 1, -1)
            count = next((n for n in counts if name_key(" ".join(words[:n])) in known), 1)
            name, words = " ".join(words[:count]), words[count:]
            if name_key(name) in known or name_key(name) not in (",", "&", "+", "and"):
                names.append(name)
        return names


def _cells(text: str, wanted: int) -> list[str]:
    cells = [cell.rstrip(",") for cell in fold(text).split() if cell != ","]
    return cells[0].split(",") if len(cells) == 1 < wanted == cells[0].count(",") + 1 else cells
