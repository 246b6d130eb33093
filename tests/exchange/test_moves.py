import json

import pytest

from istanbul.errors import IstanbulError
from istanbul.exchange import moves
from istanbul.game.report import report
from istanbul.rulesets import lines
from istanbul.rulesets.board.components import LAYOUTS

SETUP = """Order,Red,Blue,Green,
Cards,5Lira,1Good,Move34,
Governor,2,,,
Smuggler,3,,,
Small market,R2GYB,,,
Large market,RG3B,,,
Location spec,Roll,,,
"""
HEADER = "Move,Action,Rewards,Gov,Smug\n"


def read(*rows, setup=SETUP):
    return moves.read(setup, HEADER + "\n".join(rows)).replay


def read_folder(folder):
    return moves.read(*((folder / name).read_text() for name in ("setup.csv", "moves.csv"))).replay


def test_games_of_an_independent_engine_match_it_after_every_turn(real_files):
    folders = sorted((real_files / "moves/simulated").glob("g*"))
    assert len(folders) >= 24
    for folder in folders:
        replay, expected = read_folder(folder), json.loads((folder / "expected.json").read_text())
        assert (replay.flags, replay.winners, replay.names) == (
            [],
            expected["winners"],
            expected["players"],
        )
        for wanted, line in zip(expected["turns"], replay.lines[1:], strict=True):
            players = line.after.players
            keys = ("lira", "rubies", "capacity", "cards", "at")
            got = {key: [getattr(player, key) for player in players] for key in keys}
            goods = [[player.goods.count(good) for good in "rgyb"] for player in players]
            assert got | {"turn": line.turn, "goods": goods} == wanted, folder.name
            assert (
                lines.parse(replay.rules, line.before, replay.notation(line), replay.names)
                == line.move
            )


def test_a_transcribed_opening_matches_the_published_rules(real_files):
    replay = read_folder(real_files / "moves/opening_4p")
    expected = json.loads((real_files / "moves/opening_4p/published_rules_state.json").read_text())
    assert (replay.turn, replay.flags) == (12, [])
    for got, wanted in zip(report(replay, 0).players, expected["players"], strict=True):
        assert all(got[key] == wanted[key] for key in ("rubies", "lira", "goods", "capacity"))
        assert got["cards"] == sum(wanted["cards"].values())
        assert got["tiles"] == [tile.lower() for tile in wanted["mosque_tiles"]]


def test_a_game_that_breaks_the_rules_is_kept_whole_and_flagged(real_files):
    replay = read_folder(real_files / "moves/red_wins_3p")
    assert replay.turn == 57
    assert [(flag.turn, flag.rule) for flag in replay.flags if flag.turn] == [
        (31, "board.tile-cost")
    ]


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("2,,,Sultan -2 3+4,", "2; governor palace -2 3+4"),
        ("3,;Card,,,B G 1+1", "3 fill spice; five; smuggler b -g 1+1"),
        ("Card-5L;12,8 G 3+4,,,", "five; 12 send 8 trade g 3+4"),
        ("[6],Ret D 5,,,", "6 caravan return pile -five"),
        ("9,8 RT 2+5 F 5+4,,,", "9 call 8 2+5 turn 4+5"),
        ("5!,ignored,,,", "5 !"),
        ("11,2R2G R3GY", "11 sell rrgg; demand rgggy"),
    ],
)
def test_each_kind_of_cell(row, meant):
    replay = read(row)
    assert replay.notation(replay.lines[-1]) == meant


def test_locations_can_be_cells_and_a_layout_can_be_named_loosely():
    rows = "Tile locations,Gem,Fabric,Black,SmallMa\n,Great Mosque,Fountain,Car,Fruit\n"
    rows += ",Spice,Post Office,Police,Wain\n,Large,Tea,Small,Sultan's Palace\n"
    replay = read("2,,,,", setup=SETUP.replace("Roll", "direct") + rows)
    assert replay.state.layout == LAYOUTS["long"]
    assert (replay.state.player(1).goods, replay.state.smuggler) == ("rr", 8)


def test_a_fifth_player_is_not_cut_off():
    setup = SETUP.replace("Green,", "Green,Y,W").replace("Move34,", "Move34,5Lira,Stay")
    assert read(setup=setup).names == ["Red", "Blue", "Green", "Yellow", "White"]


@pytest.mark.parametrize(
    ("row", "where"),
    [
        ("99,,,,", r"row 3, column 1 \(Move\)"),
        ("9,8,,,", r"row 3, column 2 \(Action\)"),
        ("3,Card-1Good B,,,", "column 2.*no action"),
        ("3,,Move,,", "column 3.*could be"),
        ("3,,,5Lira -2,", "column 4"),
        ("3,,,,B -2 7", "column 5.*a roll such as"),
    ],
)
def test_a_cell_that_cannot_be_read_is_named(row, where):
    with pytest.raises(IstanbulError, match=where):
        read("2,,,,", row)


def test_a_faulty_setup_is_named():
    with pytest.raises(IstanbulError, match=r"row 2 \(Cards\).*each of 3 players"):
        read(setup=SETUP.replace(",Move34", ""))
    with pytest.raises(IstanbulError, match="no value for 'Governor'"):
        read(setup=SETUP.replace("Governor", "Mayor"))
