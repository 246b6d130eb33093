"""The recap of a game night or a year, and saving it as a page to send."""

from os.path import expanduser
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.widgets import Static

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.output import write_output
from istanbul.presentation.recap import Recap, recap_blocks, recap_lines
from istanbul.recap import building
from istanbul.recap.page import page
from istanbul.text import one_line, printable
from istanbul_tui.background import Background
from istanbul_tui.dialogs import Ask
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.palette import palette_for

_COPIED_CELLS = 60


class RecapScreen(Page):
    HELP = (
        "The last game night, to send to the group. The page that s saves is one file, which "
        "reads well on a phone."
    )
    CSS = "RecapScreen VerticalScroll { padding: 0 1; overflow-x: hidden; }"
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s", "save", "Save page", tooltip="Save it as a page to send"),
        Binding("o", "browse", "Open it", tooltip="Open the saved page in a browser"),
        Binding("left,h", "step(-1)", "Earlier", priority=True, key_display="←"),
        Binding("right,l", "step(1)", "Later", priority=True, key_display="→"),
        Binding("y", "year", "Year", tooltip="The whole year, or back to the night"),
        Binding("d", "choose", "Date", tooltip="Go to a date, a month or a year"),
        Binding("c", "copy", "Copy", tooltip="Copy it as text"),
    ]

    def __init__(self, archive: Archive, period: str | None = None) -> None:
        super().__init__(archive)
        self._background = Background(self)
        self._night = period
        self._recap: Recap | None = None
        self._saved: Path | None = None

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield VerticalScroll(Static(id="recap", markup=False))
        yield KeyBar()

    def on_mount(self) -> None:
        self.query_one(TitleBar).show("Recap")
        self._load(self._night)

    def on_resize(self) -> None:
        self._draw()

    def is_behind_for(self, key: str) -> bool:
        return self._background.busy and key in ("left", "right", *"hlsyc")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "browse" or self._saved is not None

    def _load(self, period: str | None) -> None:
        self._background.start(
            lambda connection: building.recap(connection, self.archive, period),
            self._show,
            self._failed,
        )

    def _failed(self, message: str) -> None:
        if self._recap:
            self.complain(IstanbulError(message))
        else:
            self.query_one("#recap", Static).update(printable(message[:1].upper() + message[1:]))

    def _show(self, recap: Recap) -> None:
        self._recap, self._saved = recap, None
        self._night = recap.period if recap.results else self._night
        self.query_one(TitleBar).show("Recap", recap.period)
        self.query_one(VerticalScroll).scroll_home(animate=False)
        self.refresh_bindings()
        self._draw()

    def _draw(self) -> None:
        if self._recap is None:
            return
        text, palette = Text(), palette_for(self.app.current_theme.dark)
        for heading, lines in recap_blocks(self._recap, max(min(self.size.width - 3, 100), 40)):
            text.append(f"{one_line(heading)}\n", palette.accent)
            text.append("".join(f"{printable(line)}\n" for line in (*lines, "")))
        text.append(self._recap.basis, palette.muted)
        self.query_one("#recap", Static).update(text)

    def action_step(self, step: int) -> None:
        if recap := self._recap:
            period = recap.earlier if step < 0 else recap.later
            if period:
                self._load(period)
            else:
                self.tell("There are no more plays that way.")

    def action_year(self) -> None:
        if recap := self._recap:
            year = str(recap.since.year)
            self._load(self._night if recap.period == year else year)

    def action_choose(self) -> None:
        question = Ask("A date, a month or a year", hint="2025-03-14, 2025-03 or 2025")
        self.app.push_screen(question, lambda period: self._load(period) if period else None)

    def action_copy(self) -> None:
        if self._recap:
            self.app.copy_to_clipboard("\n".join(recap_lines(self._recap, _COPIED_CELLS)))
            self.tell("Copied, if this terminal lets programs copy.")

    def action_save(self) -> None:
        if self._recap:
            question = Ask("Save the page as", f"recap-{self._recap.period}.html")
            self.app.push_screen(question, self._save)

    def _save(self, name: str | None) -> None:
        if not name or not self._recap:
            return
        try:
            path = Path(expanduser(name)).absolute()  # noqa: PTH111
            write_output(self.archive, path, page(self._recap).encode())
        except (IstanbulError, OSError) as error:
            self.complain(error)
        else:
            self._saved = path
            self.refresh_bindings()
            self.query_one(TitleBar).show("Recap", f"saved as {path}")
            self.tell(f"Saved as {path}. Press o to look at it.")

    def action_browse(self) -> None:
        if self._saved:
            self.app.open_url(self._saved.as_uri())
