"""From one game's log to its rows in every table."""

from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import astuple

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.engine.core_events import COMMON_KINDS
from istanbul.engine.model import Event
from istanbul.engine.protocol import AnyRuleset, Scoring
from istanbul.engine.registry import MissingRulesetError
from istanbul.engine.tables import Row, TurnColumn
from istanbul.errors import IstanbulError, explain
from istanbul.game import timing
from istanbul.game.replay import Replay
from istanbul.log.details import Seat
from istanbul.log.file import SUFFIX, LogFile
from istanbul.log.history import History, resolve
from istanbul.log.records import Standing
from istanbul.points import tidy
from istanbul.query.projection import tables as t
from istanbul.text import printable

_encode = msgspec.json.Encoder().encode
_NOBODY = (None, None)


class RowsByTable(defaultdict[str, list[Any]]):
    """Rows by table name."""

    def __init__(self) -> None:
        super().__init__(list)

    def add(self, row: Row) -> None:
        self[row.table].append(row)


class _Summary(msgspec.Struct):
    """What the rules add to a game's history. Without its ruleset, the log alone supplies it."""

    status: str
    standings: tuple[Standing, ...]
    minutes: int | None
    rounds: int = 0
    flags: int = 0
    scoring: Scoring = Scoring()


def extract(archive: Archive, id: str, signature: str) -> RowsByTable:
    """A log that cannot be read gives only its row in `cache.files`, which says why."""
    path = archive.folder / f"{id}{SUFFIX}"
    rows, problem = RowsByTable(), None
    try:
        try:
            _played_rows(rows, archive.open_listed(path, as_recorded=True).replay)
        except MissingRulesetError as error:
            problem = f"{path}: its turns are left out, because {error}"
            _unplayed_rows(rows, path, id)
    except (IstanbulError, OSError) as error:
        rows, problem = RowsByTable(), f"left out: {explain(error)}"
    except Exception as error:  # A faulty plug-in must not hide the other games.
        rows, problem = RowsByTable(), f"left out: {path} could not be replayed ({error!r})"
    key = id.encode(errors="backslashreplace").decode()
    rows.add(t.FileRow(key, signature, problem and printable(problem)))
    return rows


def _unplayed_rows(rows: RowsByTable, path: Path, id: str) -> None:
    records = LogFile(path).records
    history, result = resolve(records), records[-1].result
    details = history.details
    if history.header.game == id:
        unknown = (Standing(None, None, None),) * len(details.seats)
        status = "finished" if result else details.status or "playing"
        _game_rows(rows, history, _Summary(status, result or unknown, details.minutes))


def _played_rows(rows: RowsByTable, replay: Replay) -> None:
    flags, state = replay.flags, replay.state
    summary = _Summary(
        replay.status,
        replay.standings,
        timing.minutes(replay),
        state.clock.round,
        len(flags),
        replay.rules.scoring(state),
    )
    _game_rows(rows, replay.history, summary)
    if replay.history.voided:
        return
    _turn_rows(rows, replay)
    _event_rows(rows, replay)
    for flag in flags:
        rows.add(t.FlagRow(replay.id, flag.turn, flag.rule, flag.message))
    for turn, text in replay.notes_by_turn:
        rows.add(t.NoteRow(replay.id, turn, text))


