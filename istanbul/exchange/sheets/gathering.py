"""Gathering what a play's rows say of each seat, as text by field, whatever the layout."""

from collections.abc import Iterable, Iterator, Sequence

from istanbul import limits
from istanbul.exchange import cells
from istanbul.exchange.sheets import packed, vocabulary, winners
from istanbul.exchange.sheets.columns import WRITER, Columns, Fields
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.packed import Texts
from istanbul.text import name_key


class Gatherer:
    def __init__(self, columns: Columns, lists: packed.Lists) -> None:
        self.columns, self.fields, self.lists = columns, columns.fields, lists

    def texts(self, rows: Sequence[Row]) -> Iterable[Texts]:
        if self.columns.seats:
            return self._in_seats(rows[0])
        if "player" in self.fields:
            return self._in_rows(rows)
        if "players" in self.fields:
            return self._in_list(rows[0])
        if self.columns.people:
            return self._under_names(rows[0])
        return self._winners_and_losers(rows[0])

    def _in_seats(self, row: Row) -> list[Texts]:
        columns, found = self.columns, []
        for number, own in columns.seats.items():
            texts = _read(row, own)
            heading = columns.header[own.get("player", own.get("players"))]
            if columns.seat_headings:
                texts.setdefault(
                    columns.seat_headings,
                    str(number) if columns.seat_headings == "place" else heading,
                )
            if columns.has_writer and number == 1:
                found.append(texts | {"player": WRITER})
            elif "players" in own or ("player" in texts and columns.seat_headings == "place"):
                names = self.lists.split(texts.get("players") or texts.get("player", ""))
                side = (
                    {"team": heading} if len(names) > 1 and columns.seat_headings == "role" else {}
                )
                found += [texts | side | {"player": name} for name in names]
            elif texts.keys() & {"player", "username"} or (
                texts.get("score", "0") != "0" or cells.flag(texts.get("winner", ""))
            ):
                found.append(texts)
        found += self._unplaced(row, found)
        if columns.of("score", "role", "username"):
            return found
        written = packed.seats([texts.get("player", "") for texts in found])
        return [texts | more for texts, more in zip(found, written, strict=True)]

    def _unplaced(self, row: Row, seated: Sequence[Texts]) -> list[Texts]:
        """Those who have no column of their own: in a list of the others, or only counted."""
        if self.columns.has_writer and len(self.columns.seats) == 1:
            size = cells.count(row[self.fields.get("player_count")]) or 1
            return [{"player": "Guest"} for _ in range(min(size, limits.SEATS + 1) - 1)]
        names = {name_key(texts.get("player", "")) for texts in seated}
        listed = self.lists.split(row[self.fields.get("losers")])
        return [{"player": name} for name in listed if name_key(name) not in names]

    def _in_rows(self, rows: Sequence[Row]) -> Iterator[Texts]:
        names = {name_key(row[self.fields["player"]]) for row in rows}
        for row in rows:
            texts = _read(row, self.fields)
            if texts.keys() & {"player", "score", "seat", "place", "username"}:
                if self.columns.is_ours:
                    texts["player"] = row[self.fields["player"]]
                elif name_key(texts.get("winner", "")) in names:
                    texts.pop("winner", None)
                yield texts

    def _in_list(self, row: Row) -> Iterator[Texts]:
        people = {name_key(name): own for name, own in self.columns.people.items()}
        text, glue = row[self.fields["players"]], self.columns.glue
        names = self.lists.split(text) if glue is None else packed.unglued(text, glue)
        names += [row[n] for n in self.columns.more_players if not cells.is_nothing(row[n])]
        # 'Ann > Ben = Cy' is an order of finishing.
        places: list[Texts] = [{} for _ in names]
        if ">" in text:
            levels = [[part.strip() for part in name.split("=")] for name in names]
            names = [name for level in levels for name in level]
            places = [{"place": str(names.index(each[0]) + 1)} for each in levels for _ in each]
        for texts, place in zip(packed.seats(names), places, strict=True):
            yield texts | place | _read(row, people.get(name_key(texts["player"]), {}))

    def _under_names(self, row: Row) -> Iterator[Texts]:
        for name, own in self.columns.people.items():
            if present := _of_person(_read(row, own), own):
                yield present | {"player": name}

    def _winners_and_losers(self, row: Row) -> Iterator[Texts]:
        lists = (row[self.fields.get("winner")], row[self.fields.get("losers")])
        names = [name for text in lists for name in self.lists.split(text)]
        yield from packed.seats([name for name in names if not winners.is_verdict(name)])


def _read(row: Row, fields: Fields) -> Texts:
    return {
        name: row[column] for name, column in fields.items() if not cells.is_nothing(row[column])
    }


def _of_person(texts: Texts, own: Fields) -> Texts | None:
    """What a person's own columns say, or None if they were not there."""
    if "played" in own:
        return texts if cells.flag(texts.get("played", "")) else None
    score = texts.get("score", "")
    if name_key(score) in ("x", "✓", "✔", "yes", "y", "true"):
        return texts | {"score": ""}
    if name_key(score) in ("no", "n", "false", *vocabulary.ABSENT):
        return None
    if own.keys() == {"winner"}:
        return texts
    if cells.rank(score) and not cells.is_number(score):
        return texts | {"score": "", "place": score}
    if not cells.is_number(score) and winners.verdict(score):
        return texts | {"score": "", "winner": score}
    return texts if texts.keys() - {"winner"} or cells.flag(texts.get("winner", "")) else None
