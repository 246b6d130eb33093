"""The plays that a file would bring, and the key that imports them."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.exchange.importing import preview
from istanbul.exchange.importing.importer import import_readings
from istanbul.exchange.importing.shelf_import import summary_of
from istanbul.exchange.plays import Reading
from istanbul.text import listing, plural
from istanbul_tui.dialogs import HelpScreen
from istanbul_tui.navigation import Back
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.panel import plain

_PLAYS_SHOWN = 40
_PLAYS_COUNTED = 1_000
Readings = Sequence[tuple[str, Reading]]


def plays_text(reading: Reading) -> Text:
    shelved = summary_of(reading.shelf)
    shelf = [plain(f"For the shelf: {shelved}")] * bool(shelved)
    if reading.is_collection:
        return Text("\n").join(shelf)
    plays = preview.plays_of(reading)
    wins = Counter[str]()
    spellings: dict[str, str] = {}
    for play in plays[:_PLAYS_COUNTED]:
        for seat, has_won in preview.outcome(play):
            wins[spellings.setdefault(seat.player or seat.name, seat.name)] += has_won
    among = f" in the first {_PLAYS_COUNTED:,}" * (len(plays) > _PLAYS_COUNTED)
    people = ", ".join(f"{name} {count}" for name, count in wins.most_common(40))
    skipped = f", {plural(len(reading.skipped), 'row')} left out" * bool(reading.skipped)
    lines = [plain(preview.counts(plays) + skipped, "bold"), *shelf]
    lines += [plain(f"Wins{among}: {people}")] * bool(people)
    table = preview.table(plays[:_PLAYS_SHOWN]).splitlines()
    return Text("\n").join([*lines, Text(table[0], "dim"), *map(Text, table[2:])])


class PlaysScreen(Page):
    HELP = "These plays would come in. Those that the archive has already are not added again."
    DEFAULT_CSS = """
    PlaysScreen #plays {
        height: 3fr;
        padding: 0 1;
        text-wrap: nowrap;
        text-overflow: ellipsis;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "bring_in", "Import", tooltip="Import the plays as they are shown")
    ]

    def __init__(self, archive: Archive, readings: Readings) -> None:
        super().__init__(archive)
        self.readings, self.is_busy = readings, False

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Static(id="plays")
        yield KeyBar()

    def on_mount(self) -> None:
        self.show()

    def show(self) -> None:
        self.show_status("ready: i imports")
        texts = (plays_text(reading) for _, reading in self.readings)
        self.query_one("#plays", Static).update(Text("\n\n").join(texts))

    def show_status(self, status: str) -> None:
        names = listing([name for name, _ in self.readings])
        self.query_one(TitleBar).show(f"Import {names}", status)

    def is_behind_for(self, key: str) -> bool:
        return self.is_busy

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.is_busy or action == "app.quit"

    def action_bring_in(self) -> None:
        self.is_busy = True
        self.show_status("importing…")
        self._import()

    @work(thread=True)
    def _import(self) -> None:
        try:
            tallies = list(import_readings(self.archive, self.readings))
        except (IstanbulError, OSError) as error:
            self.app.call_from_thread(self.complain, error)
            self.app.call_from_thread(self.show)
        else:
            lines = [
                f"{name}: {line}"
                for (name, _), tally in zip(self.readings, tallies, strict=True)
                for line in (tally, *tally.notes, *(f"skipped {why}" for why in tally.skipped[:50]))
            ]
            self.app.call_from_thread(self._report, "\n".join(lines))
        self.is_busy = False

    def _report(self, text: str) -> None:
        def closed(_: None) -> None:
            self.post_message(Back())

        self.app.push_screen(HelpScreen(text, {}, "Imported"), closed)
