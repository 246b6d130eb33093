"""What a winner's cell says: names, a team, a role, or a verdict on the whole table."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from istanbul.exchange import cells
from istanbul.exchange.cells import word_set
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter import packed
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.layout import Layout
from istanbul.log.details import Seat
from istanbul.text import name_key

_REMARKS = re.compile(
    r"\([^()]*\)|^(?:tied?|draw|shared)\b\W*(?:between )?|\s(?:wins?|won|tied?|by)\b.*|[*🏆!]"
    r"|(?<=^[bw])\+(?:[\d.,]+|[rtf]|resign|time)$",  # Go
    re.IGNORECASE,
)
_DUELS = {"1-0": "first", "0-1": "second", "1/2-1/2": "draw", "1⁄2-1⁄2": "draw", "0.5-0.5": "draw"}
_SEAT = re.compile(r"(?:[^\W\d]+ ?)?(\d{1,3})|[^\W\d]+ ([a-h])")
# What stands in a winner's cell in place of a name.
_EVERYONE = word_set("all everyone everybody both us we players team coop cooperative alle tous")
_THE_GAME = word_set("game board spiel jeu")
_NOBODY = word_set("none nobody noone nowinner unknown niemand keiner personne")
_DRAW = word_set("tie tied draw d shared unentschieden egalite empate gelijk pareggio remis")


def duel(text: str) -> str | None:
    """Who a result such as 1-0 says won: 'first', 'second' or 'draw'."""
    return _DUELS.get(name_key(text).replace(" ", "").replace(":", "-"))


@lru_cache(maxsize=4096)
def verdict(text: str) -> str | None:
    """'won', 'lost', 'draw' or 'nobody', for a cell that speaks of the whole table."""
    if duel(text) == "draw" or text in ("0.5", "0,5", "½"):
        return "draw"
    if (said := cells.flag(text)) is not None:
        return "won" if said else "lost"
    if (opening := re.match(r"(won|lost) (?!by\b)", text.lower())) and text[1:].islower():
        return opening[1]
    plain = re.sub(r"\b(co(?= op)|no(?= one| winner)) ", r"\1", cells.words(text.lower()))
    words = set(plain.split()) - {"the", "a", "of"}
    flags = {word: cells.flag(word) for word in words if cells.flag(word) is not None}
    subject, is_win = words - flags.keys(), all(flags.values())
    if not subject or any(len(word) < 3 for word in flags):
        return None
    if subject <= _EVERYONE:
        return "won" if is_win else "lost"
    if subject <= _THE_GAME:
        return "lost" if is_win else "won"
    if subject <= _DRAW:
        return "draw"
    return "nobody" if subject <= _NOBODY else None


def is_verdict(text: str) -> bool:
    """One letter may be an initial, except the usual ones for a win and a loss."""
    key = name_key(text)
    return verdict(text) is not None and (len(key) > 1 or key in "wl01")


class Winners:
    def __init__(
        self, layout: Layout, rows: Sequence[Row], lists: packed.Lists, findings: Findings
    ) -> None:
        self.layout, self.lists, self.findings = layout, lists, findings
        texts = {row[layout.fields.get("winner")] for row in rows}
        # Among names, a lone L is Lisa and not a loss.
        self.has_initials = any(len(text) == 1 and not verdict(text) for text in texts)
        self._headed = {
            re.sub(r"^team | team$", "", cells.words(layout.header[column])): seat
            for seat in layout.seats
            for column in layout.naming(seat)
        }
        # Where every cell is H or A for Home or Away, an A is not Andras, unless all are initials.
        sides = {name_key(layout.side(seat))[:1] for seat in layout.seats}
        self.names_sides = all(
            name_key(_REMARKS.sub("", text[:2000])) in sides or verdict(text)
            for text in texts
            if text
        )
        if (
            self.names_sides
            and not sides.isdisjoint(map(name_key, texts - {""}))
            and _are_initials(layout, rows)
        ):
            self.names_sides = False
            findings.remarks.add(
                rows[0].place, "a winner's letter is read as a name's, not a side's"
            )

    def marked(self, seats: list[Seat], text: str, row: Row) -> tuple[list[Seat], bool]:
        """The seats with the winners marked, and whether they all played together."""
        role = name_key(row[self.layout.fields.get("winning_role")])
        names = self._names(seats, text)
        is_named = any(_exactly(seats, name, role) for name in names)
        is_seat = text.isdigit() and len(seats) > 1 and bool(self.layout.seats)
        is_initial = self.has_initials and len(text) == 1
        if not (is_named or is_seat or is_initial) and (said := verdict(text)):
            return self._judged(seats, said, text)
        sides = list(dict.fromkeys(seat.team or seat.name for seat in seats))
        if (side := duel(text)) and len(sides) == 2:
            names = [sides[side == "second"]]
        seats = list(seats)
        for name in names:
            found = _exactly(seats, name, role) or self._loosely(seats, name, row)
            if not found and not is_verdict(name):
                self.findings.unreadable(row.place, name, "the winner is not among the players")
            for index in found:
                seats[index] = replace(seats[index], won=True)
        return seats, False

    def _names(self, seats: Sequence[Seat], text: str) -> list[str]:
        """The names in the cell, which may be separated unlike the players'."""
        bare = _REMARKS.sub("", text[:2000]).strip() or text
        loose = packed.split
        splits = ([text], self.lists.split(text), loose(text), [bare], loose(bare), bare.split())
        return next((s for s in splits if s and all(_exactly(seats, n, "") for n in s)), splits[4])

    def _judged(self, seats: list[Seat], said: str, text: str) -> tuple[list[Seat], bool]:
        if said == "nobody":
            return seats, False
        if said == "draw":
            # Scores show who shared it. Without them, only a table of two leaves no doubt.
            won = True if len(seats) == 2 and all(s.points is None for s in seats) else None
            return [replace(seat, won=won) for seat in seats], False
        is_plain = said == "won" or len(text) > 2 or len(seats) == 1 or not self.layout.people
        is_together = is_plain and name_key(text) != "both"
        return [replace(seat, won=said == "won") for seat in seats], is_together

    def _loosely(self, seats: Sequence[Seat], name: str, row: Row) -> list[int]:
        """The seats meant by a team, a role, the start of a name or a seat's heading."""
        key = name_key(name).rstrip(".!")
        names = [name_key(seat.name) for seat in seats]
        sides = [
            index
            for index, seat in enumerate(seats)
            if key in (name_key(seat.role or ""), seat.player)
            or key.removeprefix("team ") == name_key(seat.team or "").removeprefix("team ")
        ]
        if not key or sides:
            return sides if key else []
        roles = [i for i, seat in enumerate(seats) if name_key(seat.role or "")[:1] == key]
        if len(roles) == 1 and self.names_sides:
            return roles
        for start in (f"{key} ", key if len(key) < 4 else f"{key} "):
            if len(found := [i for i, each in enumerate(names) if each.startswith(start)]) == 1:
                return found
        if len(roles) == 1:
            return roles
        seat = _SEAT.fullmatch(cells.whole(key))
        number = -1 if not seat else int(seat[1]) if seat[1] else ord(seat[2]) - ord("a") + 1
        number = self._headed.get(cells.words(name), number)
        texts = [row[column] for column in self.layout.naming(number)]
        listed = texts + [name for text in texts for name in self.lists.split(text)]
        return [index for each in listed for index in _exactly(seats, each, "")]


def _are_initials(layout: Layout, rows: Sequence[Row]) -> bool:
    names = [column for seat in layout.seats for column in layout.naming(seat)]
    said = ((name_key(row[layout.fields.get("winner")]), row) for row in rows)
    return all(
        [name_key(row[column])[:1] for column in names].count(key) == 1
        for key, row in said
        if key and verdict(key) != "draw"
    )


def _exactly(seats: Sequence[Seat], name: str, role: str) -> list[int]:
    """The seat with this name. Of several strangers, it is the one with the winning role."""
    found = [index for index, seat in enumerate(seats) if name_key(seat.name) == name_key(name)]
    found.sort(
        key=lambda i: (not role or name_key(seats[i].role or "") != role, bool(seats[i].won))
    )
    return found[:1]
