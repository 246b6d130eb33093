"""A collection as a saved reply of BoardGameGeek's `xmlapi2/collection`."""

import html
import re
from contextlib import suppress
from email.utils import parsedate_to_datetime
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from istanbul.errors import IstanbulError
from istanbul.exchange.bgg import document
from istanbul.exchange.bgg.reading import ENTITY
from istanbul.exchange.collection import items
from istanbul.exchange.outgoing import Selection
from istanbul.exchange.plays import Hints, Reading
from istanbul.text import plural

_SUBTYPES = {"boardgame": "", "boardgameexpansion": "expansion"}


def recognises(text: str) -> bool:
    """A browser puts a sentence of its own before the XML that it shows."""
    first = re.search(r"<(\w+)", re.sub(r"(?s)<!--.*?-->", "", text[:2000]))
    is_list = re.search(r"(?ms)^\s*<.*(totalitems|<item\s)", text[:2000])
    return bool(first and first[1] == "items" and is_list)


def read(text: str, hints: Hints) -> Reading:
    roots = document.replies(text, "items")
    found = [item for root in roots for item in root.findall("item")]
    if found and not any("objectid" in item.attrib for item in found):
        raise IstanbulError("it lists games, but is nobody's collection; save xmlapi2/collection")
    places = {f"item {number}": item for number, item in enumerate(found, 1)}
    others = {at: each for at, each in places.items() if _subtype(each) not in _SUBTYPES}
    reading = items.reading_of(
        ((place, _flat(item)) for place, item in places.items() if place not in others),
        "a collection on BoardGameGeek, as XML",
    )
    with suppress(ValueError, OverflowError, OSError, IndexError):
        made = parsedate_to_datetime(roots[-1].get("pubdate", ""))
        reading.as_of = f"{made.astimezone():%Y-%m-%d %H:%M:%S}"
    if others:
        reading.warnings.append(f"it has {plural(len(others), 'item')} other than games, left out")
    return reading


def _subtype(item: Element) -> str:
    return item.get("subtype", "boardgame")


def _flat(item: Element) -> items.Item:
    parts = [item, *item.findall("status"), *item.findall("stats")]
    name = item.findtext("name", "")
    return {key: value for part in parts for key, value in part.items()} | {
        # Some replies escape a name twice.
        "objectname": ENTITY.sub(lambda entity: html.unescape(entity[0]), name),
        "yearpublished": item.findtext("yearpublished", ""),
        "itemtype": _SUBTYPES[_subtype(item)],
    }


def write(selection: Selection) -> bytes:
    root = Element("items")
    for each in items.outgoing(selection):
        subtype = "boardgameexpansion" if each["itemtype"] == "expansion" else "boardgame"
        ids = {"objecttype": "thing", "objectid": each["objectid"], "subtype": subtype}
        item = SubElement(root, "item", ids)
        name = ENTITY.sub(lambda entity: html.escape(entity[0]), each["objectname"])
        SubElement(item, "name", sortindex="1").text = name
        SubElement(item, "yearpublished").text = each["yearpublished"]
        SubElement(item, "stats", {key: each[key] for key in items.NUMBERS})
        SubElement(item, "status", {key: each[key] for key in items.STATUSES})
    root.set("totalitems", str(len(root)))
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"
