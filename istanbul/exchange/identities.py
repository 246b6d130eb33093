"""Giving an imported player or title its permanent id."""

from collections import defaultdict
from itertools import count

from istanbul.text import name_key


class Identities:
    """An id is the name, so that typed games find it. A namesake's has a number after it.

    Two records are the same if they share a source's id, or a name while no source tells
    them apart.
    """

    def __init__(self) -> None:
        self._source_ids: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._holders: dict[tuple[str, str], set[str]] = defaultdict(set)

    def learn(self, id: str, source_ids: dict[str, str]) -> None:
        for source, source_id in source_ids.items():
            self._source_ids[id][source].add(source_id)
            self._holders[source, source_id].add(id)

    def resolve(self, name: str, source_ids: dict[str, str]) -> str:
        """`source_ids` has the most trusted source first."""
        id = self._by_source(name_key(name), source_ids) or self._by_name(name, source_ids)
        self.learn(id, source_ids)
        return id

    def _by_source(self, key: str, source_ids: dict[str, str]) -> str | None:
        """Variants of a game can share an id on BoardGameGeek, and then the name chooses."""
        more_trusted: dict[str, str] = {}
        for source, source_id in source_ids.items():
            for id in sorted(self._holders[source, source_id], key=lambda id: (id != key, id)):
                if self._agrees(id, more_trusted):
                    return id
            more_trusted[source] = source_id
        return None

    def _by_name(self, name: str, source_ids: dict[str, str]) -> str:
        key = name_key(name)
        ids = (key if number == 1 else f"{key} ({number})" for number in count(1))
        return next(id for id in ids if self._agrees(id, source_ids))

    def _agrees(self, id: str, source_ids: dict[str, str]) -> bool:
        known = self._source_ids[id]
        return all(
            not known[source] or each in known[source] for source, each in source_ids.items()
        )


def numbered(name: str, id: str) -> str:
    """The name with the number that its id has, so that namesakes can be told apart."""
    key = name_key(name)
    return name + id.removeprefix(key) if id.startswith(f"{key} (") else name
