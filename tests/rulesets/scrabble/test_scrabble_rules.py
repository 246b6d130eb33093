import json
import re

import pytest

from istanbul.analysis.simulation import Simulation
from istanbul.errors import NotationError
from istanbul.rulesets.scrabble.tiles import KNOWN_SETS, tile_set
from tabletop import ROOT, Table

OPENING = ("8E QUIZ", "H8 ZeAL", "8E QUIZzES")


def game(*lines, players=2, **options):
    return Table("scrabble", *lines, players=players, **options)


def last_score(table):
    return table.state.last_play.points


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        (["8E QUIZ"], 44),
        (["H5 QUIZ"], 44),
        (["8D QUIZz"], 64),
        (["8E QUIZ", "H8 ZeAL"], 12),
        (["8E QUIZ", "H8 .eAL"], 12),
        (["8E QUIZ", "H8 (Z)E?AL"], 12),
        (["8e quiz", "h8 ze?al"], 12),
        (OPENING, 24),
        ([*OPENING, "K8 SANDWICH"], 84),
        # AX on two plain squares and a double letter, with the cross words IA and ZX.
        (["8E QUIZ", "9G AX"], 10 + 3 + 18),
        # One tile that makes its word the other way.
        (["8E QUIZ", "9G T"], 3),
        # Two triple words multiply, and the C stands on a double letter.
        (["8E QUIZ", "E4 BAROQUE", "E1 TIEBAROQUE", "1A BRACTING"], 194),
    ],
)
def test_a_play_scores_its_premiums_cross_words_and_bingo(lines, score):
    assert last_score(game(*lines)) == score


@pytest.mark.parametrize(
    ("before", "line", "rule"),
    [
        ([], "1A QUIZ", "play.centre"),
        ([], "8H A", "play.short"),
        ([], "8A ABSOLUTE", "play.too-long"),
        ([], "8M QUIZ", "play.off-board"),
        ([], "16A QUIZ", "play.off-board"),
        ([], "8E QU.Z", "play.gap"),
        ([], "8E JAZZ", "tiles.count"),
        ([], "8E ÄTZE", "tiles.count"),
        ([], "8E QUIZ rack AEIQRTU", "rack.lacks"),
        ([], "pass rack AEIQRTUZ", "rack.size"),
        ([], "swap 8", "rack.size"),
        ([], "withdrawn", "challenge.no-play"),
        (["8E QUIZ"], "1A CAT", "play.apart"),
        (["8E QUIZ"], "H8 SEAL", "play.clash"),
        (["8E QUIZ"], "8I ES", "play.not-whole"),
        (["8E QUIZ"], "8E QUIZ", "play.no-tile"),
        (["8E QUIZ"], "Ben: challenge 5", "challenge.player"),
        (["8E QUIZ"], "Ben: out IV", "end.player"),
        (["8E QUIZ"], "out IV 4", "end.racks"),
        (["8E QUIZ"], "out Q", "tiles.count"),
        (["8E QUIZ", "pass"], "withdrawn", "challenge.no-play"),
        (OPENING, "K8 SaND", "tiles.count"),
        (["24", "out 4"], "out 4", "end.twice"),
    ],
)
def test_what_cannot_have_been_played_is_named(before, line, rule):
    assert game(*before).broken(line) == [rule]


@pytest.mark.parametrize("line", ["QUIZ", "QUIZ 8E", "-5", "8E QU1Z", "24 30", "8E", "2.5", "out"])
def test_a_line_that_is_no_turn_is_not_read(line):
    with pytest.raises(NotationError):
        game().draft.add(line)


def test_a_stated_score_that_differs_counts_and_is_flagged_without_force(cli):
    cli("new", "scrabble", "Ann", "Ben", "--id", "g")
    cli("add", "g", "8E QUIZ 45", "H8 ZeAL 12")
    cli("fix", "g", "2", "H8 ZeAL 13")
    shown = cli("show", "g", "--json").json
    assert [player["score"] for player in shown["players"]] == [45, 13]
    assert [flag["message"] for flag in shown["flags"]] == [
        "QUIZ scores 44, not 45",
        "ZeAL scores 12, not 13",
    ]
    assert "play.apart" in cli("add", "g", "1A CAT 5", code=1).err


def test_scores_alone_mix_with_plays():
    table = game("8E QUIZ", "12+8", "H8 ZeAL", "JOKE 15", "1A CAT 15")
    assert table.column("points") == [44 + 12 + 15, 20 + 15]
    assert table.broken("15A DOG") == ["score.unsure"]
    assert game("24").broken("8E QUIZ") == ["score.unsure"]


def test_a_withdrawn_play_gives_back_its_points_its_tiles_and_its_premiums():
    table = game("8E QUIZ", "withdrawn", "H5 QUIZ", "challenge 5", "Ann: challenge -10")
    assert (table.column("points"), table.replay.turn) == ([-10, 49], 2)
    assert table.state.unplayed == 96


@pytest.mark.parametrize(
    ("ending", "lines", "points"),
    [
        ("home", ["out IQ 4"], [19, 16, 25]),
        ("tournament", ["out IQ 4"], [30, 20, 40]),
        ("home", ["left Q 2 EE"], [20, 18, 8]),
        ("home", ["Ann: left Q", "Ben: left 2", "Cy: left ?"], [20, 18, 10]),
        ("home", ["out IQ 4", "Cy: time 10"], [19, 16, 15]),
    ],
)
def test_the_last_racks_end_the_game(ending, lines, points):
    table = game("30", "20", "10", players=3, ending=ending)
    assert table.replay.status == "playing"
    assert table.play(*lines).column("points") == points
    assert table.replay.status == "finished"


