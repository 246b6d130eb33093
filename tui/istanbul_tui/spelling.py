"""The question that a form asks about a new name that is close to a known one."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import App

from istanbul.near_names import NearName
from istanbul_tui.dialogs import Pick


def ask_about(
    app: App[Any],
    doubts: Sequence[NearName],
    meant: Callable[[NearName, str], object],
    done: Callable[[], object],
) -> None:
    """`meant` is told each answer. Escape leaves the rest unasked, and `done` uncalled."""
    if not doubts:
        done()
        return
    near = doubts[0]
    names = [*near.known, near.typed]
    keys = [*"y23"[: len(near.known)], "n"]
    labels = [*near.known, f"No, {near.typed} is new"]

    def answered(index: int | None) -> None:
        if index is not None:
            meant(near, names[index])
            ask_about(app, doubts[1:], meant, done)

    question = f"'{near.typed}' is a new {near.kind}. Did you mean…"
    app.push_screen(Pick(question, list(zip(keys, labels, strict=True))), answered)
