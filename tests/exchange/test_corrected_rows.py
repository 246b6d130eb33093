"""A changed row updates its own play, and never takes the place of another."""

import pytest

from istanbul.game.game import Game

A, B, C = "1,2023-01-05,Go,2,0", "2,2023-01-12,Go,1,2", "3,2023-01-19,Go,2,1"
AZUL = "1,2023-01-05,Azul,54,40"


def sheet(*rows, people="Ann,Ben"):
    return "\n".join([f"id,date,game,{people}", *rows])


def rows_in(archive):
    """Each play as a row without its id."""
    replays = (Game(path).replay for path in archive.newest_first())
    details = (replay.details for replay in replays if not replay.history.voided)
    return sorted(
        ",".join([str(each.played_on or ""), each.title.name, *(s.score for s in each.seats)])
        for each in details
    )


def plays(*rows):
    return sorted(row.partition(",")[2] for row in rows)


CORRECTIONS = {
    "a score": ([A, B, C], [A, "2,2023-01-12,Go,1,3", C]),
    "scores swapped": ([A, B], [A, "2,2023-01-12,Go,2,1"]),
    "a date": ([A, B, C], ["1,2023-02-05,Go,2,0", B, C]),
    "a title": ([A, B], [A, "2,2023-01-12,Hive,1,2"]),
    "date and score inside": ([A, B, C], [A, "2,2023-01-13,Go,0,2", C]),
    "grown": ([A, B], ["1,2023-01-05,Go,0,2", B, C]),
    "one row, with a telling score": ([AZUL], ["1,2023-01-05,Azul,54,45"]),
    "a row put in above": ([A, B, C], [A, "2,2023-01-06,Go,0,2", f"3{B[1:]}", f"4{C[1:]}"]),
}


