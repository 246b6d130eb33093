import csv
import io
import os
import subprocess
import sys
import zipfile
from datetime import datetime

import openpyxl
import pytest

from istanbul import limits
from istanbul.errors import IstanbulError

PLAYS = ["2024-01-13 Azul Ann=50* Ben=40.5", "2024-02-03 Root Ben=3 Zoë=30*"]
LAYOUTS = {
    "row per player": """game_id,date,game,player,birds,total,winner,place
        1,2024-01-13,Azul,Ann,7,50.0,1,1.0
        1,2024-01-13,Azul,Ben,9,40.5,0,2.0
        2,2024-02-03,Root,Ben,1,3,0,2.0
        2,2024-02-03,Root,Zoë,1,30,1,1.0""",
    "winner by name, no id": """Date,Game,Name,Points,Winner
        2024-01-13,Azul,Ann,50,Ann
        2024-01-13,Azul,Ben,40.5,Ann
        2024-02-03,Root,Ben,3,
        2024-02-03,Root,Zoë,30,zoë""",
    "written once for a play": """Date,Game,Player,Score
        2024-01-13,Azul,Ann,50
        ,,Ben,40.5
        2024-02-03,Root,Ben,3
        ,,Zoë,30""",
    "numbered seats": """Date,Game,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner
        1/13/24,Azul,Ann,50,Ben,40.5,,,Ann
        2/3/24,Root,Ben,3,,,Zoë,30,Player 3""",
    "repeated headings": """Date,Game,Player,Score,Player,Score
        13 Jan 2024,Azul,Ann,50,Ben,40.5
        "Sat, February 3rd 2024",Root,Ben,3,Zoë,30""",
    "bgg": """play ID,game ID,game name,date,player 1 username,player 1 name,player 1 score,\
player 1 win,player 2 name,player 2 score,player 2 win
        81,230802,Azul,13/01/2024,ann_x,Ann,50,1,Ben,40.5,
        82,237182,Root,03/02/2024,,Ben,3,,Zoë,30,1""",
    "packed": """No,Date,Players,Game,Scores,Winner
        0,45304,Ann+Ben,Azul,Ann50+Ben40.5,Ann
        1,45325,Ben+Zoë,Root,Zoë30+Ben3,Zoë""",
    "scores in order": """Date,Game,Players,Scores
        2024/01/13,Azul,Ann & Ben,50 / 40.5
        2024/02/03,Root,Ben and Zoë,3-30""",
    "scores after names": """Date,Game,Players
        13.01.2024,Azul,"Ann 50, Ben 40.5"
        3.2.2024,Root,Ben (3) + Zoë (30)""",
    "column per person": """Date,Game,Ann,Ben,Zoë,Year
        2024-01-13,Azul,50,40.5,,2024
        2024-02-03,Root,-,3,30,2024""",
    "columns per person": """Date,Game,Ann_score,Ann_played,Ben_score,Ben_played,Zoë_score,\
Zoë_played,has_score
        2024-01-13,Azul,50,1,40.5,1,0,0,1
        2024-02-03,Root,0,0,3,1,30,1,1""",
}


def rows_of(text):
    return list(csv.reader(line.strip() for line in text.splitlines()))


def saved(rows, separator=","):
    return "\r\n".join(separator.join(f'"{cell}"' for cell in row) for row in rows)


