"""How a screen asks for another, and tells the user something, without knowing the app."""

from typing import Any

from textual.app import App
from textual.message import Message

from istanbul.errors import IstanbulError, explain
from istanbul.text import printable


class Open(Message):
    """Show the screen of this name in the app's table, made with these arguments."""

    def __init__(self, screen: str, /, **arguments: Any) -> None:
        super().__init__()
        self.screen, self.arguments = screen, arguments


class Back(Message):
    """Leave the screen that is showing."""


class Done(Message):
    """End an app that was started only to ask something, with this answer."""

    def __init__(self, answer: Any) -> None:
        super().__init__()
        self.answer = answer


def tell(app: App[Any], message: str) -> None:
    app.notify(printable(message), markup=False, timeout=3)


def complain(app: App[Any], error: IstanbulError | OSError) -> None:
    app.notify(printable(explain(error)), severity="error", markup=False, timeout=8)
