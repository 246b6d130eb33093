"""Sheets that could be misread. In a case, ' / ' ends a row, and D1 and D2 are two days."""

import pytest

from istanbul.exchange.importing.preview import outcome
from istanbul.game.game import Game

# The sheet, what the doubt says, and the plays that the first suggested command gives.
CASES = {
    "categories as people": (
        "Date,Birds,Eggs,Total / D1,30,12,42 / D2,25,9,34",
        "nothing shows that 'Birds' and 'Eggs' are people",
        None,
    ),
    "a margin": (
        "Date,Ann,Ben,Abstand / D1,50,20,30 / D2,25,60,35",
        "'Abstand' is a person",
        ["Ann=50* Ben=20", "Ann=25 Ben=60*"],
    ),
    "a person called Place": (
        "Date,Ann,Ben,Place / D1,10,8,5 / D2,7,6,10",
        "'Place' may be a person",
        ["Ann=10* Ben=8 Place=5", "Ann=7 Ben=6 Place=10*"],
    ),
    "a person called Day": (
        "Date,Ann,Day,Ben / D1,50,41,20 / D2,25,70,60",
        "'Day' may be a person",
        ["Ann=50* Day=41 Ben=20", "Ann=25 Day=70* Ben=60"],
    ),
    "a nickname of two words": (
        "Date,Ann,Ben,Big Foot / D1,50,20,33",
        "'Big Foot' is a person",
        ["Ann=50* Ben=20 Big Foot=33"],
    ),
    "a rating that never wins": (
        "Date,Ann,Ben,Wertung,Winner" + " / D1,9,7,8,Ann / D2,6,9,5,Ben" * 7,
        "'Wertung' is a person",
        None,
    ),
    "seats, scores and the winner in unknown words": (
        "Date,Kör,Kelet,Pont K,Nyugat,Pont N,Bajnok / D1,1,Zo,5,Qi,4,Zo / D2,2,Qi,3,Zo,1,Qi",
        "no players",
        None,
    ),
    "teams in unknown words": (
        "Date,Wij,Zij,Wij telt,Zij telt / D1,Zo en Qi,Xu en Yo,5,4 / D2,Zo en Xu,Qi en Yo,1,2",
        "no players",
        ["Zo=5* Qi=5* Xu=4 Yo=4", "Zo=1 Xu=1 Qi=2* Yo=2*"],
    ),
    "ids in teams": (
        "red_p1_id,red_p2_id,blue_p1_id,blue_p2_id,red_goals,blue_goals / 1,2,3,4,10,7 / "
        "2,1,4,3,5,10 / 3,4,1,2,10,9",
        "none of its rows",
        ["1=10* 2=10* 3=7 4=7", "2=5 1=5 4=10* 3=10*", "3=10* 4=10* 1=9 2=9"],
    ),
    "a number in the header": (
        "-1,player_A1,player_A2,player_B1,player_B2,Tore A,Tore B / 1,Ann,Ben,Cy,Dee,10,8",
        "no scores or winners",
        ["Ann=10* Ben=10* Cy=8 Dee=8"],
    ),
    "a role that wins with another side": (
        "Date,Liberals,Fascists,Hitler,Winner / D1,Ann; Ben,Cy,Dee,Fascists / "
        "D2,Cy; Dee,Ann,Ben,Liberals",
        "'Hitler' never wins",
        ["Ann Ben Cy* Dee*", "Cy* Dee* Ann Ben"],
    ),
    "a phrase that starts like a name": (
        "Date,Ann,Ben,Moon shots / D1,50,20,1 / D2,25,60,2",
        "'Moon shots' is a person",
        ["Ann=50* Ben=20", "Ann=25 Ben=60*"],
    ),
    "noughts for the absent, among small scores": (
        "Date,Ann,Ben,Clara,Dan,Eve,Tom / D1,-5,1,4,0,0,0 / D2,0,0,0,7,-9,2",
        "a 0 could mean",
        ["Ann=-5 Ben=1 Clara=4*", "Dan=7* Eve=-9 Tom=2"],
    ),
    "a result between two names, without a header": (
        "Ann,1-2,Ben / Ben,2-0,Clara / Clara,0-2,Ann",
        "has no header",
        ["Ann=1 Ben=2*", "Ben=2* Clara=0", "Clara=0 Ann=2*"],
    ),
    "score pads without labels": (
        "D1 / Ann,Ben,Clara / 10,20,30 / 30,5,6 / D2 / Ben,Clara,Ann / 15,20,1 / 3,50,2",
        "may be the rounds",
        ["Ann=40* Ben=25 Clara=36", "Ann=3 Ben=18 Clara=70*"],
    ),
    "a score before its bid": (
        "Date,Player,Bid,Score,Adjusted / D1,Ann,0,56,56 / D1,Ben,9,60,51",
        "any of 'Adjusted'",
        ["Ann=56* Ben=51"],
    ),
    "a part that is called Points": (
        "Date,Player,Points,Tickets,Route,Final / D1,Ann,77,1,0,78 / D1,Ben,53,54,10,117",
        "any of 'Final'",
        ["Ann=78 Ben=117*"],
    ),
    "who played the best word": (
        "Date,Ann,Ben,Word,Who,Points / D1,307,271,ZA,Ann,82 / D2,252,282,JOKERS,Ben,68",
        "are names with scores",
        ["Ann=307* Ben=271", "Ann=252 Ben=282*"],
    ),
    "two people's roles against the game": (
        "Date,Kate's spirit,Josh's spirit,Won? / D1,Ocean,Shadows,Yes / D2,River,Earth,No",
        "are names, but have no scores",
        ["Kate* Josh*", "Kate Josh"],
    ),
    "a deck after a dash": (
        "Date,1st,2nd / D1,Jen - Korvold,Tom - Yuriko",
        "a player and a role",
        None,
    ),
    "a score for one side": (
        "Date,Points,Opponent,Ours,Theirs,Result / D1,2000,Ben,43,40,W",
        "a score to only one side",
        ["Me=43* Ben=40"],
    ),
    "a league's points": (
        "Players,League Points / Kevin Lee,19250 / Ryan Hunter *,17750",
        "no date, game, rival or winner",
        None,
    ),
    "a word among few dates": (
        "Opponent,Result,Timestamp / nobody,0,at first / Ben,0,D1",
        "'at first'",
        None,
    ),
    "score pads below each other": (
        "Game 1,D1 / ,Ann,Ben / Birds,30,20 / Eggs,2,15 / Total,32,35 / "
        "Game 2,D2 / ,Clara,Ann / Birds,9,8 / Eggs,4,1",
        "may number the rounds",
        ["Ann=32 Ben=35*", "Ann=9 Clara=13*"],
    ),
    "score pads with the date beside the names": (
        "D1,Ann,Ben / Birds,30,20 / Eggs,2,15 / D2,Clara,Ann / Birds,9,8 / Eggs,4,1",
        "may number the rounds",
        ["Ann=32 Ben=35*", "Ann=9 Clara=13*"],
    ),
    "ratings": (
        "Game,Ann,Ben / Azul,7,8 / Root,8,8 / Hive,7,9 / Go,9,7",
        "a list of ratings",
        None,
    ),
    "results of players in an unknown word": (
        "Date,Pilot,Won / D1,Zorg,1 / D1,Blip,0 / D2,Zorg,0 / D2,Blip,1",
        "all results would be yours",
        ["Zorg* Blip", "Zorg Blip*"],
    ),
    "categories beside players in an unknown word": (
        "Date,Kuka,Score,Birds,Eggs / D1,Ann,5,3,2 / D1,Ben,4,3,1",
        "are people",
        ["Ann=5* Ben=4"],
    ),
    "the winner's score in other words": (
        "Date,Players,Winner,Puntos del ganador / D1,Ann; Ben,Ann,50",
        "the winners' scores may be under",
        ["Ann=50* Ben"],
    ),
    "many plays without players": (
        "Date,Game,Players / D1,Azul,Ann; Ben / D2,Root,",
        "1 play would have no players, the first in row 3",
        None,
    ),
    "a cross among scores": ("Date,Ann,Ben,Clara / D1,5,4,x", "an absence", ["Ann=5* Ben=4"]),
    "a side that wins, and its players in other words": (
        "Date,corp_who,runner_who,Winner / D1,Zo,Qi,corp / D2,Qi,Zo,runner",
        "only winners",
        None,
    ),
    "wins for each game": ("Game,Mum,Dad,Times played / Azul,3,1,4", "no players", None),
    "dates under another heading": (
        "last_update,Player,Score / D1,Ann,5 / D1,Ben,4",
        "the dates may be under",
        ["Ann=5* Ben=4"],
    ),
    "hands": (
        "Date,Hand,Ann,Ben / D1,1,5,0 / D1,2,0,9 / D2,1,3,1",
        "'Hand' may number the rounds",
        ["Ann=5 Ben=9*", "Ann=3* Ben=1"],
    ),
    "rounds in an unknown word": (
        "Date,Kör,Player,Score / D1,1,Ann,5 / D1,1,Ben,0 / D1,2,Ann,0 / D1,2,Ben,9 / "
        "D2,1,Ann,3 / D2,1,Ben,1 / D2,2,Ann,1 / D2,2,Ben,1",
        "'Kör' may number the rounds",
        ["Ann=5 Ben=9*", "Ann=4* Ben=2"],
    ),
    "running totals without a round": (
        "Date,Ann,Ben / D1,5,0 / D1,9,9 / D1,20,11 / D1,21,30",
        "only grow",
        ["Ann=21 Ben=30*"],
    ),
    "one number for several rows": (
        "Game no,Ann,Ben / 1,5,0 / 1,0,9 / 2,3,1",
        "several rows under one 'Game no'",
        ["Ann=5 Ben=9*", "Ann=3* Ben=1"],
    ),
    "a score pad": (
        ",Ann,Ben / Birds,30,20 / Eggs,2,15 / Food,4,3 / Total,36,38",
        "no date or number",
        ["Ann=36 Ben=38*"],
    ),
    "players under unknown headings": (
        "Date,Kuka,Kenen / D1,Ann,Ben",
        "no players",
        ["Ann Ben"],
    ),
    "scores of nobody": ("Date,Score / D1,44", "no players", ["Me=44"]),
    "no total": (
        "Date,Player,Birds,Eggs / D1,Ann,30,2 / D1,Ben,20,15",
        "no scores or winners",
        ["Ann=32 Ben=35*"],
    ),
    "somebody without a seat": (
        "Date,Player 1,Player 2,Partner,Winner / D1,Ann,Ben,Clara,Ann",
        "'Partner' seems to name people",
        ["Ann* Ben Clara"],
    ),
    "two tables": (
        "Date,Tisch,Player,Score / D1,a,Ann,5 / D1,a,Ben,4 / D1,b,Cy,3 / D1,b,Dee,7",
        "'Tisch' could part the rows",
        ["Ann=5* Ben=4", "Cy=3 Dee=7*"],
    ),
    "a time in each row": (
        "Date,Time,Player,Score / D1,20:01,Ann,5 / D1,20:02,Ben,4",
        "one player alone",
        ["Ann=5* Ben=4"],
    ),
    "ids for names": ("Date,Player,Score / D1,7,50 / D1,8,40", "'7' would be the name", None),
    "a slip in a score": ("Date,Ann,Ben / D1,5O,40 / D1,1,2 / D2,3,4", "row 2 ('5O')", None),
    "a person with words": ("Date,Ann,Ben,Clara / D1,5,4,ill", "'Clara' is a name", None),
    "teams that share a score": (
        "Date,P1,P2,P3,P4,Score 1,Score 2 / D1,Ann,Ben,Cy,Dee,10,7",
        "4 players but two results",
        ["Ann=10* Ben=10* Cy=7 Dee=7"],
    ),
    "a result from one side": (
        "Date,Player 1,Player 2,Result / D1,Ann,Ben,1 / D1,Ben,Cy,0 / D2,Ann,Cy,0.5",
        "whose result 'Result' is",
        ["Ann* Ben", "Ben Cy*", "Ann* Cy*"],
    ),
    "scores in an unknown word": (
        "Date,Home,Away,Home Goals,Away Goals / D1,Ann,Ben,3,1",
        "no scores or winners",
        ["Ann=3* Ben=1"],
    ),
    "scores without a heading": (
        "Date,1st,,2nd, / D1,Ann,55,Ben,50 / D2,Ben,30,Ann,22",
        "the scores may be under '#3' and '#5'",
        ["Ann=55* Ben=50", "Ben=30* Ann=22"],
    ),
    "roles under names": (
        "Date,Ann,Ben,Clara,Winner / D1,Cats,Birds,,Ben",
        "are names, but have no scores",
        ["Ann Ben*"],
    ),
    "0 for an absence": ("Date,Ann,Ben,Clara / D1,55,50,0", "did not play", ["Ann=55* Ben=50"]),
    "places as a result": (
        "Date,Player,Result / D1,Ann,2 / D1,Ben,1 / D1,Cy,3 / D2,Ann,1 / D2,Ben,2",
        "places or scores",
        ["Ann=2 Ben=1* Cy=3", "Ann=1* Ben=2"],
    ),
    "a slip in a play's number": (
        "Game no,Player,Score / #REF!,Ann,5 / 1,Ben,4 / 2,Ann,1 / 2,Ben,2",
        "row 2 ('#REF!')",
        None,
    ),
    "standings": ("Player,Wins,Points / Ann,6,120 / Ben,3,80", "table of standings", None),
    "many rows a day": (
        "Date,Ann,Ben" + " / D1,5,2 / D1,1,3" * 3,
        "many rows on one day",
        ["Ann=18* Ben=15"],
    ),
    "seats without a header": (
        "Ann,4,Ben,5 / Ann,6,Ben,2",
        "no header",
        ["Ann=4 Ben=5*", "Ann=6* Ben=2"],
    ),
    "several without a seat": (
        "Date,Winner,Toinen,Kolmas / D1,Ann,Ben,Clara",
        "'Toinen' and 'Kolmas' seem to name people",
        ["Ann* Ben Clara"],
    ),
    "a tie that an unknown heading breaks": (
        "Date,Ann,Ben,Krone / D1,50,44,Ann / D2,40,40,Ben",
        "the winners may be under 'Krone'",
        ["Ann=50* Ben=44", "Ann=40 Ben=40*"],
    ),
    "the lowest score under an unknown heading": (
        "Date,Player,Score,Champ / D1,Ann,20,x / D1,Ben,30, / D2,Ann,35, / D2,Ben,31,x",
        "the winners may be under 'Champ'",
        ["Ann=20* Ben=30", "Ann=35 Ben=31*"],
    ),
    "categories in rows": (
        "Date,Source,Ann,Ben / D1,Birds,40,35 / D1,Eggs,12,20 / D2,birds,33,41 / D2,Eggs,9,11",
        "'Source' may number the rounds of a play, or name its parts",
        ["Ann=52 Ben=55*", "Ann=42 Ben=52*"],
    ),
    "each person's categories": (
        "Date,Ann Birds,Ann Eggs,Ben Birds,Ben Eggs / D1,40,12,35,20",
        "are people",
        ["Ann=52 Ben=55*"],
    ),
    "the scores of factions": (
        "Date,Cats,Cats Score,Birds,Birds Score / D1,Ann,30,Ben,22 / D2,Ben,25,Ann,30",
        "are people",
        ["Ann=30* Ben=22", "Ben=25 Ann=30*"],
    ),
    "a stake beside scores that cancel out": (
        "Date,Ann,Ben,Wert / D1,2,-2,2 / D2,-3,3,4",
        "'Wert' is a person",
        ["Ann=2* Ben=-2", "Ann=-3 Ben=3*"],
    ),
    "one tick in each row": (
        "Date,Ann,Ben / D1,x, / D2,,x",
        "or who won",
        ["Ann* Ben", "Ben* Ann"],
    ),
    "places in an unknown word": (
        "Date,Player,Sijoitus / D1,Ann,2 / D1,Ben,1",
        "no scores or winners",
        ["Ann Ben*"],
    ),
    "a row for each of unknown players": (
        "Date,Kuka,Score / D1,Ann,50 / D1,Ben,44",
        "no players",
        ["Ann=50* Ben=44"],
    ),
    "scores beside an opponent": (
        "Date,Opponent,Ours,Theirs / D1,Ben,350,320",
        "no scores or winners",
        ["Me=350* Ben=320"],
    ),
    "letters for one side's result": (
        "Date,Name 1,Name 2,Result / D1,Ann,Ben,W / D2,Ann,Cy,D",
        "whose result",
        ["Ann* Ben", "Ann* Cy*"],
    ),
    "results in unknown words": ("Date,Result / D1,Voitto / D2,Tappio", "'Voitto' would be", None),
    "a play's winner beside each round": (
        "Game no,Ann,Ben,Winner / 1,5,0,Ben / 1,0,9,Ben / 2,3,1,Ann / 2,1,2,Ann",
        "several rows under one 'Game no'",
        ["Ann=5 Ben=9*", "Ann=4* Ben=3"],
    ),
    "places in an unknown word beside low scores": (
        "Date,Player,Score,Helyezés / D1,Ann,20,1 / D1,Ben,30,2 / D2,Ann,35,2 / D2,Ben,31,1 / "
        "2024-01-27,Ann,12,1 / 2024-01-27,Ben,40,2",
        "'Helyezés' may say who won",
        ["Ann=20* Ben=30", "Ann=35 Ben=31*", "Ann=12* Ben=40"],
    ),
    "places under Score": (
        "Date,Player,Score"
        + "".join(f" / {d},Ann,2 / {d},Ben,1 / {d},Cy,3" for d in ("D1", "D2", "2024-01-27")),
        "places or scores",
        ["Ann=2 Ben=1* Cy=3"] * 3,
    ),
    "numbers that do not follow the winners": (
        "Date,Ann,Ben,Winner / D1,5,4,Ann / D1,5,4,Ben / D2,7,2,Ann / D2,8,3,Ben",
        "the winners often lack the best score",
        None,
    ),
    "running totals that go both ways": (
        "Date,Ann,Ben" + "".join(f" / D1,{n},{-n}" for n in (5, 9, 7, 14, 22, 20, 29, 35)),
        "only grow or drift",
        ["Ann=35* Ben=-35"],
    ),
    "two tables with nothing between them": (
        "Date,Player,Won / D1,Ann,yes / D1,Ben,no / D1,Cy,no / D1,Dee,yes / D2,Ann,no / D2,Ben,yes",
        "the seats and winners of two",
        ["Ann* Ben Cy Dee*", "Ann Ben*"],
    ),
    "most plays from both sides": (
        "Date,Player,Opponent,Result" + " / D1,Ann,Ben,W / D1,Ben,Ann,L" * 3 + " / D2,Ann,Clara,W",
        "a row from each side",
        None,
    ),
    "a winning team of seats": (
        "Date,P1,P2,P3,P4,Winning Team / D1,Ann,Ben,Cy,Dee,2",
        "4 players but two results",
        ["Ann Ben Cy* Dee*"],
    ),
    "one's own rounds": ("Date,Set1,Set2 / D1,50,44 / D2,38,70", "are people", None),
    "a leaderboard": ("Name,Points / A,9 / B,8 / C,7 / D,6 / E,5", "table of standings", None),
    "counts of anything": ("Letter,Count / a,9 / b,2", "no players", None),
    "day or month": ("Date,Ann,Ben / 1/2/2024,5,4", "ambiguous", ["Ann=5* Ben=4"]),
    "no header": ("D1,Ann,5 / D1,Ben,3", "no header", ["Ann=5* Ben=3"]),
}


