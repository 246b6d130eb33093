"""Any game on the `eventsourcing` library and SQLite, with our events and our reducer.

The peer has the easier job: it gets its events ready-made, checks no rule and no checksum, keeps
only the last state, and commits once for a whole line.
"""

from functools import cache, reduce
from operator import or_

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from istanbul.engine import lines, referee

# Each game's ruleset and first state, which the peer need not store or read.
_starts = []


@cache
def _holder(rules):
    """msgspec analyses a bare union on every call, but a struct's fields only once."""
    return msgspec.defstruct("Holder", [("event", reduce(or_, rules.events))])


class Table(Aggregate):
    def __init__(self, start):
        self.start, self.position = start, _starts[start][1]

    @event("Happened")
    def take(self, seen, opens, closes):
        """`opens` is the seat whose turn starts with this event, or None."""
        rules, state = _starts[self.start][0], self.position
        if opens is not None:
            state = referee.begin_turn(rules, state, opens)
        state = rules.apply(state, msgspec.convert({"event": seen}, _holder(rules)).event)
        self.position = referee.end_turn(rules, state) if closes else state


def events_of(move):
    """The arguments of `take` for each event of a line."""
    last = -1 if move.aside else len(move.events) - 1
    return [
        (seen, None if index or move.aside else move.seat, index == last)
        for index, seen in enumerate(msgspec.to_builtins(move.events))
    ]


def lines_of(replay):
    return [events_of(line.move) for line in replay.lines]


class Store:
    def __init__(self, path):
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        self._application = Application(env=settings)
        with self._application.recorder.datastore.transaction(commit=False) as cursor:
            cursor.execute("PRAGMA synchronous")
            assert cursor.fetchone()[0] >= 2, "SQLite does not sync its commits"
        self.open = self._application.repository.get
        self.close = self._application.close

    def new(self, replay):
        _starts.append((replay.rules, replay.start))
        table = Table(len(_starts) - 1)
        self._application.save(table)
        return table

    def add(self, table, line):
        for arguments in line:
            table.take(*arguments)
        self._application.save(table)

    def add_typed(self, table, text, names):
        """All that `Game.add` does: the line is read and checked first."""
        rules = _starts[table.start][0]
        move = lines.parse(rules, table.position, text, names)
        assert not referee.play(rules, table.position, move).violations
        self.add(table, events_of(move))
