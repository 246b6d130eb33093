import dataclasses
import re
import subprocess
import sys

import pytest
from rich.cells import cell_len

from istanbul.engine import registry
from istanbul.game import corrections
from istanbul.rulesets import Drawing
from istanbul.rulesets.istanbul import dice
from istanbul.samples import copy_samples
from istanbul_tui.screens.library import parse_search
from keyboard import in_event_loop, settle, shown, type_keys


def turn(pilot):
    return int(re.search(r"turn (\d+) of", shown(pilot.app))[1])


@in_event_loop
async def test_stepping_by_event_turn_and_round_and_jumping(tui, opening):
    opening.correct(corrections.note("[b]ouch[/]", "4"))
    async with tui(opening) as pilot:
        for keys, expected in [
            (["right", "l"], 2),
            (["left"], 1),
            (["right_square_bracket"], 3),
            (["G", "left_square_bracket"], 3),
            (["asterisk"], 5),
            (["t", "2", "enter"], 2),
            (["t", "9", "enter"], 2),
            (["g", "left"], 0),
            (["N"], 4),
        ]:
            await pilot.press(*keys)
            assert turn(pilot) == expected, keys
        assert "✎ [b]ouch[/]" in shown(pilot.app)
        pilot.app.clear_notifications()
        await pilot.press("full_stop", "full_stop")
        assert "Ben rolls 1 red + 1 yellow + 2 lira + 1 card and takes 4 lira." in shown(pilot.app)
        assert "9▲4" not in shown(pilot.app) and "13▲4" in shown(pilot.app)


@in_event_loop
async def test_the_turn_list_and_the_timeline_can_be_clicked(tui, opening):
    async with tui(opening) as pilot:
        await pilot.click("TurnList", offset=(8, 2))
        assert turn(pilot) == 2
        await pilot.click("Timeline", offset=(77, 0))
        assert turn(pilot) == 6


@in_event_loop
async def test_autoplay_runs_to_the_end_and_stops(tui, opening):
    async with tui(opening) as pilot:
        await type_keys(pilot, " ", enter=False)
        await pilot.press(*["plus"] * 4)
        for _ in range(100):
            if "playing" in shown(pilot.app):
                await pilot.pause(0.1)
        assert turn(pilot) == 6


@in_event_loop
async def test_charts_notes_and_a_what_if(tui, opening, on_disk):
    async with tui(opening, turn=3) as pilot:
        for title in ("Rubies  c", "Lira  c", "Thinking time", "Chance of winning", "crystals"):
            await pilot.press("c")
            assert title in shown(pilot.app)
        await pilot.press("n")
        await type_keys(pilot, "bold")
        before = opening.path.read_bytes()
        await pilot.press("w")
        await type_keys(pilot, "lllll l")
        branch = pilot.app.screen.game.replay
    assert (branch.turn, branch.header.parent.game, opening.path.read_bytes()) == (4, "g", before)
    assert on_disk("g").notes_by_turn == [(3, "bold")]


@in_event_loop
async def test_a_ruleset_with_no_drawing_gets_a_generic_view(tui, archive, monkeypatch):
    other = dataclasses.replace(dice.RULES, name="other", drawing=Drawing())
    monkeypatch.setattr(registry, "load", lambda *_: other)
    monkeypatch.setattr(registry, "find", lambda *_: other)
    game = archive.new("other", ["Ann", "Ben"])
    game.add("rrrrl rr")
    async with tui(game, turn=1) as pilot:
        assert re.search(r"▸red ruby +5 red", shown(pilot.app))
        assert re.search(r"Ann +█+ 1", shown(pilot.app))


@pytest.mark.parametrize(("ruleset", "line"), [("board", "2"), ("scores", "1 2 3 4 5")])
@in_event_loop
async def test_any_name_is_text_and_breaks_no_layout(tui, archive, ruleset, line):
    names = ["[bold]x[/]", "Zoë\x1b[2J", "李雷", "نسرین", "W" * 60]
    game = archive.new(ruleset, names, title="[red]T[/] \x07", comments="\x1b]0;x\x07")
    game.add(line)
    async with tui(game, size=(160, 50)) as pilot:
        for keys in ([], ["G"], ["r"], ["ctrl+t", "a"], ["escape", "escape", "escape"]):
            await pilot.press(*keys)
            await settle(pilot) if "escape" in keys else None
            text = shown(pilot.app)
            assert "[bold]x[/]" in text and "李雷" in text
            assert not re.search("[\x00-\x09\x0b-\x1f]", text)
            assert {cell_len(row) for row in text.splitlines()} == {160}


