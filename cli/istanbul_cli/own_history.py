"""Printing the history of the names or of the shelf."""

from collections.abc import Sequence

from istanbul.log import records as r
from istanbul.log.history import UndoTree
from istanbul_cli.console import say_json
from istanbul_cli.terminal import say_table


def say_history(records: Sequence[r.Record], as_json: bool) -> None:
    in_force = UndoTree(records).in_force
    lines = [(e.at, e.line.text, e.id in in_force) for e in records if isinstance(e, r.Add)]
    if as_json:
        say_json([{"at": at, "text": text, "in_force": live} for at, text, live in lines])
        return
    rows = [
        [f"{at.astimezone():%Y-%m-%d %H:%M:%S}", text, "" if live else "undone"]
        for at, text, live in lines
    ]
    say_table(["written", "what", ""], rows)
