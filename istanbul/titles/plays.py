"""Finding the plays of a title, under any of its names."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.game.game import Game
from istanbul.log.details import Title
from istanbul.log.file import SUFFIX
from istanbul.people import names_in
from istanbul.text import name_key
from istanbul.titles import how_won
from istanbul.titles.cards import Card, known_as


class Plays:
    """Each list has the one played last first. The logs are looked at once, on first use."""

    def __init__(self, folder: Path, cards: Callable[[], list[Card]]) -> None:
        self.folder, self._cards, self._titles = folder, cards, names_in(folder).titles

    @cached_property
    def all(self) -> list[Card]:
        plays = [card for card in self._cards() if card.is_play]
        return sorted(plays, key=lambda card: (card.order, card.signature), reverse=True)

    def of(self, title: str) -> list[Card]:
        return self.with_id(self._title_id(title))

    def with_id(self, title_id: str) -> list[Card]:
        wanted = self._titles.id(title_id)
        return [card for card in self.all if self._in_force[card.title] == wanted]

    def last(self, title: str | None = None) -> Game | None:
        """The last play that can be opened, of a title or of any."""
        for card in self.all if title is None else self.of(title):
            with suppress(IstanbulError, OSError):
                return Game(self.folder / f"{card.id}{SUFFIX}")
        return None

    def how_won(self, title: str) -> dict[str, bool]:
        """Which of the options `lowest_wins` and `cooperative` hold for a title."""
        return how_won.remembered(self.of(title))

    def title(self, name: str, rules: AnyRuleset) -> Title:
        """A typed title with the id to record: that of the plays that it already has, if any."""
        return Title(self._title_id(name, *known_as(rules, name)), name)

    @cached_property
    def _in_force(self) -> dict[str, str]:
        """What each recorded id of a title stands for after the merges."""
        return {id: self._titles.id(id) for id in {card.title for card in self.all}}

    def _title_id(self, name: str, bgg: str = "", other_names: Sequence[str] = ()) -> str:
        """The name decides, then the id on BoardGameGeek, and then the other names.

        So a game on the pad for 6 nimmt! joins earlier plays of Take 5.
        """
        typed = self._titles.typed(name)
        same_bgg = {card.title for card in self.all if bgg and card.bgg == bgg}
        if namesakes := self.with_id(typed):
            bgg_ids = {card.bgg for card in namesakes}
            are_another_game = bgg not in bgg_ids and bgg_ids != {""}
            found = same_bgg if are_another_game else set()
        else:
            found = same_bgg or self._called(name, other_names)
        return min(found, key=lambda id: (len(id), id), default=typed)

    def _called(self, name: str, other_names: Sequence[str]) -> set[str]:
        """The titles whose pads know this name, or else those under one of the other names."""
        key, titles = name_key(name), self._titles
        others = {titles.id(titles.typed(each)) for each in other_names}
        return {card.title for card in self.all if key in card.names} or {
            card.title for card in self.all if self._in_force[card.title] in others and not card.bgg
        }