def workbook(*sheets, merged=(), **named):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in ({f"S{n}": rows for n, rows in enumerate(sheets, 1)} | named).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_however_it_was_saved(understood, layout):
    header, *body = rows = rows_of(LAYOUTS[layout])
    german = [[cell.replace("40.5", "40,5") for cell in row] for row in rows]
    dressed = [["Game nights"], [], [f"{h.upper()} " for h in header], body[0], [], *body[1:]]
    for form in (
        LAYOUTS[layout],
        saved(rows, "\t").encode("utf-16"),
        saved(rows, ";").encode("utf-8-sig"),
        f"sep=;\n{saved(rows if 'Players' in header else german, ';')}".encode("cp1252"),
        saved([*dressed, ["Total", "", "", "123"]]),
        workbook([["Notes"]], rows),
    ):
        assert [play.title() for play in understood(form)] == PLAYS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("date,game,winner,players\n1/18/2026,Go,c,a; b; c", "2026-01-18 Go a b c*"),
        ('date,game,winner,players\n2026-01-18,Go,"Li, Jo","Li, Jo; b"', "2026-01-18 Go Li, Jo* b"),
        ("date,game,winner,players\n2026-01-18,Go,Ann,Ann Ben", "2026-01-18 Go Ann* Ben"),
        ("date,game,winner,loser\n2026-01-18,Go,Ann,Ben", "2026-01-18 Go Ann* Ben"),
        ("date,game,winner,second\n2026-01-18,Go,Ann,Ben", "2026-01-18 Go Ann* Ben"),
        ("game,player,result\nGo,Ann,2nd\nGo,Ben,1st", "None Go Ann Ben*"),
        ("game,winner,winner score,loser,loser score\nGo,A,5,B,3", "None Go A=5* B=3"),
        ("game,plays\nTotal War,3\nTotal,3", "None Total War"),
        ("date,game,Max,Mo\n,,%,-\n2026-01-18,Go,2,1", "2026-01-18 Go Max=2* Mo=1"),
        ("date,game,player 1 1\n2026-01-18,Go,", "2026-01-18 Go"),
        ("date,game,1st,2nd\n2026-01-18,Go,Ann,Ben", "2026-01-18 Go Ann* Ben"),
        ("date,game,players,result\n2026-01-18,Go,A+B,Won", "2026-01-18 Go A* B*"),
        ("date,game,players,scores\n2026-01-18,Go,I+IR,IR7+I5", "2026-01-18 Go I=5 IR=7*"),
        ("date,game,players,scores,winner\n2026-01-18,Go,I+M,LVL10,-", "2026-01-18 Go I M"),
        ("date,game,Ann,Ben,Cy\n2026-01-18,Go,W,L,", "2026-01-18 Go Ann* Ben"),
        ("date,game,Player 1,Player 2\n2026-01-18,Go,1,2", "2026-01-18 Go Player 1=1 Player 2=2*"),
        ("date,game,quantity,rating,bgg_rank\n2026-01-18,1830,2,7.5,9", "2026-01-18 1830"),
        ('date,game,Ann,Ben\n2026-01-18,Go,"1,234.5",20+16', "2026-01-18 Go Ann=1234.5* Ben=36"),
        ("date;game;Ann;Ben\n2026-01-18;Go;1.234;2,5", "2026-01-18 Go Ann=1234* Ben=2.5"),
        ("| date | game |\n|---|---|\n| 18. Mär 2026 | Go |", "2026-03-18 Go"),
    ],
)
def test_forms_that_a_person_could_read(understood, text, expected):
    assert understood(text) == [expected]


def test_of_several_strangers_the_one_with_the_winning_deck_wins(bring, sql):
    header = "Date,Player 1,Deck 1,Player 2,Deck 2,Winning Player,Winning Deck\n"
    bring(header + "1/13/24,stranger,Elves,stranger,Rats,stranger,Rats", "--title", "Magic")
    assert sql("SELECT player, role, won FROM results") == [
        (None, "Elves", False),
        (None, "Rats", True),
    ]


def test_plays_of_one_evening_are_told_apart(understood):
    rows = [f"2024-01-13,Azul,{name},{score}" for score, name in enumerate("ABAB")]
    expected = ["2024-01-13 Azul A=0 B=1*", "2024-01-13 Azul A=2 B=3*"]
    for order in (rows, sorted(rows)):
        assert understood("\n".join(["date,game,player,score", *order])) == expected
    assert understood("date,game\n2024-01-13,Azul\n,Root")[1] == "2024-01-13 Root"
    assert "an empty date is taken from the row above: row 3" in understood.reading.warnings


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("player,score\nAnn,50\nBen,50\nCy,40", [(1, True), (1, True), (3, False)]),
        ("player,score,won\nAnn,50,\nBen,50,x\nCy,40,", [(2, False), (1, True), (3, False)]),
        ("player,place\nAnn,1.5\nBen,1.5\nCy,3rd", [(1, True), (1, True), (3, False)]),
        ("player,score,rank\nAnn,5,1\nBen,9,2\nCy,2,3", [(2, False), (1, True), (3, False)]),
    ],
    ids=["tie", "tie broken", "shared place", "rank is turn order"],
)
def test_winners_and_places(bring, sql, text, places):
    bring(text, "--title", "Azul")
    assert sql("SELECT place, won FROM results ORDER BY seat") == places


