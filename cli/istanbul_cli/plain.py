"""A game as plain text."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from istanbul.engine.model import Site
from istanbul.game import narration
from istanbul.game.replay import Played, Replay
from istanbul.game.report import Report, report
from istanbul.text import aligned, listing, width

_NOT_SHOWN = ("player_id", "won", "score_text")


def heading(shown: Report) -> str:
    facts = [
        shown.title,
        f"with {listing(shown.expansions)}" if shown.expansions else "",
        str(shown.played_on or ""),
        shown.location or "",
        f"{shown.minutes} min" if shown.minutes else "",
        "simulated" if shown.simulated else "",
        f"what-if from turn {shown.parent.turn} of {shown.parent.game}" if shown.parent else "",
        "voided" if shown.voided else "" if shown.counted else "not counted",
        f"id {shown.id}",
    ]
    return " · ".join(filter(None, facts))


def position(replay: Replay, shown: Report) -> Iterator[str]:
    at_end = shown.turn == shown.turns
    standing = narration.verdict(replay)
    if not at_end:
        standing = narration.to_play(replay, replay.state_at(shown.turn))
    progress = f"Turn {shown.turn} of {shown.turns}, round {shown.round}. " if shown.turns else ""
    yield progress + standing
    if shown.players:
        yield f"\n{_players(replay, shown)}"
    if shown.places:
        yield ""
        yield from _board(shown.places)
    if shown.table:
        yield ""
        label_width = max(map(len, shown.table))
        yield from (f"{label:{label_width}}  {value}" for label, value in shown.table.items())


def _board(rows: Sequence[Sequence[Site]]) -> Iterator[str]:
    """Each row of places, with the pieces on a line under it."""
    lines = [
        texts
        for row in rows
        for texts in (
            [f"{site.number:2} {site.short_name}" for site in row],
            [f"   {_pieces(site)}" for site in row],
        )
    ]
    widths = [max(map(width, column)) for column in zip_longest(*lines, fillvalue="")]
    for texts in lines:
        cells = zip(texts, widths, strict=False)
        yield " | ".join(text + " " * (size - width(text)) for text, size in cells).rstrip()
    sites = [site for row in rows for site in row]
    family = ", f family member" * any(site.family for site in sites)
    if family or any(site.merchants or site.assistants for site in sites):
        yield f"(M merchant, a assistant{family}; the digits are seats)"


def _pieces(site: Site) -> str:
    kinds = {"M": site.merchants, "a": site.assistants, "f": site.family}
    owned = (letter + "".join(map(str, seats)) for letter, seats in kinds.items() if seats)
    return " ".join([*owned, *site.figures])


def _players(replay: Replay, shown: Report) -> str:
    players, hidden = (
        shown.players,
        {*_NOT_SHOWN, *replay.rules.description.extras(replay.start, 1)},
    )
    blank = dict.fromkeys(key for player in players for key in player)
    rows = [blank | each | {"score": each["score_text"] or each["score"]} for each in players]
    keys = [
        key
        for key in rows[0]
        if key not in hidden
        and any(row[key] is not None for row in rows)
        # In the Istanbul games the score is the rubies, which have their own column.
        and not (key == "score" and all(row[key] == row.get("rubies") for row in rows))
    ]
    for row, player in zip(rows, players, strict=True):
        if player["score"] is not None and str(row["score"]) != str(player["score"]):
            row["score"] = f"{row['score']} = {player['score']}"
    cells = [[narration.show_value(row[key]) for key in keys] for row in rows]
    return aligned(keys, cells, [isinstance(rows[0][key], int | float) for key in keys])


def line(replay: Replay, played: Played) -> Iterator[str]:
    move = played.move
    is_theirs = not move.aside or {event.seat for event in move.events} - {0} == {move.seat}
    name = replay.name(move.seat) if is_theirs else ""
    yield f"{played.address}. {f'{name}: ' if name else ''}{replay.notation(played)}"
    yield f"    {narration.sentence(replay, played)}"
    if changes := narration.changes(replay, played.before, played.after):
        yield f"    {'; '.join(changes)}"
    yield from (f"    flag: {each.message} [{each.rule}]" for each in played.violations)
    yield from (f"    note: {note}" for note in replay.notes(played))


def show(replay: Replay, shown: Report) -> Iterator[str]:
    yield heading(shown)
    yield from position(replay, shown)
    remarks = [
        text
        for played in replay.lines
        if played.turn == shown.turn
        for text in line(replay, played)
    ]
    remarks += [
        f"Flag on turn {flag.turn}: {flag.message} [{flag.rule}]"
        for flag in shown.flags
        if flag.turn != shown.turn or flag.rule == "result.recorded"
    ]
    remarks += [f"Note on turn {n.turn}: {n.text}" for n in shown.notes if 0 < n.turn < shown.turn]
    remarks += [f"Note: {text}" for text in (shown.comments, *replay.notes(None)) if text]
    if remarks:
        yield ""
        yield from remarks


def replay_text(replay: Replay, seq: int, turn: int | None) -> Iterator[str]:
    """Every turn up to `turn`, and the position after it."""
    shown = report(replay, seq, turn)
    yield heading(shown)
    yield from (f"Note: {text}" for text in (shown.comments, *replay.notes(None)) if text)
    round_number = 0
    for played in replay.lines:
        if played.turn > shown.turn:
            break
        if not played.aside and played.after.clock.round != round_number:
            round_number = played.after.clock.round
            yield f"\nRound {round_number}"
        yield from line(replay, played)
    yield ""
    yield from position(replay, shown)
