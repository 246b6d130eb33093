"""The two SQL tables that every kind of score sheet shares."""

from typing import Annotated

from istanbul.engine.tables import Row, column


class ScoreRow(Row, frozen=True):
    """The points of each round or category: on a plain sheet, a pad or an imported sheet.

    What a team scores on a pad stands once for each of its members.
    """

    table = "scores"
    seat: int
    label: Annotated[str | None, column("The row's category, if it has one")]
    points: Annotated[float, column("The cell's value")]
    total: Annotated[float | None, column("The player's running total after it")]


class EntryRow(Row, frozen=True):
    """Each fact that was written on a pad, such as a bid or a roll.

    A team's stands once for each of its members. A field that picks players has a row for each
    who is picked, and one that was left out has none.
    """

    table = "entries"
    seat: int
    field: Annotated[str, column("The field's name, as it is typed")]
    value: Annotated[
        float | None, column("The number; 1 for yes or picked, 0 for no, and NULL for a word")
    ]
    word: Annotated[str | None, column("The word, if the field is a choice")]
    made: Annotated[bool | None, column("Whether it was made, if it is a bid in a closed round")]
    dice: Annotated[int | None, column("How many six-sided dice were added up, if it is a roll")]


SHARED: tuple[type[Row], ...] = (ScoreRow, EntryRow)
