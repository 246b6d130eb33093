"""The game screen with its keys, and the ways to open it."""

from contextlib import suppress
from typing import ClassVar

from textual.binding import BindingType

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game import corrections
from istanbul.game.draft import branch
from istanbul.game.game import Game
from istanbul.game.replay import Replay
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


class WhatIfScreen(GameScreen):
    """A what-if that was only looked at is voided, so that it does not stay in the library."""

    def on_mount(self) -> None:
        self._branched_at = self.game.seq

    def on_unmount(self) -> None:
        with suppress(IstanbulError, OSError):
            self.game.correct(corrections.void, expected_seq=self._branched_at)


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


def open_what_if(archive: Archive, replay: Replay, turn: int, text: str = "") -> GameScreen:
    """Branch after a turn into a new game, with `text` ready as its next line."""
    return WhatIfScreen(archive, archive.store(branch(replay, turn)), recording=True, text=text)
