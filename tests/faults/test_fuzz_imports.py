"""Files of plays, dates and options: accepted or refused with a message, as in test_fuzz.py."""

import io
import json
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from effort import EFFORT
from faults.mutation import Findings, mutated, seeded, spoil, words_of
from faults.readers import read_everywhere
from faults.scenarios import command, succeed
from istanbul.dates import typed_date
from istanbul.engine import registry
from istanbul.engine.options import parse_settings
from istanbul.errors import IstanbulError
from istanbul.exchange import days
from istanbul.exchange.detect import read_files
from istanbul.exchange.importing.importer import import_readings
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.layout import FIELDS
from istanbul.text import fold

SHEETS = {
    "a column for each player": "Date,Game,Ann,Ben,Winner\n"
    "2024-01-05,Azul,54,20+16,Ann\n2024-01-06,Go,,3.5,Ben\n",
    "a row for each player": "Play;Date;Title;Player;Score;Place;Team;Minutes\n"
    "1;13.01.2024;Azul;Ann;1.234,5;1st;A;1:30\n1;13.01.2024;Azul;Ben;52;2nd;B;1:30\n",
    "players in one cell": "Date,Game,Players,Location\n"
    '"Jan 5, 2024 8pm",Azul,"Ann (54), Ben (52)",Home\n1/13/24,Go,"Ann, Cy",Club\n',
}


def exported(archive, format):
    for id, *arguments in (
        ("bcd12345", "Azul", "Ann=54", "Ben=20+16", "--location", "Home"),
        ("fgh12345", "Go", "Ann", "guest", "--winner", "Ann", "--expansion", "Big"),
    ):
        succeed(archive.folder, "log", *arguments, "--id", id, "--date", "2024-01-05")
    return succeed(archive.folder, "export", "--format", format)


def check_imports(archive, path, texts):
    """What is imported can be read and exported, and importing it again changes nothing."""
    findings = Findings()
    for text in texts:
        shutil.rmtree(archive.folder, ignore_errors=True)
        path.write_text(text, encoding="utf-8")
        with findings.trying(text):
            code, _, messages = command(archive.folder, "import", path)
            if code:
                assert messages.startswith("error: ") and not archive.logs()
                raise IstanbulError(messages)
            with findings.requiring(text):
                for id in archive.logs():
                    read_everywhere(archive, id)
                assert ": 0 new, 0 updated" in succeed(archive.folder, "import", path)
                for format in ("bgstats", "bgg", "csv") if archive.logs() else ():
                    succeed(archive.folder, "export", "--format", format)
    findings.assert_none()


@pytest.mark.parametrize("kind", [*SHEETS, "csv", "bgg"])
def test_sheets_and_lists_of_plays(kind, archive, tmp_path):
    text, random = SHEETS.get(kind) or exported(archive, kind), seeded(kind)
    words = words_of([text, *SHEETS.values()])
    texts = [mutated(text, words, random) for _ in range(12 * EFFORT)]
    check_imports(archive, tmp_path / "plays", [text, text[:9], *texts])


def test_bgstats_files(archive, tmp_path):
    text, random, texts = exported(archive, "bgstats"), seeded("bgstats"), []
    for _ in range(20 * EFFORT):
        spoil(document := json.loads(text), random)
        texts.append(json.dumps(document))
    check_imports(archive, tmp_path / "plays", [text[:-9], *texts])


def test_rows_copied_with_the_id_of_another_play_are_a_play_of_their_own(archive, tmp_path):
    succeed(archive.folder, "log", "Azul", "Ann=54", "Ben=52", "--date", "2024-01-05")
    heading, *rows = succeed(archive.folder, "export", "--format", "csv").splitlines()
    copies = [row.replace("2024-01-05", "2024-01-12") for row in rows]
    (tmp_path / "plays.csv").write_text("\n".join([heading, *rows, *copies]))
    assert "1 new, 0 updated, 1 unchanged" in succeed(
        archive.folder, "import", tmp_path / "plays.csv"
    )
    assert "2 new, 0 updated" in succeed(tmp_path / "other", "import", tmp_path / "plays.csv")


def test_an_expansion_with_a_list_for_its_reference_is_exported_again(archive, tmp_path):
    document = json.loads(exported(archive, "bgstats"))
    for play in document["plays"]:
        play["expansionPlays"] = [{"gameRefId": []}]
    check_imports(archive, tmp_path / "plays", ["{", json.dumps(document)])