def test_winners_with_the_lowest_scores_show_that_those_win(understood):
    understood("date,game,Ann,Ben,winner\n" + "2024-01-13,Golf,1,9,Ann\n" * 3)
    assert understood.reading.plays[0].details.options["lowest_wins"]


@pytest.mark.parametrize(
    ("text", "option", "expected"),
    [
        ("date,game\n1/8/2026,Go", ["--date-order", "dmy"], ("2026-08-01", "Go", None)),
        ("date,game\n1/8/2026,Go", ["--date-order", "mdy"], ("2026-01-08", "Go", None)),
        ("game,player,score\n1,Ann,5", ["--title", "Go"], (None, "Go", 5)),
        ('game,A,B\nGo,"1,234",2000', ["--decimal", "point"], (None, "Go", 1234)),
        ("date,game,Ann\n2026-01-08,Go,5", ["--column", "people=Ann"], ("2026-01-08", "Go", 5)),
        (
            "2026-01-08,Go",
            ["--column", "date=1", "--column", "title=2"],
            ("2026-01-08", "Go", None),
        ),
        ("date,game\n8-Jan,Go", ["--year", "2026"], ("2026-01-08", "Go", None)),
        (
            "date,game,A,B,C\n2026-01-08,Go,1,1,0",
            ["--column", "people_played=A,B,C"],
            ("2026-01-08", "Go", None),
        ),
        ("game,A,B\n" + "Go,1,2\n" * 3, ["--lowest-wins"], (None, "Go", 1)),
    ],
)
def test_a_doubt_is_refused_and_names_the_option_that_settles_it(
    bring, sql, text, option, expected
):
    assert option[0] in bring(text, code=1)
    bring(text, *option)
    query = "SELECT played_on::TEXT, title, min(score) FROM games LEFT JOIN results USING (game_id)"
    assert sql(f"{query} GROUP BY ALL") == [expected]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("date,game\n13/1/24,Go\n1/13/24,Go", r"two orders: '13/1/24' \(row 2\)"),
        ("date,game\n2024-02-30,Go", r"not a date: row 2 \('2024-02-30'\)"),
        ('date,game\n2024-02-03,"Go\n2024-02-04,Go', "row 2 opens a quotation mark"),
        ("date,game,qty\n2024-02-03,Go,few", "not a whole number"),
        ("game,player,score,score\nGo,Ann,1,2", "under 'score' or 'score'"),
        ("date,game\n24-01-13,Go\n24-02-20,Go", "--date-order ymd"),
        ("game,Jan,Feb,Mar\nGo,1,2,3", "nothing shows that 'Jan', 'Feb' and 'Mar' are people"),
        ("Päev,Mäng\n2024-01-13,Go", "if 'Mäng' names it"),
        ("game,designer\nGo,Nobody", "list of games"),
        ("Dear all,\nsee you on Friday", "no header"),
        ("date,game" + ",x" * limits.SHEET_COLUMNS, "limit"),
        (b"\xd0\xcf\x11\xe0 old", "xls"),
        (b"PK\x03\x04 cut off", "not a readable workbook"),
    ],
    ids=range(13),
)
def test_a_bad_sheet_is_refused_with_its_cause(understood, text, said):
    with pytest.raises(IstanbulError, match=said):
        understood(text)


def test_what_is_left_out_or_not_understood_is_told(bring):
    text = "date,game,players,winner\n2024-01-13,Go,A+B,Cy,oops\nsee the blog\nTotal,1"
    said = bring(text, "--accept", "unreadable")
    assert "1 new, 0 updated, 0 unchanged, 2 skipped" in said
    for part in ("among the players", "row 2 ('Cy')", "beyond the last heading", "row 4: it holds"):
        assert part in said


def test_a_dry_run_shows_how_the_sheet_was_understood(bring, archive):
    said = bring(LAYOUTS["numbered seats"], "--dry-run")
    for part in ("numbered seats", "winner=Winner", "month first", "Ann* 50, Ben 40.5", "2 new"):
        assert part in said
    assert not archive.folder.exists()


def test_equal_rows_are_two_plays_and_a_longer_sheet_adds_only_its_new_ones(bring):
    text = "date,game,winner\n" + "2024-01-13,Azul,Ann\n" * 2
    assert "2 new" in bring(text)
    assert "2 new, 0 updated, 2 unchanged" in bring(text + "2024-01-13,Azul,Ann\n2024-01-14,Go,Ann")


