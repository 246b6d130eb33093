"""The options of `import` as part of a recipe, and as the words of a command."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from istanbul.errors import IstanbulError
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.guesser import headings
from istanbul.exchange.sheets.interpreter.table import Table
from istanbul.exchange.sheets.layout import SEAT_FIELDS, Meaning
from istanbul.exchange.sheets.recipe import Recipe
from istanbul.text import clean_name

# What `--column` takes for columns that are named after people, and what they then hold.
PEOPLE_FIELDS = {
    "people": "score",
    "people_place": "place",
    "people_won": "winner",
    "people_played": "played",
}
_WITH_A_VALUE = "recipe sql encoding title date_order year decimal rows zero"
_OF_MANY_COLUMNS = ("ignore", "category")


def as_recipe(hints: Hints) -> Recipe:
    """All but the columns, which only a table can make sense of."""
    is_lowest = hints.lowest_wins
    return Recipe(
        encoding=hints.encoding,
        sheets=tuple(hints.sheets),
        header=0 if hints.no_header else None,
        sideways=hints.sideways,
        sql=hints.sql,
        title=clean_name(hints.title, "the title") if hints.title else None,
        date_order=hints.date_order,
        year=hints.year,
        decimal=hints.decimal,
        wins=None if is_lowest is None else "lowest" if is_lowest else "highest",
        rows=hints.rows,
        zero=hints.zero,
        accept=tuple(hints.accept),
    )


def _columns(table: Table, text: str) -> list[int]:
    """The columns meant by a heading, a number from 1, or several with commas between."""
    if table.column(text) is None and "," in text:
        return [table.require(part.strip()) for part in text.split(",")]
    return [table.require(text)]


def meanings(
    table: Table, hints: Hints, earlier: Mapping[int, Meaning], is_lenient: bool = False
) -> dict[int, Meaning]:
    """The earlier meanings, with those of `--column` in their place.

    `is_lenient` passes over a column that is not there, as another tab may have it.
    """
    given: dict[int, Meaning] = {}
    for name, texts in hints.columns.items():
        meaning = Meaning(PEOPLE_FIELDS[name]) if name in PEOPLE_FIELDS else Meaning.parse(name)
        columns: list[int] = []
        for text in texts:
            with suppress(*[IstanbulError] * is_lenient):
                columns += _columns(table, text)
        is_seats = columns[1:] and not meaning.owner and meaning.field in (*SEAT_FIELDS, "players")
        for number, column in enumerate(columns, 1):
            if name in PEOPLE_FIELDS:
                person = headings.personal(table.header[column])[0] or f"Player {column + 1}"
                meaning = Meaning(meaning.field, person)
            elif is_seats:
                meaning = Meaning(meaning.field, number)
            may_be_a_team = meaning.field == "players" and meaning.owner
            given = (given if may_be_a_team else _without(given, meaning)) | {column: meaning}
    kept = dict(earlier)
    if hints.columns.keys() & {"player", "players", *PEOPLE_FIELDS}:
        kept = {n: m for n, m in kept.items() if m.owner is None and "player" not in m.field}
    for meaning in given.values():
        kept = _without(kept, meaning)
    return kept | given


def _without(meanings: dict[int, Meaning], new: Meaning) -> dict[int, Meaning]:
    if new.field in _OF_MANY_COLUMNS:
        return meanings
    return {column: meaning for column, meaning in meanings.items() if meaning != new}


def combined(hints: Hints, answer: Hints) -> Hints:
    """The options, with those of the answer on top."""
    taken = {key for keys in answer.columns.values() for key in keys}
    columns = {name: [k for k in keys if k not in taken] for name, keys in hints.columns.items()}
    for name, keys in answer.columns.items():
        before = columns.pop(name, [])
        columns[name] = [*(before if name.startswith(_OF_MANY_COLUMNS) else ()), *keys]
    said = {name: value for name, value in vars(answer).items() if value != vars(Hints())[name]}
    said["columns"] = {name: keys for name, keys in columns.items() if keys}
    said["accept"] = tuple(dict.fromkeys([*hints.accept, *answer.accept]))
    return replace(hints, **said)


def spelled(hints: Hints) -> Iterator[str]:
    """The arguments that give these hints."""
    for name in _WITH_A_VALUE.split():
        if (value := getattr(hints, name)) is not None:
            yield from (f"--{name.replace('_', '-')}", str(value))
    flags = {
        "--no-header": hints.no_header,
        "--sideways": hints.sideways,
        "--lowest-wins": hints.lowest_wins,
        "--highest-wins": hints.lowest_wins is False,
    }
    yield from (flag for flag, is_set in flags.items() if is_set)
    repeated: dict[str, Sequence[str]] = {
        "--sheet": hints.sheets,
        "--column": [
            f"{name}={text}"
            for name, keys in hints.columns.items()
            for text in (keys if any("," in key for key in keys) else [",".join(keys)])
        ],
        "--accept": hints.accept,
    }
    yield from (word for flag, values in repeated.items() for v in values for word in (flag, v))


def command_line(words: Iterable[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
