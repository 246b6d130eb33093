"""The game screen as an analysis board."""

from contextlib import suppress
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widget import Widget

from istanbul.analysis.review.what_if import Comparison, best_move
from istanbul.archive import Archive
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.game import edits
from istanbul.game.draft import branch
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.presentation.scene import Scene
from istanbul_tui.screens.game.panels import Story
from istanbul_tui.screens.game.screen import GameScreen

_KEYS = {
    "ctrl+b": "The best move, or the best end of the line so far",
    "ctrl+s": "Keep the what-if",
}


class WhatIfScreen(GameScreen):
    """Unless it is kept, the what-if goes when its screen does."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+b", "best_move", "Best move", tooltip=_KEYS["ctrl+b"]),
        Binding("ctrl+s", "keep", "Keep", tooltip=_KEYS["ctrl+s"]),
    ]

    def __init__(self, archive: Archive, game: Game, text: str) -> None:
        super().__init__(archive, game, recording=True, text=text)
        self._comparison = Comparison(archive, game.replay)
        self._chances = Story()
        self._chances.styles.height = 1
        self._compared: object = None

    def below(self) -> list[Widget]:
        return [self._chances, *super().below()]

    def help_sections(self) -> dict[str, dict[str, str]]:
        return {"What-if": _KEYS} | super().help_sections()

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
            self.complain(error)
            return
        self.start_typing(line if is_whole else f"{line} ")

    def action_keep(self) -> None:
        if self.correct(edits.edit({"trial": False})):
            self.refresh_bindings()
            self.tell("Kept in the library. No statistic counts it.")

    def on_unmount(self) -> None:
        with suppress(IstanbulError, OSError):
            self.game.refresh()
            if self.game.replay.details.trial:
                self.game.path.unlink()


def open_what_if(archive: Archive, replay: Replay, turn: int, text: str = "") -> GameScreen:
    """Branch after a turn into a new game, with `text` ready as its next line."""
    return WhatIfScreen(archive, archive.store(branch(replay, turn)), text)
