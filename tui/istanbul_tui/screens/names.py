"""The archive's people and titles: their pages, and renaming and merging them."""

from collections.abc import Callable
from typing import ClassVar

from duckdb import DuckDBPyConnection
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Input, Static

from istanbul.archive import Archive
from istanbul.editing.names import Roster
from istanbul.errors import IstanbulError
from istanbul.people.events import Kind, NameEvent
from istanbul.people.writing import describe
from istanbul.query.lookup import RosterEntry
from istanbul.query.reports.display import Display
from istanbul.text import bare, name_key, one_line, plural
from istanbul_tui.background import Background
from istanbul_tui.dialogs import Ask, Confirm
from istanbul_tui.navigation import Open
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.rows import MOST_ROWS, Grid
from istanbul_tui.subject import Subject

_Loaded = tuple[list[RosterEntry], dict[str, RosterEntry]]
_OF_A_ROW = ("rename", "merge", "other_kind", "undo", "redo")


class NamesScreen(Page):
    HELP = (
        "Enter opens a page. To merge two, press m on the one that is to go, and then Enter on the "
        "one that stays. A rename or merge holds for every game, outlasts the next import, and can "
        "be undone."
    )
    CSS = """
    NamesScreen {
        Input, #asking {
            margin: 0 1;
        }

        #asking {
            height: 1;
            color: $text-accent;
            text-style: bold;
        }

        DataTable {
            height: 1fr;
            overflow-x: hidden;
        }
    }
    """
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("t", "other_kind", "Titles/people", tooltip="Switch between people and titles"),
        Binding("r", "rename", "Rename"),
        Binding("m", "merge", "Merge", tooltip="Merge this one into another"),
        Binding("u,ctrl+z", "undo", "Undo", key_display="u", tooltip="Undo a rename or merge"),
        Binding("U,ctrl+y", "redo", "Redo", show=False),
        Binding("slash", "search", "Find", key_display="/"),
        Binding("down", "to_rows", "", show=False),
    ]

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self._kind: Kind = "player"
        self._everyone: list[RosterEntry] = []
        self._shown: list[RosterEntry] = []
        self._alike: dict[str, RosterEntry] = {}
        self._merging: RosterEntry | None = None
        self._background = Background(self)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Input(placeholder="/ to find a name", compact=True, max_length=200)
        yield from (Static(id="asking", markup=False), Grid(), KeyBar())

    def on_screen_resume(self) -> None:
        if not self._background.busy:
            self._load()

    def on_unmount(self) -> None:
        self._background.cancel()

    def on_resize(self) -> None:
        self._fill()

    def is_behind_for(self, key: str) -> bool:
        return self._background.busy and key != "escape"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._merging and action in _OF_A_ROW)

    @property
    def _roster(self) -> Roster:
        return Roster(self.archive, self._kind)

    @property
    def _chosen(self) -> RosterEntry | None:
        row = self.query_one(Grid).cursor_row
        return self._shown[row] if row < len(self._shown) else None

    def _load(self) -> None:
        roster = self._roster

        def read(_: DuckDBPyConnection) -> _Loaded:
            return roster.all(), {pair.one.id: pair.other for pair in roster.duplicates()[::-1]}

        def show(found: _Loaded) -> None:
            self._everyone, self._alike = found
            self._fill()

        self._background.start(read, show, self.tell)

    def _fill(self, at: RosterEntry | None = None) -> None:
        """Likely duplicates come first, where they are seen."""
        at, words = at or self._chosen, bare(self.query_one(Input).value).split()
        found = [e for e in self._everyone if all(w in bare(f"{e.name} {e.also}") for w in words)]
        self._shown = sorted(found, key=lambda each: each.id not in self._alike)[:MOST_ROWS]
        rows = [
            [e.name, str(e.games), str(e.last_played or ""), self._remark(e)] for e in self._shown
        ]
        header = ["name", "games", "last played", ""]
        grid = self.query_one(Grid)
        grid.show(
            Display(header, rows, [False, True, False, False]), (), (self.size.width - 25) // 2
        )
        ids = [each.id for each in self._shown]
        grid.move_cursor(row=ids.index(at.id) if at and at.id in ids else 0, animate=False)
        count = plural(
            len(found), *(("person", "people") if self._kind == "player" else ("title",))
        )
        self.query_one(TitleBar).show("People" if self._kind == "player" else "Titles", count)
        merging = self._merging and f"Merge {one_line(self._merging.name)} into which? Enter picks."
        self.query_one("#asking", Static).update(merging or "")
        self.refresh_bindings()

    def _remark(self, entry: RosterEntry) -> str:
        if other := self._alike.get(entry.id):
            return f"same as {other.name}?"
        return f"also {', '.join(entry.also)}" if entry.also else ""

    @on(Input.Changed)
    def _searched(self) -> None:
        self._fill()

    @on(Input.Submitted)
    def action_to_rows(self) -> None:
        self.query_one(Grid).focus()

    def action_search(self) -> None:
        self.query_one(Input).focus()

    def _clear_search(self) -> None:
        with self.prevent(Input.Changed):
            self.query_one(Input).value = ""

    def action_other_kind(self) -> None:
        self._kind = "title" if self._kind == "player" else "player"
        self._clear_search()
        self._load()

    @on(DataTable.RowSelected)
    def _picked(self) -> None:
        if (chosen := self._chosen) and self._merging:
            self._confirm_merge(self._merging, chosen)
        elif chosen:
            subject = Subject().about(self._kind, chosen.id, chosen.name)
            self.post_message(Open("profile", subject=subject))

    def _write(self, change: Callable[[], NameEvent], told: str = "Done: {}. u undoes it.") -> None:
        try:
            self.tell(told.format(describe(change())))
        except (IstanbulError, OSError) as error:
            self.complain(error)
        self._load()

    def action_rename(self) -> None:
        if old := self._chosen:
            self._rename(old)

    def _rename(self, old: RosterEntry) -> None:
        def rename(name: str | None) -> None:
            if name is None or name == old.name:
                return
            others = (each for each in self._everyone if each.id != old.id)
            if bearer := next((e for e in others if name_key(e.name) == name_key(name)), None):
                self._confirm_merge(old, bearer)
            else:
                self._write(lambda: self._roster.rename(f"id:{old.id}", name))

        self.app.push_screen(Ask(f"A new name for {old.name}", old.name), rename)

    def action_merge(self) -> None:
        if chosen := self._chosen:
            self._merging = chosen
            self._clear_search()
            self._fill(self._alike.get(chosen.id))

    def _confirm_merge(self, one: RosterEntry, into: RosterEntry) -> None:
        def merge(answer: bool | None) -> None:
            if answer is not None:
                self._merging = None
                self._clear_search()
                self._write(lambda: self._roster.merge(f"id:{one.id}", f"id:{into.id}"))

        if one.id == into.id:
            self.tell("Go to the one that stays, or press Esc.")
            return
        effect = (
            f"{one.name} ({plural(one.games, 'game')}) becomes "
            f"{into.name} ({plural(into.games, 'game')})."
        )
        self.app.push_screen(Confirm("Merge", lambda _: [effect]), merge)

    def action_undo(self) -> None:
        self._write(self._roster.undo, "Undone: {}.")

    def action_redo(self) -> None:
        self._write(self._roster.redo, "Redone: {}.")

    def action_back(self) -> None:
        search = self.query_one(Input)
        if self._merging or search.value or search.has_focus:
            self._merging = None
            self._clear_search()
            self.action_to_rows()
            self._fill()
        else:
            super().action_back()
