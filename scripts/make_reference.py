"""Write docs/reference.md from the help and the database: `python scripts/make_reference.py`."""

import tempfile
from collections.abc import Iterator
from inspect import cleandoc
from itertools import starmap
from pathlib import Path
from typing import Any

import typer

import istanbul
from istanbul.query.views.definitions import definitions
from istanbul_cli.main import COMMANDS, build

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"
Columns = list[tuple[str, str]]
_OUTLINE = """\
# Commands, tables and views

<!-- Written by scripts/make_reference.py. -->

## Commands

`istanbul COMMAND --help` explains each action, argument and option. Every command also takes
`--archive DIR`, for a folder of logs other than [the default](archive.md#where-it-is).

Data goes to stdout and messages to stderr. The exit code is 0 for done, 1 for refused or failed,
2 for wrong usage and 130 after Ctrl+C. At a terminal, tables fit the width and long output goes
through `PAGER`; set that to nothing to turn paging off. In a pipe, every table is whole.
`istanbul --install-completion` sets up Tab completion, also for game ids, titles and players.

{commands}

## Tables

A table *of turns* has the columns {of_turns} before its own.
There, `turn` counts single players' turns from 1, and 0 is the setup. `seat` counts from 1, and is
NULL for the table as a whole. `player` and `player_id` are NULL for a guest.

{main_tables}

### The other tables

The [SQL page](sql.md#finding-your-way) shows how to look up the type and meaning of any column.

{tables}

## Views

The views of statistics obey the [variables that choose plays](statistics.md#choosing-plays).

{views}
"""
_OF_TURNS = ["game_id", "turn", "round", "seat", "player", "player_id"]
_MAIN_TABLES = ("games", "results", "turns", "scores", "entries")
_RELATIONS = """
    SELECT table_name, t.comment, list((column_name, c.comment) ORDER BY column_index)
    FROM duckdb_columns() AS c JOIN (
        SELECT table_oid, comment FROM duckdb_tables()
        UNION ALL SELECT view_oid, comment FROM duckdb_views()
    ) AS t USING (table_oid)
    WHERE database_name = 'archive' AND schema_name = 'main' GROUP BY ALL ORDER BY table_name
"""


def commands() -> dict[str, Any]:
    found: dict[str, Any] = typer.main.get_command(build()).commands  # type: ignore[attr-defined]
    return found


def is_option(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _argument(parameter: Any) -> str:
    name: str = (parameter.metavar or parameter.name.upper()).removesuffix("...")
    name = name[1:-1] if name.startswith("[") and name.endswith("]") else name
    return (name if parameter.required else f"[{name}]") + "..." * (parameter.nargs < 0)


def _command(name: str, command: Any) -> str:
    shown = [each for each in command.params if not getattr(each, "hidden", False)]
    usage = " ".join([name, *(_argument(each) for each in shown if not is_option(each))])
    options = [n for each in shown if is_option(each) for n in (each.opts[0], *each.secondary_opts)]
    summary = cleandoc(command.help).partition("\n\n")[0].replace("\n", " ")
    return f"- **`{usage}`**: {summary}" + f"\n  `{', '.join(options)}`" * bool(options)


def _commands() -> Iterator[str]:
    known = commands()
    for heading, names in COMMANDS.items():
        yield f"### {heading}"
        yield "\n".join(_command(name, known[name]) for name in names)


def _entry(name: str, comment: str, columns: Columns) -> str:
    names = [column for column, _ in columns]
    if names[: len(_OF_TURNS)] == _OF_TURNS:
        return f"- **`{name}`**, of turns: {comment}\n  `{', '.join(names[len(_OF_TURNS) :])}`"
    return f"- **`{name}`**: {comment}\n  `{', '.join(names)}`"


def _section(name: str, comment: str, columns: Columns) -> str:
    shared = ", ".join(column for column, _ in columns if column in _OF_TURNS)
    own = (f"- `{column}`: {meaning}" for column, meaning in columns if column not in _OF_TURNS)
    return f"### `{name}`\n\n{comment} Besides `{shared}`, it has:\n\n" + "\n".join(own)


def generate() -> str:
    with tempfile.TemporaryDirectory() as empty, istanbul.connect(empty) as database:
        found = {row[0]: row for row in database.sql(_RELATIONS).fetchall()}
    main = [found.pop(name) for name in _MAIN_TABLES]
    # The views stand in the order of their files, which is by topic.
    views = [found.pop(each.name) for each in definitions().values() if each.kind == "VIEW"]
    return _OUTLINE.format(
        commands="\n\n".join(_commands()),
        of_turns=f"`{', '.join(_OF_TURNS)}`",
        main_tables="\n\n".join(starmap(_section, main)),
        tables="\n".join(starmap(_entry, found.values())),
        views="\n".join(starmap(_entry, views)),
    )


if __name__ == "__main__":
    PAGE.write_text(generate(), encoding="utf-8", newline="\n")
