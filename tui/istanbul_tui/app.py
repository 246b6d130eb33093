"""The application."""

from textual.app import App

from istanbul.archive import Archive
from istanbul.game.game import Game


class IstanbulApp(App[None]):
    def __init__(
        self, archive: Archive, game: Game | None = None, turn: int = 0, recording: bool = False
    ) -> None:
        super().__init__()
        self.archive = archive
