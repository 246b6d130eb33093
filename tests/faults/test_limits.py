"""Limits on a game's size, lowered here. tests/bench/limits_and_growth.py meets the real ones."""

import msgspec
import pytest

from istanbul import limits
from istanbul.archive import Archive
from istanbul.engine import referee
from istanbul.log import codec
from istanbul.log import records as r
from istanbul.rulesets.istanbul.letters import LARGEST_HEAP
from tabletop import ROOT

TEXT = "Istanbul game long\nRuleset: scores\nTitle: Azul\nPlayers: Ann\n\n"


def test_a_full_game_takes_no_more_lines_but_can_be_corrected(cli, monkeypatch):
    monkeypatch.setattr(limits, "TURNS", 3)
    cli("new", "scores", "Ann", "--id", "g")
    assert "at most 3 turns" in cli("add", "g", "1", "2", "3", "4", code=1).err
    assert "at most 3 turns" in cli("insert", "g", "1", "5", code=1).err
    cli("fix", "g", "1", "10")
    assert cli("show", "g", "--json").json["players"][0]["score"] == 15


@pytest.mark.parametrize(("turns", "code"), [(3, 0), (4, 1)])
def test_a_text_game_may_reach_the_limit_of_turns(cli, archive, tmp_path, monkeypatch, turns, code):
    monkeypatch.setattr(limits, "TURNS", 3)
    (tmp_path / "g.txt").write_text(TEXT + "".join(f"{n + 1}. 5\n" for n in range(turns)))
    cli("import", tmp_path / "g.txt", code=code)
    assert len(archive.logs()) == 1 - code


def test_no_log_is_written_that_is_too_large_to_read(cli, archive, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 2000)
    assert "limit" in cli("log", "Azul", "Ann=1", "--comments", "a" * 2000, code=1).err
    cli("new", "scores", "Ann", "--id", "g")
    assert "limit" in cli("note", "g", "a" * 2000, code=1).err
    assert list(archive.logs()) == ["g"]
    cli("verify")


def test_another_programs_json_lines_file_is_named_briefly(cli, archive):
    archive.folder.mkdir()
    (archive.folder / "data.jsonl").write_bytes(b"{}\n" * 1000)
    assert cli("verify", code=1).out.endswith("data.jsonl: and 980 more lines\n")
    (archive.folder / "data.jsonl").write_bytes(b"{}\n" * (limits.LOG_LINES + 1))
    assert "limit of 1,000,000 lines" in cli("verify", code=1).out


def test_the_history_of_inserts_that_each_name_the_last_stays_short(cli, archive):
    game = archive.new("scores", ["Ann"], id="g")
    line, records = game.add("1").entry.line, list(game.records)
    for _ in range(1200):
        records.append(codec.stamp(r.Insert(before=records[-1].id, line=line)))
    game.path.write_bytes(codec.chain(records))
    assert cli("history", "g").out.endswith("insert '1' before 'insert '1'' (record 1201)\n")


def longest_part(value):
    if isinstance(value, msgspec.Struct):
        return max(map(longest_part, msgspec.structs.astuple(value)), default=0)
    if isinstance(value, tuple):
        return max([len(value), *map(longest_part, value)])
    return len(value) if isinstance(value, str) else 0


@pytest.mark.parametrize("id", ["board-4", "dice-4", "lite-2"])
def test_no_line_makes_the_state_grow_without_end_when_it_is_forced_again_and_again(id):
    replay = Archive(ROOT / "logs" / "format-1").open(id).replay
    kinds = {frozenset(map(type, line.move.events)): line for line in replay.lines}
    for line in kinds.values():
        state = referee.fold(replay.rules, line.before, [line.move] * (LARGEST_HEAP + 10))
        assert longest_part(state) <= LARGEST_HEAP, line.entry.line.text


def test_an_assumed_price_stops_rising_at_the_highest_that_can_be_stated(archive):
    draft = archive.draft("dice", ["Ann", "Ben"])
    for _ in range(120):
        draft.add("roll rrrrl; ruby red")
    assert draft.replay.state.price("red") == 99


def test_the_manual_states_every_limit():
    manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").rglob("*.md"))
    for name, value in vars(limits).items():
        if name.isupper() and name != "MEGABYTE":
            size = f"{value >> 20} MB" if value >= limits.MEGABYTE else f"{value >> 10} KB"
            shown = size if name.endswith("_BYTES") else f"{value:,}"
            assert f"| `{name}` | {shown} |" in manual, name
