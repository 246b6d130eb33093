"""The setup file: a key and its values on each row."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from istanbul.engine.model import Event
from istanbul.errors import IstanbulError, NotationError
from istanbul.exchange.moves import words as w
from istanbul.exchange.moves.rows import SETUP_KEYS, key_of, rows_of
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e


class Setup:
    def __init__(self, text: str) -> None:
        self.values: dict[str, list[str]] = {}
        self.row_of: dict[str, int] = {}
        key = ""
        for number, row in rows_of(text):
            key = key_of(row[0]) or key
            self.row_of.setdefault(key, number)
            self.values.setdefault(key, []).extend(filter(None, row[1:6]))
        for key in SETUP_KEYS:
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
