"""Writing and running SQL."""

import re
import time
from itertools import pairwise
from typing import ClassVar

import duckdb
from duckdb import DuckDBPyConnection
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import OptionList, Static, TextArea, Tree

from istanbul.archive import Archive
from istanbul.query.reports.display import Display
from istanbul.query.results import Result, short_cell
from istanbul.query.scripts.running import Script
from istanbul.text import plural, printable
from istanbul_tui.background import Background
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.palette import palette_for
from istanbul_tui.panel import plain
from istanbul_tui.rows import MOST_ROWS, Grid, game_behind
from istanbul_tui.screens.sql import history
from istanbul_tui.screens.sql.schema import Item, Schema, read_columns

_WIDEST_CELL = 60
_EXAMPLE = "SELECT game_id, played_on, title FROM games ORDER BY played_on DESC;"
_WELCOME = "Ctrl+R runs the query, as does Enter after a closing semicolon."


class Editor(TextArea):
    def get_line(self, line_index: int) -> Text:
        """Coloured by DuckDB's own lexer."""
        line, palette = super().get_line(line_index), palette_for(self.app.current_theme.dark)
        styles = {
            "keyword": palette.tone("blue"),
            "string_const": palette.tone("green"),
            "numeric_const": palette.tone("yellow"),
            "comment": palette.muted,
        }
        # The lexer counts bytes, which for ASCII are letters.
        ascii_line = re.sub("[^ -~]", "x", line.plain)
        tokens = [*duckdb.tokenize(ascii_line), (len(ascii_line), None)]
        for (start, kind), (end, _) in pairwise(tokens):
            line.stylize(styles.get(getattr(kind, "name", ""), ""), start, end)
        return line

    async def _on_key(self, event: events.Key) -> None:
        at_end = self.cursor_location == self.document.end
        if event.key == "enter" and at_end and self.text.rstrip().endswith(";"):
            event.stop()
            event.prevent_default()
            await self.screen.run_action("run")

    async def _on_paste(self, event: events.Paste) -> None:
        event.text = printable(event.text)


class SqlScreen(Page):
    HELP = (
        "Query all your games with DuckDB SQL. Tab moves between the query, the results, the "
        "schema and the history. Enter on a result with a game_id opens the replay, at its turn "
        "if it has one. In the schema, Space shows a table's columns, and Enter puts a name into "
        "the query. Enter in the history brings a query back."
    )
    CSS_PATH = "sql.tcss"
    AUTO_FOCUS = "Editor"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+r", "run", "Run", tooltip="Run the query", priority=True),
        Binding("escape", "back", "Back", tooltip="Cancel the running query, or else go back"),
        Binding("ctrl+t", "focus_on('Schema')", "Schema", tooltip="Go to the tables and views"),
        Binding("ctrl+o", "focus_on('#history')", "History", tooltip="Go to the earlier queries"),
        Binding("f1", "help", "Help"),
        Binding("question_mark", "help", "Help", show=False),
    ]

    def __init__(self, archive: Archive, query: str = "") -> None:
        super().__init__(archive)
        self._opening = query
        self._query, self._schema = Background(self), Background(self)
        self._history: list[str] = []

    def compose(self) -> ComposeResult:
        yield TitleBar()
        with Horizontal():
            with Vertical(id="main"):
                yield Editor(
                    printable(self._opening), placeholder=_EXAMPLE, highlight_cursor_line=False
                )
                yield Grid()
                yield VerticalScroll(Static(_WELCOME, markup=False), id="message")
            with Vertical(id="side"):
                yield Schema()
                yield OptionList(id="history")
        yield Static(id="about", markup=False)
        yield KeyBar()

    def on_mount(self) -> None:
        for selector, title in (("Editor", "query"), ("Schema", "schema"), ("#history", "history")):
            self.query_one(selector).border_title = title
        self._say("", _WELCOME)
        self._show_history()
        self._schema.start(read_columns, self.query_one(Schema).show, self._failed)
        if self._opening:
            self.action_run()

    def on_unmount(self) -> None:
        self._query.cancel()
        self._schema.cancel()

    def is_behind_for(self, key: str) -> bool:
        """While a query runs its results are hidden, and Tab would pass them by."""
        needs_rows = key in ("tab", "shift+tab") or self.goes_to(key, self.query_one(Grid))
        needs_schema = self.goes_to(key, self.query_one(Schema))
        return (self._query.busy and needs_rows) or (self._schema.busy and needs_schema)

    def _say(self, status: str, message: str = "") -> None:
        """A message takes the place of the results."""
        self.query_one(TitleBar).show("SQL", status)
        self.query_one("#message Static", Static).update(printable(message))
        self.set_class(bool(message), "telling")

    def _show_history(self) -> None:
        self._history = history.load(self.archive)
        self.query_one(OptionList).set_options([plain(query[:200]) for query in self._history])

    def action_run(self) -> None:
        editor = self.query_one(Editor)
        if not editor.text.strip():
            editor.insert(_EXAMPLE)
        query = editor.text.strip()
        script = Script(self.archive, query)

        def work(connection: DuckDBPyConnection) -> tuple[Result, float]:
            start = time.perf_counter()
            return script.result(connection, MOST_ROWS + 1), time.perf_counter() - start

        history.add(self.archive, query)
        self._show_history()
        self._query.start(work, lambda outcome: self._show(*outcome), self._failed, query)
        self._say("running…", "Running. Esc cancels it.")

    def action_back(self) -> None:
        if self._query.busy:
            self._query.cancel()
            self._say("cancelled", "Cancelled.")
        else:
            super().action_back()

    def _failed(self, message: str) -> None:
        self._say("failed", message)
        self._explain("")

    def _show(self, result: Result, seconds: float) -> None:
        rows = [
            [short_cell(value)[: 2 * _WIDEST_CELL] for value in row]
            for row in result.rows[:MOST_ROWS]
        ]
        shown = Display(result.columns, rows, result.numeric)
        self.query_one(Grid).show(shown, result.records, _WIDEST_CELL)
        count = "first " * (len(result.rows) > MOST_ROWS) + plural(len(rows), "row")
        self._say(f"{count} in {seconds:.2f} s", "" if rows else "No rows.")
        opens = rows and "game_id" in result.columns
        self._explain("Tab goes to the results, where Enter opens a row's game." if opens else "")

    def _explain(self, text: str) -> None:
        self.query_one("#about", Static).update(Text(printable(text)))

    def action_focus_on(self, selector: str) -> None:
        wanted = self.query_one(selector)
        (self.query_one(Editor) if wanted.has_focus else wanted).focus()

    @on(Grid.RowSelected)
    def _open(self) -> None:
        if game := game_behind(self.query_one(Grid).record):
            self.post_message(game)
        else:
            self.tell("Only a row with a game_id can be opened.")

    @on(Tree.NodeHighlighted)
    def _describe(self, event: Tree.NodeHighlighted[Item]) -> None:
        self._explain(event.node.data.about if event.node.data else "")

    @on(Tree.NodeSelected)
    def _insert_name(self, event: Tree.NodeSelected[Item]) -> None:
        if item := event.node.data:
            editor = self.query_one(Editor).focus()
            whole = item.is_table and not editor.text.strip()
            editor.insert(f"FROM {item.name};" if whole else item.name)

    @on(OptionList.OptionSelected)
    def _recall(self, event: OptionList.OptionSelected) -> None:
        editor = self.query_one(Editor).focus()
        editor.load_text(printable(self._history[event.option_index]))
        editor.move_cursor(editor.document.end)
