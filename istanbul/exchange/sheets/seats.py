"""The seats of a play, with their scores and results."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from istanbul import limits
from istanbul.exchange import cells
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.plays import Oddities, known_ids
from istanbul.exchange.sheets import packed, winners
from istanbul.exchange.sheets.columns import Columns
from istanbul.exchange.sheets.gathering import Gatherer
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.packed import Texts
from istanbul.log.details import Seat
from istanbul.points import tidy
from istanbul.text import name_key, one_line


class Seating:
    def __init__(
        self, columns: Columns, rows: Sequence[Row], mark: cells.Mark, oddities: Oddities
    ) -> None:
        self.columns, self.fields = columns, columns.fields
        self.mark, self.oddities = mark, oddities
        listed = columns.of("players") or columns.of("losers") or columns.of("winner")
        lists = packed.Lists([row[column] for column in listed for row in rows])
        self.gatherer = Gatherer(columns, lists)
        self.winners = winners.Winners(columns, rows, lists, oddities)
        self.has_winners = bool(columns.of("winner", "own_result"))

    def seats(self, rows: Sequence[Row]) -> tuple[tuple[Seat, ...], bool]:
        """The seats, and whether the winner's cell shows that they played together."""
        row, place = rows[0], f"row {rows[0].number}"
        texts = list(self.gatherer.texts(rows))
        if len(texts) > limits.SEATS:
            # It will be skipped, so nothing more is worth the time.
            return tuple(self._seat(each, place) for each in texts), False
        if not self.columns.is_ours:
            texts = self._with_marks(texts, place)
        seats = [self._seat(each, place) for each in texts]
        said = [row[self.fields.get("winner")] for row in rows]
        if "player" in self.fields:
            keys = {name_key(seat.name) for seat in seats}
            said = [text for text in said if name_key(text) in keys or not _is_own_result(text)]
        else:
            seats = self._with_listed_scores(seats, row)
            # 'Winner 1' and 'Winner 2' may hold names.
            numbered = (row[own.get("winner")] for own in self.columns.seats.values())
            said += [text for text in numbered if not winners.verdict(text)]
        together = False
        for text in dict.fromkeys(text for text in said if not cells.is_nothing(text)):
            seats, together = self.winners.marked(seats, text, row)
        if "own_result" in self.fields:
            seats = _with_own_result(seats, row[self.fields["own_result"]])
            if not any(seat.won for seat in seats):
                self.oddities.add(place, "left out of win rates, as it does not say who won")
        if "player" not in self.fields:
            seats = self._with_shared_cells(seats, row)
        return bgg.without_idle_zeros(seats) if self.columns.is_from_bgg else tuple(seats), together

    def _with_marks(self, seats: list[Texts], place: str) -> list[Texts]:
        """Take winners from marks such as `(W)`, and from results that say 'tie'."""
        for texts in seats:
            if "score" in texts:
                texts["score"], is_marked = packed.unmarked(texts["score"])
                texts |= {"mark": "won"} if is_marked else {}
        if not self.has_winners and any("mark" in texts for texts in seats):
            self.oddities.add(place, "a mark such as * or (W) is read as the winner's")
            return [texts | {"winner": str("mark" in texts)} for texts in seats]
        results = [winners.verdict(texts.get("winner", "")) for texts in seats]
        if "draw" in results and "won" not in results and not any(t.get("score") for t in seats):
            return [t | {"winner": str(r == "draw")} for t, r in zip(seats, results, strict=True)]
        return seats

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
            rank=cells.rank(texts.get("place", "")) or (1 if said("place") else None),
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
        if (
            texts.get("score")
            and not cells.is_number(texts["score"])
            and not self.columns.is_from_bgg
        ):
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

    def _with_listed_scores(self, seats: list[Seat], row: Row) -> list[Seat]:
        """Take a cell that has a score for each seat."""
        text = row[self.fields.get("score")]
        if cells.is_nothing(text) or any(seat.score for seat in seats) or self.columns.people:
            return seats
        if scores := packed.scores(text, [seat.name for seat in seats]):
            return [self._scored(seat, score) for seat, score in zip(seats, scores, strict=True)]
        return seats

    def _with_shared_cells(self, seats: list[Seat], row: Row) -> list[Seat]:
        """Take the cells that are about some seats: a winner's score, and who started."""
        first = name_key(row[self.fields.get("started")])
        seats = [replace(s, started=True) if name_key(s.name) == first else s for s in seats]
        if best := row[self.fields.get("winning_score")]:
            seats = [self._scored(s, best) if s.won and not s.score else s for s in seats]
        if worst := row[self.fields.get("losing_score")]:
            seats = [self._scored(s, worst) if not s.won and not s.score else s for s in seats]
        text = row[self.fields.get("score")]
        if cells.is_nothing(text) or any(seat.score for seat in seats) or self.columns.people:
            return seats
        if packed.scores(text, [seat.name for seat in seats]):
            return seats
        if len(re.findall(r"\d+", text)) > 1 and (
            packed.is_list(text) or not cells.is_number(text)
        ):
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


def _is_own_result(text: str) -> bool:
    """Whether a winner's cell in a player's row is about that player."""
    return cells.flag(text) is not None


def _with_own_result(seats: list[Seat], text: str) -> list[Seat]:
    """Take a result that is told from the side of seat 1."""
    said = winners.verdict(text)
    # Of several opponents any may have won, which does not matter if none has a name.
    is_clear = len(seats) == 2 or not any(seat.player for seat in seats[1:])
    won = {"won": [0], "draw": range(len(seats)), "lost": [1] * is_clear}.get(said or "")
    return [replace(seat, won=n in won if won else None) for n, seat in enumerate(seats)]
