"""The titles that the new-game form completes, each with the pad or ruleset that keeps it."""

from functools import cached_property
from typing import TYPE_CHECKING

from textual.suggester import Suggester

from istanbul.archive import Archive
from istanbul.text import bare, title_key

if TYPE_CHECKING:
    from istanbul.query.completion import Suggestion

_FEWEST_LETTERS = 3


class Titles(Suggester):
    def __init__(self, archive: Archive) -> None:
        super().__init__(case_sensitive=True)
        self._archive = archive
        self.exact = ""
        """A title that was picked and not typed, and so is not completed."""

    @cached_property
    def _known(self) -> list["Suggestion"]:
        """Read on the first letter: most games are started without a title being typed."""
        from istanbul.query.completion import with_rules

        return list(with_rules(self._archive.folder))

    def like(self, typed: str) -> list["Suggestion"]:
        from istanbul.query.completion import matching

        return matching(self._known, typed, 6) if bare(typed) else []

    def called(self, typed: str) -> list["Suggestion"]:
        """Those that have just this name. A title can have several pads."""
        wanted = title_key(typed)
        return [
            each
            for each in (self._known if wanted else ())
            if wanted in map(title_key, (each.name, each.ruleset, *each.also))
        ]

    def meant(self, typed: str) -> list["Suggestion"]:
        """Those with this name, or else with the name that is shown as its completion."""
        return self.called(self._completion(typed) or typed)

    async def get_suggestion(self, value: str) -> str | None:
        return self._completion(value)

    def _completion(self, value: str) -> str | None:
        """A very short title, or one that has been played, is taken as it is."""
        names = (name for each in self.like(value) for name in (each.name, *each.also))
        fitting = (name for name in names if name.casefold().startswith(value.casefold()))
        found = (
            next(fitting, None) if len(value) >= _FEWEST_LETTERS and value != self.exact else None
        )
        is_known = found and (self.called(value) or self._archive.plays().of(value))
        return None if is_known else found
