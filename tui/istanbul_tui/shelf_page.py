"""What the screens that edit the shelf's log have in common."""

from collections.abc import Callable

from istanbul.editing.shelf import ShelfEditor
from istanbul.errors import IstanbulError
from istanbul_tui.page import Page


class ShelfPage(Page):
    def _load(self) -> None:
        raise NotImplementedError

    def _change(self, edit: Callable[[ShelfEditor], str]) -> None:
        try:
            self._changed(edit(ShelfEditor(self.archive)))
        except (IstanbulError, OSError) as error:
            self.complain(error)

    def _changed(self, done: str | None) -> None:
        """`done` is None after a form that was cancelled."""
        if done is not None:
            self.tell(f"Done: {done}." if done else "That is so already.")
            self._load()

    def action_undo(self) -> None:
        self._change(lambda editor: f"undo '{editor.undo()}'")
