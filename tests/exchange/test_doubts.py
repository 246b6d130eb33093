"""Sheets that could be misread. In a case, ' / ' ends a row, and D1 and D2 are two days."""

import pytest

from istanbul.exchange.preview import outcome
from istanbul.game.game import Game

# The sheet, what the doubt says, and the plays that the first suggested command gives.
CASES = {
    "categories as people": (
        "Date,Birds,Eggs,Total / D1,30,12,42 / D2,25,9,34",
        "nothing shows that 'Birds' and 'Eggs' are people",
        None,
    ),
    "a margin": (
        "Date,Ann,Ben,Abstand / D1,50,20,30 / D2,25,60,35",
        "'Abstand' is a person",
        ["Ann=50* Ben=20", "Ann=25 Ben=60*"],
    ),
    "hands": (
        "Date,Hand,Ann,Ben / D1,1,5,0 / D1,2,0,9 / D2,1,3,1",
        "'Hand' may number the rounds",
        ["Ann=5 Ben=9*", "Ann=3* Ben=1"],
    ),
    "rounds in an unknown word": (
        "Date,Kör,Player,Score / D1,1,Ann,5 / D1,1,Ben,0 / D1,2,Ann,0 / D1,2,Ben,9 / "
        "D2,1,Ann,3 / D2,1,Ben,1 / D2,2,Ann,1 / D2,2,Ben,1",
        "'Kör' may number the rounds",
        ["Ann=5 Ben=9*", "Ann=4* Ben=2"],
    ),
    "running totals without a round": (
        "Date,Ann,Ben / D1,5,0 / D1,9,9 / D1,20,11 / D1,21,30",
        "only grow",
        ["Ann=21 Ben=30*"],
    ),
    "one number for several rows": (
        "Game no,Ann,Ben / 1,5,0 / 1,0,9 / 2,3,1",
        "several rows under one 'Game no'",
        ["Ann=5 Ben=9*", "Ann=3* Ben=1"],
    ),
    "a score pad": (
        ",Ann,Ben / Birds,30,20 / Eggs,2,15 / Food,4,3 / Total,36,38",
        "no date or number",
        ["Ann=36 Ben=38*"],
    ),
    "players under unknown headings": (
        "Date,Kuka,Kenen / D1,Ann,Ben",
        "no players",
        ["Ann Ben"],
    ),
    "scores of nobody": ("Date,Score / D1,44", "no players", ["Me=44"]),
    "no total": (
        "Date,Player,Birds,Eggs / D1,Ann,30,2 / D1,Ben,20,15",
        "no scores or winners",
        ["Ann=32 Ben=35*"],
    ),
    "somebody without a seat": (
        "Date,Player 1,Player 2,Partner,Winner / D1,Ann,Ben,Clara,Ann",
        "'Partner' seems to name people",
        ["Ann* Ben Clara"],
    ),
    "two tables": (
        "Date,Tisch,Player,Score / D1,a,Ann,5 / D1,a,Ben,4 / D1,b,Cy,3 / D1,b,Dee,7",
        "'Tisch' could part the rows",
        ["Ann=5* Ben=4", "Cy=3 Dee=7*"],
    ),
    "a time in each row": (
        "Date,Time,Player,Score / D1,20:01,Ann,5 / D1,20:02,Ben,4",
        "one player alone",
        ["Ann=5* Ben=4"],
    ),
    "ids for names": ("Date,Player,Score / D1,7,50 / D1,8,40", "'7' would be the name", None),
    "a slip in a score": ("Date,Ann,Ben / D1,5O,40 / D1,1,2 / D2,3,4", "row 2 ('5O')", None),
    "a person with words": ("Date,Ann,Ben,Clara / D1,5,4,ill", "'Clara' is a name", None),
    "day or month": ("Date,Ann,Ben / 1/2/2024,5,4", "ambiguous", ["Ann=5* Ben=4"]),
    "no header": ("D1,Ann,5 / D1,Ben,3", "no header", ["Ann=5* Ben=3"]),
}


def sheet(case):
    return case.replace(" / ", "\n").replace("D1", "2024-01-13").replace("D2", "2024-01-20")


def plays_in(archive):
    def words(play):
        seats = (
            seat.name + ("" if seat.points is None else f"={seat.points:g}") + "*" * has_won
            for seat, has_won in outcome(play)
        )
        return " ".join(seats)

    return sorted(words(Game(path).replay.details) for path in archive.newest_first())


@pytest.mark.parametrize(("text", "doubt", "plays"), CASES.values(), ids=CASES)
def test_a_doubt_writes_nothing_and_every_suggested_command_works(
    bring, cli, archive, suggested, tmp_path, text, doubt, plays
):
    said = bring(sheet(text), "--title", "Go", name="it's a sheet.csv", code=1)
    assert doubt in said and not archive.folder.exists()
    first, *others = suggested(said)
    for number, command in enumerate(others):
        assert " 0 new" not in cli(*command, "--archive", tmp_path / str(number)).out
    cli(*first)
    assert plays_in(archive) == sorted(plays) if plays else archive.logs()


def test_a_command_is_for_the_archive_that_was_named(bring, cli, elsewhere, suggested, archive):
    cli(*suggested(bring(sheet("Date,Game,Ann,Ben / 1/2/2024,Go,5,4"), *elsewhere, code=1))[0])
    assert not archive.folder.exists() and list(elsewhere[1].glob("*.jsonl"))


def test_several_doubts_come_together_with_their_options(bring):
    text = sheet("Date,Ann,Ben / 1/2/2024,5,#REF!")
    said = bring(text, code=1)
    assert all(option in said for option in ("--title", "--date-order mdy", "--accept unreadable"))
    assert "1 new" in bring(text, "--title", "Go", "--date-order", "mdy", "--accept", "unreadable")


def test_a_nickname_is_a_person_if_the_archive_knows_it(bring, cli):
    text = sheet("Date,Game,Big Foot,Zorg / D1,Go,5,4")
    bring(text, code=1)
    cli("log", "Azul", "Big Foot=1", "Zorg=2")
    assert "1 new" in bring(text)


def test_a_titles_pad_says_that_the_lowest_wins_unless_the_sheet_shows_otherwise(bring, archive):
    said = bring(sheet("Date,Game,Ann,Ben / D1,Hearts,50,104"))
    assert "as its pad says" in said and plays_in(archive) == ["Ann=50* Ben=104"]
    assert "lowest" not in bring(sheet("Date,Game,Ann,Ben,Winner / D2,Hearts,5,9,Ben"))
