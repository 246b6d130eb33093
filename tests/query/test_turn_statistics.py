from datetime import timedelta
from itertools import cycle

import pytest
from msgspec.structs import replace

from istanbul.game.draft import Draft

RUBY, IDLE = "roll rrrrl; ruby red; lira", "roll rygbb; store b"


@pytest.fixture
def dice_game(archive):
    """Stores a finished game of Ann and Ben, whose turns take 10 and 30 seconds."""

    def store(*turns, simulated=False, gaps=(10, 30)):
        details = archive.draft("dice", ["Ann", "Ben"], status="finished").replay.details
        draft = Draft("dice", details, simulated=simulated)
        at = draft.records[0].at
        for text, gap in zip(turns, cycle(gaps)):
            at += timedelta(seconds=gap)
            draft.add(text)
            draft.records[-1] = replace(draft.records[-1], at=at)
        return archive.store(draft)

    return store


def test_five_games_do_not_pass_for_a_law(dice_game, stat):
    for _ in range(4):
        dice_game(RUBY, IDLE)
    assert stat("seats", "seat wins verdict") == [(1, 4, "too few"), (2, 0, "too few")]
    dice_game(IDLE, RUBY)
    columns = "games win_rate low high fair_rate verdict"
    assert stat("seats", columns)[0] == (5, 0.8, 0.38, 0.96, 0.5, "unclear")
    for _ in range(10):
        dice_game(RUBY, IDLE)
    assert stat("seats", "verdict") == [("above",), ("below",)]
    assert stat("seats", "seat wins", player="ben") == [(2, 1)]


def test_simulated_games_come_in_by_a_switch_and_stay_apart(dice_game, stat):
    dice_game(RUBY, IDLE)
    dice_game(IDLE, RUBY, simulated=True)
    assert stat("seats", "simulated seat wins") == [(False, 1, 1), (False, 2, 0)]
    assert stat("seats", "simulated seat wins", simulated=True)[2:] == [(True, 1, 0), (True, 2, 1)]
    assert stat("summary", "plays") == [(1,)]


def test_what_winners_do_differently(dice_game, stat):
    dice_game(RUBY, IDLE, IDLE, IDLE)
    late = dice_game(RUBY, IDLE, IDLE, RUBY, IDLE, RUBY)
    assert stat("openings", "opening seats wins") == [("lira + ruby", 2, 1), ("store", 2, 1)]
    assert stat("rubies", "source games winners others") == [("red", 2, 1.5, 0.5)]
    assert stat("places", "choice difference") == [("lira", 1), ("ruby", 1), ("store", -1)]
    assert stat("comebacks", "behind seats wins") == [(0, 2, 1), (1, 2, 1)]
    assert stat("comebacks", "game_id turn")[1] == (late.id, 2)
    assert stat("ruby-cost", "rubies price lira goods") == [(4, 4.75, 0, 4.75)]
    assert stat("pace", "games rounds low high") == [(2, 2.5, -3.85, 8.85)]
    assert stat("thinking", "player turns seconds") == [("Ben", 5, 30), ("Ann", 5, 10)]


def test_a_clock_that_jumps_back_gives_no_negative_length(dice_game, stat):
    dice_game(RUBY, IDLE, IDLE, gaps=(0, -55 * 60, 65 * 60))
    assert stat("pace", "minutes") == [(10,)]
    assert stat("thinking", "player turns longest_seconds") == [("Ann", 2, 600)]


def test_only_the_live_line_of_play_counts(cli, stat):
    cli("new", "dice", "Ann", "Ben", "--id", "g")
    cli("add", "g", RUBY, RUBY, "--force")
    cli("undo", "g")
    cli("add", "g", IDLE)
    cli("undo", "g")
    assert stat("ruby-cost", "rubies") == [(1,)]
    assert stat("dice", "throws") == [(5,)]


def test_loaded_dice_are_told_from_even_ones(archive, dice_game, stat):
    even = [f"roll {'rygblc'.replace(face, '')}" for face in "rygblc"]
    dice_game(*even[:2])
    assert stat("dice", "dice throws verdict") == [("symbols", 10, "too few")]
    dice_game(*even[2:])
    assert stat("dice", "throws chi_squared p_value verdict") == [(30, 0, 1, "looks fair")]
    dice_game(*["roll rrrrr"] * 6)
    assert stat("dice", "chi_squared verdict") == [(75, "suspect")]
    assert stat("faces", "face seen share")[:2] == [("red", 35, 0.58), ("yellow", 5, 0.08)]


def test_the_board_game_s_places_and_numbered_dice(cli, sql, stat):
    cli("simulate", "board", "--games", "6", "--players", "2", "--seed", "1")
    assert stat("places", "choice") == []
    ((won, lost),) = sql(
        "SELECT count_if(won) / 6, count_if(NOT won) / 6 FROM visits AS v "
        "JOIN results USING (game_id, seat) WHERE v.place ILIKE 'gemstone%'"
    )
    places = {
        place.lower(): row
        for place, *row in stat("places", "choice winners others", simulated=True)
    }
    assert places["gemstone dealer"] == [round(won, 2), round(lost, 2)] != [0, 0]
    ((pairs,),) = sql("SELECT count(total) FROM rolls")
    assert stat("dice", "dice throws", simulated=True) == [("totals", pairs)]
    assert "├" in cli("stats", "seats", "--simulated").out
