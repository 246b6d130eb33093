"""The rows of a game's turns and events, with those that its ruleset adds."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from istanbul.engine import registry
from istanbul.engine.model import Event
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.tables import Row, TurnColumn
from istanbul.game import timing
from istanbul.game.replay import Played, Replay
from istanbul.query.projection import tables as t
from istanbul.query.projection.tables import Batch, RowsByTable


def _leading_columns(replay: Replay, lines: Sequence[Played], seats: Sequence[int]) -> Batch:
    known = [(number, seat) for number, seat in enumerate(replay.details.seats, 1) if seat.player]
    names = {number: seat.name for number, seat in known}
    ids = {number: seat.player for number, seat in known}
    return {
        "game_id": [replay.id] * len(lines),
        "turn": [line.turn for line in lines],
        "round": [line.after.clock.round for line in lines],
        "seat": [seat or None for seat in seats],
        "player": list(map(names.get, seats)),
        "player_id": list(map(ids.get, seats)),
    }


def add_turn_rows(rows: RowsByTable, replay: Replay) -> None:
    lines = [line for line in replay.lines if not line.aside]
    if not lines:
        return
    rules, seats = replay.rules, [line.move.seat for line in lines]
    seated = range(1, len(replay.names) + 1)
    after = [(line.after, line.move.seat) for line in lines]
    standings = [rules.standing(state, seat) if seat in seated else () for state, seat in after]
    turns = _leading_columns(replay, lines, seats)
    turns["notation"] = [replay.notation(line) for line in lines]
    turns["seconds"] = list(map(timing.turn_seconds(replay).get, turns["turn"]))
    turns["typed"] = [line.entry.line.text for line in lines]
    turns["score"] = [standing[0] if standing else None for standing in standings]
    if extras := _turn_columns(rules):
        holdings_of = rules.description.holdings
        holdings = [holdings_of(state, seat) if seat in seated else {} for state, seat in after]
        for extra in extras:
            turns[extra.name] = _fitting([each.get(extra.holding) for each in holdings], extra.kind)
    rows[t.TurnRow.table].append(turns)


@cache
def _turn_columns(rules: AnyRuleset) -> list[TurnColumn]:
    """A plug-in also fills the columns of our own rulesets, if it has the same holdings."""
    ours = [] if rules.name in registry.built_in() else map(registry.load, registry.built_in())
    extras = {each.name: each for owner in (*ours, rules) for each in owner.sql.turn_columns}
    return list(extras.values())


def _fitting(values: list[object], kind: type) -> list[object]:
    """One value of another type would keep every game's turns from loading."""
    kinds = (int, float) if kind is float else (kind,)
    return [value if type(value) in kinds else None for value in values]


def add_event_rows(rows: RowsByTable, replay: Replay) -> None:
    events = [event for line in replay.lines for event in line.move.events]
    if not events:
        return
    lines = [line for line in replay.lines for _ in line.move.events]
    rows[t.EventRow.table].append(
        {
            "game_id": [replay.id] * len(events),
            "seq": list(range(1, len(events) + 1)),
            "turn": [line.turn for line in lines],
            "seat": [event.seat or None for event in events],
            "type": list(map(_tag, map(type, events))),
            "recorded_at": [line.entry.at for line in lines],
            "data": events,
            "record": [line.entry.seq for line in lines],
        }
    )


@cache
def _tag(kind: type[Event]) -> str:
    return str(kind.__struct_config__.tag)


def add_own_rows(rows: RowsByTable, replay: Replay) -> None:
    """The rows of the ruleset's own tables."""
    by_kind: dict[type[Row], list[tuple[Played, int, Row]]] = defaultdict(list)
    for found in replay.own_rows():
        by_kind[type(found[2])].append(found)
    for kind, of_kind in by_kind.items():
        lines, actors, own = zip(*of_kind, strict=True)
        batch = t.batch_of(own)
        rows[kind.table].append(batch | _leading_columns(replay, lines, batch.get("seat", actors)))
