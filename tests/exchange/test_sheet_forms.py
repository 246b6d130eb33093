"""Sheets as people lay them out. In a case, ' / ' ends a row and DAY is 2024-01-13."""

from datetime import time

import pytest

from istanbul.exchange import days

ANN_BEATS_BEN = {
    "polish": "Data;Gra;Gracz;Zwycięzca / DAY;Go;Ben;nie / DAY;Go;Ann;tak",
    "russian": "Дата;Игра;Игроки;Победитель / DAY;Go;Ann и Ben;Ann",
    "french": "Date;Jeu;Joueur 1;Joueur 2;Gagnant(e) / DAY;Go;Ben;Ann;Ann",
    "german list": "Datum;Spiel;Spieler;Gewinner / DAY;Go;Ann, Ben;Ann",
    "a form": 'Timestamp,What game was played?,Who played?,Who won? / DAY,Go,"Ann, Ben",Ann',
    "star": 'Date,Game,Players / DAY,Go,"Ben, Ann*"',
    "order of finish": "Date,Game,Ranking / DAY,Go,Ann > Ben",
    "dashes": "Date,Game,Players,Winner / DAY,Go,Ann - Ben,Ann wins!",
    "roles": 'Date,Game,Players,Winner / DAY,Go,"Ann (Cats), Ben (Birds)",Cats',
    "notion": "Name,Date,Players,Winner / Go,DAY,Ann (https://x/a-1); Ben (https://x/b-2),Ann",
    "unknown heading": "Date,Game,Crew,Winner / DAY,Go,Ann; Ben,Ann",
    "spilling list": "Date,Game,Winner,Players / DAY,Go,Ann,Ben,Ann",
    "places": "Date,Game,Ann,Ben,Cy / DAY,Go,1st,2nd,DNP",
    "one and nought": "Date,Game,Ann,Ben / DAY,Go,1,0",
    "attendance": "Date,Game,Ann,Ben,Cy,Winner / DAY,Go,1,1,0,A",
    "medals": "Date,Game,Player,Place / DAY,Go,Ben,🥈 / DAY,Go,Ann,🥇",
    "first player": "Date,Game,First Player,Second Player,Winner / DAY,Go,Ben,Ann,Ann",
    "opponent": "Date,Game,Player,Opponent,Result / DAY,Go,Ben,Ann,Loss",
    "colours": "Date,Game,White,Black,Result / DAY,Go,Ben,Ann,0-1",
    "factions": "Date,Game,Cats,Birds,Winner / DAY,Go,Ann,Ben,Cats / ,Go,Ben,Ann,Birds",
    "numbered winners": "Date,Game,P1,P2,Winner 1,Winner 2 / DAY,Go,Ben,Ann,Ann,",
    "date in parts": "Year,Month,Day,Game,Winner,Loser / 2024,Jan,13,Go,Ann,Ben",
    "a sentence": "Date,Game,Players,Result / DAY,Go,Ann; Ben,Ann won 54-40",
    "won and second": "Date,Game,Player,Result / DAY,Go,Ann,Won / DAY,Go,Ben,2nd",
    "side table": "Date,Game,Winner,Players,,Player,Wins / DAY,Go,Ann,Ann; Ben,,Cy,0 / ,,,,,Di,1",
    "table below": "Date,Game,Winner,Players / DAY,Go,Ann,Ann; Ben /  / Player,Wins / Ann,1",
}
FIFTY_TO_FORTY = {
    "portuguese": "Data,Jogo,Jogadores,Pontos / DAY,Go,Ann e Ben,50-40",
    "japanese": "日付,ゲーム,名前,得点 / 2024年1月13日,Go,Ann,50 / 2024年1月13日,Go,Ben,40",
    "seats over fields": "Date,Game,Player 1,,Player 2 / ,,Name,Score,Name,Score / "
    "DAY,Go,Ann,50,Ben,40",
    "people over fields": ",,Ann,,Ben / Date,Game,Score,Won,Score,Won / DAY,Go,50,1,40,0",
    "field over people": "Date,Game,Scores,,Winner / ,,Ann,Ben / DAY,Go,50,40,Ann",
    "sideways": "Date,DAY,DAY / Game,Go,Go / Ann,50,50 / Ben,40,40",
    "empty corner": ",Game,Ann,Ben / DAY,Go,50,40",
    "name is the game": "Date,Name,Ann,Ben,Winner / DAY,Go,50,40,Ann",
    "what we played": "When,What we played,Ann,Ben,Who won / DAY,Go,50,40,Ann",
    "game as a heading": "Date,Game,Ann,Ben / ,Go / DAY,,50,40",
    "subtotals": "Date,Game,Ann,Ben / January / DAY,Go,50,40 / Jan total,,50,40 / Best,,50,40",
    "unused rows": "No,Date,Game,Ann,Ben,Winner / 1,DAY,Go,50,40,Ann / 2,,,0,0,#N/A / 3,,,,,Tie",
    "tallies": "Date,Game,Ann,Ben,Ann Wins,Ben Wins,Max / DAY,Go,50,40,0,1,50",
    "categories": "Date,Game,Ann Eggs,Ann Total,Ben Eggs,Ben Total / DAY,Go,1,50,2,40",
    "category rows": "Date,Game,Player,Category,Points / DAY,Go,Ann,Birds,30 / "
    "DAY,Go,Ben,Birds,39 / DAY,Go,Ann,Eggs,20 / DAY,Go,Ben,Eggs,1 / DAY,Go,Ann,Total,50",
    "money": "Date,Game,Ann,Ben / DAY,Go,$50,40 €",
    "numbers in words": "Date,Game,Player One,Player Two,Player One Score,Player Two Score / "
    "DAY,Go,Ann,Ben,50,40",
    "pandas": "Date,Game,Player,Score,Player.1,Score.1 / DAY,Go,Ann,50,Ben,40",
    "places with scores": "Date,Game,1st,1st Score,2nd,2nd Score / DAY,Go,Ann,50,Ben,40",
    "runner-up": "Date,Game,Winner,Score,Runner-up,Score / DAY,Go,Ann,50,Ben,40",
    "loser": "Date,Game,Winner,Score,Loser,Score / DAY,Go,Ann,50,Ben,40",
    "scores in seats": "Date,Game,Player 1,Player 2 / DAY,Go,Ann (50),Ben (40)",
    "scores alone": "Date,Game,Scores / DAY,Go,Ann: 50; Ben: 40",
    "python lists": "date,game,players,scores / DAY,Go,\"['Ann', 'Ben']\",\"[50, 40]\"",
    "a slip in the title": "Play,Date,Game,Player,Score / 1,DAY,Go,Ann,50 / 1,DAY,Go.,Ben,40",
    "spacer": "Date,Game,,Player,Total / DAY,Go,,Ann,50 / DAY,Go,,Ben,40",
    "spacers": "Date,Game,,Player,Total,,Player,Total / DAY,Go,,Ann,50,,Ben,40",
    "numbered rows": "ID,Date,Game,Player,Score / 1,DAY,Go,Ann,50 / 2,DAY,Go,Ben,40",
}


