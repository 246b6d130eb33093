"""Chances from running scores: what they rest on, and that they never look ahead."""

from datetime import date
from math import log
from random import Random
from statistics import fmean

import pytest

from istanbul.analysis.review.earlier import earlier_games
from istanbul.analysis.review.running.odds import Total, chances_of_highest
from istanbul.analysis.review.running.tally import tally_of
from istanbul.analysis.review.running.track import track_of
from istanbul.analysis.review.summary import review
from istanbul.game.draft import branch
from istanbul.game.seating import Declared

PLAYERS = ["Ann", "Ben", "Cy", "Di"]


def drafted(archive, lines, players=2, ruleset="scores", day=20, finished=True, **more):
    more = {"title": "Golf"} | more if ruleset == "scores" else more
    status = "finished" if finished else None
    draft = archive.draft(
        ruleset, PLAYERS[:players], played_on=date(2025, 1, day), status=status, **more
    )
    for line in lines:
        draft.add(line)
    return draft


def stored(archive, lines, **more):
    return archive.store(drafted(archive, lines, **more)).replay


def rows(random, spread, rounds=6, players=2):
    return [
        " ".join(f"{random.gauss(20, spread):.0f}" for _ in range(players)) for _ in range(rounds)
    ]


def history(archive, spread=5, games=3, players=2, **more):
    random = Random(1)
    for day in range(1, games + 1):
        stored(archive, rows(random, spread, players=players), day=day, players=players, **more)


def reviewed(archive, replay):
    return review(replay, earlier_games(archive, replay))


def chances(archive, lines, **more):
    replay = drafted(archive, lines, finished=False, **more).replay
    return [turn.win_chance for turn in reviewed(archive, replay).turns]


def test_the_highest_of_some_totals_agrees_with_drawing_them():
    totals, random = (Total(10, 4), Total(7, 9), Total(12, 0.5)), Random(1)

    def drawn(total):
        share = random.random()
        return total.mean + total.spread * 0.5513 * log(share / (1 - share))

    draws = [[*map(drawn, totals)] for _ in range(20_000)]
    wins = [sum(max(each) == each[n] for each in draws) / len(draws) for n in range(3)]
    assert chances_of_highest(totals) == pytest.approx(wins, abs=0.015)


def test_too_few_earlier_games_give_the_lead_and_the_reason(archive, cli):
    history(archive, games=2)
    stored(archive, ["5 1", "0 9"], id="g")
    found = cli("review", "g", "--json").json
    assert (found["basis"], found["earlier_games"]) == ("lead", 2)
    assert {turn["win_chance"] for turn in found["turns"]} == {None}
    assert "takes 3 earlier games" in found["notes"][-1] and "only 2" in found["notes"][-1]
    assert found["turning_points"][-1]["text"] == "Ben takes the lead from Ann, 10 to 5."
    stored(archive, ["3 4", "8 1"], day=3)
    assert "your 3 earlier games" in " ".join(cli("review", "g").out.split())


def test_a_lead_counts_for_more_where_scores_swing_less_and_when_less_is_left(archive):
    history(archive, spread=3)
    history(archive, spread=30, title="Darts")
    lines = ["25 20", *["20 20"] * 4]
    calm, wild = chances(archive, lines), chances(archive, lines, title="Darts")
    assert calm[0] == pytest.approx([0.5, 0.5]) and 0.5 < wild[1][0] < 0.6 < calm[1][0]
    assert [each[0] for each in calm] == sorted(each[0] for each in calm) and calm[-1][0] < 1


def test_nothing_later_in_the_game_or_the_archive_changes_a_chance(archive):
    history(archive)
    replay = stored(archive, rows(Random(2), 5), id="g")
    whole = reviewed(archive, replay).turns
    for turn in range(replay.turn):
        assert reviewed(archive, branch(replay, turn).replay).turns == whole[: turn + 1]
    wild = rows(Random(3), 90)
    for more in ({"day": 21}, {"day": 20}, {"day": 5, "counted": False}, {"title": "Go", "day": 5}):
        stored(archive, wild, **more)
    stored(archive, wild, day=5, finished=False)
    assert reviewed(archive, replay).turns == whole
    stored(archive, wild, day=5)
    assert reviewed(archive, replay).turns != whole


