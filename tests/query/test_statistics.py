import random
from collections import Counter, defaultdict
from datetime import date

import pytest

from istanbul.game.draft import Draft


def test_six_plays_worked_out_by_hand(six_plays, stat):
    assert stat("h-index", "h_index plays_needed progress player_h_index") == [(2, 3, 2.4, 3)]
    assert stat("summary", "plays titles players hours longest_day_streak") == [(6, 3, 3, 3, 3)]
    assert stat("champions", "title player") == [("Azul", "Ann"), ("Istanbul", "Ann")]
    assert stat("wins", "player wins competitive_plays expected_wins ratio rank") == [
        ("Ann", 4, 5, 2.08, 1.92, 1),
        ("Cy", 0, 5, 2.08, 0, 2),
        ("Ben", 2, 4, 1.58, 1.26, None),
    ]
    streaks = stat("streaks", "player longest_streak current_streak game_id")
    assert streaks == [("Ann", 3, 3, "p6"), ("Ben", 2, 0, "p3"), ("Cy", 0, 0, None)]
    assert stat("nemesis", "player nemesis behind ahead") == [("Cy", "Ann", 5, 0)]
    assert stat("head-to-head", "opponent ahead behind level", player="ben") == [
        ("Ann", 1, 2, 1),
        ("Cy", 3, 1, 0),
    ]
    assert stat("ratings", "player rating") == [("Ann", 1548.48), ("Cy", 1446.16), ("Ben", 1505.35)]
    assert stat("rating-history", "rating")[:3] == [(1516,), (1500,), (1484,)]
    assert stat("players", "cooperative_plays cooperative_wins", player="ann") == [(1, 0)]
    review = {what: rest for what, *rest in stat("review", "highlight name amount")}
    assert review["busiest day"] == ["2024-01-05", 2]
    assert review["longest game"] == ["Istanbul", 75]


def test_the_lowest_score_wins_in_every_report_and_a_blank_is_no_score(play, stat):
    play("Golf", "Ann=12 Ben=30 Cy", lowest=True)
    assert stat("records", "best_score held_by average_score scores") == [(12, "Ann", 21, 2)]
    assert stat("champions", "player") == [("Ann",)]
    assert stat("player-titles", "player wins best_score") == [
        ("Ann", 1, 12),
        ("Ben", 0, 30),
        ("Cy", 0, None),
    ]
    # Ben and Cy are in no known order, so neither gains from the other.
    assert stat("ratings", "player rating") == [("Ann", 1516), ("Ben", 1492), ("Cy", 1492)]


def test_the_champion_is_never_a_game_behind(cli, play, stat):
    first, *rest = [play("Azul", "Ann Ben", winners=[name]) for name in ("Ann", "Ben", "Ben")]
    assert stat("champions", "player") == [("Ben",)]
    for game in rest:
        cli("void", game.id)
    assert stat("champions", "player") == [("Ann",)]
    cli("void", first.id)
    assert stat("champions", "player") == []
    play("Azul", "Ann Ben", all_won=False)
    assert stat("champions", "player") == []


def test_one_lucky_win_does_not_top_the_table(play, stat):
    for winner in ["Ann"] * 8 + ["Ben"] * 2:
        play("Azul", "Ann Ben Cy Di", winners=[winner])
    play("Azul", "Gus ? ? ? ? ?", winners=["Gus"])
    table = stat("wins", "player ratio rank provisional competitive_plays")
    assert table[0] == ("Ann", 3.2, 1, False, 10)
    assert table[-1] == ("Gus", 6, None, True, 1)


def test_shelf_counts_weigh_quantities(play, stat):
    for title, quantity in zip("ABCDE", (30, 12, 10, 5, 4), strict=True):
        play(title, "Ann=2 Ben=1", quantity=quantity)
    bands = stat("dimes", "band in_band at_least")
    assert bands == [
        ("5-9", 1, 4),
        ("10-24", 2, 3),
        ("25-49", 1, 1),
        ("50-99", 0, 0),
        ("100+", 0, 0),
    ]
    assert stat("10x10", "progress")[0] == (39,)
    assert stat("h-index", "h_index plays_needed") == [(4, 1)]
    assert stat("wins", "wins", player="ann") == [(5,)]


def test_an_empty_archive_has_an_h_index_of_0(stat):
    assert stat("h-index", "h_index plays_needed progress") == [(0, 1, 0)]
    assert stat("summary", "plays titles h_index") == [(0, 0, 0)]


