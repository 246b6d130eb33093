"""Editing the shelf, tags and challenges, for any front end. Each edit is one line of the log."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from typing import Any
from uuid import uuid4

from msgspec.structs import replace

from istanbul import limits
from istanbul.archive import Archive
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.log import records as r
from istanbul.log.details import Title
from istanbul.log.own_log import record_of
from istanbul.query.lookup import NameLookup
from istanbul.shelf import book
from istanbul.shelf import events as e
from istanbul.shelf.state import Shelf, Tag, said
from istanbul.text import clean_name, fold, listing, name_key, plural, suggestion

_Plan = Callable[[Shelf], tuple[str, Sequence[e.ShelfEvent]]]
_MOST_NAMED = 5
# Whether a title is owned, and wished for, afterwards.
_HELD = {
    "add": (True, False),
    "wish for": (None, True),
    "remove": (False, False),
    "edit": (None, None),
}
GOALS = "10x10 (ten titles ten times), allx1, 100 plays or daily"


def typed_span(text: str, what: str) -> tuple[int, int]:
    """The least and the most of '2-4' or '3'. 0 is unknown."""
    match = re.fullmatch(r"([0-9]{1,6})(?:\s*(?:-|to)\s*([0-9]{1,6}))?", fold(text).strip())
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise IstanbulError(
            f"cannot read '{text}' as {what}; write a number, or a span such as 2-4"
        )
    return int(match[1]), int(match[2] or match[1])


def typed_facts(verb: str, players: str | None = None, minutes: str | None = None) -> e.Facts:
    """What it says of a title to add, wish for, edit or remove it."""
    fewest, most = (None, None) if players is None else typed_span(players, "players")
    shortest, longest = (None, None) if minutes is None else typed_span(minutes, "minutes")
    return e.Facts(*_HELD[verb], fewest, most, shortest, longest)


def typed_goal(text: str) -> dict[str, Any]:
    words = name_key(text)
    if match := re.fullmatch(r"([1-9][0-9]{0,5}|all) ?[x×*] ?([1-9][0-9]{0,5})", words):
        count = 0 if match[1] == "all" else int(match[1])
        return {"goal": "titles", "count": count, "times": int(match[2])}
    if match := re.fullmatch(r"([1-9][0-9]{0,5}) ?(plays?)?", words):
        return {"goal": "plays", "count": int(match[1]), "times": 1}
    if words in ("daily", "every day"):
        return {"goal": "days", "count": 0, "times": 1}
    raise IstanbulError(f"cannot read '{text}' as a goal; a goal is {GOALS}")


class ShelfEditor:
    """Each method gives what it did, in words. `notices` say what the user may not have meant."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self.notices: list[str] = []

    def titles(self, names: Sequence[str], may_be_new: bool = False) -> list[Title]:
        lookup, found = NameLookup(self.archive, "title"), {}
        everyone = lookup.findable() if names else []
        for name in (clean_name(name, "a title") if may_be_new else name for name in names):
            try:
                known = lookup.find(name, everyone)
                found[known.id] = Title(known.id, known.name)
            except NotFoundError:
                if not may_be_new or any(name_key(e.name) == name_key(name) for e in everyone):
                    raise
                found[name_key(name)] = Title(name_key(name), name)
                if hint := suggestion(name, (each.name for each in everyone)):
                    self.notices.append(f"{name} is a new title{hint}")
        return list(found.values())

    def players(self, names: Sequence[str]) -> list[e.Named]:
        found = map(NameLookup(self.archive, "player").find, names)
        return [e.Named(each.id, each.name) for each in found]

    def plays(self, games: Sequence[str]) -> list[e.Named]:
        opened = (self.archive.open_listed(self.archive.find(game)) for game in games)
        return [e.Named(game.id, game.replay.details.title.name) for game in opened]

    def set_facts(self, verb: str, titles: Sequence[Title], facts: e.Facts) -> str:
        """`verb` is for the history, as in 'add'."""

        def plan(shelf: Shelf) -> tuple[str, list[e.ShelfEvent]]:
            events: list[e.ShelfEvent] = []
            for title in titles:
                box = shelf.boxes.get(title.id)
                now = said(box.facts) if box else {}
                if any(now.get(name, 0) != value for name, value in said(facts).items()):
                    recorded = box.recorded if box else [title]
                    events += [e.TitleEdited(Title(t.id, t.name), facts) for t in recorded]
            return f"{verb} {_some(titles, 'title')}", events

        return self._write(plan)

    def tag(self, name: str, kind: e.TagKind, things: Sequence[e.Named], has: bool) -> str:
        name = clean_name(name, "a tag")

        def plan(shelf: Shelf) -> tuple[str, list[e.Tagged]]:
            tag = shelf.tags.get((kind, name_key(name)), Tag(kind, name, {}))
            changed = [each for each in things if (each.id in tag.on) != has]
            events = [
                e.Tagged(kind, recorded, tag.name, has)
                for each in changed
                for recorded in tag.on.get(each.id, [each])
            ]
            named = _some(changed, kind)
            if kind == "play":
                named = f"a play of {named}" if len(changed) == 1 else plural(len(changed), kind)
            text = f"tag {named} as {tag.name}" if has else f"take {tag.name} off {named}"
            return text, events

        return self._write(plan)

    def rename_tag(self, old: str, new: str | None, kind: e.TagKind | None = None) -> str:
        """Without a new name, the tag is deleted. A name that another tag has joins the two."""
        new = None if new is None else clean_name(new, "a tag")

        def plan(shelf: Shelf) -> tuple[str, list[e.ShelfEvent]]:
            events: list[e.ShelfEvent] = []
            tags = [tag for (_, key), tag in shelf.tags.items() if key == name_key(old)]
            if not (tags := [tag for tag in tags if kind in (None, tag.kind)]):
                hint = suggestion(old, (tag.name for tag in shelf.tags.values()))
                raise NotFoundError(f"there is no tag '{old}'{hint}")
            for tag in tags:
                things = [each for recorded in tag.on.values() for each in recorded]
                events += [e.Tagged(tag.kind, each, tag.name, False) for each in things]
                events.append(e.TagDropped(tag.kind, tag.name))
                if new:
                    events.append(e.TagListed(tag.kind, new))
                    events += [e.Tagged(tag.kind, each, new, True) for each in things]
            name = tags[0].name
            return f"rename the tag {name} to {new}" if new else f"delete the tag {name}", events

        return self._write(plan)

    def add_challenge(self, name: str, fields: Mapping[str, Any]) -> str:
        """Without a last day, it runs to the end of the year."""
        if "until" not in fields:
            year = fields.get("since", date.today()).year
            fields = {"since": date(year, 1, 1), "until": date(year, 12, 31), **fields}
        challenge = _checked(e.Challenge(str(uuid4()), clean_name(name, "a name"), **fields))

        def plan(shelf: Shelf) -> tuple[str, list[e.ShelfEvent]]:
            with suppress(NotFoundError):
                other = challenge_named(shelf, challenge.name).name
                raise IstanbulError(f"there is a challenge {other}; edit it, or take another name")
            return f"add the challenge {challenge.name}", [e.ChallengeSet(challenge)]

        return self._write(plan)

    def edit_challenge(self, name: str, fields: Mapping[str, Any]) -> str:
        def plan(shelf: Shelf) -> tuple[str, list[e.ShelfEvent]]:
            old = challenge_named(shelf, name)
            new = _checked(replace(old, **fields))
            return f"edit the challenge {new.name}", [e.ChallengeSet(new)] if new != old else []

        return self._write(plan)

    def remove_challenge(self, name: str) -> str:
        def plan(shelf: Shelf) -> tuple[str, list[e.ShelfEvent]]:
            old = challenge_named(shelf, name)
            return f"remove the challenge {old.name}", [e.ChallengeDropped(old.id)]

        return self._write(plan)

    def undo(self) -> str:
        """Take back the last edit. `unimport` takes back an import."""
        with self.archive.lock(book.LOG.name):
            record = book.edits_in(book.LOG.records(self.archive.folder)).undoable
            if not isinstance(record, r.Add):
                raise IstanbulError("no edit of the shelf is left to undo")
            book.LOG.append(self.archive.folder, r.Undo(target=record.id))
        return record.line.text

    def redo(self) -> str:
        with self.archive.lock(book.LOG.name):
            undone = book.edits_in(book.LOG.records(self.archive.folder)).redoable
            if not undone or not isinstance(record := undone[0], r.Add):
                raise IstanbulError("no edit of the shelf is left to redo")
            book.LOG.append(self.archive.folder, r.Redo(target=record.id))
        return record.line.text

    def _write(self, plan: _Plan) -> str:
        """Gives '' if the shelf is so already."""
        folder = self.archive.folder
        with self.archive.lock(book.LOG.name):
            text, events = plan(book.folded(folder, book.LOG.records(folder)))
            if len(events) > limits.SHELF_LISTINGS:
                raise IstanbulError(f"one edit can change {limits.SHELF_LISTINGS:,} things at most")
            if events:
                book.LOG.append(folder, record_of(text, events))
        return text if events else ""


