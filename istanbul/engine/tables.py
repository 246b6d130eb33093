"""How a ruleset declares a typed SQL table."""

from typing import ClassVar

from msgspec import Meta, Struct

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
