"""From a game to its text."""

from collections.abc import Iterator
from contextlib import suppress

from istanbul.engine import lines
from istanbul.errors import IstanbulError
from istanbul.exchange.gametext import values
from istanbul.exchange.identities import numbered
from istanbul.game import timing
from istanbul.game.replay import Played, Replay
from istanbul.log.details import Seat
from istanbul.points import evaluate, tidy
from istanbul.text import listing, one_line


def write(replay: Replay) -> str:
    return "\n".join([f"Istanbul game {replay.id}", *body(replay)]) + "\n"


def body(replay: Replay) -> Iterator[str]:
    """The lines after the one that names the game."""
    yield from _header(replay)
    yield from _notes(replay, None, "")
    yield ""
    for line in replay.lines:
        yield from _line(replay, line)
        yield from _notes(replay, line, "   ")
    yield f"Result: {result(replay)}"


def result(replay: Replay) -> str:
    if replay.status != "finished":
        return "abandoned" if replay.status == "abandoned" else "still playing"
    return f"won by {listing(replay.winners)}" if replay.winners else "no winner"


def _header(replay: Replay) -> Iterator[str]:
    details, header, rules = replay.details, replay.header, replay.rules
    title, started, parent = details.title, details.started_at, header.parent
    fields = {
        "Ruleset": rules.name,
        "Title": title.name if title.name != rules.title else None,
        "Title id": title.id if numbered(title.name, title.id) != title.name else None,
        "Simulated": "yes" if header.simulated else None,
        "Branched from": parent and f"{parent.game} turn {parent.turn}",
        "Date": " ".join(str(part) for part in (details.played_on, started) if part) or None,
        "Location": details.location,
        "Minutes": timing.minutes(replay),
        "Rounds": details.rounds,
        "Quantity": details.quantity if details.quantity != 1 else None,
        "Variant": details.variant,
        "Expansions": ", ".join(values.quoted(each.name) for each in details.expansions) or None,
        "Status": details.status,
        "Counted": None if details.counted else "no",
        "Rated": None if details.rated else "no",
        "Players": ", ".join(values.quoted(seat.name) for seat in details.seats) or None,
    }
    yield from (f"{name}: {value}" for name, value in fields.items() if value is not None)
    for number, seat in enumerate(details.seats, 1):
        if facts := "; ".join(_seat_facts(seat)):
            yield f"Seat {number}: {facts}"
    for name, text in values.option_texts(rules, details.options, len(details.seats)).items():
        yield f"Option: {name}={text}"
    if details.comments:
        yield from _paragraph("Comments", details.comments, "")


def _seat_facts(seat: Seat) -> Iterator[str]:
    for name in ("team", "role", "score", "rank"):
        if (value := getattr(seat, name)) is not None:
            yield f"{name} {values.quoted(str(value))}"
    if seat.points != evaluate(seat.score or ""):
        yield f"points {'none' if seat.points is None else tidy(seat.points)}"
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
