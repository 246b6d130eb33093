"""Whatever happens to one byte, the result is the game, a start of it, or named damage."""

import pytest

from istanbul.errors import NewerLogError
from istanbul.game import corrections, edits
from istanbul.log import codec
from istanbul.log.salvage import salvage
from istanbul.log.scan import scan


@pytest.fixture(params=[b"\n", b"\r\n"], ids=["lf", "crlf"])
def log(request, archive):
    game = archive.new("scores", ["Ann", "بهار"], id="g")
    game.add("3 4")
    game.correct(corrections.fix("1", "3 5"))
    game.correct(corrections.note('it ends in ,"crc":"00000000"}'))
    game.correct(corrections.undo)
    game.correct(edits.finish())
    return game.path.read_bytes().replace(b"\n", request.param)


def flips(data):
    for position in range(len(data)):
        for bit in range(8):
            flipped = bytes([data[position] ^ 1 << bit])
            yield position, data[:position] + flipped + data[position + 1 :]


@pytest.mark.parametrize("zeros", [0, 40], ids=["cut", "cut and filled with zeros"])
def test_a_cut_leaves_exactly_the_records_before_it(log, zeros):
    records = scan(log, "g").records
    ends = [log.index(line) + len(line) for line in log.splitlines()]
    for cut in range(len(log) + 1):
        found = scan(log[:cut] + b"\0" * zeros, "g")
        whole = records[: sum(end <= cut for end in ends)]
        if found.damage:
            # Zeros right after a whole record may have been its line end, or more.
            assert not whole or (zeros and log[:cut].rstrip(b"\r").endswith(b"}")), cut
            assert salvage(found, False).branches == ([whole] if whole else [])
        else:
            assert found.records == whole, cut


def test_a_flipped_bit_is_named_and_costs_at_most_its_own_record(log):
    records = scan(log, "g").records
    for position, data in flips(log):
        line = log.count(b"\n", 0, position) + 1
        try:
            found = scan(data, "g")
        except NewerLogError as error:
            assert line == 1 and "or else that line is damaged" in str(error)
            continue
        if not found.damage:
            assert found.records == records and log[position] in b"\r\n"
            continue
        assert found.damage[0].line == line, position
        saved = salvage(found, False)
        if log[position] in b"\r\n":
            assert (saved.branches, saved.lost) == ([records], [])
        elif line > 1:
            assert saved.branches == [records[: line - 1] + records[line:]]
            assert saved.lost
        else:
            assert saved.branches == []


def test_what_is_salvaged_is_a_sound_log(log):
    lines = log.splitlines(keepends=True)
    for lost in range(1, len(lines)):
        data = b"".join([*lines[:lost], b"x" + lines[lost][1:], *lines[lost + 1 :]])
        (branch,) = salvage(scan(data, "g"), False).branches
        found = scan(codec.chain(branch), "g")
        assert (len(found.records), found.damage) == (len(lines) - 1, [])
