"""Building the page as a tree, so that users' text can never become markup."""

from xml.etree.ElementTree import Element

from istanbul.text import printable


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


def pawn(seat: int, kind: str = "merchant") -> Element:
    """A seat's piece. It carries the number, so that colour is never the only sign."""
    return tag(f"span.pawn.{kind}.seat{seat}", str(seat), title=f"{kind} of seat {seat}")
