"""From one game's log to its rows in every table."""

from pathlib import Path

from istanbul.archive import Archive
from istanbul.engine.registry import MissingRulesetError
from istanbul.errors import IstanbulError, explain
from istanbul.game import timing
from istanbul.game.replay import Replay
from istanbul.log.file import SUFFIX, LogFile
from istanbul.log.history import resolve
from istanbul.log.records import Standing
from istanbul.query.projection import tables as t
from istanbul.query.projection.game_rows import GameOutcome, add_game_rows
from istanbul.query.projection.tables import RowsByTable
from istanbul.query.projection.turn_rows import add_event_rows, add_own_rows, add_turn_rows
from istanbul.text import printable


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
    rows.add(t.FileRow(key, signature, problem and printable(problem), tuple(rows)))
    return rows


def _unplayed_rows(rows: RowsByTable, path: Path, id: str) -> None:
    records = LogFile(path).records
    history, result = resolve(records), records[-1].result
    details = history.details
    if history.header.game == id:
        unknown = (Standing(None, None, None),) * len(details.seats)
        status = "finished" if result else details.status or "playing"
        add_game_rows(rows, history, GameOutcome(status, result or unknown, details.minutes))


def _played_rows(rows: RowsByTable, replay: Replay) -> None:
    flags, state = replay.flags, replay.state
    summary = GameOutcome(
        replay.status,
        replay.standings,
        timing.minutes(replay),
        timing.rounds(replay) or 0,
        len(flags),
        replay.rules.scoring(state),
    )
    add_game_rows(rows, replay.history, summary)
    if replay.history.voided:
        return
    add_turn_rows(rows, replay)
    add_event_rows(rows, replay)
    add_own_rows(rows, replay)
    rows.add(*(t.FlagRow(replay.id, flag.turn, flag.rule, flag.message) for flag in flags))
    rows.add(*(t.NoteRow(replay.id, turn, text) for turn, text in replay.notes_by_turn))
