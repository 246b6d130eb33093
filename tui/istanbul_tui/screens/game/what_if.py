"""The game screen as an analysis board."""

from contextlib import suppress

from textual.widget import Widget

from istanbul.analysis.review.what_if import Comparison, best_move
from istanbul.archive import Archive
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.game import edits
from istanbul.game.game import Game
from istanbul.presentation.scene import Scene
from istanbul_tui.screens.game.panels import Story
from istanbul_tui.screens.game.screen import GameScreen

_KEYS = {
    "ctrl+g": "Type the best move, or the best end of the line so far",
    "ctrl+s": "Keep the what-if; otherwise it is not listed",
}


class WhatIfScreen(GameScreen):
    """A what-if that was made for this screen goes with it, unless it is kept."""

    is_scratch = False

    def __init__(
        self, archive: Archive, game: Game, turn: int = 0, recording: bool = False, text: str = ""
    ) -> None:
        super().__init__(archive, game, turn, recording, text)
        self._comparison = Comparison(archive, game.replay)
        self._chances = Story()
        self._chances.styles.height = 1
        self._compared: object = None

    def below(self) -> list[Widget]:
        return [self._chances, *super().below()]

    def help_sections(self) -> dict[str, dict[str, str]]:
        return super().help_sections() | {"What-if": _KEYS}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "keep":
            return self.game.replay.details.trial
        if action == "best_move":
            return self.game.replay.rules.outlook is not None
        return super().check_action(action, parameters)

    @property
    def _typed_move(self) -> Move | None:
        is_new_line = self.is_typing and not self.is_filling and not self.entry.target.verb
        played = self.entry.composition.played if is_new_line else None
        return played.move if played and self.entry.field.value.strip() else None

    def show(self, scene: Scene, story: list[tuple[str, str]]) -> None:
        super().show(scene, story)
        trying = self._typed_move
        trying = trying if trying and self.entry.composition.is_ready else None
        if self._compared != (key := (self.game.seq, scene.shown, trying)):
            self._compared = key
            told = self._comparison.told(self.game.replay, scene.shown, trying)
            self._chances.display = bool(told)
            self._chances.show([("result", told)])

    def action_best_move(self) -> None:
        try:
            line, is_whole = best_move(self.game.replay, self._typed_move)
        except IstanbulError as error:
            self._show_error(error)
            return
        self.start_typing(line if is_whole else f"{line} ")

    def action_keep(self) -> None:
        if self.correct(edits.edit({"trial": False})):
            self.refresh_bindings()
            self.tell("Kept in the library. No statistic counts it.")

    def on_unmount(self) -> None:
        with suppress(IstanbulError, OSError):
            self.game.refresh()
            if self.is_scratch and self.game.replay.details.trial:
                self.game.path.unlink()
