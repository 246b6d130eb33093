"""The views and macros of this folder and of the rulesets, each with the comments above it.

A line `--   column: text` describes a column, and `--   like: name` borrows the descriptions of an
earlier view or of a group below.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from istanbul.engine.view_files import view_blocks
from istanbul.errors import IstanbulError
from istanbul.query.projection.schema import contributors
from istanbul.query.quoting import identifier, literal

_COLUMN = re.compile(r"--   (\w+): (.*)")
_EVERYWHERE = {
    "game_id": "The game's id",
    "turn": "The turn's number",
    "round": "The round's number",
    "seat": "The seat, from 1",
    "player": "The player's name",
    "player_id": "The player's permanent id",
    "opponent": "The opponent's name",
    "opponent_id": "The opponent's permanent id",
    "team": "The team, in a game of teams",
    "place": "1 + the sides strictly ahead; NULL if unknown or co-op",
    "title": "What was played",
    "title_id": "The title's permanent id",
    "ruleset": "The ruleset's name",
    "simulated": "Whether bots played these games",
    "played_on": "The local calendar date",
    "location": "Where it was played",
    "player_count": "Seats, without non-players",
    "lowest_wins": "Whether a low score is good",
    "plays": "Counted plays, each record weighted by its quantity",
    "competitive_plays": "Decided plays against other sides",
    "expected_wins": "The sum of winning seats / seats over competitive plays",
    "titles": "Different titles",
    "new_titles": "Titles that had never been played before",
    "players": "Different named players",
    "days": "Days with a play",
    "hours": "The known lengths, added up",
    "h_index": "The largest h such that h titles each have at least h plays",
    "most_played": "The title with the most plays; the first by name in a tie",
}
_GROUPS = {
    "shares": {
        "win_rate": "The share that won",
        "low": "The lower end of the win rate's 95% interval",
        "high": "The upper end of that interval",
        "fair_rate": "The win rate that chance would give",
        "verdict": "above or below the fair rate; unclear; or too few, under 5",
    },
    "differences": {
        "games": "Decided games",
        "winners": "The mean for a winner in a game",
        "others": "The mean for another player",
        "difference": "winners - others",
        "low": "The lower end of the difference's 95% interval",
        "high": "The upper end of that interval",
        "verdict": "Winners are above or below the others; unclear; or too few games, under 5",
    },
}


@dataclass(frozen=True)
class Definition:
    kind: str
    name: str
    comment: str
    columns: dict[str, str]
    statement: str

    @property
    def body(self) -> str:
        """The query of a view."""
        return self.statement.partition(" AS")[2].strip()


@cache
def _general() -> dict[str, Definition]:
    found: dict[str, Definition] = {}
    for path in sorted(Path(__file__).parent.glob("*.sql")):
        _read(path, found)
    return found


@cache
def definitions() -> dict[str, Definition]:
    """The general ones and then the rulesets', in an order in which they can be created."""
    found = dict(_general())
    for rules in contributors():
        for path in rules.sql.views:
            _read(path, found)
    return found


def definition_of(name: str) -> Definition:
    """Asking for a general one loads no ruleset."""
    if found := _general().get(name) or definitions().get(name):
        return found
    raise IstanbulError(f"a ruleset's report reads the view '{name}', which no ruleset has")


def _read(path: Path, found: dict[str, Definition]) -> None:
    for heading, statement, kind, name in view_blocks(path):
        prose = [line[3:] for line in heading.splitlines() if not _COLUMN.match(line)]
        columns = dict(_COLUMN.findall(heading))
        like = columns.pop("like", "")
        borrowed = found[like].columns if like in found else _GROUPS.get(like, {})
        described = _EVERYWHERE | borrowed | columns
        found.setdefault(name, Definition(kind, name, " ".join(prose), described, statement))


def create(connection: DuckDBPyConnection) -> None:
    """A ruleset's view that fails becomes one that says why, so that it hides nothing else."""
    connection.begin()
    connection.execute(";\n".join(map(_with_comment, _general().values())))
    connection.commit()
    for each in (each for name, each in definitions().items() if name not in _general()):
        try:
            connection.execute(_with_comment(each))
        except (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError) as error:
            why = literal(f"the ruleset's view {each.name} is faulty: {error}")
            connection.execute(
                f"CREATE VIEW IF NOT EXISTS {each.name} AS SELECT 1 WHERE error({why})"
            )
    query = "SELECT table_name, column_name FROM duckdb_columns() WHERE database_name = 'archive'"
    columns = connection.execute(query).fetchall()
    connection.execute(";".join(["BEGIN", *_column_comments(columns), "COMMIT"]))


def _with_comment(each: Definition) -> str:
    kind = "MACRO TABLE" if " AS TABLE\n" in each.statement else each.kind
    return f"{each.statement};\nCOMMENT ON {kind} {each.name} IS {literal(each.comment)}"


def _column_comments(columns: list[tuple[str, str]]) -> Iterator[str]:
    """For pairs of a view and a column, which only the database can tell."""
    for view, column in columns:
        if view in definitions() and (comment := definitions()[view].columns.get(column)):
            yield f"COMMENT ON COLUMN {view}.{identifier(column)} IS {literal(comment)}"
