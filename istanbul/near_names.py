"""Typed names that are new to an archive, and close to ones that it has: most are typos."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from istanbul.archive import Archive
from istanbul.game.seating import GUESTS
from istanbul.people.duplicates import close_to
from istanbul.people.names import Register
from istanbul.text import listing, name_key, one_line
from istanbul.titles.cards import Card

Kind = Literal["player", "title", "place"]
_MOST_OFFERED = 3


class NearName(Struct, frozen=True):
    """`known` has the likeliest first."""

    kind: Kind
    typed: str
    known: tuple[str, ...]

    @property
    def told(self) -> str:
        return f"'{self.typed}' is a new {self.kind}, close to {listing(self.known)}."


def near_names(
    archive: Archive,
    title: str = "",
    players: Sequence[str] = (),
    place: str = "",
    besides: str | None = None,
) -> list[NearName]:
    """It reads the logs' cards and not the SQL cache, which may take seconds to build."""
    if not (title or players or place):
        return []
    plays, names = archive.plays(besides).all, archive.names()
    found = [*_of_title(archive, plays, title)] if name_key(title) else []
    people = Counter(person for card in plays for person in card.people)
    named = [name for name in players if name_key(name) not in GUESTS]
    found += _among("player", named, people, names.players)
    places = Counter(card.place for card in plays if card.place)
    by_key = Counter({(name_key(name), name): count for name, count in places.items()})
    return [*found, *_among("place", [place], by_key, Register())]


def _of_title(archive: Archive, plays: list[Card], title: str) -> Iterator[NearName]:
    """A title on the shelf, or one that has a pad, is known though it was never played."""
    register, key = archive.names().titles, name_key(title)
    uses = Counter((card.title, card.title_name) for card in plays)
    if any(key == name_key(name) for _, name in uses):
        return
    from istanbul.rulesets.pads import files
    from istanbul.shelf.book import shelf_in

    uses.update((id, box.title.name) for id, box in shelf_in(archive.folder).boxes.items())
    pads = (pad for _, pad in files.readable(archive.folder))
    uses.update((name_key(name), name) for pad in pads for name in (pad.name, *pad.also_called))
    yield from _among("title", [title], uses, register)


def _among(
    kind: Kind, typed: Sequence[str], uses: Counter[tuple[str, str]], register: Register
) -> Iterator[NearName]:
    """`uses` counts each recorded id and name. Nobody is mistaken for another at the table."""
    in_force = {register.id(id): register.name(id, name) for (id, name), _ in uses.most_common()}
    by_name = {name_key(name): register.id(id) for id, name in uses}
    ids = {
        name: by_name.get(name_key(name)) or register.id(register.typed(name))
        for name in map(one_line, typed)
        if name
    }
    others = list(dict.fromkeys(name for id, name in in_force.items() if id not in ids.values()))
    for name, id in ids.items():
        if id not in in_force and (close := close_to(name, others, kind == "player")):
            yield NearName(kind, name, tuple(close[:_MOST_OFFERED]))
