"""The ways to open the game screen."""

from istanbul.archive import Archive
from istanbul.game.draft import branch
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul_tui.screens.game.screen import GameScreen
from istanbul_tui.screens.game.what_if import WhatIfScreen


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
    kind = WhatIfScreen if opened.replay.header.parent else GameScreen
    return kind(archive, opened, turn or 0, recording, text)


def open_what_if(archive: Archive, replay: Replay, turn: int, text: str = "") -> GameScreen:
    """Branch after a turn into a new game, with `text` ready as its next line."""
    screen = WhatIfScreen(archive, archive.store(branch(replay, turn)), recording=True, text=text)
    screen.is_scratch = True
    return screen
