"""What a front end can offer for a column and for a sheet, each choice under a key."""

from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.doubts import Answer, columns_are
from istanbul.exchange.sheets.guesser import headings
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.exchange.sheets.layout import Meaning

_USUAL = {
    "d": ("date", "the date"),
    "g": ("title", "the game"),
    "#": ("id", "the number of the play"),
    "p": ("player", "the player of this row"),
    "l": ("players", "a list of the players"),
    "s": ("score", "the score"),
    "c": ("category", "a part of the score"),
    "r": ("part", "the round or category of this row"),
    "w": ("winner", "the winner, or whether the player won"),
    "o": ("losers", "the losers"),
    "f": ("place", "the place"),
    "t": ("team", "the team"),
    "a": ("role", "the role, faction or deck"),
    "v": ("location", "the location"),
    "m": ("minutes", "the length"),
    "q": ("quantity", "how often it was played"),
    "e": ("comments", "comments"),
}
SETTINGS = {
    "d": Answer("Dates have the day first", Hints(date_order="dmy")),
    "m": Answer("Dates have the month first", Hints(date_order="mdy")),
    "y": Answer("Dates have the year first", Hints(date_order="ymd")),
    "h": Answer("The highest score wins", Hints(lowest_wins=False)),
    "l": Answer("The lowest score wins", Hints(lowest_wins=True)),
    "p": Answer("The rows of one day are separate plays", Hints(rows="plays")),
    "r": Answer("The rows of one day are rounds that add up", Hints(rows="rounds")),
    "t": Answer("The rows of one day are running totals", Hints(rows="running-totals")),
    "0": Answer("A person with a 0 was not there", Hints(zero="absent")),
    ".": Answer("The decimal mark is a point", Hints(decimal="point")),
    ",": Answer("The decimal mark is a comma", Hints(decimal="comma")),
    "n": Answer("There is no header", Hints(no_header=True)),
    "s": Answer("Each column is a play, not each row", Hints(sideways=True)),
}


def label(meaning: Meaning | None) -> str:
    if meaning is None:
        return "not used"
    name = {"title": "game", "id": "play", "part": "round"}.get(meaning.field, meaning.field)
    is_person = isinstance(meaning.owner, str) and name == "score"
    return "a person" if is_person else str(meaning._replace(field=name.replace("_", " ")))


def meanings(run: Run, column: int) -> dict[str, Answer]:
    """A seat's column belongs to the seat whose name stands nearest on its left."""
    key, seats = run.table.key(column), run.layout.seats
    person = headings.personal(run.table.header[column])[0] or f"Player {column + 1}"
    named = {n: seat.get("player", seat.get("players", column)) for n, seat in seats.items()}
    last = max((number for number, n in named.items() if n < column), default=0)
    offers = {
        "x": ("ignore", "nothing that is needed"),
        "n": (f"score of {person}", f"the scores of a person called {person}"),
        "1": (f"players of seat {last + 1}", f"the name in seat {last + 1}"),
    }
    if last:
        offers["2"] = f"score of seat {last}", f"the score of seat {last}"
        offers["3"] = f"role of seat {last}", f"the role of seat {last}"
    return {
        letter: columns_are(text, {meaning: [key]})
        for letter, (meaning, text) in (offers | _USUAL).items()
    }