def test_a_game_without_a_date_is_earlier_only_if_it_was_entered_earlier(archive, cli):
    history(archive)
    replay = stored(archive, ["1 2", "3 4"])
    cli("edit", stored(archive, ["1 2", "3 4"]).id, "--date", "")
    assert reviewed(archive, replay).earlier_games == 3


def test_the_lowest_total_wins_where_that_is_the_rule(archive):
    history(archive, options={"lowest_wins": True})
    assert chances(archive, ["10 30"], options={"lowest_wins": True})[1][0] > 0.8
    assert chances(archive, ["10 30"], options={"lowest_wins": False})[1] is None


def test_partners_have_their_team_s_chance_and_a_tie_is_a_part_of_a_win(archive):
    teams = {"players": 4, "declared": Declared(teams=["Red=Ann,Ben", "Blue=Cy,Di"])}
    history(archive, **teams)
    found = reviewed(archive, stored(archive, ["30 30 10 10", "10 - - 40"], **teams))
    red, partner, blue, _ = found.turns[1].win_chance
    assert red == partner > 0.7 and red + blue == pytest.approx(1)
    assert found.turning_points[-1].text.startswith("Blue's chance rises")
    assert (found.comeback.side, found.comeback.deficit) == ("Blue", 20)
    level = reviewed(archive, stored(archive, ["30 30 10 10", "10 10 30 30"], **teams))
    assert level.turns[-1].win_chance == [0.5] * 4


def test_one_side_has_no_chances_and_no_lead(archive):
    history(archive, options={"cooperative": True})
    found = reviewed(archive, stored(archive, ["1 9", "9 0"], options={"cooperative": True}))
    assert not (found.has_chances or found.turning_points) and "one side" in found.notes[-1]


def test_whoever_has_yet_to_score_in_a_round_is_not_behind(archive):
    history(archive)
    assert chances(archive, ["Ann: 20"])[1][0] == pytest.approx(0.5, abs=0.05)
    assert chances(archive, ["20 0"])[1][0] > 0.8


@pytest.mark.parametrize(
    ("ruleset", "players", "line", "leader"),
    [
        ("scrabble", 2, "8D QUIXOTE", 1),
        ("skat", 3, "declarer: Ben; game: grand; matadors: 4", 2),
        ("tichu", 4, "grand: Ben; first: Ben; cards: 0 200", 2),
        ("hearts", 4, "points: 10 8 0 8", 3),
        ("wingspan-running", 2, "score: 0 7", 2),
        ("yahtzee", 2, "yahtzee=50", 1),
    ],
)
def test_titles_with_a_prior_have_chances_from_the_first_game(
    archive, ruleset, players, line, leader
):
    found = reviewed(archive, drafted(archive, [line], players, ruleset, finished=False).replay)
    before, after = (turn.win_chance[leader - 1] for turn in found.turns)
    assert before + 0.05 < after < 0.97 and found.prior_games and not found.earlier_games


def test_a_plain_sheet_of_such_a_title_has_them_too(archive):
    assert chances(archive, ["74 20"], title="scrabble")[1][0] > 0.6


def test_a_race_is_decided_by_the_way_to_its_target(archive):
    def lead_of_100(target):
        lines = ["first: Ann; cards: 100 0", *["first: Ann; cards: 50 50"] * 8]
        found = chances(archive, lines, ruleset="tichu", players=4, options={"target": target})
        return found[-1][0]

    assert lead_of_100(505) > lead_of_100(5000) + 0.05 > 0.55


