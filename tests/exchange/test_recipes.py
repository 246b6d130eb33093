"""Recipes that are given, remembered, or a query."""

import io

import openpyxl
import pytest

from istanbul import limits

JANUARY = "Date,Ann,Ben,Jokers\n1/2/2024,41,37,TRUE\n2/2/2024,26,44,FALSE\n"
ANSWERS = ("--title", "Rummy", "--date-order", "dmy", "--column", "ignore=Jokers")


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, text in tabs.items():
        tab = book.create_sheet(name)
        for line in text.split(" / "):
            tab.append(line.split(","))
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_a_longer_file_adds_its_new_plays_unasked_also_with_a_new_person(bring, sql):
    bring(JANUARY, *ANSWERS, name="january.csv")
    longer = JANUARY.replace("Jokers", "Jokers,Cy") + "3/3/2024,1,2,TRUE,30\n"
    assert "1 new, 0 updated, 2 unchanged" in bring(longer, name="march.csv")
    winners = sql(
        "SELECT played_on::TEXT, title, player FROM results JOIN games USING (game_id) "
        "WHERE won ORDER BY 1"
    )
    assert winners[1:] == [("2024-02-02", "Rummy", "Ben"), ("2024-03-03", "Rummy", "Cy")]


def test_another_sheet_with_the_same_headings_gets_the_columns_but_not_the_game(bring):
    bring(JANUARY, *ANSWERS, name="rummy.csv")
    said = bring("Date,Ann,Ben,Jokers\n5/6/2024,1,2,TRUE", name="canasta.csv", code=1)
    assert "--title" in said and "--date-order" in said and "Jokers" not in said


def test_answers_are_not_kept_by_a_dry_run_and_go_with_their_import(bring, cli):
    bring(JANUARY, *ANSWERS, "--dry-run")
    bring(JANUARY, code=1)
    bring(JANUARY, *ANSWERS)
    cli("unimport", "last", "--yes")
    bring(JANUARY, code=1)


def test_an_option_outranks_a_remembered_answer_and_is_remembered_in_turn(bring):
    bring(JANUARY, *ANSWERS)
    assert "2 updated" in bring(JANUARY, "--lowest-wins")
    assert "2 unchanged" in bring(JANUARY)


def test_a_remembered_year_is_not_given_to_the_next_years_dates(bring):
    text = "Date,Game,Ann,Ben\n13-Dec,Go,5,3\n"
    bring(text, "--year", "2023")
    assert "1 new" in bring(text + "20-Dec,Go,1,3\n")
    assert "past the end of 2023" in bring(text + "20-Dec,Go,1,3\n3-Jan,Go,1,2", code=1)


def test_a_damaged_memory_is_named_and_passed_over(bring, archive):
    bring(JANUARY, *ANSWERS)
    (path,) = (archive.folder / "recipes").iterdir()
    path.write_text("title = ")
    assert "are not used" in bring(JANUARY, *ANSWERS)


def test_a_recipe_is_saved_in_doubt_and_shared(bring, archive, tmp_path, elsewhere):
    saved = tmp_path / "rummy.toml"
    bring(JANUARY, "--save-recipe", saved, code=1)
    text = saved.read_text().replace('"score of Jokers"', '"ignore"')
    saved.write_text(f'title = "Rummy"\ndate_order = "dmy"\n{text}')
    assert "2 new" in bring(JANUARY, "--recipe", saved)
    (remembered,) = (archive.folder / "recipes").iterdir()
    assert "2 new" in bring(JANUARY, "--recipe", remembered, *elsewhere)
    joined = JANUARY.replace("Jokers", "Jokers,Cy") + "3/3/2024,1,2,TRUE,30\n"
    assert "says nothing of 'Cy'" in bring(joined, "--recipe", saved, code=1)