def sheet(case):
    return case.replace(" / ", "\n").replace("D1", "2024-01-13").replace("D2", "2024-01-20")


def plays_in(archive):
    def words(play):
        seats = (
            seat.name + ("" if seat.points is None else f"={seat.points:g}") + "*" * has_won
            for seat, has_won in outcome(play)
        )
        return " ".join(seats)

    return sorted(words(Game(path).replay.details) for path in archive.newest_first())


@pytest.mark.parametrize(("text", "doubt", "plays"), CASES.values(), ids=CASES)
def test_a_doubt_writes_nothing_and_every_suggested_command_works(
    bring, cli, archive, suggested, tmp_path, text, doubt, plays
):
    said = bring(sheet(text), "--title", "Go", name="it's a sheet.csv", code=1)
    assert doubt in said and not archive.folder.exists()
    first, *others = suggested(said)
    for number, command in enumerate(others):
        assert " 0 new" not in cli(*command, "--archive", tmp_path / str(number)).out
    cli(*first)
    assert plays_in(archive) == sorted(plays) if plays else archive.logs()


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        (
            "Date,Red Offense,Red Defense,Blue Offense,Blue Defense,Red Score,Blue Score / "
            "D1,Ann,Ben,Cy,Dee,10,7",
            ["Ann=10* Ben=10* Cy=7 Dee=7"],
        ),
        ("Date,t1p1,t1p2,t2p1,t2p2,Winner / D1,Ann,Ben,Cy,Dee,2", ["Ann Ben Cy* Dee*"]),
        ("Date,Loser 1,Loser 2,Winner 1,Winner 2 / D1,Ann,Ben,Cy,Dee", ["Ann Ben Cy* Dee*"]),
        ("Date,Winner,Loser 1,Loser 2 / D1,Ann,Ben,Cy", ["Ann* Ben Cy"]),
        ("Date,Ann & Ben,Eva+Dee / D1,500,320", ["Ann=500* Ben=500* Dee=320 Eva=320"]),
        ("Date,Home,Away,Result / D1,Cy,Dee,A", ["Cy Dee*"]),
        ("Date,Player A,Player B,Result A / D1,Ann,Ben,0", ["Ann Ben*"]),
        ("Date,Player,Opponent,Score / D1,Ann,Ben,5 / D1,Cy,Dee,1 / D1,Ben,Ann,3 / D1,Dee,Cy,2",
         ["Ann=5* Ben=3", "Cy=1 Dee=2*"]),
        ("Date,Players,My Score,Place / D1,3,55,2", ["? ? Me=55"]),
        ("Date,Players,Chosen by,Rating / D1,Ann; Ben,Ben,8", ["Ann Ben"]),
        ("Date,Zorg,Blip / D1,50,44 / D1,38,70", ["Blip=44 Zorg=50*", "Blip=70* Zorg=38"]),
        ("Date,Zorg,Blip,Moo / D1,6,-43,37", ["Blip=-43 Moo=37* Zorg=6"]),
        ("Date,Ann,Ben" + " / D1,121,99" * 6, ["Ann=121* Ben=99"] * 6),
        ("Date,Ann,Ben,Winner" + " / D1,9,1,Ann" * 6, ["Ann=9* Ben=1"] * 6),
        ("Session,Date,Ann,Ben / 1,D1,50,44 / 1,D1,50,44 / 2,D1,50,44", ["Ann=50* Ben=44"] * 3),
        ("Session,Date,Player,Score" + " / 1,D1,Ann,50 / 1,D1,Ben,44" * 2
         + " / 2,D1,Ann,50 / 2,D1,Ben,44", ["Ann=50* Ben=44"] * 3),
        ("Date,Player 1,Player 2,Adversary,Result / D1,Ann,Ben,Sweden,Win", ["Ann* Ben*"]),
        ("Date,Ann,Ben,First / D1,50,44,Ben", ["Ann=50* Ben=44"]),
        ("Date,P1,Deck 1,P2,Deck 2,Winning Deck / D1,Ann,Elves,Ben,Rats,Rats", ["Ann Ben*"]),
        ("Date,Winners,Losers,Score / D1,Ann & Ben,Cy & Dee,10-7", ["Ann=10* Ben=10* Cy=7 Dee=7"]),
        ("Date,Home,Away,Result / D1,Ann,Hugo,A / D1,Ann,Ben,H", ["Ann Hugo*", "Ann* Ben"]),
        ("Date,player_id,Score / D1,zorg,5 / D1,blip,4", ["blip=4 zorg=5*"]),
        ("Game,Ann,Ben / D1 / Go,5,4 / Go,1,2 /  / * = winner", ["Ann=5* Ben=4", "Ann=1 Ben=2*"]),
        ("Date,Ann/Ben,Eva/Dee / D1,500,320", ["Ann=500* Ben=500* Dee=320 Eva=320"]),
        ("Date,Ann.points,Ben.points / D1,93 (PB!),4", ["Ann=93* Ben=4"]),
        ("finishedAt,username,score / D1,zorg,5 / D1,blip,4", ["blip=4 zorg=5*"]),
        ("Date,Black,White,Result / D1,Will,Bo,W+3.5 / D1,Will,Bo,B+R", ["Bo* Will", "Bo Will*"]),
        ("Date,Winner 1,Winner 2,Loser 1,Loser 2,W Score,L Score / D1,Ann,Ben,Cy,Dee,10,7",
         ["Ann=10* Ben=10* Cy=7 Dee=7"]),
        ("Date,Zo,Qi,Best,Dishes / D1,5,4,Zo,Qi / D1,1,2,Qi,Qi", ["Qi=4 Zo=5*", "Qi=2* Zo=1"]),
        ("Lowest total wins! / Date,Ann,Ben / D1,50,44", ["Ann=50 Ben=44*"]),
        ("Date,Score [Ann],Score [Ben] / D1,5,4", ["Ann=5* Ben=4"]),
        ("Date,Ann,Ben / D1,97 (2nd),90 (1st)", ["Ann=97 Ben=90*"]),
        ("Date,Ann,Ben,Winner / D1,5,4,Ann / D1,,,Ben", ["Ann=5* Ben=4", "Ann Ben*"]),
        ("Date,Winner,Winning score,Second,Score,Third,Score / D1,Ann,9,Ben,8,Cy,7",
         ["Ann=9* Ben=8 Cy=7"]),
        ("Date,Players,Adversary,Result / D1,Ann (Ocean); Ben (River),Sweden,Win / "
         "D1,Ann (River),Sweden,Loss", ["Ann* Ben*", "Ann"]),
        ("Date,red_team,blue_team,winner / D1,Ann & Ben,Clara & Dan,blue", ["Ann Ben Clara* Dan*"]),
        ("Date/Location,Ann,Ben / 1/13/24 Dorms,5,4", ["Ann=5* Ben=4"]),
        ("Date,Player A,Player B,A Score,B Score / D1,Ann,Ben,5,4", ["Ann=5* Ben=4"]),
        ("Date,Partie_ID,Joueur,Score_final / D1,1,Ann,5 / D1,1,Ben,4 / D1,2,Cy,1 / D1,2,Dee,2",
         ["Ann=5* Ben=4", "Cy=1 Dee=2*"]),
        ("Horodateur,Date,Gagnant ? / D2,D1,Y / D2,D1,N", ["Me*", "Me"]),
        ("Night,Winner / D1,Ann / ,Ben / ,Ann", ["Ann*", "Ben*", "Ann*"]),
        ("Date,Ann,Ben,Clara" + " / D1,10,8,9" * 8, ["Ann=10* Ben=8 Clara=9"] * 8),
        ("Status,Date,Ann,Ben / Played,D1,5,4 / Played,,1,2", ["Ann=5* Ben=4", "Ann=1 Ben=2*"]),
        ("Date,Home,Away,Winner / D1,Ann,Hal,A / D1,Ann,Hal,H", ["Ann* Hal", "Ann Hal*"]),
        ("Date,Party,Ann,Ben / D1,Birthday,5,4", ["Ann=5* Ben=4"]),
        ("Date,Player 1,Player 2,Won by / D1,Ann,Ben,2", ["Ann Ben*"]),
        ("Lowest wins / Date,Ann,Ben / D1,5,4", ["Ann=5 Ben=4*"]),
        ("D1 / Ann,Ben,Clara / 10,2,3 / D1 / Ben,Clara,Ann / 15,20,1",
         ["Ann=10* Ben=2 Clara=3", "Ann=1 Ben=15 Clara=20*"]),
        ("D1 / ,Ann,Ben / Total,4,2 / D1 / ,Ann,Ben / Total,1,7", ["Ann=4* Ben=2", "Ann=1 Ben=7*"]),
        ("Date,Team 1,Score,Team 2,Score / D1,Ann & Ben,5,Cy & Dee,4",
         ["Ann=5* Ben=5* Cy=4 Dee=4"]),
        ("Date,Ann,Ben" + " / D1,5,4" * 3 + " / ,15,12 / ,5,4", ["Ann=5* Ben=4"] * 3),
        ("Date,Ann,Ben,Winner" + " / D1,5,4,Ann" * 3 + " / ,,,Ben" * 2, ["Ann=5* Ben=4"] * 3),
        ("Date,Ann,Ben,Big Al / D1,50,20,33", ["Ann=50* Ben=20 Big Al=33"]),
        ('Date,Winner,Losers / D1,Jen (Edgar),"Tom (Krenko, Mob Boss), Ann (Yuriko)"',
         ["Ann Jen* Tom"]),
        ("Started,Ann,Ben / D1 20:15,5,4", ["Ann=5* Ben=4"]),
        ("Date,Ann,Ben,Bad Thumb,Skunk? / D1,5,4,FALSE,1", ["Ann=5* Ben=4"]),
        ("Date,Ann,Ben,Clara / D1,5,NA,4", ["Ann=5* Clara=4"]),
        ("Date,Omgång,Ann,Ben,Højeste,Snit,Antal Spillere" + "".join(
            f" / D1,{n},121,99,121,110,2" for n in range(1, 9)), ["Ann=121* Ben=99"] * 8),
        ("Date,Ann,Ben,Zorg" + " / D1,20,20,20" * 4, ["Ann=20* Ben=20* Zorg=20*"] * 4),
        ("Date,Ann,Ben,Clara,Zorg" + " / D1,90,90,121,121 / D1,121,80,80,121" * 2,
         ["Ann=90 Ben=90 Clara=121* Zorg=121*", "Ann=121* Ben=80 Clara=80 Zorg=121*"] * 2),
        ("Date,SB Corp,AV Corp,SB Score,AV Score,Winner / D1,Eco,Sat,5,4,SB / D1,Sat,Eco,1,2,AV",
         ["AV=4 SB=5*", "AV=2* SB=1"]),
        ("Date,Zorg,Blip / D1,W,L / D1,L,W", ["Blip Zorg*", "Blip* Zorg"]),
        ("Date,1º,2º / D1,Zorg,Blip", ["Blip Zorg*"]),
        ("Date,1er,2ème,Won by / D1,Zorg,Blip,6", ["Blip Zorg*"]),
        ("Date,Winner,Muut / D1,Ann,Ben; Cy / D1,Ben; Cy,Ann", ["Ann* Ben Cy", "Ann Ben* Cy*"]),
        ("Date,Geber,Ann,Ben,Clara / D1,Clara,5,4, / D1,Ben,1,,2",
         ["Ann=5* Ben=4", "Ann=1 Clara=2*"]),
        ("Date,Points,Opponent,My VP,Opp VP / D1,2000,Ben,43,40", ["Ben=40 Me=43*"]),
        ("Start Time,Ann,Ben / D1 20:15,5,4", ["Ann=5* Ben=4"]),
        ("Timestamp,Ann,Ben / D1_22-24-26,5,4", ["Ann=5* Ben=4"]),
    ],
)  # fmt: skip
def test_a_sheet_with_evidence_is_read_unasked(understood, text, plays):
    assert understood(sheet(text), title="Go") == [f"2024-01-13 Go {play}" for play in plays]


