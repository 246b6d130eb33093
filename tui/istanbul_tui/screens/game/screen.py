"""The game screen with its keys, and the ways to open it."""

from typing import ClassVar

from textual.binding import BindingType

from istanbul.archive import Archive
from istanbul.game.game import Game
from istanbul_tui.navigation import Open
from istanbul_tui.screens.game import keys
from istanbul_tui.screens.game.filling import FillingCells
from istanbul_tui.screens.game.mishaps import Mishaps


class GameScreen(FillingCells):
    CSS_PATH = "game.tcss"
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def action_what_if(self) -> None:
        turn = self.cursor.line.turn if self.cursor.line else 0
        self.post_message(Open("what if", replay=self.game.replay, turn=turn))

    def action_mishaps(self) -> None:
        Mishaps(self).open()

    action_mishaps_typing = action_mishaps
    action_help_typing = FillingCells.action_help


def open_game(
    archive: Archive,
    game: Game | str,
    turn: int | None = None,
    recording: bool = False,
    text: str = "",
) -> GameScreen:
    """A game at a turn. Without one, a game in progress opens ready to record."""
    opened = archive.open(game) if isinstance(game, str) else game
    recording = recording or (turn is None and opened.replay.status == "playing")
    return GameScreen(archive, opened, turn or 0, recording, text)
