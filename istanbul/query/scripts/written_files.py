"""The files that a statement would write, so that none of them is the archive's.

DuckDB can forbid all access to files but not the writing of some, and planning a statement already
makes folders. So its lexer finds each path, and it works out the path's value. This guards against
slips; whoever types SQL here could as well delete the files.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import duckdb
from duckdb import DuckDBPyConnection

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.output import refuse_archive_files

_PATH_SETTINGS = (
    *("log_query_path", "profile_output", "profiling_output", "save_location"),
    *("secret_directory", "storage_path", "temp_directory"),
)
_NAME_OPTIONS = ("filename_pattern", "file_extension")
_MAY_WRITE = re.compile("|".join(("copy", "export", "attach", *_PATH_SETTINGS)), re.IGNORECASE)
_BEFORE_A_DATABASE = ("or", "replace", "if", "not", "exists", "database")


class _Token(NamedTuple):
    """`depth` counts the brackets around it."""

    text: str
    kind: str
    depth: int

    @property
    def word(self) -> str:
        return self.text.lower().strip('"')


def refuse_writing_archive(
    connection: DuckDBPyConnection, archive: Archive, statement: str, values: Mapping[str, Any]
) -> None:
    if not _MAY_WRITE.search(statement):
        return
    tokens = _tokens(statement)
    words = [token.word for token in tokens]
    for start, role in _path_places(tokens):
        text = _value(connection, tokens[start:], values, is_deferred=words[0] == "prepare")
        if role == "name":
            if ".." in PureWindowsPath(text).parts:
                raise IstanbulError(f"'{text}' would leave the folder; name that folder after TO")
        elif text:
            path = _local_path(connection, text)
            # A folder's files are written through any link that stands in their place.
            inside = list(path.iterdir()) if role != "setting" and path.is_dir() else []
            if role == "export":
                inside = [each for each in inside if each.suffix in (".csv", ".sql", ".parquet")]
                refuse_archive_files(archive, [path / "schema.sql", *inside])
            else:
                refuse_archive_files(archive, [path, *inside])


def _tokens(statement: str) -> list[_Token]:
    data, tokens, depth, unnamed = statement.encode(), [], 0, 0
    for (start, kind), (end, _) in pairwise([*duckdb.tokenize(statement), (len(data), None)]):
        text, name = data[start:end].decode().strip(), getattr(kind, "name", "")
        if name == "comment":
            continue
        if text == "?":
            unnamed += 1
            tokens += [_Token("$", name, depth), _Token(str(unnamed), name, depth)]
            continue
        depth -= text == ")"
        tokens.append(_Token(text, name, depth))
        depth += text == "("
    return tokens


def _path_places(tokens: Sequence[_Token]) -> Iterator[tuple[int, str]]:
    """The index at which each path starts, and what it is for."""
    words = [*(token.word for token in tokens), "", "", "", "", ""]
    copying: set[int] = set()
    for index, token in enumerate(tokens):
        word, after = token.word, index + 1
        starts_statement = index == 0 or words[index - 1] in ("analyze", "analyse", "as", ")")
        if word == "copy":
            copying.add(token.depth)
        elif word in ("from", "to") and token.depth in copying:
            copying.remove(token.depth)
            if word == "to":
                yield after, "copy"
                yield from ((n + 1, "name") for n, w in enumerate(words) if w in _NAME_OPTIONS)
        elif word == "export" and words[after] == "database":
            yield index + (4 if words[index + 3] == "to" else 2), "export"
        elif word == "attach" and starts_statement and "from" not in words:
            while words[after] in _BEFORE_A_DATABASE:
                after += 1
            if not _is_read_only(words[after:]):
                yield after, "attach"
        elif word in _PATH_SETTINGS and words[after] in ("=", ":=", "=>", "to", "("):
            yield after + (words[after] != "("), "setting"


def _is_read_only(words: Sequence[str]) -> bool:
    return any(pair in (("read_only", ")"), ("read_only", ",")) for pair in pairwise(words))


def _value(
    connection: DuckDBPyConnection,
    tokens: Sequence[_Token],
    values: Mapping[str, Any],
    is_deferred: bool,
) -> str:
    """Of the path that the tokens start with: a string, a bare name or an expression."""
    if not tokens:
        return ""
    first, end = tokens[0], 1
    is_call = first.kind != "string_const" and [t.text for t in tokens[1:2]] == ["("]
    if first.text == "(" or (is_call and first.word in ("getvariable", "concat", "format")):
        end += next(n for n, t in enumerate(tokens) if (t.text, t.depth) == (")", first.depth))
    elif first.text == "$":
        end = 2
    elif first.kind != "string_const":
        while end + 1 < len(tokens) and tokens[end].text == ".":
            end += 2
        return "".join(token.text.strip('"') for token in tokens[:end])
    while end < len(tokens) and (
        tokens[end].kind == "string_const" or "||" in (tokens[end].text, tokens[end - 1].text)
    ):
        end += 1
    if is_deferred and any(token.kind != "string_const" for token in tokens[:end]):
        raise IstanbulError("a prepared statement must spell out the path of a file that it writes")
    expression = "".join(t.text + "\n" * (t.text != "$") for t in tokens[:end])
    names = [name.text for sign, name in pairwise(tokens[:end]) if sign.text == "$"]
    its_values = {name: value for name, value in values.items() if name in names}
    found = connection.execute(f"SELECT ({expression})::VARCHAR", its_values or None).fetchall()
    return str(found[0][0] or "")


def _local_path(connection: DuckDBPyConnection, text: str) -> Path:
    text = re.sub(
        r"^(duckdb:|sqlite:)?(file:(//(localhost)?)?(/(?=[a-z]:))?)?", "", text, flags=re.I
    )
    if text.startswith("~"):
        home = connection.execute("SELECT current_setting('home_directory')").fetchall()[0][0]
        text = f"{home or Path.home()}{text[1:]}"
    return Path(os.fsdecode(text))
