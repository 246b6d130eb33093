"""A spreadsheet on its way in: its doubts, the meaning of each column, and the plays to come."""

import re
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import DataTable, Static
from textual.worker import get_current_worker

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange.detect import read_files
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets import choices, options
from istanbul.exchange.sheets.asking import DoubtError
from istanbul.exchange.sheets.doubts import Answer
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.exchange.sheets.reading import Attempt, attempt
from istanbul.text import one_line
from istanbul_tui.dialogs import Ask, Pick
from istanbul_tui.navigation import Back, Done
from istanbul_tui.page import KeyBar, TitleBar
from istanbul_tui.panel import fit, plain
from istanbul_tui.screens.importing.plays import PlaysScreen, plays_text

_ROWS_SHOWN = 50
_WIDEST = 22


class SheetScreen(PlaysScreen):
    HELP = (
        "The table is your sheet, with the meaning of each column under its heading. Below it are "
        "the plays that would come in. A digit answers the question at the top. Enter picks "
        "another meaning for a column, and i imports. Your answers are remembered for next time."
    )
    CSS = """
    SheetScreen {
        #doubt {
            height: auto;
            max-height: 50%;
            padding: 0 1;
        }

        DataTable {
            height: 2fr;
            min-height: 4;
        }

        #plays {
            border-top: solid $panel;
        }
    }
    """
    AUTO_FOCUS = "DataTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,m", "meaning", "Meaning", priority=True, tooltip="Say what a column holds"),
        Binding("t", "type('title')", "Title", tooltip="Name the game"),
        Binding("y", "type('year')", "Year", show=False, tooltip="Give the year of the dates"),
        Binding("o", "more", "More", tooltip="Date order, who wins, rounds and the like"),
        Binding("u", "undo", "Undo", tooltip="Take the last answer back"),
        Binding("n", "next_tab", "Next tab", tooltip="Show the workbook's next tab"),
        Binding("h", "column(-1)", show=False),
        Binding("l", "column(1)", show=False),
        *(Binding(str(n), f"answer({n})", show=False) for n in range(1, 10)),
    ]

    def __init__(self, archive: Archive, sheet: DoubtError, only_asks: bool = False) -> None:
        """With `only_asks` it ends the app with the answers, and leaves importing to the caller."""
        super().__init__(archive, ())
        self._sheet, self._only_asks = sheet, only_asks
        self._steps: list[tuple[Hints, Attempt]] = [(sheet.hints, sheet.attempt)]
        self._tab = 0

    @property
    def _attempt(self) -> Attempt:
        return self._steps[-1][1]

    @property
    def _run(self) -> Run:
        return self._attempt.runs[self._tab % len(self._attempt.runs)]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Static(id="doubt")
        yield DataTable(cursor_type="column", header_height=2, zebra_stripes=True)
        yield Static(id="plays")
        yield KeyBar()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        allowed = {
            "undo": len(self._steps) > 1,
            "next_tab": len(self._attempt.runs) > 1,
            "meaning": self._run.recipe.sql is None,
        }
        return allowed.get(action, True) and super().check_action(action, parameters)

    def show(self) -> None:
        found, run = self._attempt, self._run
        tab = f" · {run.table.grid.name}" if len(found.book.grids) > 1 else ""
        self.readings = [(one_line(self._sheet.file.path.name), found.reading)]
        self.show_status(("answer to go on" if found.doubts else "ready: i imports") + tab)
        self.query_one("#doubt", Static).update(self._question())
        self.query_one("#plays", Static).update(plays_text(found.reading))
        table = self.query_one(DataTable)
        column, meanings = table.cursor_column, run.layout.meanings
        table.clear(columns=True)
        rows = run.table.rows[:_ROWS_SHOWN]
        for n in range(run.table.width):
            meaning = plain(choices.label(meanings.get(n)), "bold" if n in meanings else "dim")
            texts = [plain(run.table.key(n), "not bold"), meaning, *(plain(r[n]) for r in rows)]
            width = min(_WIDEST, max(text.cell_len for text in texts))
            table.add_column(Text("\n").join(fit(text, width) for text in texts[:2]), width=width)
        for row in rows:
            styles = ((n, "" if n in meanings else "dim") for n in range(run.table.width))
            table.add_row(*(plain(row[n][:100], style) for n, style in styles))
        table.move_cursor(column=column, animate=False)
        self.refresh_bindings()

    def _question(self) -> Text:
        if not (doubts := self._attempt.doubts):
            return plain("Read as " + "; ".join(self._attempt.reading.understood))
        doubt, more = doubts[0], f" ({len(doubts) - 1} more to come)" * (len(doubts) > 1)
        question = re.sub(r"; --column .*", "", doubt.question)
        lines = [plain(f"{question[0].upper()}{question[1:]}.{more}", "bold")]
        keys = [(str(n), answer.label) for n, answer in enumerate(doubt.answers[:9], 1)]
        keys += [(doubt.typed[0], f"to type the {doubt.typed}")] if doubt.typed else []
        for key, label in keys or [("enter", "to say what a column holds")]:
            line = Text.assemble((f" {key} ", "bold reverse"), " ", plain(label))
            line.apply_meta({"@click": f"app.simulate_key('{key}')"})
            lines.append(line)
        return Text("\n").join(lines)

    def _apply(self, answer: Hints) -> None:
        self.is_busy = True
        self.show_status("reading…")
        self._read(options.combined(self._steps[-1][0], answer))

    @work(thread=True, exclusive=True)
    def _read(self, hints: Hints) -> None:
        try:
            self._steps.append((hints, attempt(self._sheet.file, hints, self._sheet.background)))
        except (IstanbulError, OSError) as error:
            self.app.call_from_thread(self.complain, error)
        if not get_current_worker().is_cancelled:
            self.app.call_from_thread(self._was_read)

    def _was_read(self) -> None:
        self.is_busy = False
        self.show()

    def _offer(self, question: str, answers: dict[str, Answer]) -> None:
        def picked(index: int | None) -> None:
            if index is not None:
                self._apply([*answers.values()][index].hints)

        self.app.push_screen(Pick(question, [(k, a.label) for k, a in answers.items()]), picked)

    def action_answer(self, number: int) -> None:
        for doubt in self._attempt.doubts[:1]:
            for answer in doubt.answers[number - 1 : number]:
                self._apply(answer.hints)

    @on(DataTable.HeaderSelected)
    def _heading_clicked(self, event: DataTable.HeaderSelected) -> None:
        self.query_one(DataTable).move_cursor(column=event.column_index)
        self.call_later(self.run_action, "meaning")

    def action_column(self, step: int) -> None:
        table = self.query_one(DataTable)
        table.move_cursor(column=table.cursor_column + step)

    def action_meaning(self) -> None:
        column = self.query_one(DataTable).cursor_column
        question = f"What does '{self._run.table.key(column)}' hold?"
        self._offer(question, choices.meanings(self._run, column))

    def action_more(self) -> None:
        self._offer("How is the sheet read?", choices.SETTINGS)

    def action_type(self, what: str) -> None:
        def typed(text: str | None) -> None:
            if text and what == "title":
                self._apply(Hints(title=text))
            elif text and re.fullmatch("(19|2[0-9])[0-9]{2}", text):
                self._apply(Hints(year=int(text)))
            elif text:
                self.complain(IstanbulError("a year has four digits, as in 2024"))

        question = "Which game is it?" if what == "title" else "Which year are the dates of?"
        self.app.push_screen(Ask(question), typed)

    def action_undo(self) -> None:
        self._steps.pop()
        self.show()

    def action_next_tab(self) -> None:
        self._tab += 1
        self.show()

    def action_bring_in(self) -> None:
        if self._attempt.doubts:
            self.tell("Answer the question at the top first.")
        elif self._only_asks:
            self.post_message(Done(self._steps[-1][0]))
        else:
            super().action_bring_in()

    def action_back(self) -> None:
        self.post_message(Done(None) if self._only_asks else Back())


def open_import(archive: Archive, path: str) -> PlaysScreen:
    """`path` is as typed, or dropped on the terminal. A sheet is shown even without a doubt."""

    def show(sheet: DoubtError) -> Hints:
        raise sheet

    file = Path(path.strip("'\"")).expanduser()
    try:
        return PlaysScreen(
            archive, read_files([file], Hints(), archive, None if file.is_dir() else show)
        )
    except DoubtError as sheet:
        if file.is_dir():
            raise IstanbulError(f"{sheet.file.path} leaves a doubt; open that file first") from None
        return SheetScreen(archive, sheet)
