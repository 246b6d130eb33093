"""The keys of the form, what it completes and asks, and saving it."""

from contextlib import suppress
from typing import ClassVar, get_args

from duckdb import DuckDBPyConnection
from msgspec.structs import replace
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from istanbul import play_form
from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.game import narration
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.near_names import NearName, near_names
from istanbul.play_form import Person, Play
from istanbul.points import tidy
from istanbul.query.completion import Kind, Suggestion, known
from istanbul.text import name_key, printable
from istanbul_tui.background import Background
from istanbul_tui.dialogs import Pick
from istanbul_tui.navigation import Back
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.panel import Panel
from istanbul_tui.screens.play.fields import Field, SeatRow, Tick
from istanbul_tui.screens.play.form import FieldError, Form
from istanbul_tui.screens.play.offers import Offers
from istanbul_tui.spelling import ask_about
from istanbul_tui.switcher import Switcher

_OF_A_TITLE: tuple[Kind, ...] = ("role", "expansion")
_TAKING_KEYS = ("enter", "tab", "up", "down", "ctrl+s")
_HINTS = {
    "title": "Type another title, or press Enter to keep this one.",
    "name": "Type a few letters of a name, or 'guest'. Enter on an empty row ends the list.",
    "score": "A number, a sum such as 20+16, or nothing. Tab leads to team and role.",
    "team": "Any word. Those who have the same one win or lose together.",
    "role": "A colour, faction or character.",
    "won": "Space marks the winners. With no mark, the scores decide.",
    "started": "Space marks who went first.",
    "way": "← → or the first letter chooses. The title remembers it.",
    "coop": "If all played together against the game: w for won, l for lost.",
    "date": "YYYY-MM-DD, today or yesterday.",
    "minutes": "How long it took, as 90 or 1:30.",
    "expansions": "Put a ; between two of them.",
}


