"""Giving imported players and titles their permanent ids.

An id is the name, so that typed games find it. A namesake's has a number after it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from itertools import islice

from istanbul.log.details import Title
from istanbul.text import name_key

_SourceIds = Mapping[str, str]


def numbered(name: str, id: str) -> str:
    """The name with the number that its id has, so that namesakes can be told apart."""
    key = name_key(name)
    return name + id.removeprefix(key) if id.startswith(f"{key} (") else name


def _nth(key: str, number: int) -> str:
    return key if number == 1 else f"{key} ({number})"


class _Ids:
    def __init__(self) -> None:
        self._source_ids: dict[str, dict[str, set[str]]] = {}
        self._holders: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        self._counted: dict[Hashable, int] = {}

    def _learn(self, id: str, source_ids: _SourceIds) -> None:
        known = self._source_ids.setdefault(id, {})
        for source, source_id in source_ids.items():
            known.setdefault(source, set()).add(source_id)
            self._holders[source, source_id][id] = None

    def _agrees(self, id: str, source_ids: _SourceIds) -> bool:
        known = self._source_ids.get(id, {})
        return all(each in known.get(source, (each,)) for source, each in source_ids.items())

    def _first_free(self, key: str, sources: Iterable[str], is_free: Callable[[str], bool]) -> int:
        """An id that was taken for one newcomer is taken for the next, so counting goes on."""
        question = key, frozenset(sources)
        number = self._counted.get(question, 1)
        while not is_free(_nth(key, number)):
            number += 1
        self._counted[question] = number
        return number


class PlayerIds(_Ids):
    """Two records are one person if they share a source's id, or a name and nothing parts them."""

    def __init__(self) -> None:
        super().__init__()
        self._former: dict[tuple[str, str], str] = {}
        self._unknown_to: dict[Hashable, tuple[int, list[str]]] = {}

    def learn(self, id: str, source_ids: _SourceIds, removed: bool = False) -> None:
        """A removed game leaves its players' ids free, though they get them back if they can."""
        if removed:
            self._former.update(dict.fromkeys(source_ids.items(), id))
        else:
            self._learn(id, source_ids)

    def adopt(self, id: str, source: str, source_id: str) -> bool:
        """Give a person one more id of a source, unless it is somebody else's already."""
        if not self._holders.get((source, source_id)):
            self._learn(id, {source: source_id})
        return id in self._holders[source, source_id]

    def resolve(self, name: str, source_ids: _SourceIds, seated: Collection[str] = ()) -> str:
        """`source_ids` has the most trusted source first. Nobody `seated` gets a second seat."""
        key = name_key(name)
        id = self._by_source(key, source_ids, seated) or self._by_name(key, source_ids, seated)
        self._learn(id, source_ids)
        return id

    def find(self, name: str, source_ids: _SourceIds) -> str:
        """The id that `resolve` would give, without taking it."""
        key = name_key(name)
        return self._by_source(key, source_ids, ()) or self._by_name(key, source_ids, ())

    def _by_source(self, key: str, source_ids: _SourceIds, seated: Collection[str]) -> str | None:
        more_trusted: dict[str, str] = {}
        for pair in source_ids.items():
            holders = self._holders_without(pair, more_trusted)
            if fitting := [id for id in holders if id not in seated]:
                return min(fitting, key=lambda id: (id != key, len(id), id))
            more_trusted[pair[0]] = pair[1]
        former = filter(None, map(self._former.get, source_ids.items()))
        return next(
            (id for id in former if id not in seated and self._agrees(id, source_ids)), None
        )

    def _holders_without(self, pair: tuple[str, str], sources: Collection[str]) -> list[str]:
        """Those whom none of these sources knows. Who is known stays so, and is not asked again."""
        holders, question = self._holders.get(pair, {}), (pair, frozenset(sources))
        seen, ids = self._unknown_to.get(question, (0, []))
        ids = [*ids, *islice(reversed(holders), len(holders) - seen)]
        ids = [id for id in ids if self._source_ids[id].keys().isdisjoint(sources)]
        self._unknown_to[question] = len(holders), ids
        return ids

    def _by_name(self, key: str, source_ids: _SourceIds, seated: Collection[str]) -> str:
        number = self._first_free(key, source_ids, lambda id: self._agrees(id, source_ids))
        while (id := _nth(key, number)) in seated or not self._agrees(id, source_ids):
            number += 1
        return id


