"""The rows of a game's turns and events, with those that its ruleset adds."""

from functools import cache

import msgspec
from msgspec.structs import astuple

from istanbul.engine import registry
from istanbul.engine.model import Event
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.tables import Row, TurnColumn
from istanbul.game import timing
from istanbul.game.replay import Replay
from istanbul.query.projection import tables as t
from istanbul.query.projection.tables import RowsByTable

_NOBODY = (None, None)


def _people(replay: Replay) -> dict[int, tuple[str | None, str | None]]:
    """The name and id at each seat that has a known person."""
    seats = enumerate(replay.details.seats, 1)
    return {number: (seat.name, seat.player) for number, seat in seats if seat.player}


def add_turn_rows(rows: RowsByTable, replay: Replay) -> None:
    rules, people, seconds = replay.rules, _people(replay), timing.turn_seconds(replay)
    extras, whole_row = _turn_row_type(rules)
    for line in replay.lines:
        if line.aside:
            continue
        seat, after = line.move.seat, line.after
        seated = 0 < seat <= len(replay.names)
        holdings = rules.description.holdings(after, seat) if seated and extras else {}
        standing = rules.standing(after, seat) if seated else ()
        name, id = people.get(seat, _NOBODY)
        rows[t.TurnRow.table].append(
            whole_row(
                game_id=replay.id,
                turn=line.turn,
                round=after.clock.round,
                seat=seat or None,
                player=name,
                notation=replay.notation(line),
                seconds=seconds.get(line.turn),
                player_id=id,
                typed=line.entry.line.text,
                score=standing[0] if standing else None,
                **{each.name: _if_it_fits(holdings.get(each.holding), each) for each in extras},
            )
        )


@cache
def _turn_row_type(rules: AnyRuleset) -> tuple[list[TurnColumn], type[msgspec.Struct]]:
    """A plug-in also fills the columns of our own rulesets, if it has the same holdings."""
    ours = [] if rules.name in registry.built_in() else map(registry.load, registry.built_in())
    extras = {each.name: each for owner in (*ours, rules) for each in owner.sql.turn_columns}
    fields = [*t.TurnRow.__struct_fields__, *extras]
    return list(extras.values()), msgspec.defstruct("WholeTurnRow", fields, gc=False)


def _if_it_fits(value: object, column: TurnColumn) -> object:
    """One value of another type would keep every game's turns from loading."""
    return (
        value if type(value) is column.kind or (type(value), column.kind) == (int, float) else None
    )


def add_event_rows(rows: RowsByTable, replay: Replay) -> None:
    """A row in `events` for each event, and those that it has in the ruleset's own tables."""
    game, people = replay.id, _people(replay)
    events: list[t.EventRow] = []
    for line in replay.lines:
        turn, at, record = line.turn, line.entry.at, line.entry.seq
        for event in line.move.events:
            seat, tag = event.seat or None, _tag(type(event))
            events.append(t.EventRow(game, len(events) + 1, turn, seat, tag, at, event, record))
    if events:
        rows[t.EventRow.table] = events
    for line, actor, row in replay.own_rows():
        owner, round = getattr(row, "seat", actor), line.after.clock.round
        name, id = people.get(owner, _NOBODY)
        whole = _with_context(type(row))
        rows[row.table].append(
            whole(game, line.turn, round, owner or None, name, id, *astuple(row))
        )


@cache
def _tag(kind: type[Event]) -> str:
    return str(kind.__struct_config__.tag)


@cache
def _with_context(kind: type[Row]) -> type[msgspec.Struct]:
    """A struct of the leading columns, and then the row's. It is far quicker than a dict."""
    context = t.LeadingColumns.__struct_fields__
    own = [f"_{name}" if name in context else name for name in kind.__struct_fields__]
    return msgspec.defstruct(kind.__name__, [*context, *own], gc=False)
