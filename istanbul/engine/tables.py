"""What a ruleset can declare for SQL: a typed table, a column of `turns`, and a report."""

from typing import ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

FILLED_COLUMNS = ("game_id", "turn", "round", "player", "player_id")


def column(comment: str) -> Meta:
    """Annotates a field of a row with the column's comment."""
    return Meta(description=comment)


class Row(Struct, frozen=True, gc=False):
    """A row of the SQL table `table`, whose comment is the class's docstring.

    The cache puts game_id, turn, round, seat, player and player_id before the fields. The seat is
    the event's, unless the row has a field `seat`.
    """

    table: ClassVar[str]


class TurnColumn(Struct, frozen=True):
    """A column of `turns` that has one of the mover's holdings, as it is after the turn.

    It comes last, or else `after` the column of that name.
    """

    name: str
    holding: str
    comment: str
    kind: type[int | float | bool | str] = int
    after: str = ""


class SqlReport(Struct, frozen=True):
    """A report of `istanbul stats`: `SELECT columns FROM view ORDER BY order`.

    `bar` is a column to draw as a bar, or with `low` and `high` beside it as an interval. A chosen
    player picks the rows of a report that is `by_player`, and otherwise the plays. A `turn_log`
    report can take in simulated games, and when it is empty says what games it `needs`.
    """

    name: str
    about: str
    view: str
    columns: str = "*"
    order: str = ""
    bar: str = ""
    shape: Literal["rows", "record", "history"] = "rows"
    by_player: bool = False
    note: str = ""
    turn_log: bool = False
    needs: str = "that were recorded turn by turn"
    counts_expansions: bool = False

    def with_ids(self) -> "SqlReport":
        """The report with the ids of its players and titles too."""
        named = [each for each in ("player", "opponent", "title") if each in self.column_names]
        return replace(self, columns=", ".join([self.columns, *(f"{each}_id" for each in named)]))

    @property
    def column_names(self) -> list[str]:
        return [name.strip() for name in self.columns.split(",")]
