"""A game's review: the chances, the turning points, the luck and the better moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from rich.padding import Padding
from rich.table import Table
from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option
from textual.worker import get_current_worker

from istanbul.analysis.full_review import full_review
from istanbul.analysis.review import outline
from istanbul.analysis.review.better import better_moves
from istanbul.analysis.review.earlier import earlier_games
from istanbul.analysis.review.findings import BetterMove, Review, points
from istanbul.analysis.review.series import all_series, expected_by_line
from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.game import narration
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.presentation.series import Series
from istanbul.text import one_line
from istanbul_tui.chart import Chart
from istanbul_tui.cursor import Cursor
from istanbul_tui.navigation import Open
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.palette import Palette, palette_for
from istanbul_tui.panel import Panel, fit, joined, plain

_LUCK_BAR = 10
_INDENT = (0, 0, 0, 2)


@dataclass(frozen=True)
class Item:
    """A row of the list. One with a `turn` can be opened, and with a `move` as a what-if."""

    text: Text | Table | Padding
    turn: int | None = None
    move: BetterMove | None = None
    is_stop: bool = False

    @property
    def takes_cursor(self) -> bool:
        return self.is_stop or self.turn is not None


class Findings(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
    ]


class ReviewScreen(Page):
    HELP = (
        "The chart shows each side's chance of winning after every turn, from what the table "
        "could know then, or else the scores; ▲ marks a turning point. "
        "Luck is in points of that chance: how much "
        "better a player's rolls and draws were than the average one. Enter opens a row's turn "
        "in the replay, and a better move as a what-if, which leaves the record alone."
    )
    CSS = """
    ReviewScreen {
        Chart {
            height: 10;
            padding: 0 1;
        }

        Findings, Findings:focus {
            height: 1fr;
            max-height: 100%;
            padding: 0 1;
            border: none;
            background: $background;
            background-tint: transparent;

            & > .option-list--option-disabled {
                color: $foreground;
            }

            & > .option-list--option-highlighted {
                color: $foreground;
                background: $primary 30%;
                text-style: bold;
            }
        }

        #notes {
            padding: 0 1;
            color: $text-muted;
            background: $surface;
        }

        &.-tall Chart {
            height: 16;
            padding: 1;
        }
    }
    """
    AUTO_FOCUS = "Findings"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter",
            "open",
            "Open",
            key_display="enter",
            tooltip="Open the turn, or try the move",
            priority=True,
        ),
        Binding("b", "to_better_moves", "Better moves", tooltip="Go to the better moves"),
    ]

    def __init__(self, archive: Archive, path: Path) -> None:
        super().__init__(archive)
        self.game = Game(path)  # Its own copy, since the review reads it in a thread.
        self._review: Review | None = None
        self._better: list[BetterMove] = []
        self._searching = False
        self._items: list[Item] = []
        self._title, self._chart, self._list = TitleBar(), Chart(), Findings()

    def compose(self) -> ComposeResult:
        yield from (self._title, self._chart, self._list, Static(id="notes"), KeyBar())
        self._start()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._fill())

    def on_screen_resume(self) -> None:
        """A turn that was opened from here may have been corrected."""
        try:
            if self.game.refresh():
                self._start()
        except (IstanbulError, OSError) as error:
            self.complain(error)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "to_better_moves" or self.game.replay.rules.outlook is not None

    def is_behind_for(self, key: str) -> bool:
        if key == "b" and not self._better:
            return self._searching
        needs_rows = key == "enter" or self.goes_to(key, self._list)
        return self._searching and self._review is None and needs_rows

    def _start(self) -> None:
        replay = self.game.replay
        self._review, self._better, self._searching = None, [], True
        self._items = []
        self._list.clear_options()
        self._chart.series = None
        self._chart.show(Cursor(replay).to(len(replay.lines)).scene)
        self._say("working…")
        self._analyse(replay)

    def _say(self, status: str) -> None:
        self._title.show(f"Review · {self.game.replay.details.title.name}", status)

    @work(thread=True, exclusive=True)
    def _analyse(self, replay: Replay) -> None:
        worker = get_current_worker()

        def report(action: Callable[..., object], *arguments: object) -> None:
            if worker.is_cancelled:
                raise IstanbulError("cancelled")
            self.call_later(lambda: worker.is_cancelled or action(*arguments))

        def progress(done: int, total: int) -> None:
            report(self._say, f"looking for better moves: {done} of {total}")

        def solving(done: int, total: int) -> None:
            report(self._say, f"working out the best play, once: {done} of {total}")

        try:
            past = earlier_games(self.archive, replay)
            charted = all_series(replay, chances_first=True, past=past)[0]
            report(self._reviewed, full_review(replay, past, solving), charted)
            for move in better_moves(replay, progress):
                report(self._found, move)
            report(self._finished)
        except IstanbulError as error:
            if not worker.is_cancelled:
                self.call_later(self._failed, explain(error))

    def _reviewed(self, found: Review, charted: Series) -> None:
        self._review, self._searching = found, found.basis == "model"
        self._chart.series = expected_by_line(self.game.replay, found) or charted
        self._chart.display = found.basis != "categories"
        self._chart.marks = [point.turn for point in found.turning_points]
        self._chart.redraw()
        self.query_one("#notes", Static).update(Text(one_line(" ".join(found.notes[-1:]))))
        self._fill()

    def _failed(self, reason: str) -> None:
        self._searching = False
        self._say(reason)

    def _found(self, move: BetterMove) -> None:
        self._better.append(move)
        self._fill()

    def _finished(self) -> None:
        self._searching = False
        self._say(narration.verdict(self.game.replay))
        self._fill()

    def _fill(self) -> None:
        if self._review is None:
            return
        palette = palette_for(self.app.current_theme.dark)
        self._items = list(self._listed(self._review, palette))
        highlighted, scrolled = self._list.highlighted, self._list.scroll_y
        self._list.set_options(
            Option(each.text, disabled=not each.takes_cursor) for each in self._items
        )
        if highlighted is None or highlighted >= len(self._items):
            self._list.action_first()
        else:
            self._list.highlighted = highlighted
            self._list.scroll_to(y=scrolled, animate=False)

    def _listed(self, found: Review, palette: Palette) -> Iterator[Item]:
        for note in found.notes[:-1]:
            yield Item(plain(note, palette.muted))
        for number, section in enumerate(outline.sections(found)):
            yield Item(Text("\n" * bool(number) + section.title, palette.accent))
            yield from _section(section, palette)
        if found.basis == "model":
            yield from _luck(found, palette)
            yield from self._better_moves(palette)

    def _better_moves(self, palette: Palette) -> Iterator[Item]:
        yield Item(_heading("Better moves", "enter tries one as a what-if", palette))
        for move in self._better:
            lines = joined(plain(move.shown, "bold"), Text(" instead of ", palette.muted))
            text = joined(lines, plain(move.played), "\n", plain(move.text))
            yield Item(_row(f"turn {move.turn}", move.seat, text, palette), move.turn, move)
        if self._searching:
            yield Item(Text("  Still looking…", palette.muted))
        elif not self._better:
            yield Item(Text(f"  {outline.NO_BETTER_MOVE}", palette.muted))

    @on(OptionList.OptionHighlighted)
    def _move_cursor(self, event: OptionList.OptionHighlighted) -> None:
        for item in self._items[event.option_index : event.option_index + 1]:
            if item.turn is not None:
                self._chart.show(Cursor(self.game.replay).to_turn(item.turn).scene)

        # The rows beyond the first and the last choice cannot be stepped onto.
        choices = [n for n, item in enumerate(self._items) if item.takes_cursor]
        if choices[:1] == [event.option_index]:
            self._list.scroll_home(animate=False)
            self._list.call_after_refresh(self._list.scroll_to_highlight)
        elif choices[-1:] == [event.option_index]:
            self._list.scroll_end(animate=False)

    @on(Panel.Picked)
    def _chart_clicked(self, event: Panel.Picked) -> None:
        line = Cursor(self.game.replay).to(event.value).line
        self._open_turn(line.turn if line else 0)

    @on(OptionList.OptionSelected)
    def action_open(self) -> None:
        if self._list.highlighted is None:
            return
        item = self._items[self._list.highlighted]
        if move := item.move:
            text = f"{move.opening} ".lstrip() if move.sampled else move.line
            self.post_message(
                Open("what if", replay=self.game.replay, turn=move.turn - 1, text=text)
            )
        elif item.turn is not None:
            self._open_turn(item.turn)

    def _open_turn(self, turn: int) -> None:
        self.post_message(Open("game", game=str(self.game.path), turn=turn))

    def action_to_better_moves(self) -> None:
        first = next((n for n, item in enumerate(self._items) if item.move), None)
        if first is None:
            self.tell("No better move was found.")
        else:
            self._list.highlighted = first
            self._list.scroll_to_highlight(top=True)


def _heading(title: str, remark: str, palette: Palette) -> Text:
    return Text.assemble("\n", (title, palette.accent), (f"  {remark}", palette.muted))


def _row(moment: str, seat: int, text: Text, palette: Palette) -> Table:
    """The text wraps beside the turn's number."""
    row = Table.grid(padding=(0, 2))
    row.add_column(width=10, justify="right")
    row.add_row(Text(moment, palette.seat(seat)), text)
    return row


