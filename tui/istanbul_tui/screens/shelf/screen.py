"""The shelf: narrow it to tonight's table, and start a game from it."""

from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import DataTable, Input, Label, Static

from istanbul.archive import Archive
from istanbul.editing.shelf import ShelfEditor, typed_facts
from istanbul.errors import IstanbulError
from istanbul.log.details import Title
from istanbul.presentation.shelf import Picks, ShelfEntry
from istanbul.query import shelf as queries
from istanbul.query.reports.display import Display
from istanbul.shelf.events import Facts, Named
from istanbul.text import listing, one_line, printable
from istanbul_tui.background import Background
from istanbul_tui.dialogs import Ask
from istanbul_tui.navigation import Open
from istanbul_tui.page import KeyBar, TitleBar
from istanbul_tui.rows import MOST_ROWS, Grid
from istanbul_tui.screens.shelf.form import TitleForm
from istanbul_tui.shelf_page import ShelfPage

_LISTS = ("Shelf", "Never played", "Wish list")
_ANYBODY = "names, with commas"
_EMPTY = (
    "Nothing is here yet. Press a to add a title, or i in the library to import a BG Stats backup "
    "or a BoardGameGeek collection."
)


class ShelfScreen(ShelfPage):
    HELP = (
        "What you own. Say how many you are and how long you have, and what fits comes with the "
        "longest unplayed first. A digit sets the number of players at once. Name the people to "
        "see what they have not tried. Enter starts a game of the title."
    )
    CSS = """
    ShelfScreen {
        #filters { height: 1; margin: 0 1; }
        #filters Label { margin-right: 1; text-style: bold; }
        #filters Input { width: 1fr; margin-right: 1; }
        #filters #players, #filters #minutes { width: 5; }
        #filters #people { width: 2fr; }
        DataTable { height: 1fr; overflow-x: hidden; }
        KeyBar { height: auto; }
        #about { height: auto; max-height: 3; padding: 0 1; color: $text-muted; }
    }
    """
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "type('players')", "Players", tooltip="Say how many you are"),
        Binding("m", "type('minutes')", "Minutes", tooltip="Say how long you have"),
        Binding("w", "type('people')", "With", tooltip="Say who is at the table"),
        Binding("l", "log", "Log", tooltip="Log a finished play of the title", priority=True),
        Binding("c", "challenges", "Challenges", tooltip="Challenges and leagues"),
        Binding("a", "add", "Add", tooltip="Add a title to this list"),
        Binding("e", "edit", "Edit", tooltip="Change the title's players and minutes"),
        Binding("f", "next_list", "List", tooltip="The shelf, the unplayed or the wish list"),
        Binding("slash", "type('text')", "Find", key_display="/", tooltip="Find a title or a tag"),
        Binding("o", "own", "Own", tooltip="Move the title from the wish list to the shelf"),
        Binding("t", "tag", "Tag", tooltip="Put a tag on the title, or take it off"),
        Binding("x", "remove", "Remove", tooltip="Take the title off the shelf"),
        Binding("u", "undo", "Undo", tooltip="Take back the last edit"),
        Binding("down", "to_titles", "", show=False),
    ]

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self._background = Background(self)
        self._picks = Picks("", [], [], [])
        self._shown_for = queries.Wanted()
        self._list = 0

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal(id="filters"):
            for label in ("Players", "Minutes"):
                yield Label(label)
                yield Input(
                    placeholder="any", id=label.lower(), compact=True, restrict="[0-9]{0,4}"
                )
            yield Label("With")
            yield Input(placeholder=_ANYBODY, id="people", compact=True, max_length=1000)
            yield Label("Find")
            yield Input(placeholder="title or tag", id="text", compact=True, max_length=200)
        yield Grid()
        yield Static(id="about", markup=False)
        yield KeyBar()

    def on_screen_resume(self) -> None:
        self._load()

    def on_resize(self) -> None:
        self._fill()

    def is_behind_for(self, key: str) -> bool:
        is_outdated = self._background.busy or self._shown_for != self._wanted()
        return is_outdated and isinstance(self.focused, Grid) and key in ("enter", *"elotx")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "own" or self._list == 2

    def _field(self, id: str) -> Input:
        return self.query_one(f"#{id}", Input)

    def _wanted(self) -> queries.Wanted:
        players, minutes = (int(self._field(id).value or 0) for id in ("players", "minutes"))
        people = [one_line(name) for name in self._field("people").value.split(",")]
        return queries.Wanted(
            players or None,
            minutes or None,
            list(filter(None, people)) or None,
            text=self._field("text").value,
            unplayed=self._list == 1,
            wished=self._list == 2,
        )

    @on(Input.Changed)
    def _typed(self) -> None:
        if not self.text_follows:
            self._load()

    def _load(self) -> None:
        wanted = self._wanted()

        def failed(message: str) -> None:
            self._shown_for = wanted
            self.complain(IstanbulError(message))

        self._background.start(
            lambda connection: queries.picks(connection, self.archive.folder, wanted),
            lambda picks: self._show(wanted, picks),
            failed,
        )

    def _show(self, wanted: queries.Wanted, picks: Picks) -> None:
        if wanted != self._shown_for:
            self.query_one(Grid).move_cursor(row=0, animate=False)
        self._shown_for, self._picks = wanted, picks
        self.query_one(TitleBar).show(_LISTS[self._list], picks.summary.removesuffix("."))
        self._field("people").placeholder = one_line(", ".join(picks.people)) or _ANYBODY
        self._fill()

    def _fill(self) -> None:
        grid, people = self.query_one(Grid), len(self._picks.people)
        row, entries = grid.cursor_row, self._picks.entries[:MOST_ROWS]
        count = 5 + bool(people)
        header = ["title", "players", "minutes", "plays", "last played", "new to"][:count]
        rows = [each.cells(people)[:count] for each in entries]
        shown = Display(header, rows, [0 < n < 4 for n in range(count)])
        others = sum(Grid.widths(shown, 20)[1:]) + 2 * count + 3
        grid.show(shown, [], max(self.size.width - others, 16))
        grid.move_cursor(row=row, animate=False)
        self._describe()

    @property
    def _entry(self) -> ShelfEntry | None:
        row = self.query_one(Grid).cursor_row
        return next(iter(self._picks.entries[row : row + 1]), None)

    @on(DataTable.RowHighlighted)
    def _describe(self) -> None:
        picks = self._picks
        is_narrowed = self._shown_for != queries.Wanted(wished=self._list == 2)
        told = ["Nothing fits. Esc clears the filters." if is_narrowed else _EMPTY]
        if entry := self._entry:
            told = [f"Enter starts {entry.title}; l logs it."]
            told += [f"New to {listing(entry.new_to)}."] * bool(entry.new_to)
            told += [f"Tags: {', '.join(entry.tags)}."] * bool(entry.tags)
        told += [f"{len(picks.unsure)} more lack players or minutes."] * bool(picks.unsure)
        if len(picks.entries) > MOST_ROWS:
            told.append(f"These are the first {MOST_ROWS:,}; / finds the others.")
        self.query_one("#about", Static).update(printable(" ".join(told)) if picks.summary else "")

    def on_key(self, event: events.Key) -> None:
        if isinstance(self.focused, Grid) and event.key in tuple("0123456789"):
            self._field("players").value = event.key.strip("0")

    @on(DataTable.RowSelected)
    def _start(self) -> None:
        if entry := self._entry:
            self.post_message(Open("new game", title=entry.title, players=self._seated))

    def action_log(self) -> None:
        if entry := self._entry:
            self.post_message(Open("play", title=entry.title, players=self._seated))

    @property
    def _seated(self) -> tuple[str, ...]:
        """Unless people were named, the form has the last game's, in their order."""
        return tuple(self._picks.people) if self._shown_for.people else ()

    @on(Input.Submitted)
    def action_to_titles(self) -> None:
        self.query_one(Grid).focus()

    def action_type(self, id: str) -> None:
        self._field(id).focus()

    def action_next_list(self) -> None:
        self._list = (self._list + 1) % len(_LISTS)
        self.refresh_bindings()
        self._load()

    def action_challenges(self) -> None:
        self.post_message(Open("challenges"))

    def action_back(self) -> None:
        if isinstance(self.focused, Input):
            self.action_to_titles()
        elif self._picks.entries or not any(each.value for each in self.query(Input)):
            super().action_back()
        else:
            for each in self.query(Input):
                each.value = ""

    def _set(self, verb: str, facts: Facts) -> None:
        if entry := self._entry:
            title = Title(entry.title_id, entry.title)
            self._change(lambda editor: editor.set_facts(verb, [title], facts))

    def action_own(self) -> None:
        self._set("add", typed_facts("add"))

    def action_remove(self) -> None:
        self._set("remove", Facts(wished=False) if self._list == 2 else Facts(owned=False))

    def action_add(self) -> None:
        verb = "wish for" if self._list == 2 else "add"

        def save(title: str, players: str | None, minutes: str | None) -> str:
            editor, facts = ShelfEditor(self.archive), typed_facts(verb, players, minutes)
            done = editor.set_facts(verb, editor.titles([title], may_be_new=True), facts)
            for notice in editor.notices:
                self.tell(notice)
            return done

        self.app.push_screen(TitleForm(f"{verb.capitalize()} a title", None, save), self._changed)

    def action_edit(self) -> None:
        if entry := self._entry:
            title = Title(entry.title_id, entry.title)

            def save(_: str, players: str | None, minutes: str | None) -> str:
                facts = typed_facts("edit", players, minutes)
                return ShelfEditor(self.archive).set_facts("edit", [title], facts)

            self.app.push_screen(TitleForm("Edit a title", entry, save), self._changed)

    def action_tag(self) -> None:
        if entry := self._entry:
            title = [Named(entry.title_id, entry.title)]

            def toggle(name: str | None) -> None:
                if name:
                    self._change(
                        lambda e: (
                            e.tag(name, "title", title, True) or e.tag(name, "title", title, False)
                        )
                    )

            question = f"A tag to put on {entry.title}, or to take off"
            self.app.push_screen(Ask(question, hint=one_line(", ".join(entry.tags))), toggle)