def test_a_second_header_with_other_people_is_not_read_as_the_first(bring):
    text = sheet("Date,Game,Ann,Ben / D1,Go,5,4 / Date,Game,Cy,Dee / D2,Go,3,2")
    assert "row 3 is the header of another table" in bring(text, "--accept", "unreadable", code=1)


def test_a_command_is_for_the_archive_that_was_named(bring, cli, elsewhere, suggested, archive):
    cli(*suggested(bring(sheet("Date,Game,Ann,Ben / 1/2/2024,Go,5,4"), *elsewhere, code=1))[0])
    assert not archive.folder.exists() and list(elsewhere[1].glob("*.jsonl"))


def test_several_doubts_come_together_with_their_options(bring):
    text = sheet("Date,Ann,Ben / 1/2/2024,5,#REF!")
    said = bring(text, code=1)
    assert all(option in said for option in ("--title", "--date-order mdy", "--accept unreadable"))
    assert "1 new" in bring(text, "--title", "Go", "--date-order", "mdy", "--accept", "unreadable")


def test_a_nickname_is_a_person_if_the_archive_knows_it(bring, cli):
    text = sheet("Date,Game,Big Foot,Zorg / D1,Go,5,4")
    bring(text, code=1)
    cli("log", "Azul", "Big Foot=1", "Zorg=2")
    assert "1 new" in bring(text)


