"""Reading saved replies of BoardGameGeek's `xmlapi2/plays`."""

import html
import re
from collections import Counter, defaultdict
from dataclasses import replace as replace_play
from typing import Any
from xml.etree.ElementTree import Element, tostring

import msgspec
from msgspec.structs import replace

from istanbul.exchange import cells, days, riders
from istanbul.exchange.bgg import document
from istanbul.exchange.plays import (
    SIMULATED,
    ContentKeys,
    Hints,
    Oddities,
    Play,
    Reading,
    known_ids,
)
from istanbul.exchange.scoring import lowest_wins_titles
from istanbul.exchange.source_records import Particulars, SeatParticulars
from istanbul.log.details import Details, Seat, Title
from istanbul.rulesets.scores.sheet import Options
from istanbul.text import listing, name_key, plural

KIND = "bgg"
ANONYMOUS = "Anonymous player"
ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_FIRST = ("1", "1st", "first", "start", "start player", "starting player")
_TEAM = re.compile(r"team[ :]+(.+)", re.IGNORECASE)
ELEMENTS = ("play", "item", "subtypes", "subtype", "comments", "players", "player")
Attributes = dict[str, str]


def recognises(text: str) -> bool:
    """A browser puts a sentence of its own before the XML that it shows."""
    return text.lstrip().startswith("<") or bool(re.search(r"^\s?<plays\b", text[:500], re.M))


def read(text: str, hints: Hints) -> Reading:
    roots = document.replies(text)
    reading = Reading(KIND, understood=[f"BoardGameGeek XML, {plural(len(roots), 'page')}"])
    seen = set()
    for place, play in plays(roots, hints, reading):
        # Pages shift when plays are added, so a play can be on two of them.
        if place in seen:
            reading.skipped.append(f"{place}: it is in the file twice")
        else:
            reading.add(place, play)
        seen.add(place)
    owners = [{k: v for k, v in root.items() if k not in ("total", "page")} for root in roots]
    if owners := [each for each in owners if set(each.values()) - {"", "0"}]:
        reading.remainder = {"owners": owners}
    for root in roots:
        ids = {play.get("id", "") for play in root.findall("play")}
        owner = root.get("username") or root.get("userid") or ""
        reading.promised.append((owner, cells.count(root.get("total", "")) or 0, ids))
    return reading


def plays(roots: list[Element], hints: Hints, reading: Reading) -> list[tuple[str, Play]]:
    """Every record with its place. What is odd or inferred is told to `reading`."""
    elements = [play for root in roots for play in root.findall("play")]
    added = [_rider(play.attrib.pop(document.RIDER, "")) for play in elements]
    records = list(map(_raw, elements))
    places = [f"play {each.get('id') or number}" for number, each in enumerate(records, 1)]
    dates = [each.get("date", "") for each in records]
    order = days.decide_order(zip(places, dates, strict=True), hints.date_order)
    reader = _Reader(records, order, Options(lowest_wins=bool(hints.lowest_wins)))
    found = list(map(reader.play, records, places))
    reading.warnings += reader.oddities.messages()
    # BoardGameGeek does not say which score is best, but the marked winners may show it.
    if hints.lowest_wins is None and (lowest := lowest_wins_titles([p.details for p in found])):
        reading.understood.append(f"the lowest score wins in {listing(sorted(lowest))}")
        found = [_won_lowest(play) if play.details.title.id in lowest else play for play in found]
    return list(zip(places, map(riders.applied, found, added), strict=True))


def _won_lowest(play: Play) -> Play:
    options = play.details.options | {"lowest_wins": True}
    return replace_play(play, details=replace(play.details, options=options))


def _rider(text: str) -> riders.Rider:
    try:
        return msgspec.json.decode(text, type=riders.Rider) if text else {}
    except (ValueError, RecursionError):
        return {}


def _raw(play: Element) -> dict[str, Any]:
    """`?xml` has the whole record, if it holds an element that we do not know."""
    for element in play.iter():
        element.attrib.pop(document.RIDER, None)
    item = play.find("item")
    raw: dict[str, Any] = play.attrib | {
        "item": {} if item is None else item.attrib,
        "subtypes": [each.get("value", "") for each in play.iterfind("item/subtypes/subtype")],
        "comments": "".join(text for each in play.iterfind("comments") for text in each.itertext()),
        "players": [player.attrib for player in play.iterfind("players/player")],
    }
    if any(element.tag not in ELEMENTS for element in play.iter()):
        play.tail = None
        raw["?xml"] = tostring(play, encoding="unicode")
    return raw


def particulars(raw: dict[str, Any]) -> Particulars:
    positions = (cells.line(player.get("startposition", "")) for player in raw["players"])
    return Particulars(seats=tuple(SeatParticulars(position=each) for each in positions))


