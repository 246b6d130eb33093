"""Gathering what a row says of each seat, as text by field, whatever the layout."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from istanbul import limits
from istanbul.exchange import cells
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter import packed, winners
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.interpreter.packed import Texts
from istanbul.exchange.sheets.layout import PART, Fields, Layout
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.text import name_key

ABSENT = cells.word_set("dnp absent away out abwesend fehlt na _")
_PRESENT = cells.word_set("x ✓ ✔ yes y true")
_PLACED = re.compile(r"(.{1,20}) \((\d\d?(?:st|nd|rd|th))\)")


class Gatherer:
    def __init__(
        self, layout: Layout, recipe: Recipe, rows: Sequence[Row], findings: Findings
    ) -> None:
        self.layout, self.fields, self.recipe = layout, layout.fields, recipe
        self.findings = findings
        listed = layout.of("players") or layout.of("losers") or layout.of("winner")
        cut = (side for n in listed for row in rows for side in self._sides(row[n]))
        self.lists = packed.Lists(list(cut), recipe.between_names)
        self._seats = dict(sorted(layout.seats.items()))
        self._has_bare_names = not layout.of("score", "role", "username")
        if recipe.first_seat:
            self._seats = {1: {}} | self._seats
        elif self._seats and "winner" in self.fields:
            # As in 'Winner, Second, Third'.
            first = self._seats.get(1, {})
            if not first.keys() & {"player", "players"}:
                winner = first | {"players": self.fields["winner"]}
                self._seats = {1: first} | self._seats | {1: winner}
        self._headings = {
            number: layout.side(number) or layout.header[own.get("players")]
            for number, own in self._seats.items()
        }

    def texts(self, row: Row) -> list[Texts]:
        if "player" in self.fields and not self._seats:
            return list(self._of_row(row))
        if self._seats:
            found = self._in_seats(row)
        elif "players" in self.fields:
            found = list(self._in_list(row))
        elif self.layout.people:
            return self._with_rival(list(self._under_names(row)), row)
        else:
            sides = [self.lists.split(row[self.fields.get(n)]) for n in ("winner", "losers")]
            found = packed.seats([n for side in sides for n in side if not winners.is_verdict(n)])
            if all(sides):
                found = [t | {"side": str(n < len(sides[0]))} for n, t in enumerate(found)]
        return self._with_lists(found, row) if len(found) <= limits.SEATS else found

    def _in_seats(self, row: Row) -> list[Texts]:
        kind, found = self.recipe.seats_are, []
        for number, own in self._seats.items():
            texts = _read(row, own)
            heading = self._headings[number]
            if kind:
                texts.setdefault(kind[:-1], str(number) if kind == "places" else heading)
            if self.recipe.first_seat and number == 1:
                if "place" in texts and len(self._seats) == 1:
                    texts["winner"] = str(cells.rank(texts["place"]) == 1)
                found.append(texts | {"player": self.recipe.first_seat})
            elif "players" in own or ("player" in texts and kind == "places"):
                columns = self.layout.naming(number) or [own["players"]]
                names = [name for column in columns for name in self.lists.split(row[column])]
                has_one_score = "score" in texts and not cells.rank(heading)
                is_team = len(columns) > 1 or (names[1:] and (kind == "roles" or has_one_score))
                side = {"team": heading} if is_team else {}
                found += [texts | side | {"player": name} for name in names]
            elif texts.keys() & {"player", "username"} or (
                (texts.get("score", "0") != "0" and not cells.is_broken(texts["score"]))
                or cells.flag(texts.get("winner", ""))
            ):
                found.append(texts)
        found += self._unplaced(row, found)
        if not self._has_bare_names:
            return found
        written = packed.seats([texts.get("player", "") for texts in found])
        return [texts | more for texts, more in zip(found, written, strict=True)]

    def _unplaced(self, row: Row, seated: Sequence[Texts]) -> list[Texts]:
        """Those who have no column of their own: in a list of the others, or only counted."""
        if self.recipe.first_seat and len(self._seats) == 1:
            # Beside others who have no score, any score would win.
            has_result = self.layout.of("own_result", "place")
            size = (has_result and cells.count(row[self.fields.get("player_count")])) or 1
            return [{"player": "Guest"} for _ in range(min(size, limits.SEATS + 1) - 1)]
        names = {name_key(texts.get("player", "")) for texts in seated}
        listed = self.lists.split(row[self.fields.get("losers")])
        return [{"player": name} for name in listed if name_key(name) not in names]

    def _of_row(self, row: Row) -> Iterator[Texts]:
        texts = _read(row, self.fields)
        if texts.keys() & {"player", "score", "seat", "place", "username"}:
            yield texts | ({"player": row[self.fields["player"]]} if self.layout.is_ours else {})

    def _sides(self, text: str) -> list[str]:
        between = self.recipe.between_sides
        return text.split(between) if between else [text]

    def _in_list(self, row: Row) -> Iterator[Texts]:
        text = row[self.fields["players"]]
        sides = [self.lists.split(side) for side in self._sides(text)]
        if (first := self.fields.get("more_players")) is not None:
            more = takewhile(lambda n: not self.layout.header[n], range(first, len(row.cells)))
            sides[-1] += [row[n] for n in more if not cells.is_nothing(row[n])]
        if ">" in text:  # 'Ann > Ben = Cy' is an order of finishing.
            sides = [[part.strip() for part in name.split("=")] for side in sides for name in side]
        has_teams = ">" not in text and len(sides) > 1 and max(map(len, sides)) > 1
        seats = iter(packed.seats([name for side in sides for name in side], self.lists.has_roles))
        people = {name_key(name): own for name, own in self.layout.people.items()}
        place = 1
        for number, side in enumerate(sides, 1):
            shared = {"team": str(number)} if has_teams else {}
            shared |= {"place": str(place)} if ">" in text else {}
            for _, texts in zip(side, seats, strict=False):
                yield texts | shared | _read(row, people.get(name_key(texts["player"]), {}))
            place += len(side)

    def _with_lists(self, seats: list[Texts], row: Row) -> list[Texts]:
        """Take the cells that have a score or a place for each seat, or for each team."""
        for name in ("score", "place"):
            text = row[self.fields.get(name)]
            if cells.is_nothing(text) or any(name in seat for seat in seats) or self.layout.people:
                continue
            sides = [seat.get("team", seat.get("side")) for seat in seats]
            teams = list(dict.fromkeys(sides))
            values = packed.spread(text, [seat.get("player", "") for seat in seats])
            by_team = not values and all(teams) and packed.spread(text, [""] * len(teams))
            values = [by_team[teams.index(side)] for side in sides] if by_team else values
            if values:
                for seat, value in zip(seats, values, strict=True):
                    seat |= {"spread": "yes"} if name == "score" else {}
                    seat |= {} if cells.is_nothing(value) else {name: value}
            elif name == "place" and seats:
                self.findings.unreadable(row.place, text, "the places fit no players")
        return seats

    def _with_rival(self, seats: list[Texts], row: Row) -> list[Texts]:
        """In a sheet of two people, a result without scores is of a play between both."""
        people, layout = self.layout.people, self.layout
        if len(people) != 2 or seats[1:]:
            return seats or self._winners_alone(row)
        is_ticked = [texts.keys() for texts in seats] == [{"player", "winner"}]
        is_named = not seats and not cells.is_nothing(row[self.fields.get("winner")])
        if layout.of("played") or not (is_named or (is_ticked and not layout.of("score"))):
            return seats
        self.findings.remarks.add(row.place, "both people are taken to have played")
        named = {texts["player"] for texts in seats}
        return seats + [{"player": name} for name in people if name not in named]

    def _winners_alone(self, row: Row) -> list[Texts]:
        won = set(map(name_key, self.lists.split(row[self.fields.get("winner")])))
        seats = [{"player": n, "alone": "yes"} for n in self.layout.people if name_key(n) in won]
        if seats:
            self.findings.remarks.add(row.place, "left out of win rates, as it has only its winner")
        return seats

    def _under_names(self, row: Row) -> Iterator[Texts]:
        scores = [row[own.get("score")] for own in self.layout.people.values()]
        for name, own in self.layout.people.items():
            if row[own.get("score")] in ("x", "X") and any(map(cells.is_number, scores)):
                self.findings.unreadable(row.place, "x", "an x among scores may be an absence")
                continue
            if self.recipe.zero == "absent" and cells.count(row[own.get("score")]) == 0:
                continue
            if (present := _of_person(_read(row, own), own)) is not None:
                names = re.split(r" ?[+/&] ?| and ", name)
                team = {"team": name} if len(names) > 1 else {}
                yield from (present | team | {"player": each} for each in filter(None, names))


def _read(row: Row, fields: Fields) -> Texts:
    """A broken formula for a score still shows that somebody played."""
    return {
        name: text
        for name, column in fields.items()
        if not cells.is_nothing(text := row[column])
        or (cells.is_broken(text) and name.startswith(("score", "place", PART)))
    }


def _of_person(texts: Texts, own: Fields) -> Texts | None:
    """What a person's own columns say, or None if they were not there."""
    if "played" in own:
        return texts if cells.flag(texts.get("played", "")) else None
    score = texts.get("score", "")
    if name_key(score) in _PRESENT:
        return texts | {"score": ""}
    if name_key(score) in ("no", "n", "false", *ABSENT):
        return None
    if own.keys() == {"winner"}:
        return texts or None
    if (placed := _PLACED.fullmatch(score)) and cells.is_number(placed[1]):
        return texts | {"score": placed[1], "place": placed[2]}
    if cells.rank(score) and not cells.is_number(score):
        return texts | {"score": "", "place": score}
    if not cells.is_number(score) and winners.verdict(score):
        return texts | {"score": "", "winner": score}
    return texts if texts.keys() - {"winner"} or cells.flag(texts.get("winner", "")) else None
