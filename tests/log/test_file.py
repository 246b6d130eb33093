import json
import subprocess
import sys
import zlib

import pytest
from msgspec.structs import replace

from istanbul.errors import DamagedLogError, NewerLogError
from istanbul.log import codec
from tabletop import DICE_OPENING


@pytest.fixture
def game(archive):
    game = archive.new("dice", ["Ann", "Ben", "Cy"], id="g")
    for line in DICE_OPENING[:3]:
        game.add(line)
    return game


def resealed(line, /, **changes):
    record = {key: value for key, value in json.loads(line).items() if key != "crc"}
    body = json.dumps(record | changes, separators=(",", ":")).encode()[:-1]
    return body + codec.trailer(body) + b"\n"


def test_a_reader_needs_only_json_and_crc32(game):
    previous = "00000000"
    for seq, line in enumerate(game.path.read_bytes().splitlines(), 1):
        record = json.loads(line)
        assert (record["seq"], record["prev"]) == (seq, previous)
        assert record["crc"] == f"{zlib.crc32(line[:-18]):08x}"
        previous = record["crc"]


def test_a_torn_tail_is_never_data_and_never_blocks_the_next_append(archive, game):
    whole = game.path.read_bytes()
    start = whole.rindex(b"\n", 0, -1) + 1
    for cut in range(start, len(whole) - 1, 7):
        game.path.write_bytes(whole[:cut])
        torn = archive.open("g")
        assert torn.replay.turn == 2
        torn.add("pass")
        assert game.path.read_bytes().startswith(whole[:start])
        assert archive.open("g").replay.turn == 3


@pytest.mark.parametrize(
    "saved",
    [
        lambda data: data.rstrip(b"\n"),
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data + b"\n\n",
    ],
)
def test_a_log_that_an_editor_saved_is_whole_and_goes_on(archive, game, saved):
    data = saved(game.path.read_bytes())
    game.path.write_bytes(data)
    archive.open("g").add("pass")
    assert archive.open("g").replay.turn == 4
    assert game.path.read_bytes().startswith(data)


def test_a_changed_line_is_damage_even_without_its_line_end(archive, game):
    game.path.write_bytes(game.path.read_bytes().replace(b"double rr", b"double gg").rstrip())
    with pytest.raises(DamagedLogError, match=r"g\.jsonl, line 4"):
        archive.open("g")


@pytest.mark.parametrize("order", [(0, 1, 3), (0, 2, 1, 3), (0, 1, 1, 2, 3), (1, 2, 3), ()])
def test_missing_swapped_and_repeated_lines_are_damage(archive, game, order):
    lines = game.path.read_bytes().splitlines(keepends=True)
    game.path.write_bytes(b"".join(lines[index] for index in order))
    with pytest.raises(DamagedLogError):
        archive.open("g")


def test_a_newer_format_is_named_as_such(archive, game):
    game.path.write_bytes(resealed(game.path.read_bytes().splitlines()[0], format=2))
    with pytest.raises(NewerLogError, match=r"format 2.*upgrade"):
        archive.open("g")


@pytest.mark.parametrize(
    "change", [{"type": "teleport"}, {"line": {"text": "", "events": [{"type": "teleport"}]}}]
)
def test_an_unknown_record_or_event_is_never_skipped(archive, game, change):
    *earlier, last = game.path.read_bytes().splitlines(keepends=True)
    game.path.write_bytes(b"".join(earlier) + resealed(last, **change))
    with pytest.raises(NewerLogError, match="upgrade"):
        archive.open("g")


def test_two_open_copies_of_a_game_take_turns(archive, game):
    other = archive.open("g")
    other.add(DICE_OPENING[3])
    assert game.add(DICE_OPENING[4]).move.seat == 2
    assert other.refresh()
    assert other.replay.turn == 5


def test_processes_adding_at_once_lose_nothing(archive):
    archive.new("scores", ["Ann"], id="g")
    script = "from istanbul.archive import Archive\ng = Archive().open('g')\n"
    script += "for _ in range(25): g.add('1')"
    writers = [subprocess.Popen([sys.executable, "-c", script]) for _ in range(4)]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert archive.open("g").replay.state.totals == (100,)


def test_the_bytes_of_a_torn_tail_are_set_aside(archive, game):
    game.path.write_bytes(game.path.read_bytes()[:-3])
    archive.open("g").add("pass")
    assert b"double rr" in game.path.with_name("g.jsonl.torn").read_bytes()


def test_a_game_of_newer_rules_is_never_written_to_nor_misread(archive, game):
    header = game.path.read_bytes().splitlines()[0]
    game.path.write_bytes(resealed(header, revision=7))
    with pytest.raises(NewerLogError, match="newer rules"):
        archive.open("g").add("pass")
    details = json.loads(header)["details"] | {"options": {"goal": 3}}
    game.path.write_bytes(resealed(header, details=details))
    with pytest.raises(NewerLogError, match="goal"):
        archive.open("g")


def test_a_header_with_a_number_of_players_that_the_rules_lack_is_named(archive):
    game = archive.new("board", ["Ann", "Ben"], id="g")
    header = game.records[0]
    alone = replace(header.details, seats=header.details.seats[:1])
    game.path.write_bytes(codec.chain([replace(header, details=alone)]))
    with pytest.raises(NewerLogError, match="1 player"):
        archive.open("g")