def test_a_slip_six_turns_back_is_fixed_and_the_later_scores_follow(cli):
    def scores():
        return [player["score"] for player in cli("show", "g", "--json").json["players"]]

    cli("new", "scrabble", "Ann", "Ben", "--id", "g")
    cli("add", "g", *OPENING, "K8 SANDWICH", "pass", "swap AE", "11H LOAD")
    assert scores() == [73, 96]
    cli("fix", "g", "2", "H8 ZeBU")
    assert "H11 holds U" in cli("show", "g").out
    cli("undo", "g")
    cli("fix", "g", "1", "8E qUIZ")
    assert scores() == [24 + 14 + 5, 96]


def test_a_missed_play_is_inserted_and_gives_the_next_its_cross_word(cli):
    cli("new", "scrabble", "Ann", "Ben", "--id", "g")
    cli("add", "g", "8E QUIZ", "Ben: pass", "9G AX")
    cli("strike", "g", "2")
    cli("insert", "g", "2", "Ben: H7 AZ")
    assert [player["score"] for player in cli("show", "g", "--json").json["players"]] == [76, 11]


def test_out_alone_takes_the_unplayed_tiles_of_a_simulated_game():
    played = Simulation("scrabble", ["random"] * 2, seed=1).play().replay
    *turns, last = map(played.notation, played.lines)
    play, _, racks = last.partition("; out ")
    table = game(*turns, play, "out")
    assert racks and table.state.scores == played.state.scores


def test_the_board_shows_the_last_play_and_the_unseen_tiles(cli):
    cli("new", "scrabble", "Ann", "Ben", "--id", "g")
    cli("add", "g", *OPENING)
    shown = cli("show", "g").out
    assert " 8 = · · ' Q U I Z z<E<S<' · · =" in shown
    assert "Unseen    A×8 B×2 C×2 D×4 E×11 " in shown and "90, with 76 in the bag" in shown


def test_each_set_has_its_published_size_and_value():
    sets = {name: tile_set(name) for name in KNOWN_SETS}
    assert {name for name, each in sets.items() if each.size != 100} == {
        *("dutch", "french", "german")
    }
    assert {each.size for each in sets.values()} == {100, 102}
    english = sets["english"]
    assert sum(english.values.get(tile, 0) * n for tile, n in english.counts.items()) == 187


@pytest.mark.parametrize(
    ("tiles", "line", "score"),
    [("german", "8H ÖL", 20), ("polish", "8H ŻÓŁĆ rack ĆŁÓŻ", 38), ("spanish", "8H [CH]E", 12)],
)
def test_other_sets_have_their_own_letters_and_values(tiles, line, score):
    assert last_score(game(line, tiles=tiles)) == score


def test_unknown_tiles_need_every_score():
    table = game("8H ΓΗ 10", tiles="other")
    assert table.broken("H8 ΓΑΛΑ") == ["score.needed"]


def test_words_and_reports_leave_out_what_was_withdrawn(cli, sql):
    cli("new", "scrabble", "Ann", "Ben", "--id", "g")
    cli("add", "g", *OPENING, "K8 SANDWICH", "11H LOAD", "withdrawn", "Ben: adjust score +2")
    cli("finish", "g")
    assert sql("SELECT player, word, score, bingo, tiles_used FROM words ORDER BY turn") == [
        ("Ann", "QUIZ", 44, False, 4),
        ("Ben", "ZEAL", 12, False, 3),
        ("Ann", "QUIZZES", 24, False, 3),
        ("Ben", "SANDWICH", 84, True, 7),
    ]
    assert sql("SELECT sum(points) FROM scores GROUP BY seat ORDER BY seat") == [(68,), (98,)]

    def report(name, *columns):
        rows = cli("stats", name, "--format", "json").json
        return [tuple(row[column] for column in columns) for row in rows]

    assert report("best-words", "word", "score")[0] == ("SANDWICH", 84)
    assert report("points-a-turn", "player", "turns") == [("Ben", 2), ("Ann", 3)]
    assert report("points-a-turn", "points_a_turn") == [(48,), (pytest.approx(68 / 3, abs=0.01),)]
    assert report("bingos", "player", "bingos_a_game") == [("Ben", 1), ("Ann", 0)]


def test_real_plays_score_from_position_and_word_alone(real_files):
    records = json.loads((real_files / "records" / "scrabble.json").read_bytes())
    assert len(records) == 49
    for record in records:
        lines = game(*record["lines"]).replay.lines
        scores = [sum(line.after.scores) - sum(line.before.scores) for line in lines]
        assert scores == record["scores"], record["id"]


def test_the_manual_lists_each_rule_id():
    ids = r"[a-z]+\.[a-z-]+"
    source = (ROOT / "istanbul/rulesets/scrabble/checks.py").read_text(encoding="utf-8")
    checks = (ROOT / "docs/scrabble.md").read_text(encoding="utf-8").split("## ")[2]
    assert set(re.findall(f"`({ids})`", checks)) == set(re.findall(f'"({ids})"', source))
