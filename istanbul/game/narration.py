"""A game in plain words: what a line did, what it changed, and how things stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from istanbul.game.game import Change, Game
from istanbul.game.replay import Played, Replay
from istanbul.log import records as r
from istanbul.points import tidy
from istanbul.rulesets.common import COMMON_EVENTS, narrate_common
from istanbul.rulesets.protocol import AnyRuleset
from istanbul.text import listing


def phrase(replay: Replay, line: Played, index: int) -> str:
    """What one event of a line did, without a subject."""
    event = line.move.events[index]
    if isinstance(event, COMMON_EVENTS):
        return narrate_common(event)
    return replay.rules.narrate(line.states[index], event, line.states[index + 1])


def sentence(replay: Replay, line: Played, events: int | None = None) -> str:
    """The line, or its first few events, as one sentence for each actor."""
    if line.is_stranded:
        return "This line is for a seat that the game does not have."
    sentences = []
    for seat, group in groupby(enumerate(line.move.events[:events]), key=lambda pair: pair[1].seat):
        phrases = [text for index, _ in group if (text := phrase(replay, line, index))]
        if phrases:
            sentences.append(f"{replay.name(seat) or 'The table'} {listing(phrases)}.")
    return " ".join(sentences)


def show_value(value: Any) -> str:
    """A holding as text."""
    if isinstance(value, Mapping):
        return ", ".join(f"{count} {name}" for name, count in value.items() if count)
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    if isinstance(value, float):
        return str(tidy(value))
    return "" if value is None else str(value)


def show_holding(name: str, value: Any) -> str:
    """A holding with its name, unless it is empty: '1 ruby', '2 spice', 'tiles: red'."""
    shown = show_value(value)
    if isinstance(value, int | float):
        return f"{shown} {_singular(name) if value == 1 else name}"
    return shown if not shown or isinstance(value, Mapping) else f"{name}: {shown}"


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, str]:
    """For each holding that changed, the change: '+4', '-2 fabric, +1 spice', '→ Fountain'."""
    found = {}
    for name, new in after.items():
        old = before.get(name)
        if new == old:
            continue
        if isinstance(new, int | float):
            found[name] = f"{tidy(new - (old or 0)):+}"
        elif isinstance(new, Mapping):
            had = old or {}
            steps = {item: new.get(item, 0) - had.get(item, 0) for item in (*new, *had)}
            found[name] = ", ".join(f"{step:+} {item}" for item, step in steps.items() if step)
        elif isinstance(new, list | tuple):
            was, now = Counter(old or ()), Counter(new)
            items = [*(f"+{item}" for item in now - was), *(f"-{item}" for item in was - now)]
            found[name] = " ".join(items)
        else:
            found[name] = f"→ {show_value(new)}"
    return {name: change for name, change in found.items() if change}


def change_text(
    rules: AnyRuleset, before: Any, after: Any, seat: int, numbers_only: bool = False
) -> str:
    """What a seat gained and lost, such as '+1 ruby, -10 lira'."""
    now, parts = rules.holdings(after, seat), []
    for name, change in differences(rules.holdings(before, seat), now).items():
        if isinstance(now[name], Mapping):
            parts.append(change)
        elif isinstance(now[name], int | float):
            parts.append(f"{change} {_singular(name) if change in ('+1', '-1') else name}")
        elif not numbers_only:
            parts.append(f"{name} {change}")
    return ", ".join(parts)


def _singular(name: str) -> str:
    if name.endswith(("ss", "us")):
        return name
    return name.removesuffix("ies") + "y" if name.endswith("ies") else name.removesuffix("s")


def changes(replay: Replay, before: Any, after: Any) -> list[str]:
    """One text for each player whose holdings changed."""
    texts = (
        change_text(replay.rules, before, after, seat + 1) for seat in range(len(replay.names))
    )
    return [f"{name}: {text}" for name, text in zip(replay.names, texts, strict=True) if text]


def verdict(replay: Replay) -> str:
    """How the game stands: who is to play, or who won."""
    if replay.status == "playing":
        return to_play(replay, replay.state)
    if replay.status == "abandoned":
        return "Abandoned."
    winners = replay.winners
    if not winners:
        lost = any(seat.won is False for seat in replay.standings)
        return "Everyone loses." if lost else "Finished, with no winner recorded."
    return f"{listing(winners)} {'wins' if len(winners) == 1 else 'win'}."


def to_play(replay: Replay, state: Any) -> str:
    if not replay.rules.seated:
        return "In progress."
    last_round = " This is the last round." if replay.rules.ending(state) else ""
    return f"{replay.name(state.clock.next_seat)} to play.{last_round}"


def advice(replay: Replay, state: Any) -> list[str]:
    """What the recorder should know about this position."""
    unsure = [
        f"{replay.name(seat)} had a turn or card that nobody saw, and goes unchecked until "
        f"`{replay.name(seat)}: adjust …` states what changed."
        for seat in state.clock.unsure
    ]
    return [*replay.rules.advice(state), *unsure, *team_advice(replay)]


def team_advice(replay: Replay) -> list[str]:
    """Someone who gives the members of a team different scores may expect them to be added."""
    scores: dict[str, set[float]] = defaultdict(set)
    for seat, standing in zip(replay.details.seats, replay.standings, strict=True):
        if seat.team and standing.score is not None and seat.won is None:
            scores[seat.team].add(standing.score)
    return [
        f"The members of {team} have different scores. The best one counts; they are not added."
        for team, values in scores.items()
        if len(values) > 1
    ]


def describe_record(record: r.Record, records: list[r.Record]) -> str:
    """One line for the history of a log."""
    return _described(record, {each.id: each for each in records})


def _described(record: r.Record, by_id: dict[str, r.Record]) -> str:
    if isinstance(record, r.Add):
        return record.line.text
    target = getattr(record, "target", None) or getattr(record, "before", None)
    about = ""
    if aimed_at := by_id.get(target or ""):
        # Each insert can name the one before it, so only an undo or redo looks a step further.
        further = isinstance(record, r.Undo | r.Redo) and not isinstance(aimed_at, r.Undo | r.Redo)
        about = f"'{_described(aimed_at, by_id if further else {})}' (record {aimed_at.seq})"
    moved = len(getattr(record, "reseated", ()))
    reseated = f", reseating {moved} later turns" if moved else ""
    match record:
        case r.Header():
            return f"start {record.details.title.name}"
        case r.Fix():
            return f"fix {about} to '{record.line.text}'"
        case r.Insert():
            return f"insert '{record.line.text}'{f' before {about}' if about else ''}{reseated}"
        case r.Note():
            return f"note: {record.text}"
        case r.Edit():
            fields = [*record.fields, *(name for seat in record.seats for name in seat.fields)]
            fields += ["seating"] * (record.seating is not None)
            return f"{record.__struct_config__.tag} ({', '.join(dict.fromkeys(fields))})"
        case r.Revision():
            return f"newer details from {record.source.kind}"
    return f"{record.__struct_config__.tag} {about}".strip() + reseated


def history(game: Game) -> Iterator[tuple[r.Record, str, bool]]:
    """Each record of the log, what it says, and whether it is undone."""
    in_force, by_id = game.undo_tree.in_force, {record.id: record for record in game.records}
    for record in game.records:
        undoable = not isinstance(record, r.Header | r.Revision | r.Undo | r.Redo)
        yield record, _described(record, by_id), undoable and record.id not in in_force


def consequences(change: Change) -> list[str]:
    """What a correction does to a game: the lines that it rewrites, flags, holdings, result."""
    before, after = change.before, change.after
    old = {line.entry.id: line for line in before.lines}
    new = {line.entry.id: line for line in after.lines}
    told = [
        f"Gone: {line.address}. {sentence(before, line)}"
        for id, line in old.items()
        if id not in new
    ]
    told += [
        f"Now: {line.address}. {sentence(after, line)}"
        for id, line in new.items()
        if id not in old or old[id].move != line.move
    ]
    if after.turn and after.rules.seated:
        seats = enumerate(zip(before.names, after.names, strict=False), 1)
        told += [
            f"The turns of seat {n} are now {b}'s, not {a}'s." for n, (a, b) in seats if a != b
        ]
    broken = change.new_flags
    told += [f"Turn {flag.turn} now breaks a rule: {flag.message} [{flag.rule}]" for flag in broken]
    told += [f"No longer flagged: turn {flag.turn} [{flag.rule}]" for flag in change.cleared_flags]
    if not broken and isinstance(change.record, r.Fix | r.Insert | r.Strike):
        told.append("No other turn breaks a rule because of this.")
    if any(flag.rule == "turn.order" for flag in broken):
        told.append("If the later turns went to the wrong players, reseating gives them back.")
    if len(before.names) == len(after.names) and (
        moved := changes(after, before.state, after.state)
    ):
        told.append(f"At the end: {'; '.join(moved)}")
    return [*told, verdict(after)]
