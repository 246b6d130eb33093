"""From one game's log to its rows in every table."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import msgspec

from istanbul.archive import Archive
from istanbul.errors import IstanbulError, explain
from istanbul.game import timing
from istanbul.game.replay import Played, Replay
from istanbul.log.details import Seat
from istanbul.log.file import SUFFIX, LogFile
from istanbul.log.history import History, resolve
from istanbul.log.records import Standing
from istanbul.points import tidy
from istanbul.query import tables as t
from istanbul.rulesets import Row
from istanbul.rulesets.common import COMMON_EVENTS
from istanbul.rulesets.protocol import Scoring
from istanbul.rulesets.registry import MissingRulesetError

_encode = msgspec.json.Encoder().encode


class Rows(defaultdict[str, list[Any]]):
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


def extract(archive: Archive, id: str, signature: str) -> Rows:
    """A log that cannot be read gives only its row in `cache.files`, which says why."""
    path = archive.folder / f"{id}{SUFFIX}"
    rows, problem = Rows(), None
    try:
        try:
            _played_rows(rows, archive.open_listed(path, as_recorded=True).replay)
        except MissingRulesetError as error:
            problem = f"{path}: its turns are left out, because {error}"
            _unplayed_rows(rows, path, id)
    except (IstanbulError, OSError) as error:
        rows, problem = Rows(), f"left out: {explain(error)}"
    except Exception as error:  # A faulty plug-in must not hide the other games.
        rows, problem = Rows(), f"left out: {path} could not be replayed ({error!r})"
    rows.add(t.FileRow(id, signature, problem))
    return rows


def _unplayed_rows(rows: Rows, path: Path, id: str) -> None:
    records = LogFile(path).records
    history, result = resolve(records), records[-1].result
    details = history.details
    if history.header.game == id:
        unknown = (Standing(None, None, None),) * len(details.seats)
        status = "finished" if result else details.status or "playing"
        _game_rows(rows, history, _Summary(status, result or unknown, details.minutes))


def _played_rows(rows: Rows, replay: Replay) -> None:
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
    seconds = timing.turn_seconds(replay)
    for line in replay.lines:
        if not line.aside:
            rows.add(_turn_row(replay, line, seconds.get(line.turn)))
        _event_rows(rows, replay, line)
    for flag in flags:
        rows.add(t.FlagRow(replay.id, flag.turn, flag.rule, flag.message))
    for turn, text in replay.notes_by_turn:
        rows.add(t.NoteRow(replay.id, turn, text))


def _game_rows(rows: Rows, history: History, summary: _Summary) -> None:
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
            voided=history.voided,
        )
    )
    _mention_rows(rows, history)
    if history.voided:
        return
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
        )
    )
    first = next((entry.line.seat for entry in history.entries if not entry.line.aside), 0)
    for number, (seat, standing) in enumerate(zip(seats, summary.standings, strict=False), 1):
        rows.add(_result_row(id, number, seat, standing, started=number == first))
    for expansion in details.expansions:
        rows.add(t.ExpansionRow(id, expansion.name, expansion.id))


def _mention_rows(rows: Rows, history: History) -> None:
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


def _person(replay: Replay, seat: int) -> tuple[str | None, str | None]:
    """The name and id at a seat."""
    seats = replay.details.seats
    if 0 < seat <= len(seats) and seats[seat - 1].player:
        return seats[seat - 1].name, seats[seat - 1].player
    return None, None


def _turn_row(replay: Replay, line: Played, seconds: float | None) -> t.TurnRow:
    seat, rules = line.move.seat, replay.rules
    seated = 0 < seat <= len(replay.names)
    holdings = rules.holdings(line.after, seat) if seated else {}
    name, id = _person(replay, seat)
    return t.TurnRow(
        game_id=replay.id,
        turn=line.turn,
        round=line.after.clock.round,
        seat=seat or None,
        player=name,
        notation=replay.notation(line),
        seconds=seconds,
        rubies=holdings.get("rubies"),
        lira=holdings.get("lira"),
        player_id=id,
        typed=line.entry.line.text,
        score=next(iter(rules.standing(line.after, seat)), None) if seated else None,
    )


def _event_rows(rows: Rows, replay: Replay, line: Played) -> None:
    events, states, entry = rows[t.EventRow.table], line.states, line.entry
    for index, event in enumerate(line.move.events):
        seat, tag = event.seat, str(event.__struct_config__.tag)
        data = msgspec.Raw(_encode(event))
        events.append(
            t.EventRow(
                replay.id, len(events) + 1, line.turn, seat or None, tag, entry.at, data, entry.seq
            )
        )
        if isinstance(event, COMMON_EVENTS) or line.is_stranded:
            continue
        for row in replay.rules.rows(states[index], event, states[index + 1]):
            fields = msgspec.structs.asdict(row)
            owner = fields.pop("seat", seat)
            name, id = _person(replay, owner)
            context = t.Context(
                replay.id, line.turn, line.after.clock.round, owner or None, name, id
            )
            rows[row.table].append(msgspec.structs.asdict(context) | fields)