class TitleIds(_Ids):
    """One id on BoardGameGeek is one title, and so is one name unless two such ids part it.

    Each owner's app makes up uuids of its own, so two uuids part titles only within one file.
    """

    def __init__(self) -> None:
        super().__init__()
        self._names: dict[str, str] = {}
        self._bearers: dict[str, str] = {}

    def learn(self, id: str, name: str, source_ids: _SourceIds) -> None:
        self._learn(id, source_ids)
        if source_ids:
            self._bearers.setdefault(name_key(name), id)
        self._names.setdefault(id, name)

    def learn_holder(self, id: str, bgg: str, names: Iterable[str]) -> None:
        """The title is found by this id and these names, but no namesake is parted from it."""
        if bgg:
            self._holders["bgg", bgg][id] = None
        for name in names:
            self._bearers.setdefault(name, id)

    def resolve(self, titles: Iterable[Title]) -> tuple[dict[Hashable, str], dict[str, str]]:
        """The id of each title of one file, under `title_key`.

        Beside it, the names that are taken for a title of another name, with that name.
        """
        left = {title_key(title): title for title in titles}
        ids: dict[Hashable, str] = {}
        joined: dict[str, str] = {}
        self._uuids: dict[str, str] = {}
        self._waiting: dict[tuple[str, str], list[str]] = {}
        self._counted.clear()
        # The surer matches go first, so that a variant never takes the place of its base game.
        ways = [(source, named) for source in ("bgstats", "bgg") for named in (True, False)]
        for source, named in [*ways, ("", True)]:
            for key, title in list(left.items()):
                id = self._holder(title, source, named) if source else self._by_name(title)
                if id is None:
                    continue
                if source == "bgg" and not named and "bgstats" in title.ids:
                    joined[title.name] = self._names[id]
                if "bgstats" in title.ids:
                    self._uuids[id] = title.ids["bgstats"]
                self.learn(id, title.name, title.ids)
                ids[key] = id
                del left[key]
        return ids, {new: old for new, old in joined.items() if name_key(new) != name_key(old)}

    def _is_free(self, id: str, title: Title) -> bool:
        uuid = title.ids.get("bgstats")
        return uuid is None or self._uuids.get(id, uuid) == uuid

    def _holder(self, title: Title, source: str, named: bool) -> str | None:
        pair = source, title.ids.get(source, "")
        holders = self._holders.get(pair, {})
        if named:
            key = name_key(numbered(title.name, title.id))
            ids = [id for id in (key, self._bearers.get(key, key)) if id in holders]
            return next((id for id in ids if self._is_free(id, title)), None)
        if pair not in self._waiting:
            self._waiting[pair] = sorted(holders, key=lambda id: (len(id), id), reverse=True)
        waiting = self._waiting[pair]
        while waiting and not self._is_free(waiting[-1], title):
            waiting.pop()
        is_variant = source == "bgg" and bool(waiting) and self._is_variant(title, waiting[-1])
        return waiting[-1] if waiting and not is_variant else None

    def _is_variant(self, title: Title, id: str) -> bool:
        """An app's 'Azul: Solo' beside its 'Azul' was split off on purpose, whatever the file."""
        if "bgstats" not in title.ids or "bgstats" not in self._source_ids[id]:
            return False
        words = (re.findall(r"\w+", name_key(name)) for name in (title.name, self._names[id]))
        short, long = sorted(words, key=len)
        return short != long and long[: len(short)] == short

    def _by_name(self, title: Title) -> str:
        key = name_key(numbered(title.name, title.id))
        numbers = {source: id for source, id in title.ids.items() if source != "bgstats"}

        def fits(id: str) -> bool:
            return self._is_free(id, title) and self._agrees(id, numbers)

        # Two records of this file may have brought one id under two names.
        holders = self._holders.get(("bgg", numbers.get("bgg", "")))
        if holders and "bgstats" not in title.ids:
            return next(iter(holders))
        if key not in self._source_ids and key in self._bearers and fits(self._bearers[key]):
            return self._bearers[key]
        return _nth(key, self._first_free(key, title.ids, fits))


def title_key(title: Title) -> Hashable:
    return title.id, title.name, *title.ids.items()
