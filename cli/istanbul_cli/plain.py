"""A game as plain text."""

from collections.abc import Iterator

from istanbul.game import narration
from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.replay import Played, Replay
from istanbul.presentation.scene import scene_at
from istanbul.presentation.turns import told
from istanbul.text import listing
from istanbul_cli.plain_table import on_the_table
from istanbul_cli.terminal import table

_NOT_SHOWN = ("player_id", "won", "score_text")


def heading(shown: GameAtTurn) -> str:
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


def position(replay: Replay, shown: GameAtTurn) -> Iterator[str]:
    at_end = shown.turn == shown.turns
    standing = narration.verdict(replay)
    if not at_end:
        standing = narration.to_play(replay, replay.state_at(shown.turn))
    progress = f"Turn {shown.turn} of {shown.turns}, round {shown.round}. " if shown.turns else ""
    yield progress + standing
    if shown.players:
        yield f"\n{_players(replay, shown)}"
    yield from (f"\n{part}" for part in on_the_table(scene_at(replay, shown.turn)))


def _players(replay: Replay, shown: GameAtTurn) -> str:
    rules, players = replay.rules, shown.players
    hidden = {*_NOT_SHOWN, *rules.description.extras(replay.start, 1)}
    blank = dict.fromkeys(key for player in players for key in player)
    rows = [blank | each | {"score": each["score_text"] or each["score"]} for each in players]
    keys = [
        key
        for key in rows[0]
        if key not in hidden
        and any(row[key] is not None for row in rows)
        # A score that is one of the holdings has its column there.
        and not (key == "score" and all(row[key] == row.get(rules.drawing.score) for row in rows))
    ]
    for row, player in zip(rows, players, strict=True):
        if player["score"] is not None and str(row["score"]) != str(player["score"]):
            row["score"] = f"{row['score']} = {player['score']}"
    cells = [[narration.show_value(row[key]) for key in keys] for row in rows]
    return table(keys, cells, [isinstance(rows[0][key], int | float) for key in keys])


def line(replay: Replay, played: Played) -> Iterator[str]:
    shown = told(replay, played)
    name = replay.name(shown.actor)
    yield f"{shown.address}. {f'{name}: ' if name else ''}{shown.notation}"
    yield f"    {shown.sentence}"
    # A pad's sentence has its points already.
    holdings = replay.rules.description.holdings(played.after, 1) if shown.changes else {}
    if shown.changes and not (replay.rules.definition and [*holdings] == ["score"]):
        yield f"    {'; '.join(shown.changes)}"
    yield from (f"    flag: {each.message} [{each.rule}]" for each in shown.flags)
    yield from (f"    note: {note}" for note in shown.notes)


def show(replay: Replay, shown: GameAtTurn) -> Iterator[str]:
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
    shown = game_at(replay, seq, turn)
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
