from textual.widgets import Static

from istanbul.shelf.book import shelf_in
from istanbul_tui.navigation import Open
from istanbul_tui.rows import Grid
from keyboard import in_event_loop, settle, shown


def listed(pilot):
    grid = pilot.app.screen.query_one(Grid)
    return [grid.get_row_at(n)[0].plain.strip() for n in range(grid.row_count)]


async def keys(pilot, *pressed):
    await pilot.press(*pressed)
    await settle(pilot)


@in_event_loop
async def test_the_shelf_is_filled_narrowed_and_starts_a_game(tui, cli, archive, on_disk):
    cli("shelf", "add", "Azul", "--players", "2-4")
    cli("shelf", "add", "Wiz", "--players", "2-6")
    async with tui() as pilot:
        await keys(pilot, "p")
        await keys(pilot, "a", *"Wizard", "down", *"6-3", "enter")
        assert "2-4" in str(pilot.app.screen.query_one("#fault", Static).content)
        await keys(pilot, *["backspace"] * 3, *"3-6", "enter")
        await keys(pilot, "5")
        assert listed(pilot) == ["Wiz", "Wizard"]
        await keys(pilot, "e", "enter")
        assert [*pilot.app._notifications][-1].message == "That is so already."
        await keys(pilot, "w", *"Al,Bo,Cy", "enter", "enter")
        await keys(pilot, "enter")
        assert (on_disk().details.title.name, on_disk().rules.name) == ("Wiz", "scores")
        pilot.app.pop_screen()
        await keys(pilot, "x")
        assert listed(pilot) == ["Wizard"]
        await keys(pilot, "enter")
        await keys(pilot, "enter")
        assert on_disk().details.definition and list(on_disk().names) == ["Al", "Bo", "Cy"]
    assert not shelf_in(archive.folder).boxes["wiz"].facts.owned


@in_event_loop
async def test_challenges_leagues_and_a_recap_that_is_saved(tui, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("log", "Azul", "Ann=50", "Ben=40", "--date", "2024-01-05")
    cli("log", "[b]Hive", "Ann=1", "Ben=2", "--date", "2024-01-12")
    async with tui() as pilot:
        await keys(pilot, "p", "c")
        await keys(pilot, "a", *"5x5", "enter")
        await keys(pilot, "t", *"Cup", "enter")
        assert [name[:3] for name in listed(pilot)] == ["Cup", "5x5"]
        assert "won by Ben" in str(pilot.app.screen.query_one("#details", Static).content)
        await keys(pilot, "escape", "escape", "r")
        assert "[b]Hive" in str(pilot.app.screen.query_one("#recap", Static).content)
        await keys(pilot, "left", "s", "enter")
    assert "Friday 5 January 2024" in (tmp_path / "recap-2024-01-05.html").read_text("utf-8")


@in_event_loop
async def test_a_collection_is_imported_and_the_shelf_shows_its_keys(tui, tmp_path):
    (tmp_path / "mine.csv").write_text("objectname,objectid,own\nAzul,230802,1\n")
    async with tui() as pilot:
        pilot.app.post_message(Open("import", path=str(tmp_path / "mine.csv")))
        await settle(pilot)
        assert "For the shelf: 1 owned title" in shown(pilot.app)
        await pilot.press("i", "escape", "p")
        await settle(pilot)
        assert all(each in shown(pilot.app) for each in ("Azul", "last played", "a Add", "/ Find"))