@pytest.mark.parametrize(
    ("recipe", "said"),
    [
        ("titel = 'Go'", "did you mean 'title'"),
        ("date_order = 'european'", "date_order"),
        ("title = Go", "words and formulas need quotes"),
        ("[columns", "line 1|end of document"),
        ("[columns]\nDate = 'daet'", "did you mean 'date'"),
        ("[columns]\nWhen = 'date'", "no column 'When'"),
        ("[columns]\nAnn = 'score'\nBen = 'score'", "cannot both be"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(bring, tmp_path, recipe, said):
    (tmp_path / "r.toml").write_text(recipe)
    message = bring(JANUARY, "--recipe", tmp_path / "r.toml", code=1)
    assert any(part in message for part in said.split("|"))


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player,Birds,Eggs,Age,Total\nDAY,Ann,30,2,41,32\nDAY,Ben,20,15,9,35",
        "Date,Ann Birds,Ann Eggs,Ann Total,Ben Birds,Ben Eggs,Ben Total\nDAY,30,2,32,20,15,35",
        "Date,P1,P1 Birds,P1 Eggs,P1 Score,P2,P2 Birds,P2 Eggs,P2 Score\n"
        "DAY,Ann,30,2,32,Ben,20,15,35",
        "Date,Category,Ann,Ben\nDAY,Birds,30,20\n,Eggs,2,15",
    ],
    ids=["in a player's row", "of people", "of seats", "in rows"],
)
def test_categories_arrive_as_rows(bring, sql, text):
    bring(text.replace("DAY", "2024-01-13"), "--title", "Go")
    assert sql("SELECT label, player, points, total FROM scores ORDER BY ALL") == [
        ("Birds", "Ann", 30, 30),
        ("Birds", "Ben", 20, 20),
        ("Eggs", "Ann", 2, 32),
        ("Eggs", "Ben", 15, 35),
    ]


def test_the_winner_of_a_round_is_not_the_winner_of_the_play(understood):
    text = "Game,Round,Ann,Ben,Winner\nGo,1,2,1,Ann\nGo,2,2,1,Ann\nGo,3,0,9,Ben"
    assert understood(text, columns={"round": ["Round"]}) == ["None Go Ann=4 Ben=11*"]


def test_tabs_are_linked_by_ids_as_a_database_has_them(understood):
    book = workbook(
        games="id,name / 1,Azul / 2,Root",
        players="id,name / 1,Ann / 2,Ben",
        plays="id,date,game_id / 1,2024-01-13,2 / 2,2024-01-20,1",
        scores="id,play_id,player_id,score / 1,1,2,30 / 2,1,1,20 / 3,2,1,7 / 4,2,2,5",
    )
    assert understood(book) == ["2024-01-13 Root Ann=20 Ben=30*", "2024-01-20 Azul Ann=7* Ben=5"]


def test_a_broken_formula_in_a_workbook_is_no_absence(bring):
    said = bring(workbook(Log="Date,Game,Ann,Ben / 2024-01-13,Go,#REF!,4"), code=1)
    assert "#REF!" in said


def test_a_workbook_with_a_cell_in_its_far_corner_is_refused_unread(bring):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "Date", 1
    book.save(data := io.BytesIO())
    assert "past the limit" in bring(data.getvalue(), code=1)


def test_a_query_is_remembered_and_its_text_stays_text(bring, sql):
    text = 'Date,"a""; DROP",Who\n2024-01-13,5,\'); --\n'
    query = 'SELECT Date, \'Go\' AS Title, Who AS player, "a""; DROP"::INT AS score FROM sheet'
    bring(text, "--sql", query)
    assert "1 new, 0 updated, 1 unchanged" in bring(text + "2024-01-14,6,Ann\n")
    assert sql("SELECT player, score FROM results ORDER BY 2") == [("'); --", 5), ("Ann", 6)]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("SELECT content AS player FROM read_text('{folder}/plays.dat')", "disabled"),
        ("COPY sheet TO '{folder}/copy.csv'", "exactly one SELECT"),
        ("SELECT Nobody FROM sheet", "It can see sheet (Date, Ann, Ben, Jokers)"),
        ("SELECT Ann AS playr FROM sheet", "did you mean 'player'"),
    ],
)
def test_a_query_reaches_no_file_and_its_mistakes_are_named(bring, tmp_path, query, said):
    assert said in bring(JANUARY, "--sql", query.format(folder=tmp_path.as_posix()), code=1)
    assert not (tmp_path / "copy.csv").exists()


def test_a_query_is_ended_at_the_limit(bring, monkeypatch):
    monkeypatch.setattr(limits, "SHEET_QUERY_SECONDS", 0.5)
    query = "SELECT count(*) AS score FROM range(1000000) a, range(1000000) b WHERE a + b = 7"
    query = query.replace("a + b", "a.range + b.range")
    assert "more than 0.5 seconds" in bring(JANUARY, "--sql", query, code=1)
