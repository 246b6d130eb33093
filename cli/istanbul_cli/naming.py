"""Players and titles: listing, renaming and merging them."""

from enum import StrEnum
from typing import Annotated

import typer

from istanbul.editing.names import Roster
from istanbul.people import book, writing
from istanbul.people.events import Kind
from istanbul.text import name_key, plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say_json, tell
from istanbul_cli.own_history import say_history
from istanbul_cli.querying import with_tables
from istanbul_cli.terminal import say_table


class Action(StrEnum):
    list = "list"
    rename = "rename"
    merge = "merge"
    undo = "undo"
    redo = "redo"
    duplicates = "duplicates"
    history = "history"


_OPERANDS = {Action.rename: "OLD NEW", Action.merge: "FROM INTO"}
ActionArgument = Annotated[
    Action,
    typer.Argument(
        metavar="[ACTION]",
        help="list, rename OLD NEW, merge FROM INTO, undo, redo, duplicates or history.",
    ),
]
_NAMES_HELP = "Two names, for rename and merge."


def players(
    context: typer.Context,
    action: ActionArgument = Action.list,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help=_NAMES_HELP, autocompletion=completion.players),
    ] = None,
    as_json: p.AsJson = False,
) -> None:
    """List, rename and merge players. It can be undone, and outlasts the next import.

    Example: istanbul players merge Ben Benjamin
    """
    _act(context, "player", action, names or [], as_json)


def titles(
    context: typer.Context,
    action: ActionArgument = Action.list,
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help=_NAMES_HELP, autocompletion=completion.titles),
    ] = None,
    as_json: p.AsJson = False,
) -> None:
    """List, rename and merge titles. It can be undone, and outlasts the next import.

    Example: istanbul titles merge "Settlers of Catan" Catan
    """
    _act(context, "title", action, names or [], as_json)


def _act(
    context: typer.Context, kind: Kind, action: Action, names: list[str], as_json: bool
) -> None:

    operands = _OPERANDS.get(action, "")
    if len(names) != len(operands.split()):
        advice = ", with quotes around a name that has spaces" if operands else ""
        raise typer.BadParameter(
            f"write `istanbul {kind}s {f'{action} {operands}'.strip()}`{advice}"
        )
    roster = Roster(p.archive_of(context), kind)
    undoing = f"`istanbul {kind}s undo` takes it back."
    if as_json and action not in (Action.list, Action.duplicates, Action.history):
        tell(f"warning: `istanbul {kind}s {action}` prints no data, so --json has no effect")
    match action:
        case Action.rename:
            renamed = roster.rename(*names)
            tell(f"{renamed.was} is now {renamed.name} in every game. {undoing}")
        case Action.merge:
            merged = roster.merge(*names)
            games = plural(roster.find(f"id:{merged.into}").games, "game")
            tell(f"{merged.was} is merged into {merged.name}, now with {games}. {undoing}")
        case Action.undo:
            tell(f"Undone: {writing.describe(roster.undo())}.")
        case Action.redo:
            tell(f"Redone: {writing.describe(roster.redo())}.")
        case Action.history:
            say_history(writing.records_in(roster.archive.folder, roster.kind), as_json)
        case _:
            with_tables(context, lambda connection: None)
            for copy in book.LOG.copies(roster.archive.folder):
                tell(f"warning: {copy} is not in force; `istanbul repair` takes it in")
            (_duplicates if action == Action.duplicates else _list)(roster, as_json)


def _list(roster: Roster, as_json: bool) -> None:
    everyone, kind = roster.all(), roster.kind
    if as_json:
        say_json(everyone)
    elif everyone:
        rows = [
            [each.name, str(each.games), str(each.last_played or ""), ", ".join(each.also)]
            for each in everyone
        ]
        say_table([kind, "games", "last played", "also recorded as"], rows, right=[False, True])
        if pairs := len(roster.duplicates()):
            tell(f"{plural(pairs, 'pair')} may be the same: see `istanbul {kind}s duplicates`.")
    else:
        tell(f"No {kind}s yet. Try `istanbul new`, `log` or `import`.")


def _duplicates(roster: Roster, as_json: bool) -> None:
    pairs = roster.duplicates(by_ids=True)
    if as_json:
        say_json(pairs)
    elif pairs:
        rows = []
        for pair in pairs:
            alike = name_key(pair.one.name) == name_key(pair.other.name)
            one, other = (f"id:{e.id}" if alike else e.name for e in (pair.one, pair.other))
            rows.append([one, str(pair.one.games), other, str(pair.other.games), pair.reason])
        say_table(["from", "games", "into", "games", "why"], rows, [False, True, False, True])
        tell(f"`istanbul {roster.kind}s merge FROM INTO` joins a pair.")
    else:
        tell(f"No two {roster.kind}s look alike.")
