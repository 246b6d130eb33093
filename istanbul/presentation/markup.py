"""Building the page as a tree, so that users' text can never become markup."""

from xml.etree.ElementTree import Element

from istanbul.engine.drawing import Piece
from istanbul.text import printable

_SEAT_COLOURS = 8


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
