import json
import shlex
from datetime import date

import duckdb
import pytest

from istanbul import limits
from istanbul.query import cache
from istanbul.query.formats import as_table
from istanbul.query.reports.catalogue import REPORTS
from istanbul.query.reports.periods import typed_period
from istanbul.query.reports.scope import Scope
from istanbul.query.results import Result
from tabletop import DICE_OPENING


def test_stats_lists_the_reports(cli):
    assert [row["report"] for row in cli("stats", "--format", "json").json] == list(REPORTS)
    assert "h-index" in cli("stats").out


@pytest.mark.parametrize(("name", "kind"), [("ann", "player"), ("Azul", "title")])
def test_a_name_in_place_of_a_report_leads_to_a_command_that_works(cli, six_plays, name, kind):
    said = cli("stats", name, code=1).err
    assert f"is a {kind}" in said
    assert "Ann" in cli(*shlex.split(said.split("`")[1])[1:]).out


def test_a_guessed_table_leads_to_the_real_ones(cli, six_plays):
    assert "`games` has a row for each play" in cli("sql", "FROM plays", code=1).err


def test_the_summary_is_one_row_of_json(cli, six_plays):
    (row,) = cli("stats", "summary", "--format", "json").json
    assert (row["plays"], row["titles"], row["h_index"]) == (6, 3, 2)
    narrowed = ["--period", "2024-01", "--player", "cy", "--title", "azu", "--format", "json"]
    assert cli("stats", "summary", *narrowed).json[0]["plays"] == 2


def test_every_report_s_shown_sql_gives_its_rows(cli, archive, six_plays):
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "d", "--date", "2024-01-20")
    cli("add", "d", *DICE_OPENING)
    cli("finish", "d")
    for new, line in (
        ("tichu Ann Ben Cy Di", "tichu: Cy; first: Cy; cards: 60 40"),
        ("catan Cy Ann Ben", "roll=8"),
        ("scrabble Cy Ann", "8E QUIZ"),
    ):
        cli("new", *new.split())
        cli("add", "last", line)
        cli("finish", "last")
    scope = Scope(since=date(2024, 1, 1), player="cy")
    with cache.connect(archive) as tables, cache.connect(archive) as other:
        for report in REPORTS.values():
            shown = Result.fetch(other.execute(scope.script(report)))
            other.execute("RESET VARIABLE stats_player")
            assert as_table(shown) == as_table(scope.run(tables, report)), report.name
            assert shown.rows or report.name in ("champions",), report.name
    script = cli("stats", "wins", "--title", "Azul", "--show-sql").out
    assert cli("sql", "--format", "json", stdin=script).json[0]["wins"] == 2


def test_bars_and_plots_are_drawn_for_people_only(cli, six_plays, tmp_path):
    istanbul, _, pandemic = cli("stats", "titles").out.splitlines()[2:]
    assert istanbul.count("█") == 3 * pandemic.count("█") > 0
    assert "\nAnn 1548 " in cli("stats", "rating-history").out
    assert cli("stats", "titles", "--format", "csv").out.splitlines()[1].startswith("Istanbul,3,3,")
    cli("stats", "ratings", "--title", "Azul", "--output", tmp_path / "r.parquet")
    assert duckdb.read_parquet(str(tmp_path / "r.parquet")).shape[0] == 3


def test_a_name_with_a_quote_is_text_in_a_report(cli):
    cli("log", "It's", "O'Neil=2", "Ben=1")
    ran = cli("stats", "wins", "--player", "o'neil", "--title", "it's", "--format", "json")
    assert [row["player"] for row in ran.json] == ["O'Neil"]


def test_mistakes_in_stats_are_named(cli, six_plays):
    assert "did you mean 'ratings'" in cli("stats", "ratngs", code=1).err
    assert "did you mean 'Ann'" in cli("stats", "wins", "--player", "Anne", code=1).err
    assert "2024-03" in cli("stats", "wins", "--period", "2024-13", code=1).err
    assert "stay out" in cli("stats", "wins", "--simulated", code=1).err
    assert "--simulated" in cli("stats", "seats").err


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2024", "2024-01-01", "2024-12-31"),
        ("2024/2", "2024-02-01", "2024-02-29"),
        ("Last month", "2024-12-01", "2024-12-31"),
        ("this-year", "2025-01-01", "2025-12-31"),
    ],
)
def test_periods(text, first, last):
    assert tuple(map(str, typed_period(text, today=date(2025, 1, 31)))) == (first, last)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_sql_reads_a_file_or_stdin_as_editors_save_it(cli, six_plays, tmp_path, encoding):
    data = "-- Who?\r\nSELECT 'Zoë' AS name;\r\n-- done\r\n".encode(encoding)
    file = tmp_path / "my query.sql"
    file.write_bytes(data)
    for arguments in ([file], ["--file", file], [], ["-"]):
        assert cli("sql", *arguments, "--format", "json", stdin=data).json == [{"name": "Zoë"}]


