"""What the shelf's events add up to.

An edit stands over what imports have listed, until the source itself changes that very thing.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from datetime import datetime
from functools import cached_property

from msgspec import Struct
from msgspec.structs import asdict, replace

from istanbul.log.details import Title
from istanbul.people import AS_RECORDED, Names
from istanbul.shelf import events as e
from istanbul.shelf.events import Challenge, Facts, Named, TagKind
from istanbul.text import name_key

_Said = dict[str, int]
_HELD = ("owned", "wished")


class Box(Struct, frozen=True):
    """A title under its name in force. `recorded` are the titles that were merged into it."""

    title: Title
    facts: Facts
    recorded: tuple[Title, ...]

    @property
    def is_shelved(self) -> bool:
        return bool(self.facts.owned or self.facts.wished)


class Tag(Struct):
    """`on` has the things that bear it, as recorded, under their ids in force."""

    kind: TagKind
    name: str
    on: dict[str, list[Named]]


def key_of(listing: e.Listing) -> Hashable:
    """A listing replaces the last one with the same key."""
    if isinstance(listing, e.TagListed):
        return "tag", listing.kind, name_key(listing.name)
    if isinstance(listing, e.ChallengeListed):
        return "challenge", listing.challenge.id
    return type(listing), listing.key


def said(facts: Facts) -> _Said:
    return {name: value for name, value in asdict(facts).items() if value is not None}


class Shelf:
    """`lines` are the time and the events of each record in force.

    `listed` has the last listing under each key, with when its source said so. `problem` says why
    some events could not be read, if that is so.
    """

    def __init__(
        self,
        lines: Iterable[tuple[datetime, Sequence[e.ShelfEvent]]] = (),
        names: Names = AS_RECORDED,
        problem: str | None = None,
    ) -> None:
        self.names, self.problem = names, problem
        self.listed: dict[Hashable, tuple[str, e.Listing]] = {}
        self.edited_at = ""
        self._titles: dict[str, Title] = {}
        self._edits: dict[str, _Said] = defaultdict(dict)
        self._tag_edits: dict[tuple[TagKind, str], dict[str, e.Tagged]] = defaultdict(dict)
        self._tags: dict[tuple[TagKind, str], str] = {}
        self._challenges: dict[str, Challenge] = {}
        for at, events in lines:
            as_of = f"{at.astimezone():%Y-%m-%d %H:%M:%S}"
            for event in events:
                if isinstance(event, e.Imported):
                    as_of = event.as_of or as_of
                elif isinstance(event, e.Listing):
                    self._list(event, as_of)
                else:
                    self._edit(event)
                    self.edited_at = as_of

    def _list(self, event: e.Listing, as_of: str) -> None:
        _, before = self.listed.get(key_of(event), ("", None))
        self.listed[key_of(event)] = as_of, event
        if isinstance(event, e.TitleListed):
            self._learn(event.title)
            if isinstance(before, e.TitleListed):
                for name, _ in said(event.facts).items() - said(before.facts).items():
                    self._edits[event.title.id].pop(name, None)
        elif isinstance(event, e.TagsListed):
            earlier = before.tags if isinstance(before, e.TagsListed) else ()
            for name in set(event.tags) - set(earlier):
                self._tags.setdefault((event.kind, name_key(name)), name)
            for name in set(event.tags) ^ set(earlier) if before else ():
                self._tag_edits[event.kind, event.on.id].pop(name_key(name), None)
        elif isinstance(event, e.TagListed):
            self._tags.setdefault((event.kind, name_key(event.name)), event.name)
        else:
            self._challenges[event.challenge.id] = event.challenge

    def _edit(self, event: e.ShelfEvent) -> None:
        if isinstance(event, e.TitleEdited):
            self._learn(event.title)
            self._edits[event.title.id] |= said(event.facts)
        elif isinstance(event, e.Tagged):
            self._tag_edits[event.kind, event.on.id][name_key(event.name)] = event
            if event.has:
                self._tags.setdefault((event.kind, name_key(event.name)), event.name)
        elif isinstance(event, e.TagDropped):
            self._tags.pop((event.kind, name_key(event.name)), None)
        elif isinstance(event, e.ChallengeSet):
            self._challenges[event.challenge.id] = event.challenge
        elif isinstance(event, e.ChallengeDropped):
            self._challenges.pop(event.id, None)

    def _learn(self, title: Title) -> None:
        known = self._titles.get(title.id, title)
        self._titles[title.id] = replace(title, ids=known.ids | title.ids)

    @property
    def is_empty(self) -> bool:
        return not self.listed and not self.edited_at

    def listings(self) -> list[e.Listing]:
        """What a source said longest ago comes first."""
        return [each for _, each in sorted(self.listed.values(), key=lambda pair: pair[0])]

    @cached_property
    def boxes(self) -> dict[str, Box]:
        """Every title of which something is known, on the shelf or not, by its id in force."""
        copies: dict[str, dict[str, _Said]] = defaultdict(dict)
        for each in self.listings():
            if isinstance(each, e.TitleListed):
                of_title, copy = copies[each.title.id], each.copy or each.key
                of_title[copy] = of_title.pop(copy, {}) | said(each.facts)
        merged: dict[str, list[Title]] = defaultdict(list)
        for title in self._titles.values():
            merged[self.names.titles.id(title.id)].append(title)
        boxes = {}
        for id, titles in merged.items():
            titles.sort(key=lambda title: title.id == id)  # The one that was kept has the say.
            facts = _joined(_joined(copies[t.id].values()) | self._edits[t.id] for t in titles)
            ids = {source: each for title in titles for source, each in title.ids.items()}
            title = Title(id, self.names.titles.name(id, titles[-1].name), ids)
            known = {name: value for name, value in facts.items() if value or name in _HELD}
            boxes[id] = Box(title, Facts(**known), tuple(titles))  # type: ignore[arg-type]
        return boxes

    def in_force(self, kind: TagKind, thing: Named | Title) -> Named:
        if kind not in ("title", "player"):
            return Named(thing.id, thing.name)
        register = self.names.titles if kind == "title" else self.names.players
        return Named(register.id(thing.id), register.name(thing.id, thing.name))

    @cached_property
    def tags(self) -> dict[tuple[TagKind, str], Tag]:
        """By kind and by the name's key."""
        tags = {key: Tag(key[0], name, {}) for key, name in self._tags.items()}
        borne = {(each.kind, each.on.id, name_key(each.name)): each for each in self._taggings()}
        for (kind, _, key), each in borne.items():
            if each.has and (kind, key) in tags:
                tags[kind, key].on.setdefault(self.in_force(kind, each.on).id, []).append(each.on)
        return tags

    def _taggings(self) -> Iterator[e.Tagged]:
        for each in self.listings():
            if isinstance(each, e.TagsListed):
                yield from (e.Tagged(each.kind, each.on, name, True) for name in each.tags)
        for edits in self._tag_edits.values():
            yield from edits.values()

    @cached_property
    def _tags_by_thing(self) -> dict[tuple[TagKind, str], list[str]]:
        found: dict[tuple[TagKind, str], list[str]] = defaultdict(list)
        for tag in self.tags.values():
            for id in tag.on:
                found[tag.kind, id].append(tag.name)
        return dict(found)

    def tags_on(self, kind: TagKind, id: str, told: Sequence[str] = ()) -> tuple[str, ...]:
        """`told` are those in a source's own record, which an earlier release may have imported."""
        edits = self._tag_edits.get((kind, id), {})
        kept = [name for name in told if name_key(name) not in edits or edits[name_key(name)].has]
        keys = set(map(name_key, kept))
        others = self._tags_by_thing.get((kind, id), ())
        return (*kept, *(name for name in others if name_key(name) not in keys))

    @property
    def challenges(self) -> dict[str, Challenge]:
        """By id, as recorded."""
        return self._challenges


def _joined(statements: Iterable[_Said]) -> _Said:
    """The last word counts, but a title is owned or wished for if any copy of it is."""
    joined: _Said = {}
    for each in statements:
        joined |= each | {name: True for name in _HELD if joined.get(name)}
    return joined
