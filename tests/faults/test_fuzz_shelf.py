"""The shelf's log and the files that fill it, fuzzed as the games' are in test_fuzz.py."""

import json
import re
import shutil

import pytest

from effort import EFFORT
from faults.mutation import (
    Findings,
    mangled,
    mutated,
    seeded,
    spoil,
    with_right_checksums,
    words_of,
)
from faults.scenarios import command, succeed
from istanbul.errors import IstanbulError
from istanbul.shelf import book
from tabletop import ROOT

FROZEN = ROOT / "logs" / "format-1"
WRITTEN = (FROZEN / "shelf.log").read_bytes().splitlines(keepends=True)
COLLECTIONS = ("collection-xml", "collection-csv")


def export_everywhere(archive):
    for format in (*COLLECTIONS, "bgstats"):
        succeed(archive.folder, "export", "--format", format)


def test_records_with_right_checksums(archive):
    findings, random = Findings(), seeded("shelf")
    archive.folder.mkdir()
    shutil.copy(FROZEN / "scores-sheet.jsonl", archive.folder)
    for number in range(24 * EFFORT):
        records = [json.loads(line) for line in WRITTEN]
        spoil(spoilt := random.choice(records), random)
        (archive.folder / "shelf.log").write_bytes(with_right_checksums(records))
        with findings.trying(spoilt):
            if problem := book.shelf_in(archive.folder).problem:
                assert command(archive.folder, "verify")[0] == 1
                raise IstanbulError(problem)
            with findings.requiring(spoilt):
                export_everywhere(archive)
                for query in ("shelf", "challenges", "tags") if number % 4 == 0 else ():
                    succeed(archive.folder, query)
    findings.assert_none()


def test_repair_keeps_every_intact_record_of_a_mangled_log(archive):
    findings, random, path = Findings(), seeded("shelf repair"), archive.folder / "shelf.log"
    for _ in range(30 * EFFORT):
        shutil.rmtree(archive.folder, ignore_errors=True)
        archive.folder.mkdir()
        path.write_bytes(data := mangled(WRITTEN, random))
        with findings.requiring(data):
            succeed(archive.folder, "repair")
            succeed(archive.folder, "verify")
            assert data in [each.read_bytes() for each in archive.folder.glob("shelf*")]
            intact = {json.loads(line)["id"] for line in WRITTEN[1:] if b"\n" + line in data}
            assert intact <= {record.id for record in book.LOG.records(archive.folder)}
    assert not findings, findings


@pytest.mark.parametrize("format", COLLECTIONS)
def test_collections(format, archive, tmp_path):
    findings, random, path = Findings(), seeded(format), tmp_path / "collection"
    (source := tmp_path / "source").mkdir()
    shutil.copy(FROZEN / "shelf.log", source)
    text = succeed(source, "export", "--format", format)
    words = words_of([text])

    def sometimes_mutated(value):
        return mutated(value[0], words, random) if random.random() < 0.015 else value[0]

    values = r'(?<==")[^"]*' if "xml" in format else r"(?<=,)[^,\n]*"
    for each in [text[:9], *(re.sub(values, sometimes_mutated, text) for _ in range(10 * EFFORT))]:
        shutil.rmtree(archive.folder, ignore_errors=True)
        path.write_text(each, encoding="utf-8")
        with findings.trying(each):
            code, _, messages = command(archive.folder, "import", path)
            if code:
                assert "error: " in messages and not (archive.folder / "shelf.log").exists()
                raise IstanbulError(messages)
            with findings.requiring(each):
                assert ": 0 new, 0 updated" in succeed(archive.folder, "import", path)
                export_everywhere(archive)
    findings.assert_none()
