import asyncio

import pytest

from istanbul.query.reports import REPORTS
from istanbul_tui.app import IstanbulApp
from istanbul_tui.game.screen import GameScreen
from istanbul_tui.sql.grid import Grid
from istanbul_tui.sql.screen import Editor, SqlScreen
from tabletop import DICE_OPENING

ODD_NAME = "[bold]李雷[/]"


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Until no query runs, and the messages that each round causes have been handled."""
        for _ in range(3):
            await self.pilot.pause(0)
            while any(not worker.is_finished for worker in self.app.workers):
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

    @property
    def sees(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())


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
        assert "plays 3" in user.sees and "█" in user.sees and ODD_NAME in user.sees
        await user.answer("d", "2024")
        assert "plays 2" in user.sees
        await user.answer("d", "all")
        await user.report("players")
        await user.press("enter", "enter")
        assert "Statistics · Ann" in user.sees and "wins 2 of 3" in user.sees
        await user.answer("slash", "azu")
        assert "Statistics · Azul" in user.sees and "record 54 Ann" in user.sees
        await user.report("records")
        await user.press("enter", "enter")
        assert isinstance(user.app.screen, GameScreen) and ODD_NAME in user.sees

    use(script)


def test_each_shape_of_report_is_drawn_and_leads_to_its_sql(use, games):
    async def script(user):
        await user.press("s")
        for name, expected in {
            "summary": "longest day streak",
            "rating-history": f"▲ {ODD_NAME}",
            "nemesis": "Nothing to report yet",
            "seats": "├",
        }.items():
            await user.report(name)
            assert REPORTS[name].about in user.sees and expected in user.sees
        await user.press("b")
        assert "with simulated games" in user.sees
        await user.press("s")
        assert "SET VARIABLE stats_simulated" in user.sees and "3 rows" in user.sees

    use(script, size=(160, 50))


def test_an_empty_archive_says_what_to_do(use):
    async def script(user):
        await user.press("s")
        assert "No counted play yet" in user.sees

    use(script)


def test_a_result_row_opens_the_replay_at_its_turn(use, games):
    async def script(user):
        await user.press("colon")
        user.write("SELECT game_id, turn FROM rubies ORDER BY turn;")
        await user.press("enter", "tab", "down", "enter")
        assert "turn 5" in user.sees.splitlines()[0].lower()
        print(user.app.screen_stack)
        await user.press("escape", "ctrl+t", "down", "down", "space", "down")
        assert "game_id: The game's id" in user.sees

    use(script)


def test_errors_odd_text_and_the_history(use, games):
    async def script(user):
        await user.press("colon")
        user.write('FROM "[b]gmes"')
        await user.press("ctrl+r")
        assert "[b]gmes does not exist" in user.sees
        user.write("""SELECT chr(27) || '[red]x' AS "[i]y", * FROM range(5000)""")
        await user.press("ctrl+r")
        assert "\ufffd[red]x" in user.sees and "first 1000 rows" in user.sees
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
        assert "running" in user.sees
        await user.press("escape")  # returns only once the query's thread has ended
        assert isinstance(user.app.screen, SqlScreen) and "Cancelled" in user.sees
        user.app.simulate_key("ctrl+r")
        await user.pilot.pause(0.2)
        user.app.simulate_key("ctrl+q")

    use(script)
