"""The seats of a play, with their scores and results."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from istanbul import limits
from istanbul.exchange import cells
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.cells import Mark
from istanbul.exchange.plays import PlayRow, known_ids
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter import packed, rounds, winners
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.interpreter.gathering import ABSENT, Gatherer
from istanbul.exchange.sheets.interpreter.packed import Texts
from istanbul.exchange.sheets.layout import Layout
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.log.details import Seat
from istanbul.points import tidy
from istanbul.text import name_key, one_line

# What people write for a result that is no number, and mean so.
NO_RESULT = ABSENT | cells.word_set("dnf dq dns ? ?? ??? none")
_LOST = cells.word_set("l loss lost lose defeat fail failed verloren niederlage perdu derrota")
_PADDED = re.compile(r"-?\d+\.\d{3}0")


class Seated(NamedTuple):
    """`together` is whether the winner's cell shows that they played against the game."""

    seats: tuple[Seat, ...]
    together: bool = False
    rows: tuple[PlayRow, ...] = ()
    are_winners_only: bool = False


class Seating:
    def __init__(
        self, layout: Layout, recipe: Recipe, rows: Sequence[Row], mark: Mark, findings: Findings
    ) -> None:
        self.layout, self.fields, self.recipe = layout, layout.fields, recipe
        self.mark, self.findings = mark, findings
        self.is_ours, self.is_from_bgg = layout.is_ours, layout.is_from_bgg
        self.gatherer = Gatherer(layout, recipe, rows, findings)
        self.winners = winners.Winners(layout, rows, self.gatherer.lists, findings)
        self.has_winners = bool(layout.of("winner", "own_result"))

    def seated(self, rows: Sequence[Row], in_rounds: bool) -> Seated:
        row, place = rows[0], rows[0].place
        gathered = [(each[self.fields.get("part")], self.gatherer.texts(each)) for each in rows]
        texts = [seat for _, seats in gathered for seat in seats]
        is_marked = any("winner" in seat for seat in texts)
        texts = rounds.merged(gathered) if in_rounds else texts
        if len(texts) > limits.SEATS:
            # It will be skipped, so nothing more is worth the time.
            return Seated(tuple(self._seat(each, place) for each in texts))
        is_running = self.recipe.rows == "running-totals"
        parts = rounds.added_up(texts, lambda text: self._points(text, place), is_running)
        said = self._said_of_winners(rows, texts)
        has_winners = self.has_winners
        if in_rounds and (len(said) > 1 or is_marked) and not any("winner" in t for t in texts):
            said, has_winners = [], False  # They are the winners of the rounds.
        if not self.is_ours:
            texts = self._with_marks(texts, place)
        seats = [self._seat(each, place, has_winners) for each in texts]
        together = len(texts) > 1 and all(_says_lost(each.get("winner", "")) for each in texts)
        for text in said:
            seats, together = self.winners.marked(seats, text, row)
        if "own_result" in self.fields:
            seats = _with_own_result(seats, row[self.fields["own_result"]])
            if not any(seat.won for seat in seats):
                what = "left out of win rates, as it does not say who won"
                self.findings.remarks.add(place, what)
        if "player" not in self.fields:
            seats = self._with_shared_cells(seats, row, any("spread" in each for each in texts))
        kept = bgg.without_idle_zeros(seats) if self.is_from_bgg else tuple(seats)
        return Seated(kept, together, parts, any("alone" in each for each in texts))

    def _said_of_winners(self, rows: Sequence[Row], seats: list[Texts]) -> list[str]:
        """The winners' cells, apart from a plain yes or no about one player."""
        said = [row[self.fields.get("winner")] for row in rows]
        if "player" in self.fields:
            names = {name_key(seat.get("player", "")) for seat in seats}
            said = [text for text in said if name_key(text) in names or not _is_own(text)]
            for seat in seats:
                if name_key(seat.get("winner", "")) in names and not self.is_ours:
                    seat["winner"] = "no"
        else:
            # 'Winner 1' and 'Winner 2' may hold names.
            numbered = (rows[0][own.get("winner")] for own in self.layout.seats.values())
            said += [text for text in numbered if not winners.verdict(text)]
        for text in filter(cells.is_broken, said):
            self.findings.unreadable(rows[0].place, text, "a winner's formula is broken")
        return [text for text in dict.fromkeys(said) if not cells.is_nothing(text)]

    def _with_marks(self, seats: list[Texts], place: str) -> list[Texts]:
        """Take winners from marks such as `(W)`, and from results that say 'tie'."""
        for texts in seats:
            if "score" in texts:
                texts["score"], is_marked = packed.unmarked(texts["score"])
                texts |= {"mark": "won"} if is_marked else {}
        if not self.has_winners and any("mark" in texts for texts in seats):
            self.findings.remarks.add(place, "a mark such as * or (W) is read as the winner's")
            return [texts | {"winner": str("mark" in texts)} for texts in seats]
        results = [winners.verdict(texts.get("winner", "")) for texts in seats]
        if "draw" in results and "won" not in results and not any(t.get("score") for t in seats):
            return [t | {"winner": str(r == "draw")} for t, r in zip(seats, results, strict=True)]
        return seats

    def _points(self, text: str, place: str) -> float | None:
        points = cells.points(text, self.mark)
        if points is None and text and name_key(text) not in NO_RESULT:
            self.findings.unreadable(place, text, "a score is not a number")
        return points

    def _rank(self, text: str, place: str) -> int | None:
        if self.recipe.places_from_zero and (number := cells.count(text)) is not None:
            return number + 1
        rank = cells.rank(text) or (1 if cells.flag(text) else None)
        if not rank and text and cells.flag(text) is None and name_key(text) not in NO_RESULT:
            self.findings.unreadable(place, text, "a place is not a number")
        return rank

    def _seat(self, texts: Texts, place: str, has_winners: bool = False) -> Seat:
        def said(name: str) -> bool:
            return name in texts and bool(cells.flag(texts[name]))

        username = texts.get("username", "")
        name = one_line(texts.get("player") or username)
        anonymous = said("anonymous") or not name_key(name)
        if not self.is_ours and not username:
            anonymous |= cells.is_anonymous(name)
        won = cells.flag(texts.get("winner", ""))
        seat = Seat(
            player=None if anonymous else name_key(name),
            name=name or "Guest",
            ids={} if anonymous else known_ids(bgg_username=name_key(username)),
            team=cells.line(cells.whole(texts.get("team", ""))),
            role=cells.line(texts.get("role", "")),
            rank=self._rank(texts.get("place", ""), place),
            won=won,
            started=said("started") or bgg.started(texts.get("started", "")),
            first_play=said("first_play"),
            npc=said("npc"),
        )
        # Our export leaves `won` empty where it is unknown, which scores must not overrule.
        is_open = said("cooperative") or texts.get("status", "finished") != "finished"
        if has_winners and not (self.is_ours and is_open):
            seat = replace(seat, won=bool(won))
        if self.is_ours or "score_text" in texts:
            number = cells.points(texts.get("score", ""), self.mark)
            text = cells.line(texts.get("score_text") or texts.get("score", ""))
            return replace(seat, score=text, points=number)
        # Beside a marked winner, a word after each name is the player's own way to put it.
        if not self.is_from_bgg and not (has_winners and "spread" in texts):
            self._points(texts.get("score", ""), place)
        return self._scored(seat, texts.get("score", ""))

    def _scored(self, seat: Seat, text: str) -> Seat:
        if cells.is_nothing(text):
            return seat
        text = cells.whole(one_line(text))
        if self.is_from_bgg:
            return replace(seat, score=text, points=cells.loose_points(text))
        points = cells.points(text, self.mark)
        if points is not None and _PADDED.fullmatch(text):
            text = str(tidy(points))
        return replace(seat, score=text, points=points)

    def _with_shared_cells(self, seats: list[Seat], row: Row, is_spread: bool) -> list[Seat]:
        """Take the cells that are about some seats: a winner's score, and who started."""
        first = name_key(row[self.fields.get("started")])
        seats = [replace(s, started=True) if name_key(s.name) == first else s for s in seats]

        def has_won(seat: Seat) -> bool:
            return bool(seat.won) or (seat.won is None and seat.rank == 1)

        if best := row[self.fields.get("winning_score")]:
            seats = [self._scored(s, best) if has_won(s) and not s.score else s for s in seats]
        if worst := row[self.fields.get("losing_score")]:
            seats = [self._scored(s, worst) if not (has_won(s) or s.score) else s for s in seats]
        text = row[self.fields.get("score")]
        if cells.is_nothing(text) or is_spread or any(s.score for s in seats) or self.layout.people:
            return seats
        is_one = cells.is_number(text) and not packed.is_list(text)
        if not is_one and len(re.findall(r"\d+", text)) > 1:
            if seats:
                self.findings.unreadable(row.place, text, "the scores fit no players")
            return [replace(seat, score=one_line(text), won=bool(seat.won)) for seat in seats]
        # One score is the winner's or the whole table's, and says nothing about who won.
        is_shared = not any(seat.won for seat in seats)
        return [
            self._scored(replace(s, won=bool(s.won)), text) if s.won or is_shared else s
            for s in seats
        ]


def _says_lost(text: str) -> bool:
    """A 0 or a No for everybody may only be a box that nobody ticked."""
    return name_key(text) in _LOST


def _is_own(text: str) -> bool:
    """Whether a winner's cell in a player's row is about that player."""
    return cells.flag(text) is not None or cells.rank(text) is not None


def _with_own_result(seats: list[Seat], text: str) -> list[Seat]:
    """Take a result that is told from the side of seat 1."""
    said = winners.verdict(text)
    # Of several opponents any may have won, which does not matter if none has a name.
    is_clear = len(seats) == 2 or not any(seat.player for seat in seats[1:])
    won = {"won": [0], "draw": range(len(seats)), "lost": [1] * is_clear}.get(said or "")
    return [replace(seat, won=n in won if won else None) for n, seat in enumerate(seats)]