@pytest.mark.parametrize(
    ("labels", "rounds"),
    [
        (["", "", ""], 3),
        (["Round 1", "round 2", "puddings"], 2),
        (["1.", "2nd hand", "Runde 3"], 3),
        (["Age 1", "Age 2", "Age 3"], 3),
        (["Round 1: maki", "Round 1: nigiri", "Round 2: maki"], 2),
        (["bid", "bonus", "bid", "bonus", "bid"], 3),
        (["A (Round 1: Spring)", "coins (Round 1: Spring)", "A (Round 2: Summer)"], 2),
        (["Species 1", "Species 2"], 0),
        (["birds", "cards", "Round 1", "Round 2", "eggs"], 0),
        (["birds", "goal 1", "goal 2", "3 of a kind", "7x7 tile"], 0),
    ],
)
def test_labels_tell_rounds_from_categories(archive, labels, rounds):
    lines = [f"{label}: 1 2".removeprefix(": ") for label in labels]
    assert track_of(drafted(archive, lines).replay)[-1].rounds == rounds


def test_the_order_of_the_last_categories_moves_no_chance(archive):
    history(archive)
    found = chances(archive, ["20 20", "25 20", "tickets: 0 40", "route: 45 0"])
    assert found[2] == found[3] == found[4]


@pytest.mark.parametrize(
    "lines", [["0 0"] * 3, ["999999999999 -5", "0.00001 -"], ["1 2", "Ann: quit"]]
)
def test_odd_games_still_give_chances_that_add_up(archive, lines):
    for day in (1, 2, 3):
        stored(archive, ["0 0"] * 3, day=day)
        stored(archive, lines, day=day)
    assert all(sum(each) == pytest.approx(1) for each in chances(archive, lines))


def test_chances_learned_from_simulated_games_come_true_as_often_as_they_say(archive):
    """Rounds that swing more and more, and players who differ."""
    random = Random(4)

    def game():
        form = [random.gauss(0, 1) for _ in range(3)]
        lines = [" ".join(f"{n * random.gauss(own, 4):.0f}" for own in form) for n in range(1, 9)]
        return drafted(archive, lines, players=3).replay

    past, pairs = [tally_of(game()) for _ in range(30)], []
    for _ in range(150):
        turns = review(game(), past).turns
        pairs += [
            (max(t.win_chance), turns[-1].win_chance[argmax(t.win_chance)]) for t in turns[1:-1]
        ]
    said, came = map(fmean, zip(*pairs, strict=True))
    assert said > 0.55 and said == pytest.approx(came, abs=0.06)


def argmax(values):
    return values.index(max(values))


def test_sql_has_the_review_s_figures_and_follows_an_earlier_game(archive, cli):
    def rows_of(query):
        return [tuple(row.values()) for row in cli("sql", query, "--format", "json").json]

    history(archive, spread=8)
    stored(archive, ["10 30", "20 20", "45 10"], id="g")
    seen = []
    for _ in range(2):
        found = cli("review", "g", "--json").json
        own = "WHERE game_id = 'g' AND seat = 1 ORDER BY turn"
        seen.append(rows_of(f"SELECT chance, earlier_games FROM win_chances {own}"))
        assert seen[-1] == [(t["win_chance"][0], found["earlier_games"]) for t in found["turns"]]
        points = rows_of("SELECT turn, seat, change FROM turning_points WHERE game_id = 'g'")
        assert points == [(p["turn"], p["seat"], p["change"]) for p in found["turning_points"]]
        comeback = rows_of(
            f"SELECT player, round, deficit, lowest_chance FROM game_comebacks {own}"
        )
        assert comeback == [("Ann", 2, 20, min(chance for chance, _ in seen[-1]))]
        stored(archive, rows(Random(5), 40), day=9)
    assert seen[0] != seen[1]


def test_the_comebacks_report_takes_in_pads_where_the_lowest_wins(archive, cli):
    lines = ["points: 20 6 0", "points: 0 13 13", "points: 0 13 13", "points: 0 13 13"]
    stored(archive, lines, ruleset="hearts", players=3)
    query = "SELECT behind, wins FROM comebacks ORDER BY behind"
    assert cli("sql", query, "--format", "csv").out.split() == ["behind,wins", "0,0", "6,0", "7,1"]
