"""The SQL tables that the Istanbul games share."""

from typing import Annotated

from istanbul.engine.tables import Row, column


class RubyRow(Row, frozen=True):
    """Each ruby that a player gained in an Istanbul game."""

    table = "rubies"
    source: Annotated[str, column("Where it came from: an area, a place, a mosque or a card")]
    price: Annotated[int | None, column("Its price in goods or lira; NULL if it was a reward")]
    lira: Annotated[int, column("The lira in its price")] = 0
    goods: Annotated[int, column("The goods in its price")] = 0
    assumed: Annotated[bool, column("Whether the price is our assumption")] = False


class RollRow(Row, frozen=True):
    """Each throw of dice that was seen."""

    table = "rolls"
    purpose: Annotated[str, column("What was rolled for, such as roll, reroll or tea house")]
    faces: Annotated[
        list[str] | None, column("The face of each die; NULL if only the total is known")
    ]
    total: Annotated[int | None, column("The sum of numbered dice")] = None


class CardRow(Row, frozen=True):
    """Each bazaar or bonus card that changed hands."""

    table = "cards"
    action: Annotated[str, column("dealt, drawn, played, discarded or declined")]
    card: Annotated[str | None, column("Its name or text; NULL if the recorder did not see it")]
    source: Annotated[str | None, column("How the player came by it")] = None


class VisitRow(Row, frozen=True):
    """Each place that a merchant or a family member went to, in the board and lite games."""

    table = "visits"
    place: Annotated[str, column("The place's name")]
    number: Annotated[int, column("Its printed number in board, and its cell in lite")]
    steps: Annotated[int | None, column("The distance moved; NULL for a family member")]
    by_family: Annotated[bool, column("Whether it was the family member who went")] = False


class SaleRow(Row, frozen=True):
    """Each sale at a market, in the board and lite games."""

    table = "sales"
    market: Annotated[str, column("The market's name")]
    goods: Annotated[list[str], column("The name of each good sold")]
    count: Annotated[int, column("How many goods were sold")]
    lira: Annotated[int, column("What they brought")]


class TileRow(Row, frozen=True):
    """Each mosque tile that a player took."""

    table = "tiles"
    tile: Annotated[str, column("Its effect in the dice game, its colour in the board game")]
    cost: Annotated[str, column("The goods that it shows, a letter for each")]
