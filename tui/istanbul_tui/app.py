"""The application: the table of screens, and the way from one to another."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game.game import Game
from istanbul_tui.navigation import Back, Done, Open, complain
from istanbul_tui.page import Page
from istanbul_tui.palette import DARK, LIGHT
from istanbul_tui.typeahead import TypeAhead

# What makes each screen, from the archive and the arguments of `Open`. It is imported on use.
SCREEN_MAKERS = {
    "challenges": "istanbul_tui.screens.challenges:ChallengesScreen",
    "game": "istanbul_tui.screens.game.opening:open_game",
    "import": "istanbul_tui.screens.importing.sheet:open_import",
    "library": "istanbul_tui.screens.library:LibraryScreen",
    "names": "istanbul_tui.screens.names:NamesScreen",
    "new game": "istanbul_tui.screens.new_game:NewGameScreen",
    "play": "istanbul_tui.screens.play.screen:PlayScreen",
    "profile": "istanbul_tui.screens.profile:ProfileScreen",
    "recap": "istanbul_tui.screens.recap:RecapScreen",
    "review": "istanbul_tui.screens.review:ReviewScreen",
    "sheet": "istanbul_tui.screens.importing.sheet:SheetScreen",
    "shelf": "istanbul_tui.screens.shelf.screen:ShelfScreen",
    "sql": "istanbul_tui.screens.sql.screen:SqlScreen",
    "statistics": "istanbul_tui.screens.stats.screen:StatsScreen",
    "what if": "istanbul_tui.screens.game.opening:open_what_if",
}
_WIDTHS, _HEIGHTS = [(0, "-narrow"), (120, "-wide")], [(0, "-low"), (36, "-tall")]


class IstanbulApp(App[None]):
    """Opens the library, or with `game` that game. `recording` without one starts a new game."""

    TITLE = "istanbul"
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _WIDTHS, _HEIGHTS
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
        self._theme_file = archive.private_path("theme")

    def on_mount(self) -> None:
        with suppress(OSError, ValueError):
            if (theme := self._theme_file.read_text(encoding="utf-8")) in self.available_themes:
                self.theme = theme
        self.theme_changed_signal.subscribe(self, self._keep_theme)
        self._begin()

    def _begin(self) -> None:
        game, turn, recording = self._opening
        if game:
            self.on_open(Open("game", game=game, turn=turn, recording=recording))
        else:
            self.on_open(Open("library"))
            if recording:
                self.on_open(Open("new game"))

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

    def _make(self, wanted: Open) -> Screen[Any]:
        maker = resolve_name(SCREEN_MAKERS[wanted.screen])
        screen: Screen[Any] = maker(self.archive, **wanted.arguments)
        # Left to Textual, these come after the first layout, and all is styled and laid out again.
        for size, steps in zip(self.size, (_WIDTHS, _HEIGHTS), strict=True):
            screen.add_class(max(step for step in steps if step[0] <= size)[1], update=False)
        return screen

    def on_open(self, wanted: Open) -> None:
        try:
            self.push_screen(self._make(wanted))
        except (IstanbulError, OSError) as error:
            complain(self, error)

    def on_back(self, _: Back) -> None:
        """Behind a game that was opened directly lies the library."""
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.switch_screen(self._make(Open("library")))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Everything that has a key on this screen is in the command palette too."""
        for keys, binding in screen.commands() if isinstance(screen, Page) else ():
            action = partial(screen.run_action, binding.action)
            yield SystemCommand(binding.tooltip or binding.description, keys, action)
        yield SystemCommand(
            "Light or dark", "Switch between the two themes", self.action_toggle_dark
        )
        yield from super().get_system_commands(screen)


class Question(IstanbulApp):
    """Shows one screen until it is `Done`. `answer` stays None if the user quits."""

    def __init__(self, archive: Archive, screen: Open) -> None:
        super().__init__(archive)
        self._asking = screen
        self.answer: Any = None

    def _begin(self) -> None:
        self.push_screen(self._make(self._asking))

    def on_done(self, done: Done) -> None:
        self.answer = done.answer
        self.exit()
