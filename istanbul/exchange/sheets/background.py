"""What the archive knows that helps to read a sheet. Nothing is looked up until it is asked for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from istanbul.archive import Archive, default_folder
from istanbul.exchange.index import SHEETS, ArchiveIndex
from istanbul.people import Names
from istanbul.people.events import Kind
from istanbul.text import name_key, title_key
from istanbul.titles import how_won
from istanbul.titles.cards import Card


class Background:
    def __init__(self, archive: Archive | None) -> None:
        self.archive = archive

    def is_player(self, name: str) -> bool:
        return name_key(name) in self._players

    def are_merged(self, kind: Kind, names: Sequence[str]) -> bool:
        book = self._names.of(kind) if self.archive else None
        return book is not None and len({book.id(book.typed(name)) for name in names}) == 1

    def command(self, *words: str) -> list[str]:
        """The words of a command for this archive."""
        folder = self.archive.folder if self.archive else default_folder()
        is_usual = folder.absolute() == default_folder().absolute()
        return ["istanbul", *words, *(() if is_usual else ("--archive", str(folder)))]

    def ways(self, title: str) -> dict[str, str]:
        """Which of `lowest_wins` and `cooperative` hold for a title, each with how we know."""
        if self.archive is None:
            return {}
        titles = self._names.titles
        plays = self._plays.get(titles.id(titles.typed(title)), [])
        ways = dict.fromkeys(how_won.remembered(plays), "as in its last play")
        was_typed = any(way.was_typed for play in plays if (way := play.ways.get("lowest_wins")))
        if not was_typed and title_key(title) in self._lowest_on_pads:
            ways.setdefault("lowest_wins", "as its pad says")
        return ways

    @cached_property
    def _names(self) -> Names:
        assert self.archive
        return self.archive.names()

    @cached_property
    def _players(self) -> set[str]:
        """Without those from the first release's sheets, where any column could become one."""
        games = ArchiveIndex(self.archive).by_game.values() if self.archive else ()
        trusted = (
            game
            for game in games
            if not (game.source and game.source.kind in SHEETS and not game.source.digest)
        )
        return {name_key(s.name) for g in trusted if not g.voided for s in g.versions[-1].seats}

    @cached_property
    def _plays(self) -> dict[str, list[Card]]:
        """By title, the one played last first."""
        assert self.archive
        found = defaultdict(list)
        for card in self.archive.plays().all:
            found[self._names.titles.id(card.title)].append(card)
        return found

    @cached_property
    def _lowest_on_pads(self) -> set[str]:
        from istanbul.rulesets.pads import files  # slow to import

        assert self.archive
        pads = files.by_title(self.archive.folder)
        lowest = {file for file in set(pads.values()) if file.definition().lowest_wins is True}
        return {key for key, file in pads.items() if file in lowest}
