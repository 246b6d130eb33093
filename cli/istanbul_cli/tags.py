"""Tags on titles, people and places, and on plays, which they make a league or a campaign."""

from enum import StrEnum
from typing import Annotated

import typer

from istanbul.editing.shelf import ShelfEditor
from istanbul.presentation import shelf_text
from istanbul.query import shelf as queries
from istanbul.query.reports.periods import typed_days
from istanbul.shelf.events import Named, TagKind
from istanbul.text import clean_name, name_key, narrow_table, plural
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say_json, tell
from istanbul_cli.querying import with_tables
from istanbul_cli.shelf import tell_done
from istanbul_cli.terminal import columns, say_lines


class Action(StrEnum):
    list = "list"
    show = "show"
    add = "add"
    remove = "remove"
    rename = "rename"
    delete = "delete"


_OPERANDS = {Action.list: "", Action.show: "TAG", Action.delete: "TAG", Action.rename: "OLD NEW"}


def tags(
    context: typer.Context,
    action: Annotated[
        Action,
        typer.Argument(
            metavar="[ACTION]",
            help="list, show TAG, add TAG GAME..., remove TAG GAME..., rename OLD NEW or "
            "delete TAG.",
        ),
    ] = Action.list,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[TAG] [GAME]...",
            help="The tag, and the games by their ids.",
            autocompletion=completion.games,
        ),
    ] = None,
    titles: Annotated[
        list[str] | None,
        typer.Option("--title", help="A title, or with a period its plays; repeatable."),
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("--player", help="A person; repeatable.", autocompletion=completion.players),
    ] = None,
    places: Annotated[
        list[str] | None, typer.Option("--place", help="A place; repeatable.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Every play from this day on.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Every play up to this day.")
    ] = None,
    as_json: p.AsJson = False,
) -> None:
    """Tag titles, people and places. A tag on plays is a league or campaign, with standings.

    Example: istanbul tags add "Winter league" last
    """
    editor, words, command = ShelfEditor(p.archive_of(context)), words or [], f"tags {action}"
    things = {"--title": titles, "--player": players, "--place": places}
    p.refuse_idle(command, {"--json": as_json and action not in (Action.list, Action.show)})
    if action in _OPERANDS:
        p.refuse_idle(command, things | {"--since": since, "--until": until})
        if len(words) != len(_OPERANDS[action].split()):
            usage = f"{command} {_OPERANDS[action]}".strip()
            raise typer.BadParameter(f"write `istanbul {usage}`, with quotes around spaces")
        if action == Action.list:
            _list(context, as_json)
        elif action == Action.show:
            _show(context, words[0], as_json)
        else:
            tell_done(editor, editor.rename_tag(words[0], words[1] if words[1:] else None))
        return
    has_period = (since, until) != (None, None)
    kinds = (words[1:], titles and not has_period, players, places, has_period)
    if not words or sum(map(bool, kinds)) != 1:
        raise typer.BadParameter(
            f"write `istanbul {command} TAG`, and then games, --since, --title, --player or --place"
        )
    found = editor.titles(titles or [])
    chosen: dict[TagKind, list[Named]] = {
        "play": editor.plays(words[1:]),
        "title": [Named(each.id, each.name) for each in found],
        "player": editor.players(players or []),
        "place": [Named(name_key(each), clean_name(each, "a place")) for each in places or []],
    }
    if has_period:
        days, ids = typed_days(since, until), [each.id for each in found]
        chosen["play"] = with_tables(context, lambda tables: queries.plays_in(tables, *days, ids))
    kind = next(kind for kind, each in chosen.items() if each)
    if action == Action.remove:
        with_tables(context, lambda tables: queries.tag_named(tables, words[0], kind))
    tell_done(editor, editor.tag(words[0], kind, chosen[kind], has=action == Action.add))


def _list(context: typer.Context, as_json: bool) -> None:
    found = with_tables(context, queries.tags)
    if as_json:
        say_json(found)
    elif found:
        rows = [(each.name, plural(each.uses, each.kind)) for each in found]
        say_lines(narrow_table(("tag", "on"), rows, (), columns()))
    else:
        tell('No tags yet. `istanbul tags add "Winter league" last` starts a league.')


def _show(context: typer.Context, name: str, as_json: bool) -> None:
    tag = with_tables(context, lambda tables: queries.tag_named(tables, name))
    if tag.kind == "play":
        league = with_tables(context, lambda tables: queries.league(tables, tag.name))
        if as_json:
            say_json(league)
        else:
            say_lines(shelf_text.league_lines(league, columns()))
        if not as_json and any(each.points for each in league.standings):
            tell("A point is an opponent beaten in a play; a draw gives half.")
    else:
        names = with_tables(context, lambda tables: queries.bearers(tables, tag))
        if as_json:
            say_json({"name": tag.name, "kind": tag.kind, "on": names})
        else:
            say_lines(names)