@in_event_loop
async def test_the_library_searches_filters_and_names_a_damaged_log(tui, archive, opening):
    copy_samples(archive)
    archive.new("scores", ["Zoë"], title="Azul", status="finished")
    (archive.folder / "bad.jsonl").write_text("junk\n")
    async with tui() as pilot:
        assert "▶ playing  Ann 1, Ben 1" in shown(pilot.app).splitlines()[3]
        assert "bad.jsonl" in "".join(each.message for each in pilot.app._notifications)
        for search, count in (
            ("zoe", "1 game "),
            ("player:ann status:play", "1 game "),
            ("until:1999", "0 games"),
        ):
            await pilot.press("escape", "slash")
            await type_keys(pilot, search)
            await settle(pilot)
            assert count in shown(pilot.app)
        await pilot.press("escape", "f")
        await settle(pilot)
        assert "3 games playing" in shown(pilot.app)


@in_event_loop
async def test_the_library_reads_on_as_it_is_scrolled(tui, archive):
    with archive.storing_many() as batch:
        for number in range(220):
            batch.write(f"g{number}", archive.draft("scores", ["Ann"], id=f"g{number}").encode())
    async with tui() as pilot:
        table = pilot.app.screen.query_one("RowList")
        assert table.count == 100
        table.scroll_to(y=75, animate=False)
        await settle(pilot)
        assert (table.count, table.cursor, table.scroll_offset.y) == (200, 0, 75)
        await pilot.press("G")
        await settle(pilot)
        assert (table.count, table.cursor) == (220, 219)
        await pilot.press("pageup", "k")
        assert table.cursor == 219 - (table.size.height - 1) - 1 == table.scroll_offset.y
        await pilot.press("g")
        await pilot.click(table, offset=(5, 3))
        assert table.cursor == 2 and "220 games" in shown(pilot.app)
        await pilot.click(table, offset=(5, 3))
        await settle(pilot)
        assert pilot.app.screen.game.replay.names == ["Ann"]


def test_a_search_takes_years_months_and_quoted_names():
    wanted = parse_search('since:2024 until:2024-02 player:"Mary Ann" azul')
    assert (str(wanted.since), str(wanted.until)) == ("2024-01-01", "2024-02-29")
    assert (wanted.player, wanted.search) == ("Mary Ann", "azul")


@in_event_loop
async def test_every_screen_has_help_and_its_keys_are_in_the_palette(tui, opening):
    async with tui(size=(160, 50)) as pilot:
        for keys, said in [
            (["question_mark"], "New game"),
            (["escape", "n", "f1"], "tiles_stack"),
            (["escape", "escape", "enter", "f1"], "ruby red price 5"),
            (["escape", "escape", "question_mark"], "A round on"),
        ]:
            await pilot.press(*keys)
            assert said in shown(pilot.app)
        await pilot.press("escape")
        commands = {each.title: each for each in pilot.app.get_system_commands(pilot.app.screen)}
        await commands["To the start"].callback()
        await pilot.pause()
        assert turn(pilot) == 0


@in_event_loop
async def test_f1_and_escape_work_while_replaying_too(tui, opening):
    async with tui(opening) as pilot:
        await pilot.press("f1")
        assert "A round on" in shown(pilot.app)
        await pilot.press("escape", "escape")
        await settle(pilot)
        assert "1 game" in shown(pilot.app)


@in_event_loop
async def test_a_what_if_stays_only_if_it_is_kept(tui, opening, sql, archive, cli):
    async with tui(opening, turn=3) as pilot:
        await pilot.press("w", *"pass", "enter", "escape", "escape")
        assert list(archive.logs()) == [opening.id]
        await pilot.press("w", *"pass", "enter", "ctrl+s", "escape", "escape")
    assert [game["what_if"] for game in cli("list", "--json").json] == [False, True]
    assert sql("SELECT turns FROM games ORDER BY turns") == [(4,), (6,)]


def test_work_on_all_cores_can_start_under_the_ui():
    """As when the library builds a large cache. It needs a process that has had no pool yet."""
    program = """if True:
        from textual.app import App
        from istanbul import parallel

        class Working(App):
            def on_mount(self):
                self.exit(list(parallel.in_parallel(abs, [-1, -2])))

        parallel.enabled, parallel.cores = True, lambda: 2
        print(Working().run(headless=True))
    """
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ran.stdout == "[1, 2]\n", ran.stderr
