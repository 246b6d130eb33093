"""Challenges and leagues, and how each stands."""

from datetime import date
from typing import ClassVar

from duckdb import DuckDBPyConnection
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import DataTable, Static

from istanbul.archive import Archive
from istanbul.editing.shelf import GOALS, typed_goal
from istanbul.errors import IstanbulError
from istanbul.presentation import shelf_text
from istanbul.presentation.shelf import ChallengeProgress, League
from istanbul.query import shelf as queries
from istanbul.query.reports.display import Display
from istanbul.text import listing, printable
from istanbul_tui.background import Background
from istanbul_tui.dialogs import Ask
from istanbul_tui.page import KeyBar, TitleBar
from istanbul_tui.rows import Grid
from istanbul_tui.shelf_page import ShelfPage

_BAR_CELLS = 12
_EMPTY = "No challenges or leagues yet. Press a for a challenge, or t to start a league."


class ChallengesScreen(ShelfPage):
    HELP = (
        "Each challenge with its progress, and each tag on plays as a league or a campaign. Tab "
        "goes to the details below. `istanbul challenges` and `istanbul tags` can do more."
    )
    CSS = """
    ChallengesScreen {
        DataTable { height: auto; max-height: 35%; overflow-x: hidden; }
        VerticalScroll { height: 1fr; padding: 0 1; border-top: solid $panel; }
    }
    """
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("a", "add", "Add", tooltip="Start a challenge for this year"),
        Binding("t", "tag", "Tag last game", tooltip="Count the last game for a league"),
        Binding("x", "remove", "Remove", tooltip="Remove the challenge, or the league's tag"),
        Binding("u", "undo", "Undo", tooltip="Take back the last edit"),
    ]

    def __init__(self, archive: Archive) -> None:
        super().__init__(archive)
        self._background = Background(self)
        self._items: list[ChallengeProgress | League] = []

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Grid()
        yield VerticalScroll(Static(id="details", markup=False))
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(TitleBar).show("Challenges and leagues")
        self._load()

    def on_resize(self) -> None:
        if self._items:
            self._show(self._items)

    def is_behind_for(self, key: str) -> bool:
        return self._background.busy and key in ("t", "x", "down", "j")

    def _load(self) -> None:
        def gather(connection: DuckDBPyConnection) -> list[ChallengeProgress | League]:
            return [*queries.leagues(connection), *queries.challenges(connection)]

        self._background.start(gather, self._show, lambda why: self.complain(IstanbulError(why)))

    def _show(self, items: list[ChallengeProgress | League]) -> None:
        grid, self._items = self.query_one(Grid), items
        row, rows = grid.cursor_row, list(map(_cells, items))
        shown = Display(["", "when", "stands at", ""], rows, [False] * 4)
        grid.show(shown, [], max((self.size.width - 20) // 3 + 2, 20))
        grid.move_cursor(row=row, animate=False)
        self._describe()

    @property
    def _item(self) -> ChallengeProgress | League | None:
        row = self.query_one(Grid).cursor_row
        return next(iter(self._items[row : row + 1]), None)

    @on(DataTable.RowHighlighted)
    def _describe(self) -> None:
        item, cells, lines = self._item, max(self.size.width - 3, 40), [_EMPTY]
        if isinstance(item, League):
            lines = shelf_text.league_lines(item, cells)
        elif item:
            lines = shelf_text.challenge_lines(item, cells, titles=True)
        self.query_one("#details", Static).update(printable("\n".join(lines)))

    def action_add(self) -> None:
        def add(goal: str | None) -> None:
            if goal:
                name = f"{goal} in {date.today().year}"
                self._change(lambda editor: editor.add_challenge(name, typed_goal(goal)))

        self.app.push_screen(Ask("A goal for this year", hint=GOALS), add)

    def action_tag(self) -> None:
        def tag(name: str | None) -> None:
            if name:
                self._change(lambda e: e.tag(name, "play", e.plays(["last"]), has=True))

        league = self._item.name if isinstance(self._item, League) else ""
        self.app.push_screen(Ask("The league that the last game counts for", league), tag)

    def action_remove(self) -> None:
        item = self._item
        if isinstance(item, League):
            self._change(lambda editor: editor.rename_tag(item.name, None, "play"))
        elif item:
            self._change(lambda editor: editor.remove_challenge(item.id))


def _cells(item: ChallengeProgress | League) -> list[str]:
    if isinstance(item, ChallengeProgress):
        bar = shelf_text.progress_bar(item.done or 0, item.needed or 0, _BAR_CELLS)
        return [item.name, item.period_text, f"{bar} {item.score_text}", item.state]
    leaders = listing([each.player for each in item.standings if each.rank == 1])
    last = item.games[-1].played_on if item.games else None
    return [item.name, f"last on {last}" if last else "", leaders, "league"]
