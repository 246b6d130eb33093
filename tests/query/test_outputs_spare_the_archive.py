import os

import pytest

from istanbul.errors import IstanbulError
from istanbul.output import write_output, write_output_folder
from istanbul.query import cache
from istanbul.query.scripts.running import Script


@pytest.fixture
def unchanged(cli, archive, tmp_path, monkeypatch):
    """An archive with links into it and out of it. No file of it may change, come or go."""
    cli("new", "scores", "Ann", "Ben", "--title", "Azul", "--id", "g")
    cli("add", "g", "1 2")
    cli("players", "rename", "Ann", "Anna")
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "box.txt").write_text("# my box")
    (tmp_path / "tables").mkdir()
    (archive.folder / "dice-box.toml").symlink_to(tmp_path / "box.txt")
    (tmp_path / "link.csv").symlink_to(archive.folder / "g.jsonl")
    (tmp_path / "dangling.csv").symlink_to(archive.folder / "new.jsonl")
    (tmp_path / "door").symlink_to(archive.folder, target_is_directory=True)
    for name in ("games.csv", "games.parquet"):
        (tmp_path / "tables" / name).symlink_to(archive.folder / "names.log")
    os.link(tmp_path / "box.txt", tmp_path / "hard.csv")

    def contents():
        paths = (each for each in archive.folder.rglob("*") if ".istanbul" not in each.parts)
        return {path: path.is_file() and path.read_bytes() for path in paths}

    before = contents()
    yield
    assert contents() == before


KEPT = [
    *("archive/g.jsonl", "archive/names.log", "archive/dice-box.toml", "archive/new.jsonl"),
    *("archive/NAMES.LOG", "archive/g.jsonl.damaged", "archive/pads", "archive/pads/mine.toml"),
    *("archive/.istanbul/last", "archive/sources/a.json", "tables/../archive/g.jsonl", "archive"),
    *("link.csv", "dangling.csv", "hard.csv", "box.txt", "door/names.log"),
]


def test_no_spelling_of_a_path_reaches_the_archive(archive, unchanged, tmp_path):
    with cache.connect(archive) as tables:
        for path in KEPT:
            with pytest.raises(IstanbulError, match="archive"):
                write_output(archive, tmp_path / path, b"lost")
            with pytest.raises(IstanbulError, match="archive"):
                Script(archive, f"COPY games TO '{path}' (USE_TMP_FILE false)").result(tables)


def test_every_command_with_an_output_refuses(cli, unchanged):
    for command in (
        ["export", "--format", "csv", "-o"],
        ["export", "--format", "duckdb", "-o"],
        ["sql", "SELECT 1", "-o"],
        ["stats", "-o"],
        ["stats", "wins", "-o"],
        ["stats", "seats", "-o"],
        ["stats", "wins", "--show-sql", "-o"],
        ["review", "g", "--html"],
    ):
        assert "archive keeps" in cli(*command, "door/names.log", code=1).err
    for folder in ("tables", "archive/pads"):
        assert "archive keeps" in cli("export", "--format", "parquet", "-o", folder, code=1).err
    assert sorted(os.listdir("tables")) == ["games.csv", "games.parquet"]  # noqa: PTH208
    assert "archive keeps" in cli("sql", "COPY games TO $to", "-p", "to=link.csv", code=1).err


def test_no_form_of_sql_writes_to_the_archive(archive, unchanged, tmp_path):
    with cache.connect(archive) as tables:
        for query in (
            "SELECT 'é'; copy (SELECT 'TO' FROM games) /* x */ to link.csv",
            'COPY games (title) TO "archive/g.jsonl" HEADER',
            "COPY games TO $$~/archive/g.jsonl$$",
            f"COPY games TO '{(tmp_path / 'link.csv').as_uri()}'",
            "SET VARIABLE f = 'archive/'; COPY games TO (getvariable('f') || 'g.jsonl')",
            "EXPLAIN ANALYZE COPY games TO 'link.csv'",
            "WITH written AS (COPY games TO 'link.csv') SELECT 1",
            "PREPARE later AS COPY games TO $path",
            "COPY games TO '.' (FORMAT csv, PARTITION_BY title, OVERWRITE)",
            "COPY games TO 'new' (PER_THREAD_OUTPUT, FILENAME_PATTERN '../archive/pads')",
            "EXPORT DATABASE 'archive/pads'",
            "EXPORT DATABASE archive TO 'tables'",
            "ATTACH 'archive/new.jsonl' AS other",
            "ATTACH IF NOT EXISTS 'duckdb:dangling.csv' AS other (READ_ONLY false)",
            "PRAGMA enable_profiling; SET profiling_output = 'archive/names.log'",
            "SET log_query_path TO 'link.csv'",
            "CALL enable_logging(storage = 'file', storage_path = 'link.csv')",
        ):
            with pytest.raises(IstanbulError, match=r"archive|spell out"):
                Script(archive, query).result(tables)
                pytest.fail(query)


def test_sql_still_reads_the_archive_and_writes_elsewhere(cli, unchanged):
    script = """
        COPY games TO 'out.jsonl'; COPY games TO 'out.jsonl'; COPY games TO out.csv;
        COPY (FROM read_json('archive/g.jsonl')) TO $to;
        COPY results TO 'parts' (FORMAT csv, PARTITION_BY seat);
        ATTACH 'mine.duckdb'; CREATE TABLE mine.t AS SELECT title FROM 'out.csv' AS copy;
        USE mine; EXPORT DATABASE 'dump'; USE archive;
        SELECT title AS attach FROM read_csv('dump/t.csv')
    """
    assert cli("sql", script, "-p", "to=log.json", "--format", "json").json == [{"attach": "Azul"}]


def test_an_export_may_lie_in_the_archive_but_not_on_another_s_log(cli, archive, tmp_path):
    cli("log", "Azul", "Ann=1", "--id", "g")
    for _ in range(2):
        cli("export", "-o", archive.folder / "plays.csv")
    log = archive.path_of("g")
    assert (
        "log"
        in cli(
            "--archive", tmp_path / "other", "sql", "SELECT 1", "--format", "csv", "-o", log, code=1
        ).err
    )


def test_a_folder_of_files_appears_whole_or_not_at_all(archive, tmp_path):
    with pytest.raises(OSError):
        write_output_folder(archive, tmp_path / "new" / "deep", {"a": b"1", "no/b": b"2"})
    assert not (tmp_path / "new").exists()


def test_a_limit_on_the_rows_shown_does_not_cut_a_file_short(archive, tmp_path):
    path = tmp_path / "all.csv"
    cache.run(
        archive, lambda c: Script(archive, f"COPY (FROM range(9000)) TO '{path}'").result(c, 5)
    )
    assert len(path.read_text().splitlines()) == 9001
