"""The reports, for the whole archive or for one player or title."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, get_args

from duckdb import DuckDBPyConnection
from rich.padding import Padding
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from istanbul.archive import Archive
from istanbul.editing.names import Roster
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.people.events import Kind
from istanbul.presentation import blocks
from istanbul.query.reports.catalogue import REPORTS, SqlReport
from istanbul.query.reports.display import IMPLIED, display
from istanbul.query.reports.overview import Facts, gather
from istanbul.query.reports.periods import typed_period
from istanbul.query.reports.scope import Scope
from istanbul.query.reports.topics import topics
from istanbul.query.results import Result
from istanbul.text import name_key, printable
from istanbul_tui.background import Background
from istanbul_tui.dialogs import Ask
from istanbul_tui.navigation import Open
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.palette import palette_for
from istanbul_tui.panel import plain
from istanbul_tui.ratings import RatingChart
from istanbul_tui.rows import MOST_ROWS, Grid, game_behind
from istanbul_tui.screens.stats.overview import Overview
from istanbul_tui.subject import Subject

_OVERVIEW = "overview"
_MENU_CELLS = 29
_BAR_CELLS = range(6, 41)
_IDS = ("game_id", "turn", "player_id", "opponent_id", "title_id")
_ABOUT_MANY_TITLES = ("titles", "h-index", "dimes", "10x10")
_KEYS_ON_ROWS = ("enter", "tab", "shift+tab", "p", "t")
_NOTHING = (
    "No counted play yet. Record or import some games, and they show up here. Simulated games "
    "appear only in the reports on score sheets and turns."
)


class Menu(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "select", "Whole table")]


class StatsScreen(Page):
    HELP = (
        "Pick a question on the left; Enter or Tab goes to its rows. Enter on a row opens its "
        "game, or else the page of its player or title. In an interval, ├──●──┤, the mark ┊ is "
        "what chance alone would give. 'Against par' is wins divided by the wins that chance "
        "would give, with a ? under 5 plays."
    )
    CSS_PATH = "stats.tcss"
    AUTO_FOCUS = "#reports"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Find", key_display="/", tooltip="Go to a player or a title"),
        Binding("d", "period", "Dates", tooltip="Choose a year or a month"),
        Binding("p", "page('player')", "Player", tooltip="Open the page of the row's player"),
        Binding("t", "page('title')", "Title", tooltip="Open the page of the row's title"),
        Binding("b", "simulated", "Bots", tooltip="Add or leave out the simulated games"),
        Binding("s", "sql", "SQL", tooltip="Open this report's SQL"),
        Binding("j", "next(1)", "", show=False),
        Binding("k", "next(-1)", "", show=False),
    ]

    def __init__(self, archive: Archive, subject: Subject | None = None) -> None:
        super().__init__(archive)
        self.subject = subject or Subject()
        self._report: SqlReport | None = None
        self._result: Result | None = None
        self._filled = REPORTS["summary"]  # the report that `_result` belongs to
        self._background, self._search = Background(self), Background(self)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal():
            yield Menu(*self._menu(), id="reports")
            with Vertical(id="report"):
                yield Static(id="about", markup=False)
                yield Overview()
                yield RatingChart()
                yield Grid()
                yield Static(id="note", markup=False)
        yield KeyBar()

    def _menu(self) -> Iterator[Option]:
        left_out = _ABOUT_MANY_TITLES if len(self.subject.scope.titles) == 1 else ()
        yield Option("Overview", _OVERVIEW)
        for heading, questions in topics().items():
            yield Option(plain(heading), disabled=True)
            for name, question in questions.items():
                if name not in left_out:
                    yield Option(Padding.indent(plain(question), 1), name)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._fill())

    def on_unmount(self) -> None:
        self._background.cancel()
        self._search.cancel()

    def on_resize(self) -> None:
        self._fill()

    def on_descendant_focus(self) -> None:
        self.set_class(self.query_one(Grid).has_focus, "reading")
        self._fill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "page":
            columns = self._result.columns if self._result else ()
            return any(f"{kind}_id" in columns for kind in parameters or ("player", "title"))
        if action == "simulated":
            return bool(self._report and self._report.turn_log)
        return self._report is not None if action == "sql" else True

    def is_behind_for(self, key: str) -> bool:
        """A search ends on another page, which all keys are meant for."""
        needs_rows = key in _KEYS_ON_ROWS or self.goes_to(key, self.query_one(Grid))
        return self._search.busy or (self._background.busy and needs_rows)

    @on(OptionList.OptionHighlighted)
    def _choose(self, event: OptionList.OptionHighlighted) -> None:
        self._report = REPORTS.get(event.option_id or "")
        self._load()

    @on(OptionList.OptionSelected)
    def _enter_rows(self) -> None:
        if self._result:
            self.query_one(Grid).focus()

    def _load(self) -> None:
        scope, report = self.subject.scope, self._report
        self._entitle("working…")
        if report is None:
            self._background.start(lambda tables: gather(tables, scope), self._overview, self._tell)
            return
        limit = None if report.shape == "history" else MOST_ROWS

        def work(tables: DuckDBPyConnection) -> Result:
            return scope.run(tables, report.with_ids(), limit)

        self._background.start(work, lambda result: self._rows(report, result), self._tell)

    def _entitle(self, status: str = "") -> None:
        subject = self.subject
        title = " · ".join(filter(None, ("Statistics", subject.player, subject.title)))
        bots = subject.scope.simulated and self._report and self._report.turn_log
        scope = f"{subject.period or 'all time'}{', with simulated games' if bots else ''}"
        self.query_one(TitleBar).show(title, status or scope)

    def _arrange(self, shown: str, note: str) -> None:
        """`shown` is the class by which the style sheet picks the widgets."""
        report = self.query_one("#report")
        report.set_classes(shown)
        about = f"{self._report.about} ({self._report.name})" if self._report else ""
        self.query_one("#about", Static).update(about)
        self.query_one("#note", Static).update(printable(note))
        if self._result is None:
            self.query_one(OptionList).focus()
        self._entitle()
        self.refresh_bindings()

    def _tell(self, message: str) -> None:
        self._result = None
        self._arrange("message", message)

    def _overview(self, facts: Facts) -> None:
        if not facts.figures:
            narrowed = self.subject.scope != Scope(simulated=self.subject.scope.simulated)
            self._tell("No counted play for that choice." if narrowed else _NOTHING)
            return
        overview, self._result = self.query_one(Overview), None
        overview.facts = facts
        overview.redraw()
        self._arrange("overview", "")

    def _rows(self, report: SqlReport, result: Result) -> None:
        if not result.rows:
            self._tell(self.subject.scope.why_empty(report, "the key b"))
            return
        plot = self.query_one(RatingChart)
        plot.history = result if report.shape == "history" else None
        plot.redraw()
        if plot.history:
            result = replace(result, rows=result.rows[::-1][:MOST_ROWS])
        self._result, self._filled = result, report
        cut = f" Only {MOST_ROWS} rows are shown." if len(result.rows) == MOST_ROWS else ""
        self._arrange(
            "history" if plot.history else "rows", (self.subject.scope.notes(report) + cut).strip()
        )
        self._fill(row=0)

    def _fill(self, row: int | None = None) -> None:
        if self._result is None:
            return
        grid, result, report = self.query_one(Grid), self._result, self._filled
        row = grid.cursor_row if row is None else row
        narrow = self.has_class("-narrow")
        room = self.size.width - (0 if narrow and grid.has_focus else _MENU_CELLS) - 1
        widest = 20 if narrow else 40
        hidden = [*_IDS, *(IMPLIED if narrow else ())]
        hidden += ["player"] * bool(self.subject.player) + ["title"] * bool(self.subject.title)
        shown = display(report, result, without=hidden)
        cells = min(room - sum(each + 2 for each in grid.widths(shown, widest)) - 2, _BAR_CELLS[-1])
        colour = palette_for(self.app.current_theme.dark).seat(1)
        drawings = (
            blocks.beside_rows(result.records, report.bar, cells) if cells in _BAR_CELLS else []
        )
        records = [] if report.shape == "record" else result.records
        grid.show(shown, records, widest, [Text(each, colour) for each in drawings])
        grid.move_cursor(row=row, animate=False)

    @on(Grid.RowSelected)
    def _open(self) -> None:
        record = self.query_one(Grid).record
        if game := game_behind(record):
            self.post_message(game)
        elif record.get("player_id") not in (None, self.subject.scope.player):
            self.action_page("player")
        elif record.get("opponent_id"):
            self._open_page("player", record["opponent_id"], record["opponent"])
        else:
            self.action_page("title")

    def action_page(self, kind: str) -> None:
        record = self.query_one(Grid).record
        if id := record.get(f"{kind}_id"):
            self._open_page(kind, id, record[kind])

    def _open_page(self, kind: str, id: str, name: str) -> None:
        self.post_message(Open("profile", subject=self.subject.about(kind, id, name)))

    def action_find(self) -> None:
        def look_up(text: str) -> tuple[str, str, str]:
            """A whole name before the start of one, before any part; the most played first."""
            key = name_key(text)
            found = [
                (name != key, not name.startswith(key), -each.games, kind, each.id, each.name)
                for kind in get_args(Kind)
                for each in Roster(self.archive, kind).all()
                if key in (name := name_key(each.name))
            ]
            if not found:
                raise NotFoundError(f"No player or title has '{text}' in its name.")
            return min(found)[3:]

        def search(text: str | None) -> None:
            if text:
                self._search.start(
                    lambda _: look_up(text), lambda found: self._open_page(*found), self.tell
                )

        self.app.push_screen(Ask("Which player or title?", hint="any part of the name"), search)

    def action_period(self) -> None:
        def choose(text: str | None) -> None:
            if text is None:
                return
            everything = name_key(text).startswith("all")
            try:
                since, until = (None, None) if everything else typed_period(text)
            except IstanbulError:
                self.tell(f"'{text}' is not a period. Try 2024, 2024-03, this-year or all.")
                return
            scope = replace(self.subject.scope, since=since, until=until)
            self.subject = replace(self.subject, scope=scope, period="" if everything else text)
            self._load()

        hint = "2024, 2024-03, this-year, last-month, or all"
        self.app.push_screen(Ask("Which period?", hint=hint), choose)

    def action_simulated(self) -> None:
        scope = replace(self.subject.scope, simulated=not self.subject.scope.simulated)
        self.subject = replace(self.subject, scope=scope)
        self._load()

    def action_sql(self) -> None:
        if self._report:
            self.post_message(Open("sql", query=self.subject.scope.script(self._report)))

    def action_next(self, step: int) -> None:
        reports = self.query_one(OptionList)
        if step > 0:
            reports.action_cursor_down()
        else:
            reports.action_cursor_up()

    def action_back(self) -> None:
        if self.query_one(Grid).has_focus:
            self.query_one(OptionList).focus()
        else:
            super().action_back()
