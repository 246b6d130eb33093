"""From a game to its text."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from istanbul.engine import lines
from istanbul.errors import IstanbulError
from istanbul.exchange.game_ids import carried_ids
from istanbul.exchange.gametext import values
from istanbul.exchange.identities import numbered
from istanbul.exchange.outgoing import Selection
from istanbul.exchange.source_records import (
    Particulars,
    SeatParticulars,
    origins,
    particulars,
    source_ids,
)
from istanbul.game import seating, timing
from istanbul.game.game import Game
from istanbul.game.replay import Played, Replay
from istanbul.log import records as r
from istanbul.log.details import Seat
from istanbul.people.events import Kind
from istanbul.points import evaluate, written
from istanbul.shelf.state import Shelf
from istanbul.text import listing, name_key, one_line, printable


def write(selection: Selection) -> bytes:
    return "\n".join(selection.each(lambda game: _text(game, selection.shelf))).encode()


def _text(game: Game, shelf: Shelf) -> str:
    return text_of(game.replay, particulars(origins(game)).tagged(shelf, game.id), _known_as(game))


def _known_as(game: Game) -> dict[str, str]:
    """Its id and its turns are enough to know a game under way that was never corrected."""
    ids = source_ids(game)
    is_as_typed = game.replay.status == "playing" and all(
        isinstance(each, r.Header | r.Add | r.Note) for each in game.records
    )
    is_known = any(each.keys() & {"bgstats", "bgg"} for each in ids)
    return carried_ids(game.replay.header, ids) if is_known or not (ids or is_as_typed) else {}


def text_of(
    replay: Replay, told: Particulars | None = None, known_as: dict[str, str] | None = None
) -> str:
    lines = [f"Istanbul game {replay.id}", *body(replay, told or Particulars())]
    if known_as:
        lines.insert(2, f"Known as: {values.quoted(known_as['bgstats'])}, {known_as['bgg']}")
    return "\n".join(lines) + "\n"


def body(replay: Replay, told: Particulars | None = None) -> Iterator[str]:
    """The lines after the one that names the game. Without `told`, only what makes it this game."""
    yield from _header(replay, told)
    yield from _notes(replay, None, "")
    yield ""
    for line in replay.lines:
        yield from _line(replay, line)
        yield from _notes(replay, line, "   ")
    if replay.details.definition is not None:
        yield from _paragraph("Pad", f"\n{replay.details.definition}", "")
    yield f"Result: {result(replay)}"


def result(replay: Replay) -> str:
    if replay.status != "finished":
        return "abandoned" if replay.status == "abandoned" else "still playing"
    return f"won by {listing(replay.winners)}" if replay.winners else "no winner"


def _header(replay: Replay, told: Particulars | None) -> Iterator[str]:
    details, header, rules = replay.details, replay.header, replay.rules
    title, started, parent = details.title, details.started_at, header.parent
    ids = [each.id for each in details.expansions]
    has_namesake = any(numbered(each.name, each.id) != each.name for each in details.expansions)
    is_numbered = numbered(title.name, title.id) != title.name
    fields = {
        "Ruleset": rules.name,
        "Title": title.name if title.name != rules.title else None,
        "Title id": title.id
        if is_numbered or (told and _is_alias(replay, "title", title.id, title.name))
        else None,
        "BGG id": told and title.ids.get("bgg"),
        "Simulated": "yes" if header.simulated else None,
        "Branched from": parent and f"{parent.game} turn {parent.turn}",
        "Date": " ".join(str(part) for part in (details.played_on, started) if part) or None,
        "Location": details.location,
        "Minutes": timing.minutes(replay),
        "Rounds": timing.stated_rounds(replay),
        "Quantity": details.quantity if details.quantity != 1 else None,
        "Variant": details.variant,
        "Expansions": _listed(each.name for each in details.expansions),
        "Expansions id": _listed(ids) if told and has_namesake else None,
        "Tags": told and _listed(told.tags),
        "Status": details.status,
        "Counted": None if details.counted else "no",
        "Rated": None if details.rated else "no",
        "Players": _listed(seat.name for seat in details.seats),
        "Team order": _listed(details.team_order),
    }
    yield from (f"{name}: {value}" for name, value in fields.items() if value is not None)
    for number, seat in enumerate(details.seats, 1):
        facts = list(_seat_facts(seat, told.seat(number - 1) if told else None))
        if (
            told
            and seat.player
            and (
                name_key(seat.name) in seating.GUESTS
                or _is_alias(replay, "player", seat.player, seat.name)
            )
        ):
            facts.append(f"person {values.quoted(seat.player)}")
        if facts:
            yield f"Seat {number}: {'; '.join(facts)}"
    for name, text in values.option_texts(rules, details.options, len(details.seats)).items():
        yield f"Option: {name}={text}"
    if told and details.comments and not _is_plain(details.comments):
        yield f"Exact comments: {values.json_text(details.comments)}"
    elif details.comments:
        yield from _paragraph("Comments", details.comments, "")


def _is_alias(replay: Replay, kind: Kind, id: str, name: str) -> bool:
    """Whether an import took this name for somebody, or some title, that has another."""
    register = replay.people.of(kind)
    return id != name_key(name) and not register.touched(register.id(id))


def _listed(texts: Iterable[str]) -> str | None:
    return ", ".join(map(values.quoted, texts)) or None


def _is_plain(text: str) -> bool:
    """Whether a paragraph can hold it, whose reader overlooks spaces at the ends of lines."""
    first, *rest = printable(text).split("\n")
    return text == "\n".join([first.strip(), *map(str.rstrip, rest)])


def _seat_facts(seat: Seat, told: SeatParticulars | None) -> Iterator[str]:
    for name in ("team", "role", "score", "rank"):
        if (value := getattr(seat, name)) is not None:
            yield f"{name} {values.quoted(str(value))}"
    if told:
        given = {"team-role": told.team_role, "position": told.position}
        yield from (f"{name} {values.quoted(text)}" for name, text in given.items() if text)
    if seat.points != evaluate(seat.score or ""):
        yield f"points {'none' if seat.points is None else written(seat.points)}"
    marks = {
        "guest": seat.player is None,
        "won": seat.won,
        "lost": seat.won is False,
        "started": seat.started,
        "new": seat.first_play,
        "npc": seat.npc,
    }
    yield from (mark for mark, holds in marks.items() if holds)


def _notes(replay: Replay, line: Played | None, indent: str) -> Iterator[str]:
    for note in replay.notes(line):
        yield from _paragraph("Note", note, indent)


def _paragraph(name: str, text: str, indent: str) -> Iterator[str]:
    first, *rest = text.splitlines() or [""]
    yield f"{indent}{name}: {first}".rstrip()
    yield from (f"{indent}| {line}".rstrip() for line in rest)


def _line(replay: Replay, line: Played) -> Iterator[str]:
    """After corrections, no notation may give a line's events. Then they are spelled out."""
    number = line.address if line.aside else f"{line.address}."
    spellings = list(_spellings(replay, line))
    for text in spellings:
        with suppress(IstanbulError):
            if lines.parse(replay.rules, line.before, text, replay.names) == line.move:
                yield f"{number} {text}"
                return
    yield f"{number} {spellings[0]}"
    yield f"   Events: {line.move.seat} {bytes(line.entry.line.events).decode()}"


def _spellings(replay: Replay, line: Played) -> Iterator[str]:
    seat = line.move.seat
    prefixes = (
        [f"{replay.name(seat)}: ", f"{seat}: ", ""] if seat and not line.is_stranded else [""]
    )
    is_setup = line.aside and not line.turn and not any(each.seat for each in line.move.events)
    for text in (replay.notation(line), line.entry.line.text):
        for prefix in ["", *prefixes] if is_setup else prefixes:
            yield one_line(prefix + text)
