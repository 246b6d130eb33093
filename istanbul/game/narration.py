"""A game in plain words: what a line did, what it changed, and how things stand."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import groupby
from typing import Any

from istanbul.engine.core_events import COMMON_EVENTS, narrate_common
from istanbul.engine.protocol import AnyRuleset
from istanbul.game.replay import Played, Replay
from istanbul.points import tidy, written
from istanbul.text import listing


def phrase(replay: Replay, line: Played, index: int) -> str:
    """What one event of a line did, without a subject."""
    event = line.move.events[index]
    if isinstance(event, COMMON_EVENTS):
        return narrate_common(event)
    return replay.rules.description.narrate(line.states[index], event, line.states[index + 1])


def sentence(replay: Replay, line: Played, events: int | None = None) -> str:
    """The line, or its first few events, as one sentence for each actor."""
    if line.is_stranded:
        return "This line is for a seat that the game does not have."
    narrate_line, told = replay.rules.description.narrate_line, line.move.events
    if narrate_line and not any(isinstance(event, COMMON_EVENTS) for event in told):
        return narrate_line(line.states[0], told, line.after)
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
        return written(tidy(value))
    return "" if value is None else str(value)


def show_holding(name: str, value: Any) -> str:
    """A holding with its name, unless it is empty: '1 card', '2 wood', 'tiles: red'."""
    shown = show_value(value)
    if isinstance(value, int | float):
        return f"{shown} {singular(name) if value == 1 else name}"
    return shown if not shown or isinstance(value, Mapping) else f"{name}: {shown}"


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, str]:
    """For each holding that changed, the change: '+4', '-2 wood, +1 stone', '→ north'."""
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
            found[name] = f"→ {show_value(new) or 'none'}"
    return {name: change for name, change in found.items() if change}


def change_text(
    rules: AnyRuleset, before: Any, after: Any, seat: int, numbers_only: bool = False
) -> str:
    """What a seat gained and lost, such as '+1 card, -10 coins'."""
    now, parts = rules.description.holdings(after, seat), []
    for name, change in differences(rules.description.holdings(before, seat), now).items():
        if isinstance(now[name], Mapping):
            parts.append(change)
        elif isinstance(now[name], int | float):
            parts.append(f"{change} {singular(name) if change in ('+1', '-1') else name}")
        elif not numbers_only:
            parts.append(f"{name} {change}")
    return ", ".join(parts)


def singular(name: str) -> str:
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
    next_up = replay.rules.description.next_up
    if told := next_up and next_up(state):
        return told
    due = replay.rules.flow.due(state)
    if not due:
        return "In progress."
    last_round = " This is the last round." if replay.rules.ending(state) else ""
    return f"{listing([*map(replay.name, due)])} to play.{last_round}"


def advice(replay: Replay, state: Any) -> list[str]:
    """What the recorder should know about this position."""
    unsure = [
        f"{replay.name(seat)} had a turn or card that nobody saw, and goes unchecked until "
        f"`{replay.name(seat)}: adjust …` states what changed."
        for seat in state.clock.unsure
    ]
    return [*replay.rules.description.advice(state), *unsure, *team_advice(replay)]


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