def test_dates():
    findings, random = Findings(), seeded("dates")
    accepted = 0
    texts = ["2024-01-05", "2024-01-05 19:30:00", "5 März 24, 20.30 Uhr", "1/13/24 8pm", "45296.5"]
    for _ in range(1000 * EFFORT):
        text = mutated(random.choice(texts), words_of(texts), random)
        with findings.trying(text):
            in_a_file, _ = days.moment(text, random.choice(["dmy", "mdy", "ymd"]))
            typed = typed_date(text)
            written = [int(digits) for digits in re.findall(r"\d+", fold(text))]
            assert [typed.year, typed.month, typed.day] == written
            assert in_a_file in (typed, None)
            accepted += typed == in_a_file
    findings.assert_none()
    assert accepted > 5, "hardly a text was a date, so hardly anything was checked"


@pytest.mark.parametrize("ruleset", registry.built_in())
def test_options(ruleset, archive):
    findings, random = Findings(), seeded(f"options {ruleset}")
    defaults = archive.draft(ruleset, ["Ann", "Ben"]).replay.details.options
    texts = [f"{key}={str(value).lower()}" for key, value in defaults.items()]
    for _ in range(100 * EFFORT):
        text = mutated(random.choice(texts), words_of(texts), random)
        with findings.trying(text):
            archive.draft(ruleset, ["Ann", "Ben"], options=parse_settings([text])).encode()
    findings.assert_none()


RECIPE = """title = "Go"
date_order = "dmy"
header = 1
rows = "rounds"
between_sides = "/"
accept = ["unreadable", "no-players"]
[columns]
"""


@pytest.mark.parametrize("kind", SHEETS)
def test_recipes(kind, archive, tmp_path):
    """Any meanings for the columns, under settings that are sometimes damaged."""
    random, findings, accepted = seeded(f"recipes {kind}"), Findings(), 0
    (sheet := tmp_path / "plays.csv").write_text(SHEETS[kind], encoding="utf-8")
    usual = ["date", "player", "players", "score", "winner", "place", "category", "part"]
    owned = [f"{field} of {who}" for field in usual[1:-1] for who in ("Ann", "seat 1", "seat 2")]
    for _ in range(100 * EFFORT):
        meanings = random.sample([*FIELDS, *owned, *usual * 3], 5)
        lines = [line for line in RECIPE.splitlines()[1:-1] if random.random() < 0.7]
        columns = (f'"#{n}" = "{meaning}"' for n, meaning in enumerate(meanings, 1))
        text = "\n".join(['title = "Go"', *lines, "[columns]", *columns])
        text = mutated(text, words_of([RECIPE]), random) if random.random() < 0.3 else text
        (tmp_path / "r.toml").write_text(text, encoding="utf-8", errors="replace")
        with findings.trying(text):
            try:
                readings = read_files([sheet], Hints(recipe=tmp_path / "r.toml"))
            except IstanbulError as error:
                assert str(error).startswith("cannot import")
                raise
            accepted += sum(tally.new > 0 for tally in import_readings(archive, readings, True))
    findings.assert_none()
    assert accepted > 10, "hardly a recipe was run, so hardly anything was checked"


@pytest.mark.parametrize("name", ["linked_sheets.xlsx", "nights.ods", "nights.xls"])
def test_workbooks(name, tmp_path):
    random, findings = seeded(name), Findings()
    sound = (Path(__file__).parents[1] / "exchange" / "sheets" / name).read_bytes()
    for number in range(20 * EFFORT):
        (tmp_path / name).write_bytes(damaged(sound, random))
        with findings.trying(number):
            read_files([tmp_path / name], Hints())
    findings.assert_none()


def damaged(workbook, random):
    """With a few other bytes, or if it is a zip file with other words in one part."""
    if not workbook.startswith(b"PK"):
        data = bytearray(workbook)
        for position in random.sample(range(len(data)), 3):
            data[position] = random.randrange(256)
        return data
    with ZipFile(io.BytesIO(workbook)) as old, ZipFile(packed := io.BytesIO(), "w") as new:
        chosen = random.choice([part for part in old.namelist() if re.search("sheet|cont", part)])
        for part in old.namelist():
            text = old.read(part).decode()
            new.writestr(part, mutated(text, words_of([text]), random) if part == chosen else text)
    return packed.getvalue()


def test_queries(tmp_path):
    """Each starts a process, so there are few."""
    query = "SELECT game, player, score FROM sheet UNPIVOT (score FOR player IN (Ann, Ben))"
    random, findings = seeded("queries"), Findings()
    (sheet := tmp_path / "plays.csv").write_text(SHEETS["a column for each player"])
    for text in [query, *(mutated(query, words_of([query]), random) for _ in range(EFFORT))]:
        with findings.trying(text):
            read_files([sheet], Hints(sql=text))
    findings.assert_none()
    assert findings.accepted
