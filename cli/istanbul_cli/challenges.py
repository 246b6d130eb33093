"""Challenges, such as ten games ten times, and how they stand."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from istanbul.editing.shelf import GOALS, ShelfEditor, challenge_named, typed_goal
from istanbul.presentation import shelf_text
from istanbul.query import shelf as queries
from istanbul.shelf.book import shelf_in
from istanbul.text import clean_name
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say_json, tell
from istanbul_cli.querying import days_asked, with_tables
from istanbul_cli.shelf import tell_done
from istanbul_cli.terminal import columns, say_lines


class Action(StrEnum):
    list = "list"
    show = "show"
    add = "add"
    edit = "edit"
    remove = "remove"


def challenges(
    context: typer.Context,
    action: Annotated[
        Action, typer.Argument(metavar="[ACTION]", help="list, show, add, edit or remove.")
    ] = Action.list,
    name: Annotated[str | None, typer.Argument(help="The challenge's name.")] = None,
    goal: Annotated[
        str | None, typer.Option(help=f"{GOALS}. Default: the name, if it is one of those.")
    ] = None,
    period: Annotated[
        str | None, typer.Option(help="2024, 2024-03 and so on. Default: this year.")
    ] = None,
    since: p.Since = None,
    until: p.Until = None,
    titles: Annotated[
        list[str] | None, typer.Option("--title", help="Only this title counts; repeatable.")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option(
            "--player", help="Who must take part; repeatable.", autocompletion=completion.players
        ),
    ] = None,
    new: Annotated[
        bool | None, typer.Option("--new/--not-new", help="Only titles that are new in its time.")
    ] = None,
    owned: Annotated[
        bool | None, typer.Option("--owned/--not-owned", help="Only games on the shelf.")
    ] = None,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="A new name.")] = None,
    as_json: p.AsJson = False,
) -> None:
    """Challenges such as ten games ten times, and how they stand.

    Example: istanbul challenges add 10x10
    """
    editor, command = ShelfEditor(p.archive_of(context)), f"challenges {action}"
    if (name is None) != (action == Action.list):
        raise typer.BadParameter(f"write `istanbul {command}{' NAME' * (name is None)}`")
    settings: dict[str, object] = {"--goal": goal, "--period": period, "--since": since}
    settings |= {"--until": until, "--title": titles, "--player": players, "--rename": rename}
    settings |= {"--new": new is not None, "--owned": owned is not None}
    p.refuse_idle(command, {"--json": as_json and action not in (Action.list, Action.show)})
    if name is None or action not in (Action.add, Action.edit):
        p.refuse_idle(command, settings)
        if name is not None and action == Action.remove:
            tell_done(editor, editor.remove_challenge(name))
        else:
            _show(context, name, as_json)
        return
    first, last = days_asked(period, since, until)
    given = {
        "since": first,
        "until": last,
        "titles": titles and tuple(editor.titles(titles, may_be_new=True)),
        "only_listed": titles and True,
        "players": players and tuple(editor.players(players)),
        "only_new": new,
        "only_owned": owned,
        "name": None if rename is None else clean_name(rename, "a name"),
    }
    fields: dict[str, Any] = {key: each for key, each in given.items() if each is not None}
    if action == Action.edit:
        fields |= {} if goal is None else typed_goal(goal)
        tell_done(editor, editor.edit_challenge(name, fields))
        return
    p.refuse_idle(command, {"--rename": rename})
    tell_done(editor, editor.add_challenge(name, fields | typed_goal(goal or name)))
    _show(context, name, as_json=False)


def _show(context: typer.Context, name: str | None, as_json: bool) -> None:
    found = with_tables(context, queries.challenges)
    if name is not None:
        id = challenge_named(shelf_in(p.archive_of(context).folder), name).id
        one = next(each for each in found if each.id == id)
        if as_json:
            say_json(one)
        else:
            say_lines(shelf_text.challenge_lines(one, columns(), True))
    elif as_json:
        say_json(found)
    elif found:
        say_lines(line for each in found for line in shelf_text.challenge_lines(each, columns()))
    else:
        tell("No challenges yet. `istanbul challenges add 10x10` starts one for this year.")
