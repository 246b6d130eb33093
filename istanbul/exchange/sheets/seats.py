"""The seats of a play, from its rows in any layout."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from istanbul import limits
from istanbul.exchange import cells
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.plays import Oddities, known_ids
from istanbul.exchange.sheets import headings, packed
from istanbul.exchange.sheets.columns import Columns, Fields, is_number
from istanbul.exchange.sheets.grid import Row
from istanbul.log.details import Seat
from istanbul.points import tidy
from istanbul.text import name_key, one_line

Texts = dict[str, str]
_EVERYONE = ("all", "everyone", "everybody", "both", "us", "we", "players", "team", "alle")
_THE_GAME = ("game", "the game", "board", "the board")
_NOBODY = ("none", "nobody", "no one", "unknown")
_DRAW = ("tie", "tied", "draw", "d", "unentschieden")


class Seating:
    def __init__(
        self, columns: Columns, rows: Sequence[Row], mark: cells.Mark, oddities: Oddities
    ) -> None:
        self.columns, self.fields, self.mark, self.oddities = (
            columns,
            columns.fields,
            mark,
            oddities,
        )
        listed = self.fields.get("players", self.fields.get("losers", self.fields.get("winner")))
        self.lists = packed.Lists([row[listed] for row in rows])
        self.spaced = self._is_spaced(rows)
        self.has_winners = bool(columns.of("winner"))

    def _is_spaced(self, rows: Sequence[Row]) -> bool:
        """Whether names have only spaces between them, as a winner among the words shows."""
        pairs = [(row[self.fields.get("players")], row[self.fields.get("winner")]) for row in rows]
        return all(len(self.lists.split(names)) < 2 for names, _ in pairs) and any(
            " " in names and winner in names.split() for names, winner in pairs
        )

    def seats(self, rows: Sequence[Row]) -> tuple[tuple[Seat, ...], bool]:
        """The seats, and whether the winner's cell shows that they played together."""
        place = f"row {rows[0].number}"
        texts = list(self._texts(rows))
        seats = [self._seat(each, place) for each in texts]
        if len(seats) > limits.SEATS:
            return tuple(seats), False  # It will be skipped, so nothing more is worth the time.
        said = [row[self.fields.get("winner")] for row in rows]
        if "player" in self.fields:
            keys = {name_key(seat.name) for seat in seats}
            said = [text for text in said if cells.flag(text) is None or name_key(text) in keys]
        together = False
        for text in dict.fromkeys(text for text in said if not cells.is_nothing(text)):
            seats, together = self._with_winners(seats, text, rows[0])
        if "player" not in self.fields:
            seats = self._with_shared_cells(seats, rows[0])
        return bgg.without_idle_zeros(seats) if self.columns.is_from_bgg else tuple(seats), together

    def _texts(self, rows: Sequence[Row]) -> Iterator[Texts]:
        row, fields = rows[0], self.fields
        if self.columns.seats:
            for number, own in self.columns.seats.items():
                texts = _read(row, own)
                if any(name in texts for name in ("player", "username")) or (
                    texts.get("score", "0") != "0" or cells.flag(texts.get("winner", ""))
                ):
                    yield texts | ({"place": str(number)} if self.columns.seats_are_places else {})
        elif "player" in fields:
            names = _names(rows, fields)
            for each in rows:
                texts = _read(each, fields)
                if texts.keys() & {"player", "score", "seat", "place", "username"}:
                    if self.columns.is_ours:
                        texts["player"] = each[fields["player"]]
                    elif name_key(texts.get("winner", "")) in names:
                        texts.pop("winner", None)
                    yield texts
        elif "players" in fields:
            people = {name_key(name): own for name, own in self.columns.people.items()}
            text = row[fields["players"]]
            for name, score in packed.with_scores(
                text.split() if self.spaced else self.lists.split(text)
            ):
                yield {"player": name, "score": score} | _read(row, people.get(name_key(name), {}))
        elif self.columns.people:
            for name, own in self.columns.people.items():
                if present := _of_person(_read(row, own), "played" in own):
                    yield present | {"player": name}
        else:
            for column in (fields.get("winner"), fields.get("losers")):
                for name in self.lists.split(row[column]):
                    if not _is_verdict(name):
                        yield {"player": name}

    def _seat(self, texts: Texts, place: str) -> Seat:
        def said(name: str) -> bool:
            return bool(cells.flag(texts.get(name, "")))

        username = texts.get("username", "")
        name = one_line(texts.get("player") or username)
        anonymous = said("anonymous") or not name_key(name)
        if not self.columns.is_ours and not username:
            anonymous |= cells.is_anonymous(name)
        won = cells.flag(texts.get("winner", ""))
        seat = Seat(
            player=None if anonymous else name_key(name),
            name=name or "Guest",
            ids={} if anonymous else known_ids(bgg_username=name_key(username)),
            team=cells.line(cells.whole(texts.get("team", ""))),
            role=cells.line(texts.get("role", "")),
            rank=cells.rank(texts.get("place", "")),
            won=won,
            started=said("started") or bgg.started(texts.get("started", "")),
            first_play=said("first_play"),
            npc=said("npc"),
        )
        # Our export leaves `won` empty where it is unknown, which scores must not overrule.
        is_open = said("cooperative") or texts.get("status", "finished") != "finished"
        if self.has_winners and not (self.columns.is_ours and is_open):
            seat = replace(seat, won=bool(won))
        if self.columns.is_ours or "score_text" in texts:
            number = cells.points(texts.get("score", ""), self.mark)
            text = cells.line(texts.get("score_text") or texts.get("score", ""))
            return replace(seat, score=text, points=number)
        if texts.get("score") and not is_number(texts["score"]) and not self.columns.is_from_bgg:
            self.oddities.add(place, "a score is not a number, and is kept as text")
        return self._scored(seat, texts.get("score", ""))

    def _scored(self, seat: Seat, text: str) -> Seat:
        if cells.is_nothing(text):
            return seat
        text = cells.whole(one_line(text))
        if self.columns.is_from_bgg:
            return replace(seat, score=text, points=cells.loose_points(text))
        points = cells.points(text, self.mark)
        if points is not None and re.fullmatch(r"-?\d+\.\d{3}0", text):
            text = str(tidy(points))
        return replace(seat, score=text, points=points)

    def _with_shared_cells(self, seats: list[Seat], row: Row) -> list[Seat]:
        """Take the cells that are about several seats: the scores, and who started."""
        first = name_key(row[self.fields.get("started")])
        seats = [replace(s, started=True) if name_key(s.name) == first else s for s in seats]
        if best := row[self.fields.get("winning_score")]:
            seats = [self._scored(s, best) if s.won and not s.score else s for s in seats]
        if worst := row[self.fields.get("losing_score")]:
            seats = [self._scored(s, worst) if not s.won and not s.score else s for s in seats]
        text = row[self.fields.get("score")]
        if cells.is_nothing(text) or any(seat.score for seat in seats) or self.columns.people:
            return seats
        if scores := packed.scores(text, [seat.name for seat in seats]):
            return [self._scored(seat, score) for seat, score in zip(seats, scores, strict=True)]
        if len(re.findall(r"\d+", text)) > 1 and (packed.is_list(text) or not is_number(text)):
            self.oddities.add(
                f"row {row.number}", "the scores fit no players, and are kept as text"
            )
            return [replace(seat, score=one_line(text), won=bool(seat.won)) for seat in seats]
        # One score is the winner's or the whole table's, and says nothing about who won.
        nobody_won = not any(seat.won for seat in seats)
        return [
            self._scored(replace(seat, won=bool(seat.won)), text)
            if seat.won or nobody_won
            else seat
            for seat in seats
        ]

    def _with_winners(self, seats: list[Seat], text: str, row: Row) -> tuple[list[Seat], bool]:
        role = name_key(row[self.fields.get("winning_role")])
        word = name_key(text).rstrip(".!")
        names = [text] if _exactly(seats, text, role) else _winners(text, seats, self.lists)
        if not any(_exactly(seats, name, role) for name in names):
            if word in _EVERYONE or (cells.flag(word) is not None and not word.isdigit()):
                won = word in _EVERYONE or bool(cells.flag(word))
                is_plain = won or len(word) > 2 or "players" in self.fields
                return [replace(seat, won=won) for seat in seats], is_plain and word != "both"
            if word in _THE_GAME or word in _NOBODY:
                return seats, word in _THE_GAME
            if word in _DRAW and any(seat.points is not None for seat in seats):
                return [replace(seat, won=None) for seat in seats], False
        seats = list(seats)
        for name in names:
            found = _exactly(seats, name, role) or self._loosely(seats, name, row)
            if not found and not _is_verdict(name):
                what = "the winner is not among the players, so none is marked"
                self.oddities.add(f"row {row.number} ('{name[:40]}')", what)
            for index in found:
                seats[index] = replace(seats[index], won=True)
        return seats, False

    def _loosely(self, seats: Sequence[Seat], name: str, row: Row) -> list[int]:
        """The seats meant by a team, a role, a first name or a seat's heading."""
        key = name_key(name).rstrip(".!")
        sides = [
            index
            for index, seat in enumerate(seats)
            if key in (name_key(seat.team or ""), name_key(seat.role or ""), seat.player)
        ]
        first_names = [
            i for i, seat in enumerate(seats) if name_key(seat.name).startswith(f"{key} ")
        ]
        if key and (sides or len(first_names) == 1):
            return sides or first_names
        number = cells.count(key) or (headings.numbered(name) or (0, ""))[0]
        return _exactly(seats, row[self.columns.seats.get(number, {}).get("player")], "")


