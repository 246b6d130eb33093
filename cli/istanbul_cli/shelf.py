"""The shelf: what we own, and what to play."""

from enum import StrEnum
from typing import Annotated

import typer
from msgspec.structs import replace

from istanbul.editing.shelf import ShelfEditor, typed_facts, typed_span
from istanbul.errors import IstanbulError
from istanbul.presentation import shelf_text
from istanbul.query import shelf as queries
from istanbul.query.lookup import NameLookup
from istanbul.shelf import book
from istanbul.text import clean_name, listing, name_key, plural, suggestion
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say_json, tell
from istanbul_cli.own_history import say_history
from istanbul_cli.querying import with_tables
from istanbul_cli.terminal import columns, say_lines

_MOST_UNSURE = 8
_VERBS = {"add": "add", "wish": "wish for", "edit": "edit", "remove": "remove"}


class Action(StrEnum):
    list = "list"
    add = "add"
    wish = "wish"
    edit = "edit"
    remove = "remove"
    undo = "undo"
    redo = "redo"
    history = "history"


def tell_done(editor: ShelfEditor, done: str) -> None:
    for notice in editor.notices:
        tell(f"warning: {notice}")
    undoing = "`istanbul shelf undo` takes it back."
    tell(f"Done: {done}. {undoing}" if done else "That is so already; nothing is changed.")


def shelf(
    context: typer.Context,
    action: Annotated[
        Action,
        typer.Argument(
            metavar="[ACTION]", help="list, add, wish, edit, remove, undo, redo or history."
        ),
    ] = Action.list,
    titles: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TITLE]...", help="For list, a part of a title."),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(metavar="N", help="For so many players. In an edit, a span such as 2-4."),
    ] = None,
    minutes: Annotated[
        str | None,
        typer.Option(metavar="M", help="At most so long. In an edit, a span such as 30-45."),
    ] = None,
    people: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="NAME,NAME",
            help="Who is at the table. Default: those who have played tonight.",
            autocompletion=completion.players,
        ),
    ] = None,
    tags: Annotated[
        list[str] | None, typer.Option("--tag", help="Only titles with this tag; repeatable.")
    ] = None,
    unplayed: Annotated[bool, typer.Option("--unplayed", help="Only those never played.")] = False,
    wished: Annotated[bool, typer.Option("--wished", help="The wish list instead.")] = False,
    expansion: Annotated[
        bool | None,
        typer.Option("--expansion/--standalone", help="In an edit: whether it needs a base game."),
    ] = None,
    as_json: p.AsJson = False,
) -> None:
    """What you own, and what to play tonight.

    Example: istanbul shelf --players 5 --minutes 60
    """
    editor, names, command = ShelfEditor(p.archive_of(context)), titles or [], f"shelf {action}"
    filters = {"--with": people, "--tag": tags, "--unplayed": unplayed, "--wished": wished}
    facts = {"--players": players, "--minutes": minutes, "--expansion": expansion is not None}
    if action == Action.list:
        p.refuse_idle(command, {"--expansion or --standalone": expansion is not None})
        size, length = _number(players, "--players"), _number(minutes, "--minutes")
        seated = people and _people(context, people)
        wanted = queries.Wanted(size, length, seated, tags or (), " ".join(names), unplayed, wished)
        _list(context, wanted, as_json)
    elif action in _VERBS:
        p.refuse_idle(
            command, filters | {"--json": as_json} | (facts if action == "remove" else {})
        )
        if not names or (action == Action.edit and not any(facts.values())):
            usage = "TITLE" if action == Action.remove else "TITLE --players 2-4"
            raise typer.BadParameter(
                f"write `istanbul {command} {usage}`, with quotes around a title that has spaces"
            )
        said = replace(typed_facts(_VERBS[action], players, minutes), expansion=expansion)
        found = editor.titles(names, may_be_new=action in (Action.add, Action.wish))
        tell_done(editor, editor.set_facts(_VERBS[action], found, said))
    else:
        idle = {"title": names, "--json": as_json and action != Action.history}
        p.refuse_idle(command, filters | facts | idle)
        if action == Action.history:
            say_history(book.LOG.records(editor.archive.folder), as_json)
        else:
            tell(f"Undone: {editor.undo()}." if action == "undo" else f"Redone: {editor.redo()}.")


def _number(text: str | None, option: str) -> int | None:
    if text is None:
        return None
    least, most = typed_span(text, option.removeprefix("--"))
    if least != most or not most:
        raise IstanbulError(f"{option} takes one number above 0 here, not '{text}'")
    return most


def _people(context: typer.Context, typed: list[str]) -> list[str]:
    known = NameLookup(p.archive_of(context), "player").all()
    keys = {name_key(name) for each in known for name in (each.name, *each.also)}
    parts = (
        part for each in typed for part in ([each] if name_key(each) in keys else each.split(","))
    )
    names = {name_key(name): clean_name(name, "a name") for name in parts}
    for name in (name for key, name in names.items() if key not in keys):
        tell(f"warning: {name} has no plays here{suggestion(name, (e.name for e in known))}")
    return list(names.values())


def _list(context: typer.Context, wanted: queries.Wanted, as_json: bool) -> None:
    folder = p.archive_of(context).folder
    picks = with_tables(context, lambda connection: queries.picks(connection, folder, wanted))
    for copy in book.LOG.copies(folder):
        tell(f"warning: {copy} is not in force; `istanbul repair` takes it in")
    if as_json:
        say_json(picks.entries)
    elif picks.entries:
        say_lines(shelf_text.picks_lines(picks, columns()))
    if not picks.entries and not any(b.is_shelved for b in book.shelf_in(folder).boxes.values()):
        tell(
            "The shelf is empty. Import a BG Stats backup or a BoardGameGeek collection, or try "
            "`istanbul shelf add Azul --players 2-4 --minutes 45`."
        )
        return
    at_table = f" At the table: {listing(picks.people)}." if picks.people else ""
    tell(picks.summary + at_table)
    if unsure := picks.unsure[:_MOST_UNSURE]:
        if others := picks.unsure[_MOST_UNSURE:]:
            unsure.append(plural(len(others), "other"))
        tell(
            f"No player count or length is known for {listing(unsure)}; "
            "`istanbul shelf edit` sets them."
        )
