"""The application: which screen opens first, and the ways from one to another."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.game.draft import branch
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.text import printable
from istanbul_tui.page import Page
from istanbul_tui.palette import DARK, LIGHT
from istanbul_tui.screens.game.screen import GameScreen, WhatIfScreen
from istanbul_tui.screens.library import LibraryScreen
from istanbul_tui.screens.new_game import NewGameScreen, Started
from istanbul_tui.screens.review import ReviewScreen
from istanbul_tui.typeahead import TypeAhead


class IstanbulApp(App[None]):
    """Opens the library, or with `game` that game. `recording` without one starts a new game."""

    TITLE = "istanbul"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-low"), (36, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "app.quit", "Quit", priority=True)]

    def __init__(
        self, archive: Archive, game: Game | None = None, turn: int = 0, recording: bool = False
    ) -> None:
        super().__init__()
        self.archive = archive
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = DARK.name
        self.type_ahead = TypeAhead(self)
        self._opening = game, turn, recording
        self._theme_file = archive.folder / ".istanbul" / "theme"

    def on_mount(self) -> None:
        with suppress(OSError, ValueError):
            if (theme := self._theme_file.read_text(encoding="utf-8")) in self.available_themes:
                self.theme = theme
        self.theme_changed_signal.subscribe(self, self._keep_theme)
        game, turn, recording = self._opening
        self.push_screen(GameScreen(game, turn, recording) if game else LibraryScreen())
        if recording and not game:
            self.new_game()

    async def on_event(self, event: events.Event) -> None:
        typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        if not (typed and self.type_ahead.holds(event)):
            await super().on_event(event)

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name

    def _keep_theme(self, _: object) -> None:
        with suppress(OSError):
            if self.archive.folder.is_dir():
                self.archive.private_folder()
                self._theme_file.write_text(self.theme, encoding="utf-8")

    def open_game(self, game: str, turn: int | None = None) -> None:
        """Show a game at a turn. Without one, a game in progress opens ready to record."""
        try:
            opened = self.archive.open(game)
        except (IstanbulError, OSError) as error:
            self.complain(error)
            return
        recording = turn is None and opened.replay.status == "playing"
        self.push_screen(GameScreen(opened, turn or 0, recording))

    def open_review(self, game: Game) -> None:
        try:
            # Its own copy, since the review reads it in a thread.
            self.push_screen(ReviewScreen(Game(game.path)))
        except (IstanbulError, OSError) as error:
            self.complain(error)

    def open_what_if(self, replay: Replay, turn: int, text: str = "") -> None:
        """Branch after a turn into a new game, with `text` ready as its next line."""
        try:
            game = self.archive.store(branch(replay, turn))
        except (IstanbulError, OSError) as error:
            self.complain(error)
            return
        self.push_screen(WhatIfScreen(game, recording=True, text=text))

    def new_game(self) -> None:
        def record(started: Started | None) -> None:
            if started:
                self.push_screen(GameScreen(started.game, recording=True, text=started.text))

        self.push_screen(NewGameScreen(), record)

    def go_back(self) -> None:
        """Leave the screen. Behind a game that was opened directly lies the library."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.switch_screen(LibraryScreen())

    def tell(self, message: str) -> None:
        self.notify(printable(message), markup=False, timeout=3)

    def complain(self, error: IstanbulError | OSError) -> None:
        self.notify(printable(explain(error)), severity="error", markup=False, timeout=8)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Everything that has a key on this screen is in the command palette too."""
        for keys, binding in screen.commands() if isinstance(screen, Page) else ():
            action = partial(screen.run_action, binding.action)
            yield SystemCommand(binding.tooltip or binding.description, keys, action)
        yield SystemCommand(
            "Light or dark", "Switch between the two themes", self.action_toggle_dark
        )
        yield from super().get_system_commands(screen)
