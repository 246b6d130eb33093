"""The game screen with its keys."""

from typing import ClassVar

from textual.binding import BindingType

from istanbul_tui.navigation import Open
from istanbul_tui.screens.game import keys
from istanbul_tui.screens.game.filling import FillingCells
from istanbul_tui.screens.game.mishaps import Mishaps

_FOR_WHAT_IFS = keys.actions_of(keys.WHAT_IF)


class GameScreen(FillingCells):
    CSS_PATH = "game.tcss"
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _FOR_WHAT_IFS and super().check_action(action, parameters)

    def action_what_if(self) -> None:
        turn = self.cursor.line.turn if self.cursor.line else 0
        self.post_message(Open("what if", replay=self.game.replay, turn=turn))

    def action_edit(self) -> None:
        self.post_message(Open("play", game=self.game.id))

    def action_mishaps(self) -> None:
        Mishaps(self).open()

    action_mishaps_typing = action_mishaps
    action_help_typing = FillingCells.action_help
