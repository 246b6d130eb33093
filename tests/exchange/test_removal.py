import pytest

SHEET = "date,game,winner\n2024-01-05,Azul,Ann\n2024-01-05,Azul,Ann"


@pytest.fixture
def imported(bring, cli):
    bring(SHEET, name="old.csv")
    cli("log", "Azul", "Ann=3", "Ben=1")


def test_removing_an_import_says_how_many_first_and_spares_other_plays(imported, cli, sql):
    assert "old.csv      2" in cli("unimport").out
    assert "will remove 2 plays" in cli("unimport", "old.csv", code=1).out
    assert sql("SELECT count(*) FROM games") == [(3,)]
    cli("unimport", "last", "--yes")
    assert sql("SELECT title, player FROM games JOIN results USING (game_id) ORDER BY 2") == [
        ("Azul", "Ann"),
        ("Azul", "Ben"),
    ]
    assert "no games are left" in cli("unimport", "old.csv", code=1).err


def test_importing_again_undoes_a_removal_but_not_the_users_own_void(imported, bring, cli, sql):
    ((first,), (second,)) = sql("SELECT game_id FROM games WHERE source = 'csv'")
    cli("void", first)
    cli("edit", second, "--location", "Home")
    assert "1 play from old.csv, 1 with your corrections" in cli("unimport", "old.csv", "-y").out
    assert "1 new, 0 updated, 1 unchanged" in bring(SHEET, name="new.csv")
    assert sql("SELECT location FROM games WHERE source = 'csv'") == [("Home",)]
    assert "will remove 1 play" in cli("unimport", "new.csv", "--dry-run").out


def test_an_imported_play_is_not_offered_as_last_time_s_table(bring, cli, archive):
    cli("new", "dice", "Ann", "Ben", "--id", "ours")
    bring(SHEET, name="old.csv")
    assert archive.latest().id == "ours"
