"""A play laid out in fields, and read back from them."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Label

from istanbul import limits
from istanbul.dates import typed_date, typed_minutes
from istanbul.errors import IstanbulError
from istanbul.play_form import Person, Play
from istanbul_tui.screens.play.fields import Field, SeatRow
from istanbul_tui.screens.play.offers import SEPARATOR
from istanbul_tui.switcher import Switcher

_NOBODY = Person("")
# Rows are made before they are needed, so that keys typed ahead never find one missing.
_SPARE_ROWS = 3
_WAYS = {"highest wins": False, "lowest wins": True}
_OUTCOMES = {"no": None, "won": True, "lost": False, "undecided": None}
_HEADINGS = {"name": "Player", "score": "Score", "team": "Team", "role": "Role"}


class FieldError(IstanbulError):
    def __init__(self, field: Field, message: str) -> None:
        super().__init__(message)
        self.field = field


def _listed(play: Play) -> str:
    return f"{SEPARATOR} ".join(play.expansions)


def _way(play: Play) -> str:
    return "lowest wins" if play.lowest_wins else "highest wins"


def _outcome(play: Play) -> str:
    undecided = "undecided" if play.cooperative else "no"
    return {True: "won", False: "lost", None: undecided}[play.all_won]


class Form(VerticalScroll, can_focus=False):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self.title = Field("title", "title", "what was played")
        self.way, self.coop = Switcher("way"), Switcher("coop")
        self.date, self.place = Field("date"), Field("place", "place")
        self.minutes, self.comment = Field("minutes"), Field("comment")
        self.expansions = Field("expansions", "expansion")
        self.save = Button("Save", compact=True, variant="primary")
        self.rows = [SeatRow(n + 1) for n in range(len(play.players) + _SPARE_ROWS)]
        self._seats, self._given = Vertical(*self.rows, id="seats"), play
        labels: dict[Widget, str] = {
            self.way: "Scoring",
            self.coop: "Co-op",
            self.date: "Date",
            self.place: "Place",
            self.minutes: "Minutes",
            self.expansions: "Expansions",
            self.comment: "Comment",
            self.save: "",
        }
        self._lines = {w: Horizontal(Label(text), w, classes="line") for w, text in labels.items()}

    def compose(self) -> ComposeResult:
        yield Horizontal(Label("Title"), self.title, classes="line")
        headings = (Label(text, classes=name) for name, text in _HEADINGS.items())
        ticks = (Label(text, classes="tick") for text in ("Won", "First"))
        yield Horizontal(Label(), *headings, *ticks, classes="seat", id="headings")
        yield self._seats
        yield from self._lines.values()

    def lines(self) -> Iterator[list[Widget]]:
        """What can be gone to, from the top."""
        yield [self.title]
        yield from (row.cells for row in self.rows if row.display)
        yield from ([widget] for widget, line in self._lines.items() if line.display)

    def fill(self, play: Play) -> None:
        self._given = play
        self.title.fill(play.title)
        self.date.fill(str(play.played_on or ""))
        self.place.fill(play.location)
        self.minutes.fill("" if play.minutes is None else str(play.minutes))
        self.comment.fill(play.comments)
        self.seat(play.players)
        self.expansions.fill(_listed(play))
        self.way.offer([*_WAYS], _way(play))
        self.coop.offer([*_OUTCOMES], _outcome(play))
        # A pad or a ruleset says for itself how it is won.
        self._lines[self.way].display = play.lowest_wins is not None
        self._lines[self.coop].display = play.cooperative is not None or play.all_won is not None

    def follow(self, play: Play) -> None:
        """Take another title's people, place and ways, where the user has changed nothing."""
        before, self._given = self._given, play
        if self.people == before.players:
            self.seat(play.players)
        if self.place.text == before.location:
            self.place.fill(play.location)
        if self.expansions.text == _listed(before):
            self.expansions.fill(_listed(play))
        for switcher, word_for in ((self.way, _way), (self.coop, _outcome)):
            if switcher.value == word_for(before):
                switcher.offer(switcher.labels, word_for(play))

    def seat(self, people: Sequence[Person]) -> None:
        self._make_rows(len(people))
        for row, person in zip(self.rows, chain(people, repeat(_NOBODY)), strict=False):
            row.fill(person)
        self.show_a_free_row()

    def show_a_free_row(self) -> None:
        used = max((n for n, row in enumerate(self.rows, 1) if row.person != _NOBODY), default=0)
        self._make_rows(used)
        for number, row in enumerate(self.rows):
            row.display = number <= min(used, limits.SEATS - 1) or row.has_focus_within

    def _make_rows(self, used: int) -> None:
        if more := [SeatRow(n + 1) for n in range(len(self.rows), used + _SPARE_ROWS)]:
            self.rows += more
            self._seats.mount(*more)

    @property
    def people(self) -> tuple[Person, ...]:
        return tuple(row.person for row in self.rows if row.who.text)

    def read(self) -> Play:
        if not self.title.text:
            raise FieldError(self.title, "type the title of what was played")
        for row in self.rows:
            if (text := row.score.text or row.team.text or row.role.text) and not row.who.text:
                raise FieldError(row.who, f"the row with '{text}' needs a name; 'guest' will do")
        typed, given = self.expansions.text, self._given
        has_way, has_coop = given.lowest_wins is not None, given.cooperative is not None
        field = self.date
        try:
            played_on = typed_date(field.text) if field.text else None
            field = self.minutes
            minutes = typed_minutes(field.text) if field.text else None
        except IstanbulError as error:
            raise FieldError(field, str(error)) from None
        return Play(
            title=self.title.text,
            players=self.people,
            played_on=played_on,
            location=self.place.text,
            minutes=minutes,
            lowest_wins=_WAYS[self.way.value] if has_way else None,
            cooperative=self.coop.value != "no" if has_coop else None,
            all_won=_OUTCOMES[self.coop.value],
            expansions=given.expansions
            if typed == _listed(given)
            else tuple(typed.split(SEPARATOR)),
            comments=self.comment.text,
        )