def _read(row: Row, fields: Fields) -> Texts:
    return {
        name: row[column] for name, column in fields.items() if not cells.is_nothing(row[column])
    }


def _names(rows: Sequence[Row], fields: Fields) -> set[str]:
    return {name_key(row[fields["player"]]) for row in rows}


def _of_person(texts: Texts, has_played_column: bool) -> Texts | None:
    """What a person's own columns say, or None if they were not there."""
    if has_played_column:
        return texts if cells.flag(texts.get("played", "")) else None
    score = texts.get("score", "")
    if name_key(score) in ("x", "✓", "✔", "yes", "y", "true"):
        return texts | {"score": ""}
    if name_key(score) in ("no", "n", "false"):
        return None
    if not is_number(score) and cells.flag(score) is not None:
        return texts | {"score": "", "winner": score}
    return texts if texts.keys() - {"winner"} or cells.flag(texts.get("winner", "")) else None


def _is_verdict(text: str) -> bool:
    word = name_key(text)
    is_flag = cells.flag(word) is not None and (len(word) > 1 or word.isdigit())
    return is_flag or word in (*_EVERYONE, *_THE_GAME, *_NOBODY, *_DRAW)


def _winners(text: str, seats: Sequence[Seat], lists: packed.Lists) -> list[str]:
    """The names in the winner's cell, which may be separated unlike the players'."""
    splits = (lists.split(text), packed.Lists([]).split(text), text.split())
    return next((s for s in splits if all(_exactly(seats, name, "") for name in s)), splits[1])


def _exactly(seats: Sequence[Seat], name: str, role: str) -> list[int]:
    """The seat with this name. Of several strangers, it is the one with the winning role."""
    found = [index for index, seat in enumerate(seats) if name_key(seat.name) == name_key(name)]
    found.sort(
        key=lambda i: (not role or name_key(seats[i].role or "") != role, bool(seats[i].won))
    )
    return found[:1]
