"""Completing the last name in a list of people."""

import asyncio

from textual.suggester import Suggester

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.text import name_key


class People(Suggester):
    """It offers the person who played last, of those who are not listed yet."""

    def __init__(self, archive: Archive) -> None:
        super().__init__(case_sensitive=True)
        self._archive = archive
        self._names: asyncio.Future[list[str]] | None = None

    def _read(self) -> list[str]:
        from istanbul.query import cache, completion

        folder = self._archive.folder
        try:
            found = cache.run(self._archive, lambda c: completion.known(c, folder, "person"))
        except (IstanbulError, OSError):
            return []
        return [each.name for each in found]

    async def get_suggestion(self, value: str) -> str | None:
        *listed, typed = (part.lstrip() for part in value.split(","))
        if not typed:
            return None
        self._names = self._names or asyncio.ensure_future(asyncio.to_thread(self._read))
        taken = set(map(name_key, listed))
        names = [name for name in await asyncio.shield(self._names) if name_key(name) not in taken]
        if name_key(typed) in map(name_key, names):
            return None
        found = next((name for name in names if name.lower().startswith(typed.lower())), None)
        return found and value.removesuffix(typed) + found