def _game_rows(rows: RowsByTable, history: History, summary: _Summary) -> None:
    header, details = history.header, history.details
    id, seats = header.game, details.seats
    turns = sum(not entry.line.aside for entry in history.entries)
    rows.add(
        t.ListingRow(
            game_id=id,
            title=details.title.name,
            ruleset=header.ruleset,
            played_on=details.played_on,
            started_at=details.started_at,
            created_at=header.at,
            status=summary.status,
            turns=turns,
            players=[seat.name for seat in seats],
            player_ids=[seat.player for seat in seats],
            winning_seats=[n for n, standing in enumerate(summary.standings, 1) if standing.won],
            flags=summary.flags,
            simulated=header.simulated,
            what_if=header.parent is not None,
            voided=history.voided,
        )
    )
    _mention_rows(rows, history)
    if history.voided:
        return
    has_score = any(seat.score for seat in seats) or any(each.score for each in summary.standings)
    origin = "simulated" if header.simulated else "recorded"
    rows.add(
        t.GameRow(
            game_id=id,
            title=details.title.name,
            ruleset=header.ruleset,
            played_on=details.played_on,
            location=details.location,
            minutes=summary.minutes,
            quantity=details.quantity,
            status=summary.status,
            counted=details.counted,
            simulated=header.simulated,
            player_count=sum(not seat.npc for seat in seats),
            turns=turns,
            source=history.source.kind if history.source else origin,
            title_id=details.title.id,
            started_at=details.started_at,
            rounds=details.rounds or summary.rounds or None,
            cooperative=summary.scoring.cooperative,
            lowest_wins=summary.scoring.lowest_wins,
            rated=details.rated,
            variant=details.variant,
            comments=details.comments,
            options=msgspec.Raw(_encode(details.options)),
            parent_id=header.parent.game if header.parent else None,
            import_batch=header.source.batch if header.source else None,
            created_at=header.at,
            begun=turns > 0 or summary.status != "playing" or has_score,
        )
    )
    first = next((entry.line.seat for entry in history.entries if not entry.line.aside), 0)
    for number, (seat, standing) in enumerate(zip(seats, summary.standings, strict=False), 1):
        rows.add(_result_row(id, number, seat, standing, started=number == first))
    for expansion in details.expansions:
        rows.add(t.ExpansionRow(id, expansion.name, expansion.id))


def _mention_rows(rows: RowsByTable, history: History) -> None:
    header, details = history.header, history.details
    titles = enumerate((details.title, *details.expansions))
    seats = enumerate(details.seats, 1)
    when = details.played_on, header.at, history.voided
    for kind, position, id, name in (
        *(("title", position, title.id, title.name) for position, title in titles),
        *(("player", number, seat.player, seat.name) for number, seat in seats if seat.player),
    ):
        rows.add(t.MentionRow(header.game, kind, position, id, name, id, name, *when))


def _result_row(id: str, number: int, seat: Seat, standing: Standing, started: bool) -> t.ResultRow:
    derived_text = None if standing.score is None else str(tidy(standing.score))
    return t.ResultRow(
        game_id=id,
        seat=number,
        player=seat.name if seat.player else None,
        score=standing.score,
        score_text=seat.score or derived_text,
        place=standing.place,
        won=standing.won,
        team=seat.team,
        role=seat.role,
        player_id=seat.player,
        name_at_table=seat.name,
        started=started or seat.started,
        first_play=seat.first_play,
        npc=seat.npc,
    )


def _people(replay: Replay) -> dict[int, tuple[str | None, str | None]]:
    """The name and id at each seat that has a known person."""
    seats = enumerate(replay.details.seats, 1)
    return {number: (seat.name, seat.player) for number, seat in seats if seat.player}


def _turn_rows(rows: RowsByTable, replay: Replay) -> None:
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


def _event_rows(rows: RowsByTable, replay: Replay) -> None:
    """A row in `events` for each event, and those that it has in the ruleset's own tables."""
    game, people, rows_of = replay.id, _people(replay), replay.rules.sql.rows
    events: list[t.EventRow] = []
    for line in replay.lines:
        turn, round, at, record = line.turn, line.after.clock.round, line.entry.at, line.entry.seq
        states, stranded = line.states, line.is_stranded
        for index, event in enumerate(line.move.events):
            kind, seat = type(event), event.seat
            events.append(
                t.EventRow(game, len(events) + 1, turn, seat or None, _tag(kind), at, event, record)
            )
            if stranded or kind in COMMON_KINDS:
                continue
            for row in rows_of(states[index], event, states[index + 1]):
                owner = getattr(row, "seat", seat)
                name, id = people.get(owner, _NOBODY)
                whole = _with_context(type(row))
                rows[row.table].append(
                    whole(game, turn, round, owner or None, name, id, *astuple(row))
                )
    if events:
        rows[t.EventRow.table] = events


@cache
def _tag(kind: type[Event]) -> str:
    return str(kind.__struct_config__.tag)


@cache
def _with_context(kind: type[Row]) -> type[msgspec.Struct]:
    """A struct of the leading columns, and then the row's. It is far quicker than a dict."""
    context = t.LeadingColumns.__struct_fields__
    own = [f"_{name}" if name in context else name for name in kind.__struct_fields__]
    return msgspec.defstruct(kind.__name__, [*context, *own], gc=False)
