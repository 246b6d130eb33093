import json
import shutil
from typing import get_args
from zlib import crc32

import jsonschema

from istanbul import limits
from istanbul.shelf import book
from istanbul.shelf.events import Facts, ShelfEvent
from tabletop import ROOT

FROZEN = ROOT / "logs" / "format-1"


def owned(archive):
    return sorted(id for id, box in book.shelf_in(archive.folder).boxes.items() if box.facts.owned)


def test_the_frozen_shelf_means_the_same_and_has_every_event():
    assert crc32((FROZEN / "shelf.log").read_bytes()) == 253745414
    records = book.LOG.records(FROZEN)
    assert {type(e) for each in records for e in book.events_of(each)} == set(get_args(ShelfEvent))
    schema = json.loads((ROOT / "schemas" / "shelf.events.schema.json").read_bytes())
    jsonschema.validate(json.loads(bytes(records[1].line.events)), schema)
    shelf = book.shelf_in(FROZEN)
    assert {id: box.facts for id, box in shelf.boxes.items() if box.is_shelved} == {
        "azul": Facts(True, False, 2, 4, 20, 30),
        "citadels": Facts(True, False, 2, 8, None, 60),
        "coup": Facts(True, False, 2, 6, None, 15),
        "coup: reformation": Facts(True, False, 2, 10, None, 15, True),
        "root": Facts(False, True, 2, 4, None, 90),
    }
    assert {key: list(tag.on) for key, tag in shelf.tags.items()} == {
        ("player", "family"): [],
        ("title", "filler"): ["coup"],
        ("play", "league"): ["dice-2", "dice-4"],
    }
    goals = [(each.name, each.count, each.times) for each in shelf.challenges.values()]
    assert goals == [("Two by two", 2, 2), ("10x10", 10, 10)]


def test_damage_stops_writers_but_no_reader_and_is_mended(cli, bring, backup, archive):
    for title in ("Azul", "Hive", "Onitama"):
        cli("shelf", "add", title)
    log = archive.folder / "shelf.log"
    log.write_bytes(log.read_bytes().replace(b"add Hive", b"add Hove"))
    shown = cli("shelf")
    assert "Azul" in shown.out and "shelf.log, line 3 is damaged" in shown.err
    assert "line 3" in cli("verify", code=1).out
    assert "repair" in cli("shelf", "add", "Coup", code=1).err
    assert "repair" in bring(backup, code=1).err and not archive.logs()
    cli("repair")
    assert owned(archive) == ["azul", "onitama"]
    assert b"Hove" in (archive.folder / "shelf.log.original-1").read_bytes()


def test_a_write_that_was_cut_off_anywhere_is_absent_whole(cli, bring, backup, archive):
    cli("shelf", "add", "Hive")
    log = archive.folder / "shelf.log"
    before = len(log.read_bytes())
    bring(backup)
    whole = log.read_bytes()
    for size in range(before, len(whole) - 1, 37):
        log.write_bytes(whole[:size])
        assert owned(archive) == ["hive"] and not book.shelf_in(archive.folder).problem
    bring(backup)
    assert len(owned(archive)) == 5


def test_edits_on_two_machines_are_both_kept(cli, archive):
    cli("shelf", "add", "Azul")
    log, copy = archive.folder / "shelf.log", archive.folder / "shelf (conflicted copy).log"
    shutil.copyfile(log, archive.folder / "shared")
    cli("shelf", "add", "Hive")
    log.rename(copy)
    (archive.folder / "shared").rename(log)
    cli("shelf", "add", "Coup")
    assert "not in force" in cli("shelf").err
    cli("repair")
    assert owned(archive) == ["azul", "coup", "hive"]


def test_no_output_takes_the_log_s_place(cli, archive, tmp_path):
    cli("log", "Azul", "Ann=1")
    cli("shelf", "add", "Azul")
    log = archive.folder / "shelf.log"
    before, elsewhere = log.read_bytes(), shutil.copyfile(log, tmp_path / "copy.html")
    for path in (log, archive.folder / "x" / ".." / "SHELF.log", elsewhere):
        cli("recap", "--html", path, code=1)
        cli("export", "--format", "collection-csv", "-o", path, code=1)
    cli("sql", f"COPY (SELECT 1) TO '{log}'", code=1)
    assert log.read_bytes() == elsewhere.read_bytes() == before


def test_input_past_a_limit_is_refused_whole(cli, bring, backup, archive, monkeypatch):
    cli("shelf", "add", "Hive")
    assert "at most 200" in cli("shelf", "add", "x" * 201, code=1).err
    monkeypatch.setattr(limits, "SHELF_LISTINGS", 5)
    assert "more than 5 entries" in bring(backup, code=1).err
    monkeypatch.setattr(limits, "LOG_BYTES", (archive.folder / "shelf.log").stat().st_size + 50)
    assert "would pass the limit" in cli("shelf", "add", "Coup", code=1).err
    assert owned(archive) == ["hive"] and not archive.logs()
