"""A setup file and a moves file as one board game."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from istanbul import limits
from istanbul.errors import IstanbulError, NotationError
from istanbul.exchange.moves import words as w
from istanbul.exchange.moves.turn import COLUMNS, CellError, TurnReader
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.log.details import Details, Source
from istanbul.log.records import id_from
from istanbul.rulesets import Event
from istanbul.rulesets.board import RULES
from istanbul.rulesets.board import components as c
from istanbul.rulesets.board import events as e
from istanbul.rulesets.options import resolve_options
from istanbul.rulesets.referee import Move

KIND = "moves"
_NEEDED = (
    "order",
    "cards",
    "governor",
    "smuggler",
    "small market",
    "large market",
    "location spec",
)
Rows = list[tuple[int, list[str]]]


def _rows(text: str) -> Rows:
    """The rows that are not blank, with their numbers. Spreadsheets may use ';' or a tab."""
    text = text.removeprefix("\ufeff")
    lines = [line for line in text[:2000].splitlines() if line.strip()]
    marker = next(
        (line for line in lines if line.lower().lstrip('" ').startswith(("move", "order"))), ""
    )
    delimiter = max(",;\t|", key=(marker or "".join(lines[:1])).count)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = ((n, [cell.strip() for cell in row]) for n, row in enumerate(reader, 1))
    try:
        # One more than the limit is enough to refuse the file.
        return list(islice(((n, row) for n, row in rows if any(row)), limits.TURNS + 1))
    except csv.Error as error:
        raise IstanbulError(f"line {reader.line_num} is not CSV: {error}") from None


def _key(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").split())


def _head(text: str) -> Rows:
    try:
        return _rows(text[:5000])[:40]
    except IstanbulError:
        return []


def is_setup(text: str) -> bool:
    return len({_key(row[0]) for _, row in _head(text)} & set(_NEEDED)) >= 3


def _is_header(row: list[str]) -> bool:
    return [_key(cell)[:4] for cell in row[:2]] == ["move", "acti"]


def is_moves(text: str) -> bool:
    return any(_is_header(row) for _, row in _head(text)[:5])


class _Setup:
    def __init__(self, text: str) -> None:
        self.values: dict[str, list[str]] = {}
        self.row_of: dict[str, int] = {}
        key = ""
        for number, row in _rows(text):
            key = _key(row[0]) or key
            self.row_of.setdefault(key, number)
            self.values.setdefault(key, []).extend(filter(None, row[1:6]))
        for key in _NEEDED:
            if not self.values.get(key):
                raise IstanbulError(f"the setup file has no value for '{key.capitalize()}'")

    @contextmanager
    def reading(self, key: str) -> Iterator[list[str]]:
        try:
            yield self.values[key]
        except IstanbulError as error:
            where = f"the setup file, row {self.row_of[key]} ({key.capitalize()})"
            raise IstanbulError(f"{where}: {error}") from None

    def layout(self) -> tuple[int, ...]:
        if not self.values.get("tile locations"):
            return c.LAYOUTS["short"]
        with self.reading("tile locations") as names:
            return w.layout(names)

    def locator(self) -> Callable[[str], int]:
        with self.reading("location spec") as values:
            direct = w.colour(values[0], ("Direct", "Roll")) == "Direct"
        places = self.layout() if direct else tuple(c.PLACES)
        return lambda word: places[w.number(word, len(places), "a location") - 1]

    def events(self, seats: int) -> Iterator[Event]:
        yield e.Laid(0, self.layout())
        locate = self.locator()
        for figure in ("governor", "smuggler"):
            with self.reading(figure) as values:
                yield e.FigurePlaced(0, figure, locate(values[0]))
        for market in c.MARKETS:
            with self.reading(c.PLACES[market].lower()) as values:
                yield e.DemandSeen(0, market, w.goods(values[0]))
        with self.reading("cards") as cards:
            if len(cards) != seats:
                raise NotationError(
                    f"expected a card for each of {seats} players, not {len(cards)}"
                )
            yield from (
                e.Dealt(n, w.card(card.replace(" ", ""))) for n, card in enumerate(cards, 1)
            )


def read(setup_text: str, moves_text: str, settings: Mapping[str, Any] | None = None) -> Draft:
    """A turn that breaks a rule is kept and flagged. `settings` are house rules."""
    setup = _Setup(setup_text)
    with setup.reading("order") as order:
        seats = seating.typed_seats(RULES, [w.colour(name) for name in order])
    # The notation cannot say where a neutral merchant goes, so its games have none.
    house = {"neutral_merchants": False} if len(seats) == 2 else {}
    options = resolve_options(RULES, house | dict(settings or {}), len(seats), Path())
    draft = Draft("board", Details(seating.typed_title(RULES.title), seats, options))
    draft.add_move(Move(1, tuple(setup.events(len(seats))), aside=True))
    locate, rows = setup.locator(), _rows(moves_text)
    header = next((index for index, (_, row) in enumerate(rows[:5]) if _is_header(row)), 0)
    if len(rows) > limits.TURNS:
        raise IstanbulError(f"the moves file has more than the limit of {limits.TURNS} turns")
    for number, row in rows[header + 1 :]:
        try:
            if len("".join(row[: len(COLUMNS)])) > limits.LINE_CHARACTERS:
                raise CellError(0, f"a row can have at most {limits.LINE_CHARACTERS} characters")
            draft.add_move(TurnReader(draft.replay.state, locate).read(row))
        except CellError as error:
            where = f"row {number}, column {error.column + 1} ({COLUMNS[error.column]})"
            raise IstanbulError(f"the moves file, {where}: {error}") from None
    return _identified(draft)


def _identified(draft: Draft) -> Draft:
    """The same game under an id that comes from its content, so that it is imported once."""
    replay = draft.replay
    content = msgspec.json.encode([replay.names, [line.move for line in replay.lines]])
    id = id_from(blake2b(content, digest_size=10).digest())
    draft.records[0] = replace(draft.records[0], game=id, source=Source(KIND, {KIND: id}, batch=""))
    draft.replay = type(replay).of(draft.records)
    return draft
