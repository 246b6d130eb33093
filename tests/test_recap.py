from datetime import date, time

import pytest

from istanbul.text import width

NASTY = "<script>alert('&')</script>"


@pytest.fixture
def history(cli):
    for day, title, *rest in (
        ("2023-01-05", "Hive", "Ann=1", "Ben=0"),
        ("2024-01-05", "Azul", "Ann=50", "Ben=40"),
        ("2024-01-12", "Azul", "Ann=60", "Ben=30"),
        ("2024-02-02", "Azul", "Ann=55", "Ben=35"),
        ("2024-02-02", "Golf", "Ann=70", "Ben=80", "--lowest-wins"),
        ("2024-03-01", "Azul", "Ann=60", "Ben=61", f"{NASTY}=20", "--minutes", "75"),
        ("2024-03-01", "Golf", "Ann=90", "Ben=65"),
        ("2024-03-01", "Pandemic", "Ann", "Ben", "--coop", "--lost"),
        ("2024-03-01", "Hive", "Ann=1", "Ben=4"),
    ):
        cli("log", title, *rest, "--date", day)


def claims(found):
    return {
        section["key"]: [f"{each['text']} {each['detail']}".strip() for each in section["claims"]]
        for section in found["sections"]
    }


def test_the_last_night_has_its_results_and_what_was_special(cli, history, sql, monkeypatch):
    found = cli("recap", "--json").json
    assert (found["title"], found["earlier"]) == ("Friday 1 March 2024", "2024-02-02")
    assert [each["remarks"] for each in found["results"]] == [
        ["1 h 15 min"],
        [],
        ["lost together"],
        [],
    ]
    assert claims(found) == {
        "records": [
            "Ben scored 61 at Azul. The highest in 4 scored plays. "
            "The record was 60, set by Ann on 12 January 2024.",
            "Ben scored 65 at Golf. The lowest in 2 scored plays. "
            "The record was 70, set by Ann on 2 February 2024.",
            "Ben scored 4 at Hive. The highest in 2 scored plays. "
            "The record was 1, set by Ann on 5 January 2023.",
        ],
        "closest": ["Ben beat Ann by 1 at Azul. It ended 61 to 60."],
        "firsts": [
            "Pandemic came to the table for the first time.",
            f"{NASTY} joined for the first time.",
            "Ben won Azul for the first time. It was their 4th attempt.",
            "Ben won Golf for the first time. It was their 2nd attempt.",
            "Ben won Hive for the first time. It was their 2nd attempt.",
        ],
        "streaks": ["Ann's run of 5 wins ended at Azul.", "Ben has won 3 in a row."],
        "milestones": ["Hive came back after 14 months."],
    }
    changes = "SELECT player, round(sum(change)) FROM rating_history WHERE played_on = '2024-03-01'"
    assert {p["name"]: p["change"] for p in found["people"]} == dict(sql(f"{changes} GROUP BY 1"))
    assert "streaks" in claims(cli("recap", "2024-02-02", "--json").json)
    assert "closest" not in claims(cli("recap", "2024-01-05", "--json").json)
    monkeypatch.setenv("COLUMNS", "80")
    for period in ("last", "2024"):
        assert max(map(width, cli("recap", period).out.splitlines())) <= 80


def test_a_year_has_charts_and_a_page_that_needs_nothing(cli, history, tmp_path):
    found = cli("recap", "2024", "--json").json
    months, most, ratings = (each["series"]["curves"] for each in found["charts"])
    assert months[0]["values"] == [2, 2, 4, *[0] * 9] and found["results"] == []
    assert [(each["name"], *each["values"]) for each in most[:2]] == [("Azul", 4), ("Golf", 2)]
    assert [each["values"][-1] for each in ratings] == [p["rating"] for p in found["people"][:2]]
    assert claims(found)["streaks"] == ["Ann won 4 in a row.", "Ben won 3 in a row."]
    cli("recap", "2024", "--html", tmp_path / "year.html")
    page = (tmp_path / "year.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "<svg" in page
    assert not any(word in page for word in ("<script", "http:", "https:", "src=", "@import"))


def test_a_thin_night_is_short_and_an_empty_one_names_its_neighbours(cli):
    assert "no play" in cli("recap", code=1).err
    cli("log", "Pandemic", "Ann", "Ben", "--coop", "--won", "--date", "2024-03-01")
    told = "Friday 1 March 2024\n\nResults\n- Pandemic (won together)\n  ★ Ann and Ben\n"
    assert cli("recap").out == told
    assert (
        "nothing was played on 2024-03-02; try 2024-03-01" in cli("recap", "2024-03-02", code=1).err
    )
    assert "write 2025-03-14" in cli("recap", "friday", code=1).err


def test_a_night_runs_past_midnight_and_tells_of_a_comeback_and_a_league(cli, archive):
    for id, day, hour, rows in (
        ("early", 1, 21, ["0 30", "5 10", "50 0"]),
        ("late", 2, 1, ["0 2", "9 0"]),
        ("next", 2, 20, ["1 0"]),
    ):
        when = {"played_on": date(2024, 3, day), "started_at": time(hour, 30)}
        draft = archive.draft("scores", ["Ann", "Ben"], id=id, title="Rummy", **when)
        for row in rows:
            draft.add(row)
        archive.store(draft)
        cli("finish", id)
    cli("tags", "add", "Cup", "early", "late", "next")
    found = cli("recap", "2024-03-01", "--json").json
    assert [each["game_id"] for each in found["results"]] == ["early", "late"]
    told = "Ann won Rummy from 35 behind. That was the gap after round 2."
    assert claims(found)["comeback"] == [told]
    assert [each["wins"] for each in found["leagues"][0]["standings"]] == [2, 0]


def test_a_score_that_lost_is_no_record(cli):
    cli("log", "Dobble", "Ann=5", "Ben=9", "--winner", "Ann", "--date", "2024-01-01")
    cli("log", "Dobble", "Ann=3", "Ben=30", "--winner", "Ann", "--date", "2024-01-02")
    assert claims(cli("recap", "--json").json) == {}