def test_sql_takes_parameters_in_any_statement(cli, six_plays):
    query = (
        "SET VARIABLE stats_since = $day; "
        "SELECT plays, $n + 1 AS n, $code AS code FROM win_rates WHERE player = $who"
    )
    values = ["-p", "day=2024-01-07", "-p", "who=Ann", "-p", "n=2", "--param", "code=007"]
    assert cli("sql", query, *values, "--format", "json").json == [
        {"plays": 3, "n": 3, "code": "007"}
    ]
    assert cli("sql", "SELECT ? AS x", "-p", "1='7'", "--format", "json").json == [{"x": "7"}]
    assert "--param who=VALUE" in cli("sql", "SELECT $who", code=1).err
    assert "no $who" in cli("sql", "SELECT 1", "-p", "who=1", code=1).err


def test_a_missing_empty_or_huge_query_is_refused(cli):
    assert "No such file" in cli("sql", "nowhere.sql", code=1).err
    assert "empty" in cli("sql", stdin="-- nothing", code=1).err
    assert "at most" in cli("sql", stdin=" " * (limits.QUERY_BYTES + 1), code=1).err


@pytest.mark.parametrize("name", ["bgstats_small.json", "bgstats_commas.json"])
def test_the_summary_of_a_real_backup(cli, real_files, name):
    truth = json.loads((real_files / "plays" / "truth.json").read_bytes())[name]
    cli("import", real_files / "plays" / name)
    (row,) = cli("stats", "summary", "--format", "json").json
    assert row["h_index"] == truth["h_index"]


def test_on_a_terminal_one_long_title_does_not_cost_the_bars(cli, monkeypatch):
    title = "The Castles of Burgundy: The Dice Game, in a Special Edition"
    cli("log", title, "Ann=1")
    monkeypatch.setenv("COLUMNS", "80")
    assert title in cli("stats", "titles").out
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    row = cli("stats", "titles").out.splitlines()[2]
    assert "…" in row and "█" in row and len(row) <= 80


def test_options_that_would_do_something_unexpected_say_so(cli, six_plays, tmp_path):
    assert "name a report" in cli("stats", "--player", "Ann", code=2).err
    assert "titles match: " in cli("stats", "summary", "--title", "ul").err
    assert ".csv" in cli("sql", "SELECT 1", "--output", tmp_path / "a.xlsx", code=2).err


def test_a_query_may_open_with_a_comment_and_a_plan_keeps_its_lines(cli, six_plays):
    script = cli("stats", "summary", "--show-sql").out
    assert script.startswith("--") and cli("sql", script, "--format", "json").json[0]["plays"] == 6
    assert len(cli("sql", "EXPLAIN SELECT 1").out.splitlines()) > 4


def test_options_are_obeyed_or_refused(cli, six_plays, tmp_path):
    assert "'h-index'" in cli("stats", "wins", "--expansions", code=1).err
    assert "name a report" in cli("stats", "--no-incomplete", code=2).err
    assert "--format" in cli("stats", "wins", "--show-sql", "--format", "csv", code=2).err
    assert "is after" in cli("list", "--since", "2024-02-01", "--until", "2024-01-01", code=1).err
    assert len(cli("stats", "--limit", "2", "--format", "json").json) == 2
    assert cli("list", "--limit", "0").err == ""
    file = tmp_path / "report.sql"
    cli("stats", "wins", "--show-sql", "-o", file)
    assert "win_rates" in file.read_text()
    cli("stats", "wins", "--period", "1999", "-o", file)
    assert file.read_text() == ""
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "d")
    cli("add", "d", *DICE_OPENING)
    assert cli("stats", "faces", "--format", "json").json
    assert not cli("stats", "faces", "--no-incomplete", "--format", "json").json


def test_a_game_is_no_play_until_something_is_recorded(cli, stat):
    cli("new", "scores", "Ann", "Ben", "--title", "Azul", "--id", "g")
    cli("new", "dice", "Ann", "Ben")
    assert stat("summary", "plays titles h_index players") == [(0, 0, 0, 0)]
    cli("add", "g", "0 0")
    cli("log", "Hive")
    assert stat("summary", "plays titles") == [(2, 2)]


def test_seats_counts_imported_plays_by_who_started(cli, stat, tmp_path):
    def play(number, others):
        seats = "".join(f'<player name="{name}" win="0"/>' for name in others)
        return (
            f'<play id="{number}" date="2024-01-0{number}"><item name="Hive" objectid="2655"/>'
            f'<players>{seats}<player name="Ben" startposition="1" win="1"/></players></play>'
        )

    plays = [play(number, ["Ann"]) for number in range(1, 7)] + [play(7, ["Ann", "Cy"])]
    (tmp_path / "plays.xml").write_text(f"<plays>{''.join(plays)}</plays>")
    cli("import", tmp_path / "plays.xml")
    cli("log", "Hive", "Ann=2", "Ben=1")
    rows = stat("seats", "player_count seat games wins")
    assert rows == [(2, 1, 6, 6), (2, 2, 6, 0), (3, 1, 1, 1)]
