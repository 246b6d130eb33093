"""The events of `shelf.log`. Tags and field names are permanent.

An import *lists* what its file says, under the `key` that the source has for it. The other events
are the user's edits. Ids are as recorded, so renames and merges apply on reading.
"""

from datetime import date
from typing import Literal

from msgspec import Struct

from istanbul.log.details import Count, Title

TagKind = Literal["title", "play", "player", "place"]
Goal = Literal["titles", "plays", "days", "other"]


class Facts(Struct, frozen=True, omit_defaults=True):
    """What is said of a title. Null says nothing, and an edit's 0 says that it is unknown.

    `minutes` is the longest time on the box. An `expansion` cannot be played by itself.
    """

    owned: bool | None = None
    wished: bool | None = None
    min_players: Count | None = None
    max_players: Count | None = None
    min_minutes: Count | None = None
    minutes: Count | None = None
    expansion: bool | None = None
    year: Count | None = None


class Named(Struct, frozen=True):
    """A person, a place or a play."""

    id: str
    name: str


class Challenge(Struct, frozen=True, omit_defaults=True):
    """A goal: `count` titles `times` times each, `count` plays, or a play on every day.

    A count of 0 titles means all that qualify. The goal `other` is one that we cannot follow.
    `titles` come first among those that count, and with `only_listed` no others do.
    """

    id: str
    name: str
    goal: Goal
    count: Count = 0
    times: Count = 1
    since: date | None = None
    until: date | None = None
    titles: tuple[Title, ...] = ()
    only_listed: bool = False
    only_new: bool = False
    only_owned: bool = False
    players: tuple[Named, ...] = ()
    company: Literal["all", "any", "exactly"] = "all"
    without_titles: tuple[Title, ...] = ()
    without_games: tuple[str, ...] = ()


class Imported(Struct, frozen=True, tag="imported"):
    """Opens an import's line. `as_of` is when its file was made, as YYYY-MM-DD HH:MM:SS."""

    batch: str
    file: str
    path: str
    as_of: str | None = None


class TitleListed(Struct, frozen=True, omit_defaults=True, tag="title_listed"):
    """`copy` is BoardGameGeek's id of the box, by which two sources speak of the same one."""

    key: str
    title: Title
    facts: Facts
    copy: str | None = None


class TagListed(Struct, frozen=True, tag="tag_listed"):
    kind: TagKind
    name: str


class TagsListed(Struct, frozen=True, tag="tags_listed"):
    """All the tags that a source has on one thing."""

    key: str
    kind: TagKind
    on: Named
    tags: tuple[str, ...]


class ChallengeListed(Struct, frozen=True, tag="challenge_listed"):
    challenge: Challenge


class TitleEdited(Struct, frozen=True, tag="title_edited"):
    title: Title
    facts: Facts


class Tagged(Struct, frozen=True, tag="tagged"):
    """The tag `name` is put on one thing, or taken off it."""

    kind: TagKind
    on: Named
    name: str
    has: bool


class TagDropped(Struct, frozen=True, tag="tag_dropped"):
    kind: TagKind
    name: str


class ChallengeSet(Struct, frozen=True, tag="challenge_set"):
    challenge: Challenge


class ChallengeDropped(Struct, frozen=True, tag="challenge_dropped"):
    id: str


Listing = TitleListed | TagListed | TagsListed | ChallengeListed
ShelfEvent = (
    Imported | Listing | TitleEdited | Tagged | TagDropped | ChallengeSet | ChallengeDropped
)