def _section(section: outline.Section, palette: Palette) -> Iterator[Item]:
    """A table's rows can be stepped onto, since the list scrolls only with its cursor."""
    for line in outline.table_lines(section):
        yield Item(Padding(Text(line, no_wrap=True), _INDENT), is_stop=True)
    for item in section.items:
        if item.turn is None:
            yield Item(Padding(plain(item.text), _INDENT), is_stop=bool(section.table))
        else:
            yield Item(_row(item.moment.lower(), item.seat, plain(item.text), palette), item.turn)


def _luck(found: Review, palette: Palette) -> Iterator[Item]:
    totals = found.luck or []
    yield Item(_heading("Luck", "in points of win chance, against average dice", palette))
    if not any(totals):
        yield Item(Text(f"  {outline.NO_LUCK}", palette.muted))
        return
    most = max(0.1, *map(abs, totals))
    names = min(20, max(plain(name).cell_len for name in found.players))
    for seat, (name, total) in enumerate(zip(found.players, totals, strict=True), 1):
        bar = "■" * round(_LUCK_BAR * abs(total) / most)
        left, right = (bar, "") if total < 0 else ("", bar)
        yield Item(
            joined(
                "  ",
                fit(plain(name, palette.seat(seat)), names),
                Text(f"{points(total):>5} ", "bold"),
                Text(left.rjust(_LUCK_BAR), palette.loss),
                Text("│", palette.muted),
                Text(right, palette.gain),
            )
        )
    yield Item(_heading("Best and worst moments", "", palette))
    for pair in zip(found.best_moments, found.worst_moments, strict=True):
        for moment in filter(None, pair):
            luck = Text(
                f"{points(moment.luck):>3}  ", palette.gain if moment.luck > 0 else palette.loss
            )
            text = joined(luck, plain(f"{found.players[moment.seat - 1]} {moment.text}."))
            yield Item(_row(f"turn {moment.turn}", moment.seat, text, palette), moment.turn)