def sheet(case):
    return case.replace(" / ", "\n").replace("DAY", "2024-01-13")


@pytest.mark.parametrize("name", ANN_BEATS_BEN)
def test_ways_to_say_who_won(understood, name):
    assert set(understood(sheet(ANN_BEATS_BEN[name]))) == {"2024-01-13 Go Ann* Ben"}


@pytest.mark.parametrize("name", FIFTY_TO_FORTY)
def test_ways_to_write_scores(understood, name):
    assert set(understood(sheet(FIFTY_TO_FORTY[name]))) == {"2024-01-13 Go Ann=50* Ben=40"}


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("Team A,Team B,Winner / A & B,C & D,Team B", ["A B C* D*"]),
        ("Opponent,My score,Their score / Ben,3,4", ["Ben=4* Me=3"]),
        ("Result,Score / Win,5 / Loss,2", ["Me=5*", "Me=2"]),
        ("Ann,Ben,Cy / (3),2-,1", ["Ann=-3 Ben=-2 Cy=1*"]),
        ("Players,1st,2nd / A; B; C,B,A", ["A B* C"]),
        ("Players,Win? / 3,Yes / 3,No", ["? ? Me*", "? ?* Me"]),
        ("Host,Chosen by,Winner / A,B,A / B,A,B", ["A*", "B*"]),
        ("Tid,Ann,Winner / 9,1,Tid", ["Ann=1 Tid=9*"]),
        ("Victor,Max,Min / 3,2,1", ["Max=2 Min=1 Victor=3*"]),
        ("Players,Winner / ABC,B / AB,A", ["A B* C", "A* B"]),
        ("Winner,Players / Ann,Ben; Cy / Ben,Ann", ["Ann* Ben Cy", "Ann Ben*"]),
        ("Players,Winner / A+B,We won / A+B,Co-op loss / A+B,The game", ["A* B*", "A B", "A B"]),
        ("Players,Winner / A+B,All of us / A+B,The game", ["A* B*", "A B"]),
        ("Players,Winner / A+B,Tie / A+B+C,Tie: A & C", ["A* B*", "A* B C*"]),
        ("Ann,Ben / Draw,Draw / W,L", ["Ann* Ben*", "Ann* Ben"]),
        ('Name,Score / "Li, Jo",5 / "Wu, Al",3', ["Li, Jo=5* Wu, Al=3"]),
    ],
)
def test_other_tables(understood, case, expected):
    header, *rows = case.split(" / ")
    text = "\n".join([f"Game,{header}", *(f"Go,{row}" for row in rows)])
    assert understood(text) == [f"None Go {each}" for each in expected]


