import asyncio

import pytest

from istanbul.query.reports.catalogue import REPORTS
from istanbul_tui.app import IstanbulApp
from istanbul_tui.rows import Grid
from istanbul_tui.screens.game.screen import GameScreen
from istanbul_tui.screens.sql.screen import Editor, SqlScreen
from tabletop import DICE_OPENING

ODD_NAME = "[bold]李雷[/]"


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Until no query runs, and the messages that each round causes have been handled."""
        for _ in range(3):
            await self.pilot.pause(0)
            while self.app.type_ahead.busy or any(not w.is_finished for w in self.app.workers):
                await asyncio.sleep(0.01)

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def answer(self, key, text):
        await self.press(key)
        self.app.focused.value = text
        await self.press("enter")

    async def report(self, name):
        reports = self.app.screen.query_one("#reports")
        reports.highlighted = reports.get_option_index(name)
        await self.settle()

    def write(self, query):
        editor = self.app.screen.query_one(Editor)
        editor.load_text(query)
        editor.move_cursor(editor.document.end)

    async def sees(self, *texts):
        """Waits for the texts to be on the screen."""
        for _ in range(500):
            shown = "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())
            if all(text in shown for text in texts):
                return
            await asyncio.sleep(0.02)
        pytest.fail(f"{texts} never showed in:\n{shown}")


@pytest.fixture
def use(archive):
    def run(script, size=(80, 24)):
        async def session():
            async with IstanbulApp(archive).run_test(size=size) as pilot:
                user = User(pilot)
                await user.settle()
                await script(user)

        asyncio.run(session())

    return run


@pytest.fixture
def games(cli):
    cli("log", "Azul", "Ann=54", f"{ODD_NAME}=40", "--date", "2023-12-30")
    cli("log", "Azul", "Ann=30", f"{ODD_NAME}=41", "--date", "2024-01-05")
    cli("new", "dice", "Ann", "Ben", "Cy", "--id", "d", "--date", "2024-02-01")
    cli("add", "d", *DICE_OPENING)
    cli("finish", "d", "--winner", "Ann")


def test_from_the_overview_to_a_player_a_title_and_a_game(use, games):
    async def script(user):
        await user.press("s")
        await user.sees("plays 3", "█", "[bold]李雷")
        await user.answer("d", "2024")
        await user.sees("plays 2")
        await user.answer("d", "all")
        await user.report("players")
        await user.press("enter", "enter")
        await user.sees(" Ann ", "Rivals", "2 of 3")
        await user.press("s")
        await user.sees("Statistics · Ann", "wins 2 of 3")
        await user.answer("slash", "azu")
        await user.sees(" Azul ", "54 Ann")
        await user.press("s")
        await user.report("records")
        await user.press("enter", "enter")
        await user.sees(ODD_NAME)
        assert isinstance(user.app.screen, GameScreen)

    use(script)


def test_each_shape_of_report_is_drawn_and_leads_to_its_sql(use, games):
    async def script(user):
        await user.press("s")
        for name, expected in {
            "summary": "longest day streak",
            "rating-history": f"{ODD_NAME} 1501 ▁",
            "nemesis": "Nothing to report yet",
            "seats": "├",
        }.items():
            await user.report(name)
            await user.sees(REPORTS[name].about, expected)
        await user.press("b")
        await user.sees("with simulated games")
        await user.press("s")
        await user.sees("SET VARIABLE stats_simulated", "3 rows")

    use(script, size=(160, 50))


def test_an_empty_archive_says_what_to_do(use):
    async def script(user):
        await user.press("s")
        await user.sees("No counted play yet")

    use(script)


def test_a_result_row_opens_the_replay_at_its_turn(use, games):
    async def script(user):
        await user.press("colon")
        user.write("SELECT game_id, turn FROM rubies ORDER BY turn;")
        await user.press("enter", "tab", "down", "enter")
        await user.sees("turn 5 of 6")
        await user.press("escape")
        await user.press("ctrl+t", "down", "down", "space", "down")
        await user.sees("game_id: The game's id")

    use(script)


def test_errors_odd_text_and_the_history(use, games):
    async def script(user):
        await user.press("colon")
        user.write('FROM "[b]gmes"')
        await user.press("ctrl+r")
        await user.sees("[b]gmes does not exist")
        user.write("""SELECT chr(27) || '[red]x' AS "[i]y", * FROM range(5000)""")
        await user.press("ctrl+r")
        await user.sees("\ufffd[red]x", "first 1000 rows")
        assert user.app.screen.query_one(Grid).ordered_columns[0].label.plain.strip() == "[i]y"
        await user.press("escape", "colon", "ctrl+o", "down", "end", "enter")
        assert user.app.screen.query_one(Editor).text == 'FROM "[b]gmes"'

    use(script)


def test_an_endless_query_is_cancelled_by_escape_and_by_quitting(use, games):
    async def script(user):
        await user.press("colon")
        user.write("SELECT sum(hash(range)) FROM range(1e15::BIGINT)")
        user.app.simulate_key("ctrl+r")
        await user.pilot.pause(0.2)
        await user.sees("running")
        await user.press("escape")  # returns only once the query's thread has ended
        await user.sees("Cancelled")
        assert isinstance(user.app.screen, SqlScreen)
        user.app.simulate_key("ctrl+r")
        await user.pilot.pause(0.2)
        user.app.simulate_key("ctrl+q")

    use(script)