def test_a_numbered_play_can_be_mended_but_another_sheets_number_is_another_play(bring, sql):
    text = "id,date,game,Ann,Ben\n1,2024-01-13,Azul,5,3"
    bring(text)
    assert "1 updated" in bring(text.replace("5,3", "5,6"))
    assert "1 new" in bring(text.replace("2024", "2025"))
    assert sql("SELECT list(score ORDER BY score) FROM results") == [([3, 5, 5, 6],)]


def test_a_sheet_of_bgg_plays_and_their_xml_are_the_same_plays(bring):
    bring(LAYOUTS["bgg"])
    xml = '<plays><play id="81" date="2024-01-13"><item name="Azul"/></play></plays>'
    assert "0 new, 1 updated" in bring(xml)
    assert "0 new, 0 updated" in bring(LAYOUTS["bgg"])


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Europe/Lisbon", "Pacific/Auckland"])
def test_a_date_does_not_move_with_the_time_zone(archive, sql, tmp_path, zone):
    (tmp_path / "a.csv").write_text("date,game,winner\n2024-12-31,Azul,Ann")
    (tmp_path / "b.json").write_text('{"plays": [{"playDate": "2024-12-31 23:30:00"}]}')
    command = [sys.executable, "-m", "istanbul_cli", "import", tmp_path]
    subprocess.run(command, env=os.environ | {"TZ": zone}, check=True, capture_output=True)
    assert sql("SELECT played_on::TEXT FROM games") == [("2024-12-31",)] * 2


def test_a_workbook_has_dates_numbers_sums_and_perhaps_a_sheet_a_year(understood):
    header = ["Date", "Game", "Ann", "Ben"]
    years = [[header, [datetime(year, 1, 2), "Go", 1.234, "=20+16"]] for year in (2023, 2024)]
    expected = [f"{year}-01-02 Go Ann=1.234 Ben=36*" for year in (2023, 2024)]
    assert understood(workbook(*years, [["Game", "Plays"], ["Go", 2]])) == expected
    unlike = workbook(years[0], [["Date", "Game", "Plays"], ["2025-01-02", "Root", 2]])
    with pytest.raises(IstanbulError, match="--sheet"):
        understood(unlike)
    assert understood(unlike, sheets=["s2"]) == ["2025-01-02 Root"]


def test_a_workbook_may_have_a_sheet_for_each_game(understood):
    day = datetime(2024, 1, 13)
    book = workbook(
        Azul=[["Date", "Ann", "Ben"], [day, 5, 3]],
        Root=[["Game night", "Player", "Score"], [day, "Ann", 5], [day, "Ben", 9]],
        Stats=[["Player", "Wins"], ["Ann", 1]],
    )
    assert understood(book) == ["2024-01-13 Azul Ann=5* Ben=3", "2024-01-13 Root Ann=5 Ben=9*"]
    with pytest.raises(IstanbulError, match="--sheet"):
        understood(book, title="Azul")


def test_a_sorted_copy_of_a_sheet_does_not_double_its_plays(understood):
    rows = [["Date", "Game"], ["2024-01-13", "Go"]]
    with pytest.raises(IstanbulError, match="'Log' or 'Sorted'"):
        understood(workbook(Log=rows, Sorted=rows))


def test_merged_cells_hold_for_every_row_and_column_that_they_cover(understood):
    rows = [
        ["Date", "Where", "Game", "Ann", None, "Ben"],
        [None, None, None, "Score", "Rank", "Score", "Rank"],
        ["2024-01-13", "Home", "Go", 5, 1, 3, 2],
        [None, None, "Azul", 1, 2, 9, 1],
    ]
    book = workbook(rows, merged=["A1:A2", "D1:E1", "F1:G1", "A3:A4", "B3:B4"])
    assert understood(book) == ["2024-01-13 Go Ann=5* Ben=3", "2024-01-13 Azul Ann=1 Ben=9*"]
    assert [play.details.location for play in understood.reading.plays] == ["Home", "Home"]


@pytest.mark.parametrize(
    ("part", "said"),
    [(b" " * 8_000_000, "zip bomb"), (b'<!DOCTYPE a [<!ENTITY b "c">]><a/>', "entities")],
    ids=["bomb", "entities"],
)
def test_a_hostile_workbook_is_refused_unread(understood, part, said):
    data = io.BytesIO(workbook([["Date", "Game"]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/extra.xml", part)
    with pytest.raises(IstanbulError, match=said):
        understood(data.getvalue())
