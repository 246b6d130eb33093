"""Building a page of HTML as a tree, so that users' text can never become markup."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, tostring

from istanbul.engine.drawing import Piece
from istanbul.text import printable

DASHES = ("none", "7 2", "2 2", "9 2 2 2", "4 4")
"""The lines of a chart differ in more than their colour."""
_SEAT_COLOURS = 8


def document(title: str, style: str, policy: str, body: Element, description: str = "") -> str:
    """One file, which the `policy` keeps from loading anything."""
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="description", content=description),
        tag("link", rel="icon", href="data:,"),
        tag("title", title),
        tag("style", style),
    )
    whole = tostring(tag("html", head, body, lang="en"), "unicode", method="html")
    return f"<!doctype html>\n{whole}\n"


def tag(selector: str, /, *content: Element | str, **attributes: object) -> Element:
    """An element from a selector such as 'p.muted'. In attribute names, _ stands for -."""
    name, *classes = selector.split(".")
    element = Element(name, {"class": " ".join(classes).strip()} if classes else {})
    element.attrib |= {key.replace("_", "-"): printable(str(v)) for key, v in attributes.items()}
    for part in content:
        if isinstance(part, Element):
            element.append(part)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + printable(part)
        else:
            element.text = (element.text or "") + printable(part)
    return element


def text(name: str) -> Element:
    """A name in any script, kept from turning the words around it."""
    return tag("bdi", name)


def table(header: Sequence[str], rows: Sequence[Sequence[str | Element]]) -> Element:
    """The first cell of a row is its heading."""
    lines = (
        tag("tr", tag("th", tag("bdi", name), scope="row"), *(tag("td", each) for each in cells))
        for name, *cells in rows
    )
    head = tag("thead", tag("tr", *(tag("th", text(each)) for each in header)))
    return tag("table", head, tag("tbody", *lines))


def colour(seat: int) -> str:
    """The class that gives an element a seat's colour."""
    return f"seat{(seat - 1) % _SEAT_COLOURS + 1}"


def pawn(seat: int) -> Element:
    return piece(Piece("", seat))


def piece(shown: Piece) -> Element:
    """A seat's piece carries its number, so that colour is never the only sign."""
    if not shown.seat:
        return tag("span.pawn.nobodys", shown.name[:1].upper(), title=shown.name)
    title = f"{shown.name} of seat {shown.seat}".removeprefix(" of ")
    return tag(f"span.pawn.{shown.shape}.{colour(shown.seat)}", str(shown.seat), title=title)
