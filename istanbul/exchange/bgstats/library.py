"""The app's records from any number of files, and one file made of them.

Records refer to each other by numbers that hold only within a file. Here a reference is a `Link`,
and gets a number again on the way out.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import msgspec

from istanbul.exchange.bgstats import document as j
from istanbul.exchange.bgstats.document import Record
from istanbul.text import name_key

TABLES = ("players", "locations", "games", "tags")
_REFERENCES = {
    "gameRefId": "games",
    "playerRefId": "players",
    "meRefId": "players",
    "locationRefId": "locations",
    "tagRefId": "tags",
}


@dataclass(frozen=True)
class Link:
    """`missing` is the number by which a file referred to a record that it lacked."""

    table: str
    key: str
    missing: int | None = None


def link_of(table: str, record: Record) -> Link:
    name = name_key(j.text(record.get("name")) or "")
    key = j.uuid_of(record) or (name and f"{name}#{j.text(record.get('id'))}")
    return Link(table, key or msgspec.json.encode(record, order="sorted").decode())


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def linker(document: Record) -> Callable[[Any], Any]:
    """A function that gives any part of this file with links in place of its numbers."""
    links = {
        (table, j.text(record.get("id"))): link_of(table, record)
        for table in TABLES
        for record in j.records(document.get(table))
    }

    def reference(table: str, number: Any) -> Any:
        if text := j.text(number):
            return links.get((table, text)) or Link(table, f"#{text}", j.count(number) or 0)
        return number

    def linked(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(linked, value))
        if not isinstance(value, dict):
            return value
        return {
            key: reference(_REFERENCES[key], each) if key in _REFERENCES else linked(each)
            for key, each in value.items()
        }

    return linked


class Library:
    """Of two versions of a record, the one edited last is kept.

    `excerpts` are the files cut down to one play that logs keep, and `backups` are whole files
    without their plays, the oldest first. A whole file has the records `added`, and lacks those
    `dropped`.
    """

    def __init__(self, excerpts: Iterable[Record], backups: Sequence[Record]) -> None:
        self.records: dict[Link, Record] = {}
        self.added: list[Link] = []
        self.dropped: set[Link] = set()
        self._by_name: dict[tuple[str, str], Link] = {}
        owners = [self._take(excerpt, TABLES) for excerpt in excerpts]
        theirs = [self._take(backup, backup) for backup in backups]
        # A file that a friend shared names the friend as its owner, and is small.
        sizes = [sum(map(len, map(j.records, backup.values()))) for backup in backups]
        largest = sorted(zip(sizes, theirs, strict=True), key=lambda pair: -pair[0])
        self.owner = next(filter(None, [*(owner for _, owner in largest), *owners]), None)
        ranked = sorted(
            zip(backups, theirs, strict=True),
            key=lambda pair: (
                pair[1] == self.owner,
                str(j.inner(pair[0].get("userInfo")).get("exportDate", "")),
            ),
        )
        self.backups = [backup for backup, _ in reversed(ranked)]

    def _take(self, document: Record, tables: Iterable[str]) -> Link | None:
        """Gives the file's owner."""
        linked = linker(document)
        for table in tables:
            for record in j.records(document.get(table)):
                link = link_of(table, record)
                if j.stamp_of(record) >= j.stamp_of(self.records.get(link, {})):
                    self.records[link] = linked(record)
                    self._by_name[table, name_key(j.text(record.get("name")) or "")] = link
        owner = linked(j.inner(document.get("userInfo"))).get("meRefId")
        return owner if isinstance(owner, Link) and owner in self.records else None

    def named(self, table: str, name: str) -> Link | None:
        return self._by_name.get((table, name_key(name)))

    def add(self, table: str, record: Record) -> Link:
        """A record of our own making, unless the app has a version of it."""
        link = link_of(table, record)
        self.records.setdefault(link, record)
        return link

    def document(self, plays: list[Record], is_whole: bool) -> Record:
        """The plays with the records that they use, or with all that the backups held."""
        rest: Record = {}
        chosen: dict[Link, None] = {}
        for backup in self.backups if is_whole else ():
            for key, value in backup.items():
                if key in TABLES or _is_table(value):
                    rest.setdefault(key, [])
                    chosen |= dict.fromkeys(link_of(key, each) for each in j.records(value))
                else:
                    rest.setdefault(key, linker(backup)(value))
        chosen |= dict.fromkeys(self.added)
        chosen = {link: None for link in chosen if link not in self.dropped}
        chosen |= self._used([plays, rest, [self.records[link] for link in chosen]])
        owner = self.owner if self.owner in chosen else None
        owner = owner or next((link for link in chosen if link.table == "players"), None)
        rest["userInfo"] = {"meRefId": owner or 1} | j.inner(rest.get("userInfo"))
        numbers = self._numbers(chosen, is_whole)
        tables: dict[str, list[Record]] = defaultdict(list, {name: [] for name in TABLES})
        for link in chosen:
            if link in self.records:
                number = {"id": numbers[link]} if link in numbers else {}
                tables[link.table].append(self.records[link] | number)
        document: Record = _numbered({**rest, **tables, "plays": plays}, numbers)
        return document

    def _used(self, value: Any) -> dict[Link, None]:
        """Every link that can be reached, in the order of reading."""
        found: dict[Link, None] = {}
        pending = [value]
        while pending:
            value = pending.pop()
            if isinstance(value, dict | list):
                pending += reversed(value.values() if isinstance(value, dict) else value)
            elif isinstance(value, Link) and value not in found:
                found[value] = None
                pending.append(self.records.get(value))
        return found

    def _numbers(self, links: Iterable[Link], keep: bool) -> dict[Link, int]:
        """With `keep`, a record has the number that it came with, if that is free."""
        numbers, taken, waiting = {}, set(), []
        for link in links:
            own = self.records.get(link, {}).get("id", link.missing)
            if type(own) is int and (keep or not own) and (link.table, own) not in taken:
                numbers[link] = own
                taken.add((link.table, own))
            elif link.table in TABLES or own is not None:
                waiting.append(link)
        counters: dict[str, Iterable[int]] = defaultdict(lambda: count(1))
        for link in waiting:
            numbers[link] = next(n for n in counters[link.table] if (link.table, n) not in taken)
        return numbers


def _numbered(value: Any, numbers: dict[Link, int]) -> Any:
    if isinstance(value, dict):
        return {key: _numbered(each, numbers) for key, each in value.items()}
    if isinstance(value, list):
        return [_numbered(each, numbers) for each in value]
    return numbers[value] if isinstance(value, Link) else value
