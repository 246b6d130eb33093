"""An item of a collection, under the names of the CSV's columns, to which the XML comes too."""

import re
from collections.abc import Iterable, Iterator, Mapping

from istanbul.errors import IstanbulError
from istanbul.exchange import cells
from istanbul.exchange.identities import numbered
from istanbul.exchange.outgoing import Selection
from istanbul.exchange.plays import Reading, known_ids
from istanbul.log.details import Title
from istanbul.shelf.events import Facts, TitleListed
from istanbul.text import name_key

KIND = "collection"
WISHES = ("wishlist", "wanttobuy", "want", "preordered")
STATUSES = ("own", "prevowned", "fortrade", "wanttoplay", *WISHES)
NUMBERS = ("minplayers", "maxplayers", "playingtime", "maxplaytime", "minplaytime")
_GROUPED = re.compile(r"\d{1,3}([.,'\s]\d{3})+")
Item = Mapping[str, str]


def reading_of(items: Iterable[tuple[str, Item]], understood: str) -> Reading:
    """`items` come with their places in the file."""
    reading = Reading(KIND, understood=[understood], is_collection=True)
    listed: dict[str, TitleListed] = {}
    for place, item in items:
        if name := cells.line(item.get("objectname", "")):
            listing = _listing(name, item, place)
            # The reply for base games has expansions too, and calls them base games.
            if listing.key not in listed or listing.facts.expansion or listing.facts.owned:
                listed[listing.key] = listing
        else:
            reading.skipped.append(f"{place}: it has no name")
    for listing in listed.values():
        reading.shelve(listing.title.name, listing)
    if listed and not any(each.facts.max_players for each in listed.values()):
        reading.warnings.append(
            "it has no player counts or lengths; the CSV export has them, as has XML with stats=1"
        )
    return reading


def _listing(name: str, item: Item, place: str) -> TitleListed:
    def number(key: str) -> int | None:
        text = item.get(key, "")
        if _GROUPED.fullmatch(text):  # Every number here is whole, so 1.995 is no fraction.
            text = re.sub(r"\D", "", text)
        if not cells.is_nothing(text) and not cells.is_number(text):
            raise IstanbulError(f"{place}: {key} is '{text[:40]}', which is no number; mend it")
        return cells.count(text) or None

    def flag(*keys: str) -> bool | None:
        texts = {key: item[key] for key in keys if key in item}
        for key, text in texts.items():
            if text and cells.flag(text) is None:
                raise IstanbulError(f"{place}: {key} is '{text[:40]}', not 1 or 0; mend it")
        return any(map(cells.flag, texts.values())) if texts else None

    title = Title(name_key(name), name, known_ids(bgg=number("objectid")))
    facts = Facts(
        owned=flag("own"),
        wished=flag(*WISHES),
        min_players=number("minplayers"),
        max_players=number("maxplayers"),
        min_minutes=number("minplaytime"),
        minutes=number("maxplaytime") or number("playingtime"),
        expansion={"expansion": True, "standalone": False}.get(name_key(item.get("itemtype", ""))),
        year=number("yearpublished"),
    )
    copy = str(number("collid") or "")
    key = f"bgg:{copy}" if copy else f"own:{title.ids.get('bgg', '')}:{title.id}"
    return TitleListed(key, title, facts, copy or None)


def outgoing(selection: Selection) -> Iterator[Item]:
    """Each title that is owned or wished for."""
    if not selection.is_whole:
        raise IstanbulError("a collection is the whole shelf; leave out the games and the filters")
    boxes = [box for box in selection.shelf.boxes.values() if box.is_shelved]
    selection.count, selection.noun = len(boxes), "title"
    for box in sorted(boxes, key=lambda box: box.title.id):
        facts = box.facts
        numbers = facts.min_players, facts.max_players, *[facts.minutes] * 2, facts.min_minutes
        yield {
            "objectname": numbered(box.title.name, box.title.id),
            "objectid": box.title.ids.get("bgg", "0"),
            **dict.fromkeys(STATUSES, "0"),
            "own": str(int(bool(facts.owned))),
            "wishlist": str(int(bool(facts.wished))),
            **{key: str(each or 0) for key, each in zip(NUMBERS, numbers, strict=True)},
            "yearpublished": str(facts.year or 0),
            "itemtype": "expansion" if facts.expansion else "standalone",
        }
