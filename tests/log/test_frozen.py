"""Logs of format 1, as the first release wrote them, mean the same in every later one."""

import json
import shutil
from collections import defaultdict
from typing import get_args
from zlib import crc32

import pytest

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.engine.core_events import COMMON_EVENTS
from istanbul.game.at_turn import game_at
from istanbul.log.records import AnyRecord
from tabletop import ROOT

FROZEN = Archive(ROOT / "logs" / "format-1")
EXPECTED = json.loads((FROZEN.folder / "expected.json").read_bytes())
PINNED = ("name", "score", "place", "won", "rubies", "lira", "goods")


def meaning(game):
    """Flags are left out, because a stricter rule may add some."""
    replay, shown = game.replay, game_at(game.replay, game.seq)
    lines = [f"{line.address} {line.move.seat} {line.entry.line.text}" for line in replay.lines]
    return {
        "file_crc": crc32(game.path.read_bytes()),
        "title": shown.title,
        "status": shown.status,
        "turns": shown.turns,
        "rounds": shown.round,
        "lines_crc": crc32("\n".join(lines).encode()),
        "winners": shown.winners,
        "location": shown.location,
        "notes": [note.turn for note in shown.notes],
        "counted": shown.counted,
        "voided": shown.voided,
        "players": [{key: each[key] for key in PINNED if key in each} for each in shown.players],
    }


def tags(types):
    return {each.__struct_config__.tag for each in types}


@pytest.mark.parametrize("id", sorted(EXPECTED.keys() | FROZEN.logs().keys()))
def test_a_frozen_log_has_the_same_turns_and_result(id):
    game = FROZEN.open(id)
    assert meaning(game) == EXPECTED[id]
    assert game.replay.header.simulated
    assert game.replay.derive_result(game.replay.state) == game.replay.recorded


def test_every_record_type_is_frozen():
    written = {type(record) for id in EXPECTED for record in FROZEN.open(id).records}
    assert tags(written) == tags(get_args(AnyRecord))


def test_every_event_type_is_frozen():
    played = defaultdict(set)
    for replay in (FROZEN.open(id).replay for id in EXPECTED):
        played[replay.rules.name] |= tags(e for line in replay.lines for e in line.move.events)
    # All pads have the same events.
    for name in (*registry.built_in(), "tichu"):
        assert tags(registry.find(name).events) <= played[name], name
    assert tags(COMMON_EVENTS) <= set().union(*played.values())


def test_a_frozen_archive_is_queried_and_goes_on(cli, sql, archive):
    shutil.copytree(FROZEN.folder, archive.folder)
    cli("verify")
    shown = [(id, each["turns"]) for id, each in EXPECTED.items() if not each["voided"]]
    assert sorted(sql("SELECT game_id, turns FROM games")) == sorted(shown)
    cli("add", "dice-shortage", "pass")
    assert archive.open("dice-shortage").replay.turn == EXPECTED["dice-shortage"]["turns"] + 1
