"""How a file was understood, with its first plays."""

from istanbul.exchange.plays import Reading
from istanbul.exchange.shelf_import import summary_of
from istanbul.log.details import Details, Seat
from istanbul.text import aligned, plural

_MOST_SHOWN = 8


def preview(name: str, reading: Reading) -> str:
    plays = [play.details for play in reading.plays]
    plays += [draft.replay.details for draft in reading.drafts]
    lines = [f"{name} is read as:", *(f"  {line}" for line in reading.understood)]
    if shelved := summary_of(reading.shelf):
        lines.append(f"  for the shelf, {shelved}")
    if plays:
        people = {seat.player for play in plays for seat in play.seats} - {None}
        titles = {play.title.id for play in plays}
        dates = [play.played_on for play in plays if play.played_on]
        span = f", {min(dates)} to {max(dates)}" if dates else ""
        counts = f"{plural(len(titles), 'title')}, {plural(len(people), 'player')}"
        table = aligned(
            ("date", "title", "players (* marked as winner)"), map(_row, plays[:_MOST_SHOWN])
        )
        lines += [f"  {plural(len(plays), 'play')}, {counts}{span}", "", table, ""]
    return "\n".join(lines)


def _row(play: Details) -> tuple[str, str, str]:
    def shown(seat: Seat) -> str:
        return f"{seat.name}{'*' if seat.won else ''} {seat.score or ''}".strip()

    times = f" ×{play.quantity}" if play.quantity != 1 else ""
    return str(play.played_on or ""), play.title.name + times, ", ".join(map(shown, play.seats))