def title(name: str, id: str, kind: str = "thing") -> Title:
    number = cells.count(id)
    key = number and (number if kind == "thing" else f"{kind}:{number}")
    return Title(name_key(name), name, known_ids(bgg=key))


def _account(player: Attributes) -> dict[str, str]:
    username = name_key(player.get("username", ""))
    return known_ids(bgg_user=cells.count(player.get("userid", "")), bgg_username=username)


def started(position: str) -> bool:
    return cells.whole(name_key(position)) in _FIRST


def without_idle_zeros(seats: list[Seat]) -> tuple[Seat, ...]:
    """Some apps post 0 for every seat of a play that has no scores."""
    if sum(seat.points == 0 for seat in seats) > 1 and not any(seat.points for seat in seats):
        return tuple(replace(seat, points=None) for seat in seats)
    return tuple(seats)


def _with_teams(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Apps post a seat's team as its colour. One seat alone may be playing Team Rocket."""
    teams = [_TEAM.fullmatch(seat.role or "") for seat in seats]
    if sum(map(bool, teams)) < 2:
        return seats
    pairs = zip(seats, teams, strict=True)
    return tuple(replace(seat, team=team[1], role=None) if team else seat for seat, team in pairs)


class _Reader:
    def __init__(self, records: list[dict[str, Any]], order: days.Order, options: Options) -> None:
        self.order, self.options = order, options
        self.keys, self.oddities = ContentKeys(), Oddities()
        self.names: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for player in (player for record in records for player in record["players"]):
            name = cells.line(player.get("name", ""))
            for pair in _account(player).items():
                if name and name_key(name) != name_key(ANONYMOUS):
                    self.names[pair][name] += 1

    def play(self, record: dict[str, Any], place: str) -> Play:
        day, _ = days.moment(record.get("date", ""), self.order)
        if day is None:
            self.oddities.add(place, "kept without a date, as it has no readable one")
        quantity = cells.count(record.get("quantity", ""))
        if quantity is None and record.get("quantity"):
            self.oddities.add(place, "counted once, as its quantity is not a number")
        flagged = any("win" in player for player in record["players"])
        seats = without_idle_zeros([self._seat(player, flagged) for player in record["players"]])
        incomplete = cells.flag(record.get("incomplete", ""))
        # BG Stats escapes its comments twice.
        comments = cells.tidied(ENTITY.sub(lambda m: html.unescape(m[0]), record["comments"]))
        details = Details(
            title=self._title(record["item"], place),
            seats=_with_teams(seats),
            options=msgspec.to_builtins(self.options),
            played_on=day,
            location=cells.line(record.get("location", "")),
            minutes=cells.minutes(record.get("length", "")) or None,
            quantity=1 if quantity is None else quantity,
            # An abandoned game has no winner, so one that names a winner must count as finished.
            status="abandoned" if incomplete and not any(s.won for s in seats) else "finished",
            # Quantity 0 is how apps post an expansion, with its play's players over again.
            counted=quantity != 0,
            rated=not incomplete and not cells.flag(record.get("nowinstats", "")),
            comments=comments.removeprefix(SIMULATED).strip() or None,
        )
        id = cells.whole(record.get("id", "").strip()).lstrip("0") or self.keys.key(details)
        return Play({KIND: id}, details, raw=record, simulated=comments.startswith(SIMULATED))

    def _title(self, item: Attributes, place: str) -> Title:
        name, id = cells.line(item.get("name", "")), item.get("objectid", "")
        if name is None or not name_key(name):
            self.oddities.add(place, "kept as an unknown game, as it names none")
            name = f"Unknown game {cells.count(id) or ''}".strip()
        return title(name, id, item.get("objecttype") or "thing")

    def _seat(self, player: Attributes, flagged: bool) -> Seat:
        ids, name = _account(player), cells.line(player.get("name", "")) or ""
        if ids:
            usual = [each for pair in ids.items() for each, _ in self.names[pair].most_common(1)]
            username = cells.line(player.get("username", ""))
            name = usual[0] if usual else username or f"BGG user {ids.get('bgg_user')}"
        elif name_key(name) not in ("", name_key(ANONYMOUS)):
            # A namesake with an account may be somebody else. A merge is easy; a split is not.
            ids = {"bgg_user": f"name:{name_key(name)}"}
        score = cells.line(player.get("score", ""))
        return Seat(
            player=name_key(name) if ids else None,
            name=name if ids else ANONYMOUS,
            ids=ids,
            role=cells.line(player.get("color", "")),
            score=score,
            points=cells.loose_points(score) if score else None,
            won=bool(cells.flag(player.get("win", ""))) if flagged else None,
            started=started(player.get("startposition", "")),
            first_play=bool(cells.flag(player.get("new", ""))),
        )
