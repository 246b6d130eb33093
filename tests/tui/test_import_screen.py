import pytest

from istanbul.exchange.detect import read_files
from istanbul.exchange.plays import Hints
from istanbul.exchange.sheets.asking import DoubtError
from istanbul_tui.app import Question
from istanbul_tui.navigation import Open
from keyboard import in_event_loop, press, settle

SHEET = "Date,Ann,Ben,[b]Jokers,Where to\n2024-02-03,41,37,2,Pub\n2024-02-10,26,44,3,Home\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "r.csv").write_text(SHEET)
    return tmp_path / "r.csv"


def shown(pilot, part):
    return str(pilot.app.screen.query_one(part).content)


@in_event_loop
async def test_a_sheet_is_answered_and_imported_from_the_library(tui, path, sql, cli):
    async with tui() as pilot:
        await pilot.press("i")
        pilot.app.screen.query_one("Input").value = str(path)
        await pilot.press("enter", "i")
        assert "'[b]Jokers' is a person" in shown(pilot, "#doubt")
        await pilot.press("1", "t", "G", "o", "enter")
        await settle(pilot)
        assert "Wins: Ann 1, Ben 1" in shown(pilot, "#plays")
        assert "Ann* 41, Ben 37" in shown(pilot, "#plays")
        await pilot.press("o", "l")
        await settle(pilot)
        assert "Ann 41, Ben* 37" in shown(pilot, "#plays")
        await pilot.press("u", *["right"] * 4, "enter", "v", "i")
        await settle(pilot)
    query = "SELECT title, location, player FROM games JOIN results USING (game_id) WHERE won"
    assert sql(f"{query} ORDER BY played_on") == [
        ("Go", "Pub", "Ann"),
        ("Go", "Home", "Ben"),
    ]
    assert "2 unchanged" in cli("import", path).out


@pytest.mark.parametrize(
    ("keys", "answer"),
    [("1i", Hints(title="Go", columns={"ignore": ["[b]Jokers"]})), (["1", "escape"], None)],
)
@in_event_loop
async def test_the_command_gets_the_answers_or_none(archive, path, keys, answer):
    with pytest.raises(DoubtError) as doubt:
        read_files([path], Hints(title="Go"), archive)
    app = Question(archive, Open("sheet", sheet=doubt.value, only_asks=True))
    async with app.run_test() as pilot:
        await settle(pilot)
        await press(pilot, keys[0])
        await settle(pilot)
        await pilot.press(keys[1])
        await pilot.pause()
    assert app.answer == answer and not archive.folder.exists()