def challenge_named(shelf: Shelf, name: str) -> e.Challenge:
    """By its name, or by the start of its id."""
    known = list(shelf.challenges.values())
    found = [each for each in known if name_key(each.name) == name_key(name)]
    found = found or [each for each in known if len(name) >= 8 and each.id.startswith(name.lower())]
    if len(found) > 1:
        options = [f"{each.id[:8]} (until {each.until})" for each in found]
        raise IstanbulError(f"'{name}' could be {listing(options, 'or')}; type one of these ids")
    if not found:
        hint = suggestion(name, (each.name for each in known)) or "; `istanbul challenges` has them"
        raise NotFoundError(f"there is no challenge '{name}'{hint}")
    return found[0]


def _checked(challenge: e.Challenge) -> e.Challenge:
    since, until = challenge.since, challenge.until
    if since and until and since > until:
        raise IstanbulError(f"the period is empty: {since} is after {until}")
    if challenge.goal == "days" and not (since and until):
        raise IstanbulError("a play every day needs a first and a last day")
    if challenge.goal == "titles" and not challenge.count:
        if not (challenge.only_listed or challenge.only_owned):
            raise IstanbulError("say how many titles it takes, as in 10x10, or which")
    elif challenge.goal == "titles" and challenge.only_listed:
        if len(challenge.titles) < challenge.count:
            listed = plural(len(challenge.titles), "title")
            raise IstanbulError(f"it takes {challenge.count} titles, but only {listed} may count")
    elif challenge.goal == "plays" and not challenge.count:
        raise IstanbulError("a challenge takes at least one play")
    return challenge


def _some(things: Sequence[Title | e.Named], noun: str) -> str:
    if len(things) > _MOST_NAMED:
        return plural(len(things), noun)
    return listing([each.name for each in things])
