"""How a file was understood, with its first plays."""

from collections.abc import Sequence
from contextlib import suppress

from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError
from istanbul.exchange.importing.shelf_import import summary_of
from istanbul.exchange.plays import Reading
from istanbul.game.draft import Draft
from istanbul.log.details import Details, Seat
from istanbul.text import aligned, plural

_MOST_SHOWN = 8


def preview(name: str, reading: Reading) -> str:
    plays = plays_of(reading)
    lines = [f"{name} is read as:", *(f"  {line}" for line in reading.understood)]
    if shelved := summary_of(reading.shelf):
        lines.append(f"  for the shelf, {shelved}")
    if plays:
        lines += [f"  {counts(plays)}", "", table(plays[:_MOST_SHOWN]), ""]
    return "\n".join(lines)


def plays_of(reading: Reading) -> list[Details]:
    plays = [play.details for play in reading.plays]
    return plays + [draft.replay.details for draft in reading.drafts]


def counts(plays: Sequence[Details]) -> str:
    people = {seat.player for play in plays for seat in play.seats} - {None}
    titles = {play.title.id for play in plays}
    dates = [play.played_on for play in plays if play.played_on]
    span = f", {min(dates)} to {max(dates)}" if dates else ""
    counted = {"play": plays, "title": titles, "player": people}
    return ", ".join(plural(len(each), word) for word, each in counted.items()) + span


def outcome(play: Details) -> list[tuple[Seat, bool]]:
    """Each seat, and whether it would win in the archive."""
    won = [bool(seat.won) for seat in play.seats]
    if all(seat.won is None for seat in play.seats) and play.status == "finished":
        with suppress(IstanbulError):
            won = [bool(each.won) for each in Draft(PLAIN_SHEET, play).replay.standings]
    return list(zip(play.seats, won, strict=True))


def table(plays: Sequence[Details]) -> str:
    return aligned(("date", "title", "players (* wins)"), map(_row, plays))


def _row(play: Details) -> tuple[str, str, str]:
    seats = (f"{s.name}{'*' * has_won} {s.score or ''}".strip() for s, has_won in outcome(play))
    times = f" ×{play.quantity}" if play.quantity != 1 else ""
    return str(play.played_on or ""), play.title.name + times, ", ".join(seats)
