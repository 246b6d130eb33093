"""Writing plays in the shape of BoardGameGeek's `xmlapi2/plays`."""

import re
from collections.abc import Sequence
from datetime import date
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from istanbul.exchange import cells
from istanbul.exchange import loose_json as j
from istanbul.exchange.bgg import reading
from istanbul.exchange.outgoing import Catalogue, Outgoing
from istanbul.exchange.plays import SIMULATED
from istanbul.log.details import Seat
from istanbul.points import tidy

_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write(games: Sequence[Outgoing], catalogue: Catalogue) -> bytes:
    root = Element("plays", username="", userid="0", total=str(len(games)), page="1", termsofuse="")
    taken: set[str] = set()
    for game in sorted(games, key=lambda game: game.details.played_on or date.min, reverse=True):
        # Several plays from BG Stats can have been posted as one.
        id = game.ids["bgg"]
        id = game.own_ids["bgg"] if id in taken or not id.isdigit() else id
        taken.add(id)
        root.append(_play(game, id, catalogue))
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()


def _play(game: Outgoing, id: str, catalogue: Catalogue) -> Element:
    details, raw = game.details, game.raw(reading.KIND)
    is_unrated = (
        not details.rated or game.simulated or (not details.counted and details.quantity > 0)
    )
    incomplete = details.status != "finished" or (
        bool(cells.flag(raw.get("incomplete", "")))
        and not details.rated
        and any(s.won for s in details.seats)
    )
    if incomplete and raw:
        is_unrated = bool(cells.flag(raw.get("nowinstats", "")))
    play = Element(
        "play",
        id=id,
        date=str(details.played_on or "0000-00-00"),
        quantity=str(details.quantity),
        length=str(details.minutes or 0),
        incomplete=str(int(incomplete)),
        nowinstats=str(int(is_unrated)),
        location=details.location or "",
    )
    kind, _, number = catalogue.ids["title", details.title.id].get("bgg", "0").rpartition(":")
    item = SubElement(
        play, "item", name=details.title.name, objecttype=kind or "thing", objectid=number
    )
    subtypes = SubElement(item, "subtypes")
    for subtype in raw.get("subtypes") or ["boardgame"]:
        SubElement(subtypes, "subtype", value=subtype)
    if comments := [SIMULATED] * game.simulated + list(filter(None, [details.comments])):
        # Readers undo one more round of escaping in comments.
        text = reading.ENTITY.sub(lambda match: "&amp;" + match[0][1:], "\n".join(comments))
        SubElement(play, "comments").text = text
    if details.seats:
        players, old = SubElement(play, "players"), j.records(raw.get("players"))
        for index, seat in enumerate(details.seats):
            came_as = old[index] if len(old) == len(details.seats) else {}
            ids = catalogue.ids["player", seat.player] if seat.player else {}
            SubElement(players, "player", _player(seat, ids, came_as))
    return play


def _player(seat: Seat, ids: dict[str, str], old: j.Record) -> dict[str, str]:
    score, position = seat.score or "", old.get("startposition", "")
    if seat.points is not None and cells.loose_points(score) != seat.points:
        score = str(tidy(seat.points))
    if reading.started(position) != seat.started:
        position = "1" if seat.started else ""
    username = ids.get("bgg_username", "")
    return {
        "username": old["username"] if old.get("username", "?").lower() == username else username,
        "userid": str(cells.count(ids.get("bgg_user", "")) or 0),
        "name": seat.name if seat.player else reading.ANONYMOUS,
        "startposition": position,
        "color": seat.role or (f"Team {seat.team}" if seat.team is not None else ""),
        "score": score,
        "new": str(int(seat.first_play)),
        "rating": old.get("rating", "0"),
        "win": str(int(bool(seat.won))),
    }
