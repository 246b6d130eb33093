"""Bringing in what a file says of the shelf: only what is news, and as one line of its log."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Literal

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.exchange import formats
from istanbul.exchange.identities import numbered, title_key
from istanbul.exchange.index import ImportIndex
from istanbul.exchange.plays import Reading
from istanbul.log import records as r
from istanbul.log.details import Seat, Source, Title
from istanbul.log.own_log import record_of
from istanbul.shelf import book
from istanbul.shelf import events as e
from istanbul.shelf.state import Shelf, key_of, said
from istanbul.text import listing, name_key, plural

Outcome = Literal["new", "updated", "unchanged"]


def prepare(archive: Archive, index: ImportIndex, readings: Sequence[Reading]) -> None:
    """Refuse a damaged shelf before anything is written, and let plays find the shelf's titles."""
    if any(reading.shelf for reading in readings):
        book.LOG.records(archive.folder)
    for box in book.shelf_in(archive.folder).boxes.values():
        for title in box.recorded:
            index.titles.learn(title.id, title.name, title.ids)


def take(
    archive: Archive, index: ImportIndex, reading: Reading, file: Source, dry_run: bool
) -> tuple[Counter[Outcome], list[str]]:
    """What became of the file's titles, and what to tell. Its plays must be in the index."""
    listings = list(_Identified(reading, index).listings())
    if not listings:
        return Counter(), []
    with nullcontext() if dry_run else archive.lock(book.LOG.name):
        shelf = book.shelf_in(archive.folder)
        latest = {key_of(each): each for each in listings}
        news = [each for each in latest.values() if _is_news(shelf, each, reading.as_of)]
        if news and not dry_run:
            opening = e.Imported(file.batch, file.file, file.path, reading.as_of)
            book.LOG.append(archive.folder, record_of(f"import {file.file}", [opening, *news]))
    changed = set(map(key_of, news))
    outcomes = Counter[Outcome](
        "unchanged" if key not in changed else "updated" if key in shelf.listed else "new"
        for key, each in latest.items()
        if isinstance(each, e.TitleListed)
    )
    summary = summary_of(news)
    return outcomes, [f"for the shelf it brings {summary}"] if summary else []


def summary_of(listings: Sequence[e.Listing]) -> str:
    """Such as '146 owned titles, 87 tags and 10 challenges'."""
    titles = [each for each in listings if isinstance(each, e.TitleListed)]
    tags = {(each.kind, name_key(each.name)) for each in listings if isinstance(each, e.TagListed)}
    for each in listings:
        if isinstance(each, e.TagsListed):
            tags |= {(each.kind, name_key(name)) for name in each.tags}
    counts = {
        "owned title": len({each.title.id for each in titles if each.facts.owned}),
        "wished-for title": len({each.title.id for each in titles if each.facts.wished}),
        "other title": sum(not each.facts.owned and not each.facts.wished for each in titles),
        "tag": len(tags),
        "challenge": sum(isinstance(each, e.ChallengeListed) for each in listings),
    }
    return listing([plural(count, noun) for noun, count in counts.items() if count])


def _is_news(shelf: Shelf, new: e.Listing, as_of: str | None) -> bool:
    if key_of(new) in shelf.listed:
        stamp, old = shelf.listed[key_of(new)]
        return (as_of or stamp) >= stamp and _in_force(shelf, new) != _in_force(shelf, old)
    # What our own exports say of the user's edits is no news to the archive that made them.
    if isinstance(new, e.TitleListed):
        box = shelf.boxes.get(shelf.in_force("title", new.title).id)
        known = said(box.facts) if box and new.key.startswith("own:") else None
        return known is None or any(known.get(k, False) != v for k, v in said(new.facts).items())
    if isinstance(new, e.TagsListed):
        known_tags = shelf.tags_on(new.kind, shelf.in_force(new.kind, new.on).id)
        return not set(map(name_key, new.tags)) <= set(map(name_key, known_tags))
    if isinstance(new, e.TagListed):
        return (new.kind, name_key(new.name)) not in shelf.tags
    ours = shelf.challenges.get(new.challenge.id)
    return ours is None or _in_force(shelf, e.ChallengeListed(ours)) != _in_force(shelf, new)