@pytest.mark.parametrize(
    "case",
    [
        "Date,Game #,Player,Score / DAY,1,A,2 / DAY,1,B,1 / 2024-02-01,1,C,2 / 2024-02-01,1,D,1",
        "Date,Player,Score / DAY,A,2 / DAY,B,1 /  / DAY,C,2 / DAY,D,1 /  / 2024-02-01,A,2 / "
        "2024-02-01,B,1",
    ],
    ids=["numbered from 1 each day", "blank rows between plays"],
)
def test_two_tables_with_different_people_are_two_plays(understood, case):
    plays = [play.split(" Go ")[1] for play in understood(sheet(case), title="Go")]
    assert plays[:2] == ["A=2* B=1", "C=2* D=1"]


def test_rounds_are_plays_or_add_up_as_the_user_says(understood):
    text = sheet("Date,Game,Round,Ann,Ben / DAY,Go,1,30,39 / DAY,Go,2,20,1")
    assert len(understood(text, rows="plays")) == 2
    assert understood(text, columns={"part": ["Round"]}) == ["2024-01-13 Go Ann=50* Ben=40"]
    assert len(understood.reading.plays[0].raw) == 2


@pytest.mark.parametrize(
    ("headings", "cells", "minutes"),
    [("Start,End", "23:30,00:40", 70), ("Duration (hours)", "1.5", 90), ("Length", "45:00", 45)],
)
def test_lengths(understood, headings, cells, minutes):
    understood(f"Date,Game,{headings}\n2024-12-31,Go,{cells}")
    details = understood.reading.plays[0].details
    assert (str(details.played_on), details.minutes) == ("2024-12-31", minutes)


def test_one_unreadable_date_does_not_stop_the_others(understood):
    text = sheet("Date,Game / DAY,Go / Xmas 2023,Root")
    assert understood(text, accept=["unreadable"]) == ["2024-01-13 Go", "None Root"]
    assert "a cell is not a date: row 3 ('Xmas 2023')" in understood.reading.warnings


def test_the_day_last_played_is_not_the_date_of_all_plays(understood):
    assert understood(sheet("Game,Plays,Last played / Go,x12,DAY")) == ["None Go"]
    assert understood.reading.plays[0].details.quantity == 12
    assert "not used: Last played" in understood.reading.warnings[-1]


@pytest.mark.parametrize(
    "text",
    [
        "January 13, 2024 8:00 PM (GMT+1)",
        "Sat Jan 13 2024 20:00:00 GMT+0100 (Central European Standard Time)",
        "Sat Jan 13 20:00:00 CET 2024",
        "13.01.2024 20.00",
        "13 janvier 2024 20h00",
        "13 января 2024 20:00",
        "13/1/24 8pm",
        "1705176000",
        "2024-01-13 20.00.00",
        "2024-01-13 8:00:00 p. m.",
    ],
)
def test_dates_as_programs_and_people_spell_them(text):
    day, clock = days.moment(text, "dmy")
    assert (str(day), clock) == ("2024-01-13", time(20))