@pytest.mark.parametrize("name", ["plays.csv", "renamed.csv"])
@pytest.mark.parametrize(("old", "new"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_corrected_row_updates_its_play_under_any_name(bring, cli, archive, old, new, name):
    bring(sheet(*old), name="plays.csv")
    bring(sheet(*new), name=name)
    assert rows_in(archive) == plays(*new)
    assert "0 new, 0 updated" in bring(sheet(*new), name=name)
    cli("unimport", name, "--yes")
    assert rows_in(archive) == plays(*old)


OTHER_PLAYS = {
    "next year": ([A], ["1,2024-02-07,Go,0,2"]),
    "next year, with the same result": ([AZUL], ["1,2024-01-05,Azul,54,40"]),
    "next week, with the same results": ([A, B], ["1,2023-01-26,Go,2,0", "2,2023-02-02,Go,1,2"]),
    "the last number used again": ([A, B, C], [A, B, "3,2023-01-26,Go,0,2"]),
    "another play written over a row": ([A, B, C], [A, "2,2023-03-01,Hive,7,9", C]),
    "counting anew below old rows": ([A, B, C], [B, C, "1,2024-01-04,Go,2,0"]),
    "one play carried over": ([A, B, C], ["1,2022-05-01,Go,0,2", "2,2022-05-02,Go,2,0", C]),
    "counting on, with a result again": ([A], ["2,2023-01-05,Go,2,0"]),
    "no dates": (["1,,Go,2,0", "2,,Go,1,2"], ["1,,Go,2,0", "2,,Go,2,1"]),
}


@pytest.mark.parametrize("name", ["plays.csv", "other.csv"])
@pytest.mark.parametrize(("old", "new"), OTHER_PLAYS.values(), ids=OTHER_PLAYS)
def test_another_play_with_the_same_number_is_added(bring, archive, old, new, name):
    bring(sheet(*old), name="plays.csv")
    assert "0 updated" in bring(sheet(*new), name=name)
    assert rows_in(archive) == plays(*{*old, *new})
    assert "0 new, 0 updated" in bring(sheet(*new), name=name)


def test_one_row_of_the_same_evening_is_a_correction_only_in_its_own_file(bring, archive):
    bring(sheet(A), name="table1.csv")
    said = bring(sheet("1,2023-01-05,Go,0,2"), name="table2.csv")
    assert "1 new, 0 updated" in said and "nothing shows that it corrects" in said
    assert "0 new, 1 updated" in bring(sheet("1,2023-01-05,Go,1,2"), name="table2.csv")
    assert rows_in(archive) == ["2023-01-05,Go,1,2", "2023-01-05,Go,2,0"]


def test_a_row_that_a_later_import_brought_is_corrected_in_a_shrunk_file(bring, archive):
    bring(sheet(A, B), name="january.csv")
    bring(sheet(A, B, C), name="february.csv")
    assert "0 new, 1 updated" in bring(sheet(B, "3,2023-01-20,Go,2,1"), name="march.csv")
    assert rows_in(archive) == plays(A, B, "3,2023-01-20,Go,2,1")


def test_an_older_copy_does_not_take_a_correction_back(bring, archive):
    bring(sheet(A, B), name="old.csv")
    bring(sheet(A, "2,2023-01-12,Go,1,5"), name="new.csv")
    assert "0 new, 0 updated" in bring(sheet(A, B), name="old.csv")
    assert "0 new, 1 updated" in bring(sheet(A, B), name="new.csv")


def test_a_name_that_is_corrected_in_every_row_updates_them_all(bring, sql):
    bring(sheet(A, B, people="Ann,Bne"))
    assert "0 new, 2 updated" in bring(sheet(A, B))
    assert sql("SELECT player FROM players ORDER BY 1") == [("Ann",), ("Ben",)]


def test_short_numbers_under_boardgamegeeks_headings_are_row_numbers(bring, archive):
    heading = "play ID,game ID,game name,date,player 1 username,player 1 name,player 1 score\n"
    bring(heading + "1,188,Go,2023-01-05,,Ann,2")
    assert "1 new, 0 updated" in bring(heading + "1,188,Go,2024-02-07,,Ann,7")
    assert "0 new, 1 updated" in bring(heading + "1,188,Go,2024-02-07,,Ann,8")
    assert rows_in(archive) == ["2023-01-05,Go,2", "2024-02-07,Go,8"]


def test_another_tally_of_the_same_day_does_not_replace_the_count(bring, sql):
    tally = "date,game,quantity\n2024-01-05,Azul,{}"
    bring(tally.format(2), name="ann.csv")
    assert "1 new" in bring(tally.format(5), name="ben.csv")
    assert "1 updated" in bring(tally.format(3), name="ann.csv")
    assert "1 unchanged" in bring(tally.format(5), name="ben.csv")
    assert sql("SELECT quantity FROM games ORDER BY 1") == [(3,), (5,)]


@pytest.mark.parametrize("changed", ["2023-01-05,Azul,54,60", "2023-01-06,Azul,54,40"])
def test_a_changed_row_without_an_id_names_the_play_that_it_may_correct(bring, archive, changed):
    head, other = "date,game,Ann,Ben", "2023-01-12,Go,1,2"
    bring(f"{head}\n2023-01-05,Azul,54,40")
    (first,) = archive.logs()
    assert "void" not in bring(f"{head}\n2023-01-05,Azul,54,40\n{other}")
    said = bring(f"{head}\n{changed}\n{other}\n2023-01-19,Azul,30,20")
    assert "2 new" in said and "istanbul void" in said and said.count(first) == 1


def test_unchanged_rows_that_are_read_in_another_way_update_their_plays(bring, archive):
    text = "date,game,Ann,Ben,Max\n2023-01-05,Go,2,0,3\n2023-01-05,Go,2,0,3\n2023-01-12,Go,1,2,9"
    bring(text)
    assert "0 new, 3 updated" in bring(text, "--column", "ignore=Max")
    assert rows_in(archive) == ["2023-01-05,Go,2,0", "2023-01-05,Go,2,0", "2023-01-12,Go,1,2"]
    assert "3 unchanged" in bring(text)


def test_a_corrected_date_order_moves_the_plays(bring, archive):
    text = "date,game,Ann,Ben\n1/2/2023,Go,2,0\n1/3/2023,Go,1,2\n1/4/2023,Go,5,2"
    bring(text, "--date-order", "dmy")
    assert "0 new, 3 updated" in bring(text, "--date-order", "mdy")
    assert [row[:10] for row in rows_in(archive)] == ["2023-01-02", "2023-01-03", "2023-01-04"]


def test_the_same_win_months_later_is_not_taken_for_a_row_that_has_gone(bring):
    head, kept = "date,game,winner,loser", "2023-01-12,Go,Ben,Ann"
    bring(f"{head}\n2023-01-05,Go,Ann,Ben\n{kept}")
    assert "void" not in bring(f"{head}\n{kept}\n2023-06-20,Go,Ann,Ben")