def _in_force(shelf: Shelf, each: e.Listing) -> object:
    """A listing without what a rename or a merge here changes in an export."""
    if isinstance(each, e.TitleListed):
        return shelf.in_force("title", each.title), each.facts
    if isinstance(each, e.TagsListed):
        return shelf.in_force(each.kind, each.on).id, set(map(name_key, each.tags))
    if isinstance(each, e.TagListed):
        return None
    told = each.challenge
    return (
        replace(told, titles=(), without_titles=(), players=()),
        [{shelf.in_force("title", t).id for t in of} for of in (told.titles, told.without_titles)],
        {shelf.in_force("player", player).id for player in told.players},
    )


class _Identified:
    """A file's listings with the permanent ids of their titles, people and plays."""

    def __init__(self, reading: Reading, index: ImportIndex) -> None:
        self._reading, self._index = reading, index
        titles = [each.title for each in reading.shelf if isinstance(each, e.TitleListed)]
        games = (each for key, each in reading.bearers.items() if key.startswith("games:"))
        titles += [each for each in games if isinstance(each, Title)]
        # The titles of the file's plays come too, since two of one file are never joined.
        played = [t for p in reading.plays for t in (p.details.title, *p.details.expansions)]
        self._title_ids = index.titles.resolve([*played, *titles])[0] if titles else {}

    def listings(self) -> Iterator[e.Listing]:
        for each in self._reading.shelf:
            if isinstance(each, e.TitleListed):
                yield replace(each, title=self._title(each.title))
            elif isinstance(each, e.TagsListed):
                yield replace(each, on=self._named(each.kind, each.on))
            elif isinstance(each, e.ChallengeListed):
                yield e.ChallengeListed(self._challenge(each.challenge))
            else:
                yield each
        yield from self._tags_of_plays()

    def _title(self, title: Title) -> Title:
        return replace(title, id=self._title_ids[title_key(title)])

    def _named(self, kind: e.TagKind, thing: e.Named) -> e.Named:
        bearer = self._reading.bearers[thing.id]
        if isinstance(bearer, Seat):
            id = self._index.players.find(bearer.name, bearer.ids)
            return e.Named(id, numbered(bearer.name, id))
        return e.Named((self._title(bearer) if kind == "title" else bearer).id, bearer.name)

    def _challenge(self, told: e.Challenge) -> e.Challenge:
        return replace(
            told,
            titles=tuple(map(self._title, told.titles)),
            without_titles=tuple(map(self._title, told.without_titles)),
            players=tuple(self._named("player", each) for each in told.players),
            without_games=tuple(self._game({"bgstats": id}) or id for id in told.without_games),
        )

    def _game(self, ids: dict[str, str]) -> str | None:
        keys = [key for pair in ids.items() for key in (pair, ("made up", *pair))]
        games = (game for key in keys for game in self._index.having(*key) if not game.removed)
        return next((game.header.game for game in games), None)

    def _tags_of_plays(self) -> Iterator[e.TagsListed]:
        kind = self._reading.kind
        reader = formats.FORMATS[kind].reader if kind in formats.FORMATS else None
        particulars = getattr(formats.module(reader), "particulars", None) if reader else None
        records = [(play.ids, play.raw, play.details) for play in self._reading.plays]
        for header in (draft.records[0] for draft in self._reading.drafts):
            if isinstance(header, r.Header) and header.source:
                records.append((header.source.ids, header.source.raw, header.details))
        for ids, raw, details in records:
            if particulars and (id := self._game(ids)):
                play = e.Named(id, details.title.name)
                yield e.TagsListed(f"{kind}:{id}", "play", play, particulars(raw).tags)
