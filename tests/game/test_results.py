import shlex
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from istanbul.log import codec


@pytest.mark.parametrize(
    ("arguments", "places", "won"),
    [
        ("Ann=54 Ben=20+16+16", [1, 2], [True, False]),
        ("Ann=50 Ben=50 Cy=40", [1, 1, 3], [True, True, False]),
        ("Ann=50 Ben=50 Cy=40 --winner Ben", [2, 1, 3], [False, True, False]),
        ("Ann=12 Ben=30 Cy --lowest-wins", [1, 2, None], [True, False, False]),
        ("Ann=-1 Ben=0", [2, 1], [False, True]),
        ("Ann Ben", [None, None], [None, None]),
        ("Ann Ben Cy --winner cy", [None, None, 1], [False, False, True]),
        ("Ann=3 Ben=3 Cy=5 --team Ann,Ben", [2, 2, 1], [False, False, True]),
        ("A B C --team Red=A,B --team Blue=C --winner red", [1, 1, 2], [True, True, False]),
        ("A B C --team A,B --winner B", [1, 1, 2], [True, True, False]),
        ("Ann Ben --coop --won", [None, None], [True, True]),
        ("Ann=9 Ben=9 --coop --lost", [None, None], [False, False]),
        ("Ann=9 Ben=8 --coop", [None, None], [None, None]),
        ("Ann=70", [None], [None]),
        ("Ann=1 guest=2 guest=3", [3, 2, 1], [False, False, True]),
    ],
)
def test_places_and_winners(cli, sql, arguments, places, won):
    cli("log", "Azul", *shlex.split(arguments))
    assert sql("SELECT place, won FROM results ORDER BY seat") == list(
        zip(places, won, strict=True)
    )


def test_a_length_is_typed_as_it_is_imported(cli, archive):
    for length, minutes in ("1:30", 90), ("1.5H", 90), ("45:00", 45), ("0", 0):
        id = cli("log", "Azul", "Ann=1", "--length", length).out.strip()
        assert archive.open(id).replay.details.minutes == minutes
    for length in "1.5", "soon", "9" * 400:
        assert "cannot read the length" in cli("log", "Azul", "--length", length, code=2).err


def test_everything_about_a_logged_game_reaches_sql(cli, sql):
    cli(
        *shlex.split("log Wingspan Ann=20+16 guest=Decisive --date 2024-12-31 --place Home"),
        *shlex.split("--minutes 55 --expansion Oceania --role Ann=blue"),
    )
    assert sql("SELECT played_on::TEXT, location, minutes, status, source FROM games") == [
        ("2024-12-31", "Home", 55, "finished", "recorded")
    ]
    assert sql("SELECT player, score, score_text, role FROM results ORDER BY seat") == [
        ("Ann", 36, "20+16", "blue"),
        (None, None, "Decisive", None),
    ]
    assert sql("SELECT expansion FROM expansions") == [("Oceania",)]


def test_a_sheet_kept_round_by_round_ends_with_finish(cli, sql):
    cli("new", "scores", "Ann", "Ben", "--title", "Skyjo", "--lowest-wins")
    cli("add", "last", "12 30", "-2 4")
    assert sql("SELECT score, won FROM results ORDER BY seat") == [(10, None), (34, None)]
    assert "Ann wins" in cli("finish", "last").err
    assert sql("SELECT total FROM scores WHERE player = 'Ann' ORDER BY turn") == [(12,), (10,)]


def stamped(archive, *times):
    game = archive.new("scores", ["Ann"])
    for score in range(1, len(times)):
        game.add(str(score))
    moments = [datetime.fromisoformat(f"2024-12-{time}").replace(tzinfo=UTC) for time in times]
    records = [replace(record, at=at) for record, at in zip(game.records, moments, strict=True)]
    game.path.write_bytes(codec.chain(records))


def test_order_comes_from_the_sequence_and_no_turn_has_a_negative_length(archive, sql):
    stamped(archive, "01 20:00", "01 20:00", "01 19:05", "01 20:10")
    assert sql("SELECT notation, seconds FROM turns ORDER BY turn") == [
        ("1", 0),
        ("2", None),
        ("3", 600),
    ]
    assert sql("SELECT minutes FROM games") == [(10,)]


def test_a_game_goes_past_midnight_but_a_night_is_no_thinking_time(archive, sql):
    stamped(archive, "01 23:30", "02 00:40", "02 19:00", "02 19:05")
    assert sql("SELECT minutes FROM games") == [(75,)]
