"""Listing pads, and writing one's own."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game import log_narration
from istanbul.rulesets.pads import files
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say, say_json, tell
from istanbul_cli.terminal import page, say_table


class Action(StrEnum):
    list = "list"
    show = "show"
    new = "new"
    check = "check"
    update = "update"


_OPERANDS = {Action.show: "ID", Action.new: "TITLE", Action.check: "FILE", Action.update: "GAME"}


def pads(
    context: typer.Context,
    action: Annotated[
        Action,
        typer.Argument(
            metavar="[ACTION]", help="list, show ID, new TITLE, check FILE or update GAME."
        ),
    ] = Action.list,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT]...",
            help="A pad's id or file, a title, or a game.",
            autocompletion=completion.rulesets,
        ),
    ] = None,
    as_json: p.AsJson = False,
) -> None:
    """List the titles that can be scored on a pad, or write a pad of your own.

    `show` prints one as TOML, `new` starts one, and `check` tries it. `update` makes a game take
    its pad as that is now.
    """
    archive, what = p.archive_of(context), " ".join(words or ())
    if bool(what) != (action in _OPERANDS) or (as_json and what):
        raise typer.BadParameter(
            f"write: istanbul pads {action} {_OPERANDS.get(action, '[--json]')}"
        )
    if action is Action.list:
        _list(archive, as_json)
    elif action is Action.show:
        page(files.require(what, archive.folder).text())
    elif action is Action.new:
        _new(archive, what)
    elif action is Action.check:
        _check(archive, what)
    else:
        from istanbul.pad_tools.updating import take_current_pad

        for line in log_narration.consequences(archive.open(what).correct(take_current_pad)):
            tell(line)


def _list(archive: Archive, as_json: bool) -> None:
    problems: list[str] = []
    listed = files.listed(archive.folder, problems)
    if as_json:
        say_json(listed)
    else:
        rows = [
            [pad.id, pad.name, " to ".join(map(str, sorted({*pad.players}))), "yours" * pad.own]
            for pad in listed
        ]
        say_table(["pad", "title", "players", ""], rows)
    for problem in problems:
        tell(f"warning: {problem}")


def _new(archive: Archive, title: str) -> None:
    from istanbul.pad_tools.starter import start_pad

    path, origin = start_pad(archive, title)
    say(str(path))
    tell(f"It starts from {origin}. Edit it, and try it with `istanbul pads check {path.stem}`.")
    tell(f"Then `istanbul new {path.stem} PLAYER…` starts a game on it.")


def _check(archive: Archive, what: str) -> None:
    from istanbul.pad_tools.trial import try_pad

    path = Path(what)
    is_file = path.is_file() or path.name != what
    file = files.PadFile(path) if is_file else files.require(what, archive.folder)
    trial = try_pad(file)
    for finding in trial.findings:
        say(finding)
    if trial.faults:
        raise IstanbulError("\n".join(trial.faults))
    say(f"The pad {file.id} works.")