class PlayScreen(Page):
    """Edits `game`. Without one it logs a play: of `title`, or like the game `again`."""

    HELP = (
        "A new play starts from the last one of the evening, or of its title. Enter takes the "
        "marked name from a list, and leads from the title through the scores to Save. Tab and the "
        "arrows reach every field, and typing replaces what is there."
    )
    CSS_PATH = "play.tcss"
    AUTO_FOCUS = ".title"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "on", "Next", tooltip="Take the marked name, and go on", priority=True),
        Binding("ctrl+s", "save", "Save", priority=True),
        Binding("up", "line(-1)", "Field", key_display="↑↓", tooltip="Line up", priority=True),
        Binding("down", "line(1)", "Line down", show=False, priority=True),
        Binding("tab", "tab", "Next field", show=False, priority=True),
        Binding("ctrl+d", "remove", "Remove player", priority=True),
        Binding("f1", "help", "Help"),
        Binding("question_mark", "help", "Help", show=False),
        Binding("q", "nothing", show=False),
    ]

    def __init__(
        self,
        archive: Archive,
        game: str | None = None,
        again: str | None = None,
        title: str = "",
        players: tuple[str, ...] = (),
    ) -> None:
        super().__init__(archive)
        self.game: Game | None = archive.open(game) if game else None
        if self.game:
            self._opened = play_form.play_of(self.game.replay)
        else:
            self._opened = play_form.proposed(archive, title, again)
            if players:
                self._opened = replace(self._opened, players=tuple(map(Person, players)))
        self._proposed = self._opened
        self._keeps_table = bool(players or again)
        self._marks_follow_scores = bool(self.game and play_form.won_by_scores(self.game.replay))
        self.form, self._offers = Form(self._opened), Offers()
        self._known: dict[Kind, list[Suggestion]] = {}
        self._names, self._confirmed = Background(self), set[str]()

    def compose(self) -> ComposeResult:
        yield from (TitleBar(), self.form, Static(id="result", markup=False))
        yield from (Static(id="hint", markup=False), self._offers, KeyBar())

    def on_mount(self) -> None:
        heading = ("Edit a play", f"id {self.game.id}") if self.game else ("Log a play", "")
        self.query_one(TitleBar).show(*heading)
        self._fill()
        self._load_names()

    def on_unmount(self) -> None:
        self._names.cancel()

    def _fill(self) -> None:
        self.form.fill(self._opened)
        self.form.title.select_all()
        if self.game and self.game.replay.lines:
            for row, standing in zip(self.form.rows, self.game.replay.standings, strict=False):
                row.score.placeholder = "" if standing.score is None else str(tidy(standing.score))
        self._preview()

    def _load_names(self) -> None:
        title, folder = self.form.title.text, self.archive.folder
        kinds = [kind for kind in get_args(Kind) if kind in _OF_A_TITLE or kind not in self._known]

        def read(tables: DuckDBPyConnection) -> dict[Kind, list[Suggestion]]:
            return {k: known(tables, folder, k, title * (k in _OF_A_TITLE)) for k in kinds}

        def keep(found: dict[Kind, list[Suggestion]]) -> None:
            self._known |= found
            self._offer()

        self._names.start(read, keep, self.tell)

    @property
    def _unsettled(self) -> Field | None:
        """The field in which a name is being typed."""
        field = self.focused
        is_name = isinstance(field, Field) and field.kind and field.value != field.settled
        return field if is_name else None  # type: ignore[return-value]

    @property
    def _row(self) -> SeatRow | None:
        return next((row for row in self.form.rows if self.focused in row.cells), None)

    def is_behind_for(self, key: str) -> bool:
        return self._names.busy and key in _TAKING_KEYS and self._unsettled is not None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "remove" or bool(self._row and self._row.who.value)

    def _offer(self) -> None:
        if (field := self._unsettled) and field.kind:
            others = (row.who for row in self.form.rows if row.who is not field)
            taken = {name_key(each.value) for each in others if field.kind == "person"}
            self._offers.offer(field, self._known.get(field.kind, []), taken)
        else:
            self._offers.display = False

    def _take_offer(self) -> None:
        if (field := self._unsettled) and self._offers.display:
            field.fill(self._offers.chosen)
        self._offers.display = False
        self._follow_title()

    @on(Panel.Picked)
    def _clicked(self, event: Panel.Picked) -> None:
        if event.panel is self._offers:
            self._offers.choose(event.value)
            self.action_on()

    @on(Input.Changed)
    def _typed(self, event: Input.Changed) -> None:
        if event.input.has_class("score"):
            self._drop_stale_marks()
        self.form.show_a_free_row()
        self._offer()
        if not self.text_follows:
            self._preview()

    @on(Switcher.Changed)
    def _switched(self) -> None:
        self._drop_stale_marks()
        self._preview()

    def _drop_stale_marks(self) -> None:
        """An import marks the winner even where the scores say the same. Those are mended now."""
        if self._marks_follow_scores and self.focused:
            self._marks_follow_scores = False
            for row in self.form.rows:
                row.won.put(False)

    @on(Tick.Turned)
    def _ticked(self, event: Tick.Turned) -> None:
        own = next(row for row in self.form.rows if event.tick in row.cells)
        for row in (row for row in self.form.rows if row is not own):
            if event.tick is own.started:
                row.started.put(False)
            elif own.team.text and name_key(row.team.text) == name_key(own.team.text):
                row.won.put(own.won.is_on)
        self._marks_follow_scores &= event.tick is own.started
        self._preview()

    def on_descendant_focus(self) -> None:
        self._offers.display = False
        self._follow_title()
        topic = getattr(self.focused, "topic", self.focused and self.focused.id)
        self.query_one("#hint", Static).update(_HINTS.get(topic or "", ""))

    def _follow_title(self) -> None:
        """A new play takes from its title whatever the user has not changed."""
        title, before = self.form.title.text, self._proposed
        if name_key(title) == name_key(before.title) or not title:
            return
        self._proposed = replace(before, title=title)
        if not self.game:
            self._proposed = play_form.defaults(self.archive, title)
            if self._keeps_table:
                table = {"players": before.players, "location": before.location}
                self._proposed = replace(self._proposed, **table)
            self.form.follow(self._proposed)
        self._load_names()
        self._preview()

    def _would_be(self, play: Play) -> Replay:
        if not self.game:
            return play_form.previewed(play)
        if play == self._opened:
            return self.game.replay
        return self.game.preview(play_form.revised(play)).after

    def _preview(self) -> None:
        told = ""
        with suppress(IstanbulError):  # Half-typed text is no fault until it is saved.
            replay = self._would_be(self.form.read())
            is_decided = any(each.won is not None for each in replay.standings)
            told = narration.verdict(replay) if is_decided or self.game else "No result yet."
        self._say(told)

    def _say(self, text: str, is_fault: bool = False) -> None:
        self.query_one("#result", Static).set_class(is_fault, "fault").update(printable(text))

    def _go(self, widget: Widget) -> None:
        self.set_focus(widget)
        self._preview()

    def action_line(self, step: int) -> None:
        if self._offers.display:
            self._offers.step(step)
            return
        lines = list(self.form.lines())
        at = next((n for n, line in enumerate(lines) if self.focused in line), 0)
        column = lines[at].index(self.focused) if self.focused in lines[at] else 0
        line = lines[max(0, min(at + step, len(lines) - 1))]
        is_empty = isinstance(line[0], Field) and not line[0].text
        self._go(line[0 if is_empty else min(column, len(line) - 1)])

    def action_tab(self) -> None:
        self._take_offer()
        self.focus_next()

    def action_on(self) -> None:
        self._take_offer()
        form, row = self.form, self._row
        is_open = form.coop.value == "undecided"
        if self.focused is form.save:
            self.action_save()
        elif self.focused is form.title and form.people:
            self._go(form.coop if is_open else form.rows[0].score)
        elif row and not row.who.text and self.focused is not row.who:
            self._go(row.who)
        elif self.focused is form.coop or (row and not row.who.text):
            self._go(form.coop if is_open and row else form.save)
        elif row and self.focused is row.who:
            self._go(row.score)
        elif row and self.focused is row.score:
            following = form.rows[form.rows.index(row) + 1]
            self._go(following.score if following.who.text else following.who)
        else:
            self.action_line(1)

    def action_remove(self) -> None:
        if row := self._row:
            self.form.seat(
                [each.person for each in self.form.rows if each is not row and each.display]
            )
            self._offers.display = False
            self._go(row.who)

    @on(Button.Pressed)
    def action_save(self) -> None:
        self._take_offer()
        if play := self._read():
            found = near_names(
                self.archive, play.title, [p.name for p in play.players], play.location
            )
            doubts = [each for each in found if each.typed not in self._confirmed]
            ask_about(self.app, doubts, self._respell, self._store)

    def _respell(self, near: NearName, meant: str) -> None:
        self._confirmed.add(meant)
        form = self.form
        fields = {"title": [form.title], "place": [form.place]}.get(near.kind)
        for field in fields or [row.who for row in form.rows]:
            if name_key(field.text) == name_key(near.typed):
                field.fill(meant)
        self._keeps_table = True
        self._follow_title()

    def _read(self) -> Play | None:
        try:
            return self.form.read()
        except FieldError as error:
            self.set_focus(error.field)
            self._say(f"✗ {error}", is_fault=True)
            return None

    def _store(self) -> None:
        try:
            if play := self._read():
                self.tell(self._edit(self.game, play) if self.game else self._log(play))
                self.post_message(Back())
        except (IstanbulError, OSError) as error:
            self._say(f"✗ {explain(error)}", is_fault=True)

    def _log(self, play: Play) -> str:
        draft = play_form.finished(self.archive, play)
        replay = self.archive.store(draft).replay
        told = (narration.verdict(replay), *draft.notices, *narration.team_advice(replay))
        return f"Logged {replay.details.title.name}. {' '.join(told)}"

    def _edit(self, game: Game, play: Play) -> str:
        if play == self._opened:
            return "Nothing was changed."
        game.refresh()
        if (now := play_form.play_of(game.replay)) != self._opened:
            self._opened = self._proposed = now
            self._fill()
            raise IstanbulError("somebody else has just changed this play; here it is as it is now")
        game.correct(play_form.revised(play))
        return f"Saved {game.replay.details.title.name}. {narration.verdict(game.replay)}"

    @property
    def _has_changes(self) -> bool:
        try:
            return self.form.read() not in (self._opened, None if self.game else self._proposed)
        except IstanbulError:
            return bool(self.form.title.text or self.form.people)

    def action_back(self) -> None:
        def answered(index: int | None) -> None:
            if index is not None:
                self.post_message(Back()) if index else self.action_save()

        if (field := self._unsettled) and self._offers.display:
            field.settled, self._offers.display = field.value, False
        elif self._has_changes:
            items = [("s", "Save it"), ("d", "Drop what was typed")]
            self.app.push_screen(Pick("This play is not saved", items), answered)
        else:
            self.post_message(Back())
