"""Writing plays in the shape of BoardGameGeek's `xmlapi2/plays`.

Of an imported play, only what was edited here is written anew.
"""

import json
import re
from datetime import date
from typing import Any
from xml.etree.ElementTree import PI, Element, SubElement, fromstring, indent, tostring

from istanbul.exchange import cells, riders
from istanbul.exchange.bgg import document, reading
from istanbul.exchange.bgg.reading import Attributes
from istanbul.exchange.outgoing import Catalogue, Outgoing, Selection
from istanbul.exchange.plays import SIMULATED, Hints, Reading
from istanbul.exchange.source_records import Origin
from istanbul.points import written

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CHILDREN = ("item", "subtypes", "comments", "players", "?xml")
# The details that each attribute of a play, or of a player, is made of. It is kept while they are.
_MADE_OF = {
    "date": ("played_on",),
    "quantity": ("quantity",),
    "length": ("minutes",),
    "incomplete": ("status", "rated"),
    "nowinstats": ("status", "rated", "counted"),
    "location": ("location",),
}
_SEAT_MADE_OF = {
    "username": ("player",),
    "userid": ("player",),
    "name": ("player", "name"),
    "startposition": ("started",),
    "color": ("role", "team"),
    "score": ("score", "points"),
    "new": ("first_play",),
    "rating": (),
    "win": ("won",),
}


def write(selection: Selection) -> bytes:
    games = sorted(selection.plays(), key=lambda g: g.details.played_on or date.min, reverse=True)
    root = Element("plays", _owner(selection), total=str(len(games)), page="1")
    taken: set[str] = set()
    for game in games:
        # Several plays from BG Stats can have been posted as one.
        id = game.ids["bgg"]
        id = game.own_ids["bgg"] if id in taken or not id.isdigit() else id
        taken.add(id)
        root.append(_play(game, id, selection.catalogue))
    read = reading.plays(document.replies(_text(root)), Hints(), Reading(reading.KIND))
    for game, element, (_, play) in zip(games, root, read, strict=True):
        if rider := riders.rider(game, play):
            text = json.dumps(rider, separators=(",", ":"))
            element.append(PI(riders.NAME, re.sub("[<>&]", _escaped, text)))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{_text(root)}\n'.encode()


def _text(root: Element) -> str:
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))


def _escaped(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def _owner(selection: Selection) -> Attributes:
    """Whose list it is, if all the imported pages were one account's."""
    owners = [each for kept in selection.remainders(reading.KIND) for each in kept["owners"]]
    if len({each.get("userid") for each in owners}) == 1:
        return dict(owners[-1])
    return {"username": "", "userid": "0", "termsofuse": ""}


def _play(game: Outgoing, id: str, catalogue: Catalogue) -> Element:
    details, origin = game.details, game.origins.get(reading.KIND)
    raw: dict[str, Any] = origin.raw if origin else {}
    is_ignored = not details.counted and details.quantity > 0
    fresh = {
        "date": str(details.played_on or "0000-00-00"),
        "quantity": str(details.quantity),
        "length": str(details.minutes or 0),
        "incomplete": str(int(details.status != "finished")),
        "nowinstats": str(int(not details.rated or game.simulated or is_ignored)),
        "location": details.location or "",
    }
    old = {key: value for key, value in raw.items() if key not in _CHILDREN}
    edited = {k: v for k, v in fresh.items() if not (origin and origin.has_same(*_MADE_OF[k]))}
    play = Element("play", old | {"id": id} | edited)
    item = SubElement(play, "item", _item(game, origin, catalogue))
    subtypes = SubElement(item, "subtypes")
    for subtype in raw.get("subtypes", ["boardgame"]):
        SubElement(subtypes, "subtype", value=subtype)
    comments = "\n".join(filter(None, [SIMULATED * game.simulated, details.comments]))
    # Readers undo one more round of escaping in comments.
    comments = reading.ENTITY.sub(lambda match: "&amp;" + match[0][1:], comments)
    if comments := raw["comments"] if origin and origin.has_same("comments") else comments:
        SubElement(play, "comments").text = comments
    if details.seats:
        players = SubElement(play, "players")
        for index in range(len(details.seats)):
            SubElement(players, "player", _player(game, index, origin, catalogue))
    if origin and "?xml" in raw:
        _add_unknown_elements(play, fromstring(raw["?xml"]), origin)
    return play


def _item(game: Outgoing, origin: Origin | None, catalogue: Catalogue) -> Attributes:
    title = game.details.title
    old: Attributes = origin.raw["item"] if origin else {}
    is_same = origin and origin.told.title.id == origin.now.title.id
    if old and is_same and not catalogue.is_renamed("title", title.id):
        return old
    kind, _, number = title.ids.get("bgg", "0").rpartition(":")
    return old | {"name": title.name, "objecttype": kind or "thing", "objectid": number}


def _player(game: Outgoing, index: int, origin: Origin | None, catalogue: Catalogue) -> Attributes:
    seat = game.details.seats[index]
    old: Attributes = (origin and origin.of_seat(index, origin.raw["players"])) or {}
    score = seat.score or ""
    if seat.points is not None and cells.loose_points(score) != seat.points:
        score = written(seat.points)
    username = seat.ids.get("bgg_username", "")
    fresh = {
        "username": old["username"] if old.get("username", "?").lower() == username else username,
        "userid": str(cells.count(seat.ids.get("bgg_user", "")) or 0),
        "name": seat.name if seat.player else reading.ANONYMOUS,
        "startposition": game.particulars.seat(index).position or ("1" if seat.started else ""),
        "color": seat.role or (f"Team {seat.team}" if seat.team is not None else ""),
        "score": score,
        "new": str(int(seat.first_play)),
        "rating": "0",
        "win": str(int(bool(seat.won))),
    }
    if not old or not origin:
        return fresh
    edited = {key for key in fresh if not origin.seat_has_same(index, *_SEAT_MADE_OF[key])}
    if catalogue.is_renamed("player", seat.player):
        edited |= {"username", "userid", "name"}
    return old | {key: value for key, value in fresh.items() if key in edited}


def _add_unknown_elements(play: Element, old: Element, origin: Origin) -> None:
    pairs = [
        (play.find(path), old.find(path)) for path in (".", "item", "item/subtypes", "players")
    ]
    theirs = old.findall("players/player")
    pairs += [(new, origin.of_seat(n, theirs)) for n, new in enumerate(play.iter("player"))]
    for new, came_as in pairs:
        if new is not None and came_as is not None:
            new.extend([each for each in came_as if each.tag not in reading.ELEMENTS])
