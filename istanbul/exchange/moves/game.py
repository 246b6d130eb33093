"""A setup file and a moves file as one board game."""

import csv
import io
import re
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
_DELIMITERS = ",;\t|"
_MOVE = re.compile(r"[0-9]{1,2}(\.0)?(!.*|;.*)?|(card|y[a-z]*t[a-z]* [0-9]).*", re.IGNORECASE)
_ENCOUNTER = re.compile(r"|.*[0-9]\+[0-9].*|(card|y).*", re.IGNORECASE)
Rows = list[tuple[int, list[str]]]


def _rows(text: str) -> Rows:
    """The rows that are not blank, with their numbers. Spreadsheets may use ';' or a tab."""
    text = text.removeprefix("\ufeff")
    lines = [line for line in text[:2000].splitlines() if line.strip()]
    marker = next(
        (line for line in lines if line.lower().lstrip('" ').startswith(("move", "order"))), ""
    )
    # Cells may hold semicolons, so a line that has none of its own is the better witness.
    witness = marker if sum(map(marker.count, _DELIMITERS)) > 1 else "".join(lines)
    delimiter = max(_DELIMITERS, key=witness.count)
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


def _looks_like_a_turn(row: list[str]) -> bool:
    cells = [cell.replace("[", "").replace("]", "") for cell in row]
    return (
        len(cells) >= len(COLUMNS)
        and _MOVE.fullmatch(cells[0]) is not None
        and all(map(_ENCOUNTER.fullmatch, cells[3:5]))
    )


def is_moves(text: str) -> bool:
    """By the usual header or, since the first line may say anything, by the rows under it."""
    rows = [row for _, row in _head(text) if any(row[: len(COLUMNS)])]
    if any(map(_is_header, rows[:5])):
        return True
    turns = list(filter(_looks_like_a_turn, rows))
    # A sheet of numbered plays has none of these: every row has its date or title.
    has_plain_action = any(not row[1] or re.search(r"[0-9]\+[0-9]", row[1]) for row in turns)
    return has_plain_action and len(turns) >= 0.8 * (len(rows) - 1)


def _turn_rows(text: str) -> Rows:
    rows = _rows(text)
    if len(rows) > limits.TURNS:
        raise IstanbulError(f"the moves file has more than the limit of {limits.TURNS} turns")
    header = next((number for number, row in rows[:5] if _is_header(row)), 1)
    if rows and rows[0][0] == header and _looks_like_a_turn(rows[0][1]):
        raise IstanbulError(
            "row 1 of the moves file looks like a turn, but this notation skips its first line; "
            f"put the line {','.join(COLUMNS)} above it"
        )
    return [(number, row) for number, row in rows if number > header and any(row[: len(COLUMNS)])]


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
    locate = setup.locator()
    for number, row in _turn_rows(moves_text):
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
    moves = [line.move for line in replay.lines]
    content = msgspec.json.encode([replay.names, replay.details.options, moves], order="sorted")
    id = id_from(blake2b(content, digest_size=10).digest())
    draft.records[0] = replace(draft.records[0], game=id, source=Source(KIND, {KIND: id}, batch=""))
    draft.replay = type(replay).of(draft.records)
    return draft