def test_what_counts(archive, play, stat):
    won = play("Azul", "Ann=2 Ben=1")
    archive.store(Draft("scores", won.replay.details, simulated=True))
    play("Azul", "Ann=9 Ben=1", counted=False)
    play("Azul", "Ann=3 Ben=1", rated=False)
    play("Azul", "Ann=8 Ben=1", status="abandoned")
    play("Azul", "Ann", all_won=True)
    play("Azul")
    assert stat("summary", "plays") == [(5,)]
    assert stat("summary", "plays with_incomplete", incomplete=False) == [(4, False)]
    assert stat("wins", "competitive_plays wins", player="ann") == [(1, 1)]
    assert stat("players", "plays solo_wins cooperative_plays", player="ann") == [(4, 1, 0)]
    assert stat("records", "best_score") == [(3,)]


def test_a_period_player_and_title_narrow_the_plays(six_plays, play, stat):
    play("Azul", "Di=1 Ann=0", day=date(2023, 12, 31))
    columns = "plays titles new_titles"
    assert stat("summary", columns, since=date(2024, 1, 1)) == [(6, 3, 2)]
    assert stat("summary", columns, until=date(2024, 1, 5)) == [(3, 2, 2)]
    assert stat("summary", columns, since=date(2024, 1, 1), player="cy") == [(5, 2, 2)]
    assert stat("years", "period plays", titles=("azul",)) == [("2023", 1), ("2024", 2)]
    assert stat("ratings", "rating", player="di") == [(1516,)]


def test_expansions_are_titles_by_a_switch(cli, stat):
    cli("log", "Istanbul", "--expansion", "Letters")
    assert stat("titles", "title") == [("Istanbul",)]
    assert stat("summary", "plays titles", expansions=True) == [(1, 2)]


def test_team_mates_are_no_opponents(play, stat):
    play("Tichu", "Ann Ben Cy Di", teams=["Ann,Cy", "Ben,Di"], winners=["Ann"])
    assert stat("head-to-head", "opponent", player="ann") == [("Ben",), ("Di",)]
    assert stat("wins", "expected_wins", player="ann") == [(0.5,)]
    assert stat("ratings", "rating", player="ann") == [(1510.67,)]


@pytest.mark.parametrize(
    ("seats", "points"),
    [
        ("A=3 B=2 C=1", [15, 10, 5]),
        ("A=3 B=3 C=1", [13, 13, 5]),
        ("A=4 B=3 C=2 D=1", [19, 11, 8, 4]),
    ],
)
def test_neme_points(play, stat, seats, points):
    play("Azul", seats)
    assert stat("points", "points") == [(each,) for each in points]


def test_ratings_and_champions_agree_with_a_plain_loop(play, stat):
    chance, ratings = random.Random(5), defaultdict(lambda: 1500.0)
    wins, plays, champions = defaultdict(Counter), defaultdict(Counter), {}
    for number in range(160):
        title = f"T{chance.randrange(60)}"
        scores = {name: chance.randrange(2) for name in chance.sample("ABCD", chance.randint(2, 4))}
        play(
            title, " ".join(f"{name}={score}" for name, score in scores.items()), id=f"g{number:03}"
        )
        before = {name: ratings[name] for name in scores}
        for me, mine in scores.items():
            for other in scores.keys() - {me}:
                outcome = (mine > scores[other]) + (mine == scores[other]) / 2
                expected = 1 / (1 + 10 ** ((before[other] - before[me]) / 400))
                ratings[me] += 32 / (len(scores) - 1) * (outcome - expected)
            plays[title][me] += 1
            wins[title][me] += mine == max(scores.values())
        merits = {name: (wins[title][name], count) for name, count in plays[title].items()}
        best = [name for name in merits if merits[name] == max(merits.values())]
        if champions.get(title) not in best:
            champions[title] = best[0] if len(best) == 1 else None
    assert dict(stat("ratings", "player rating")) == {n: round(r, 2) for n, r in ratings.items()}
    assert dict(stat("champions", "title player")) == {t: n for t, n in champions.items() if n}
    assert None in champions.values()


def test_the_intervals_and_the_test_match_printed_tables(sql):
    (row,) = sql(
        "SELECT wilson(8, 10, -1), wilson(8, 10, 1), t_95(2), t_95(5), t_95(30), "
        "chi_squared_p(11.070, 5), chi_squared_p(23.209, 10)"
    )
    assert row == pytest.approx((0.490, 0.943, 4.303, 2.571, 2.042, 0.05, 0.01), abs=0.001)
