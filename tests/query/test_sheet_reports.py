"""The reports on categories, bids, partners and rolls."""

import json
import re
from collections import Counter, defaultdict
from statistics import mean

import pytest

from istanbul.archive import Archive
from istanbul.game import corrections
from istanbul.game.seating import Declared


@pytest.fixture
def sheet(archive, cli):
    def keep(*lines, new="scores Ann Ben Cy --title Orchard", finish=True):
        id = cli("new", *new.split()).out.strip()
        cli("add", id, *lines)
        if finish and archive.open(id).replay.status == "playing":
            cli("finish", id)
        return id

    return keep


def test_categories_and_bests(sheet, stat):
    first = sheet("Apples: 9 2 4", "pears: 1 3 -", "1 1 1", "2.: 1 1 1")
    second = sheet("apples: 1 2 3", "pears: 0 9 1", "pears: 0 1 1")
    sheet("apples: 99 0 0", finish=False)
    assert stat("categories", "category games winners others difference verdict") == [
        ("pears", 2, 5.5, 1.25, 4.25, "too few"),
        ("Apples", 2, 5.5, 2.5, 3, "too few"),
    ]
    assert stat("bests", "category best_score average_score games game_id", player="cy") == [
        ("Apples", 4, 3.5, 2, first),
        ("pears", 2, 1, 2, second),
    ]


def test_the_best_is_the_least_where_the_lowest_wins(sheet, stat):
    for line in ("strokes: 4 5", "strokes: 3 9"):
        sheet(line, new="scores Ann Ben --title Golf --lowest-wins")
    assert stat("bests", "player best_score") == [("Ben", 5), ("Ann", 3)]


def test_a_bonus_that_was_missed_counts_as_nothing(sheet, stat):
    for line in ("roll=8; road: Ann", "roll=8 settlements=2"):
        sheet(line, new="catan Ann Ben Cy --set target=4")
    bests = stat("bests", "category best_score average_score", player="ann")
    assert ("longest road", 2, 1) in bests


def test_bids(sheet, stat):
    rounds = "bid: 1 0 1; tricks: 1 0 0", "bid: 0 2 1; tricks: 0 1 1", "bid: 1 1 1"
    sheet(*rounds, new="wizard Ann Ben Cy", finish=False)
    assert stat("bids", "player bids made share") == [
        ("Ann", 2, 2, 1),
        ("Ben", 2, 1, 0.5),
        ("Cy", 2, 1, 0.5),
    ]


def test_partnerships_count_plain_results_and_pads_but_not_co_op(play, sheet, stat):
    play("Codenames", "Ann Ben Cy Di", teams=["Ann,Cy", "Ben,Di"], winners=["Ben"])
    play("Pandemic", "Ann Cy", teams=["Ann,Cy"], all_won=True)
    sheet("first: Ann; cards: 60 40", new="tichu Ann Ben Cy Di")
    sheet("first: Ann; cards: 60 40", new="tichu Ann Cy Ben Di")
    assert stat("partnerships", "partner games wins fair_rate", player="ann") == [
        ("Cy", 2, 1, 0.5),
        ("Ben", 1, 1, 0.5),
    ]


def test_rolls_have_every_sum_and_its_odds(archive, sheet, stat):
    id = sheet(*["roll=7"] * 5, "roll=12", new="catan Ann Ben Cy", finish=False)
    archive.open(id).correct(corrections.insert("1", "roll=13"), force=True)
    rows = stat("rolls", "roll rolls expected verdict")
    assert [row[:2] for row in rows] == [(n, {7: 5, 12: 1}.get(n, 0)) for n in range(2, 13)]
    assert [row[2] for row in rows] == [round((6 - abs(n - 7)) / 6, 2) for n in range(2, 13)]
    assert [row[0] for row in rows if row[3] != "unclear"] == [7, 12]


@pytest.fixture
def records(archive, real_files, tmp_path):
    """Keeps real records in the archive, and gives them with each line as a dict of its parts."""

    def keep(name):
        found = json.loads((real_files / "records" / f"{name}.json").read_bytes())
        with archive.storing_many() as batch:
            for each in found:
                teams = [f"{team}={','.join(who)}" for team, who in (each["teams"] or {}).items()]
                draft = Archive(tmp_path / "empty").draft(
                    each["pad"],
                    each["players"],
                    id=each["id"],
                    options=each["options"],
                    declared=Declared(teams=teams),
                    status="finished",
                )
                for line in each["lines"]:
                    draft.add(line)
                batch.write(each["id"], draft.encode())
                each["parts"] = [dict(re.findall(r"(\w+): ([^;]+)", x)) for x in each["lines"]]
        return found

    return keep


def test_real_tichu_calls_and_partners(records, stat):
    games, calls, made = records("tichu"), Counter(), Counter()
    for hand in (hand for game in games for hand in game["parts"]):
        for call in ("grand", "tichu"):
            for player in hand.get(call, "").split():
                calls[call, player] += 1
                made[call, player] += player == hand["first"]
    assert sorted(stat("bids", "bid player bids made")) == [
        (*key, calls[key], made[key]) for key in sorted(calls)
    ]
    decided = [game["winners"] for game in games if len(game["winners"]) == 2]
    assert stat("partnerships", "partner games wins", player="ann") == [
        ("Cy", len(decided), sum("Ann" in winners for winners in decided))
    ]


def test_real_categories_of_7_wonders(records, cli, sql):
    gaps, best = defaultdict(list), defaultdict(int)
    for game in records("7-wonders"):
        if game["winners"] is None:
            cli("void", game["id"])
            continue
        given = {name: text for parts in game["parts"] for name, text in parts.items()}
        for name, text in given.items():
            points = [int(n) * (-1 if name == "defeats" else 1) for n in text.split()]
            pairs = list(zip(game["players"], points, strict=True))
            best[name] = max(best[name], *points)
            won = mean(n for who, n in pairs if who in game["winners"])
            gaps[name].append(won - mean(n for who, n in pairs if who not in game["winners"]))
    assert dict(sql("SELECT category, max(best_score) FROM category_bests GROUP BY 1")) == best
    query = "SELECT category, difference FROM winning_categories"
    assert dict(sql(query)) == pytest.approx({name: mean(each) for name, each in gaps.items()})
