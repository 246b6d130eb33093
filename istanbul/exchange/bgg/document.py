"""Saved replies of BoardGameGeek as elements, also when several are joined in one file."""

import html
import re
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers.expat import ErrorString

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import riders
from istanbul.text import one_line

_DECLARATION = re.compile(r"<\?xml[^<>]{0,200}\?>|[\0-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffe\uffff]")
# Text that was copied out of a browser has its & and < bare.
_BARE_AMPERSAND = re.compile(r"&(?!#?\w{1,10};)")
_BARE_LESS_THAN = re.compile(r"<(?=[\s\d=<-])")
_ENTITIES = re.compile(r"(?:&#\d{1,7};|&#x[0-9a-fA-F]{1,6};)+|&(?!(?:amp|lt|gt|quot);)\w{1,10};")
_CHUNK = 64 * 1024
# A rider is a processing instruction, which other readers pass over. It is handed on as an
# attribute of its play, under a name that XML does not allow.
RIDER = "?rider"


def replies(text: str, holding: str = "plays") -> list[Element]:
    """The root of each reply. Inside a root of our own, no DTD and so no entity can be declared."""
    if re.search(r"<(!doctype\s+)?html", text[:2000], re.IGNORECASE):
        raise IstanbulError("it is a web page, not a list of plays; save the reply itself as XML")
    if re.search(r"<!(DOCTYPE|ENTITY)", text[:100_000]):
        raise IstanbulError("it declares a DOCTYPE or XML entities, which BoardGameGeek never does")
    text = _DECLARATION.sub("", text)
    if "<![CDATA[" not in text:
        text = _BARE_LESS_THAN.sub("&lt;", _BARE_AMPERSAND.sub("&amp;", text))
        text = _ENTITIES.sub(_as_xml, text)
    text = f"<file>{text}</file>"
    parser: XMLPullParser[Element] = XMLPullParser(("start", "end", "pi"))
    roots: list[Element] = []
    inside: list[Element] = []
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK])
            for event in parser.read_events():
                element = event[-1]
                assert isinstance(element, Element)
                if event[0] == "start":
                    roots += [element] if len(inside) == 1 else []
                    inside.append(element)
                elif event[0] == "end":
                    inside.pop()
                elif inside and (element.text or "").startswith(f"{riders.NAME} "):
                    inside[-1].set(RIDER, (element.text or "").removeprefix(riders.NAME))
                if len(inside) > limits.IMPORT_NESTING:
                    raise IstanbulError(
                        f"it is nested more than {limits.IMPORT_NESTING} levels deep, "
                        "which no list of plays is"
                    )
        parser.close()
    except ParseError as error:
        cut_off = f"<{holding}" in text and f"</{holding}" not in text[-200:]
        advice = "the file seems cut off, so save it again" if cut_off else "mend it there"
        raise IstanbulError(
            f"it is not valid XML at line {error.position[0]} ({ErrorString(error.code)}); {advice}"
        ) from None
    for root in roots:
        _require(root, holding)
    return roots


def _as_xml(entity: re.Match[str]) -> str:
    """XML knows no &nbsp;, no control characters, and no emoji that is written in two halves."""
    codes = re.findall(r"#(x?)(\w+)", entity[0])
    text = "".join(chr(min(int(digits, 16 if x else 10), 0x10FFFF)) for x, digits in codes)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _DECLARATION.sub("", text if codes else html.unescape(entity[0]))
    return "".join(f"&#{ord(letter)};" for letter in text)


def _require(root: Element, holding: str) -> None:
    if root.tag == holding:
        return
    if root.tag in ("div", "error", "errors", "message"):
        said = one_line(" ".join(root.itertext())) or one_line(root.get("message", ""))
        raise IstanbulError(f"BoardGameGeek sent an error instead of plays: {said[:300]}")
    raise IstanbulError(f"it is XML, but its root is <{root.tag}>, not BoardGameGeek's <{holding}>")