def test_a_titles_pad_says_that_the_lowest_wins_unless_the_sheet_shows_otherwise(bring, archive):
    said = bring(sheet("Date,Game,Ann,Ben / D1,Hearts,50,104"))
    assert "as its pad says" in said and plays_in(archive) == ["Ann=50* Ben=104"]
    assert "lowest" not in bring(sheet("Date,Game,Ann,Ben,Winner / D2,Hearts,5,9,Ben"))


def test_a_title_that_all_lose_together_is_cooperative(bring, cli):
    rows = "D1,Hanabi,Ann,L / D1,Hanabi,Ben,L / D2,Hanabi,Ann,W / D2,Hanabi,Ben,W"
    bring(sheet(f"Date,Game,Player,Result / {rows} / D2,Go,Ann,W / D2,Go,Ben,L"))
    query = "SELECT title, cooperative, won FROM games JOIN results USING (game_id) WHERE seat = 1"
    found = cli("sql", f"{query} ORDER BY ALL", "--format", "csv").out.split()[1:]
    assert found == ["Go,false,true", "Hanabi,true,false", "Hanabi,true,true"]


def test_rows_with_only_scores_or_only_a_winner_are_kept_and_named(bring, archive):
    rows = "D1,Go,5,4,3,Ann / D2,Go,3,4,, / D2,Uno,,,,Clara"
    said = bring(sheet(f"Date,Game,Ann,Ben,Clara,Winner / {rows}"))
    assert "beside the scores: row 3" in said and "only its winner: row 4" in said
    replays = [Game(path).replay for path in archive.newest_first()]
    assert [each.winners for each in replays if not each.details.rated] == [["Clara"]]


def test_near_twins_come_with_the_command_that_joins_them(bring, cli, suggested):
    text = sheet("Date,Game,1st,2nd / D1,Go,Ann S.,Ben / D2,Go,Ben,Ann S")
    said = bring(text)
    assert "highest score" not in said
    cli(*suggested(said.partition("to join them:")[2])[0])
    assert "kept apart" not in bring(text)
