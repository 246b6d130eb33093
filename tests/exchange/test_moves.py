import json
from random import Random

import pytest

from istanbul.engine import lines
from istanbul.errors import IstanbulError
from istanbul.exchange import moves
from istanbul.game.at_turn import game_at
from istanbul.rulesets.istanbul.board.components import GRID, LAYOUTS, PLACES
from istanbul.rulesets.istanbul.board.setup import random_layout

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
    for got, wanted in zip(game_at(replay, 0).players, expected["players"], strict=True):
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
        ("11,Card-Sell 2B R3GY,,,", "11; play any sell bb; demand rgggy"),
        ("5;Card!$,,,,", "5; five !$"),
        ("Card-StayPut!;,,,,", "stay !"),
        ("Card-M34 16,Card-2xG,,,", "far 16; play dealer buy buy"),
        ("Card-Ret 3;Y 4;2,G blue,,,", "return 3; fetch 4; 2; green b"),
        ("2,Card-5;!;Card-1 R,,,", "2; five skip"),
        ("2,;!,,,", "2"),
        ("2,,6 1;YT 2,,", "2; catch lira; catch lira; catch card good; fetch 2"),
        ("2,,,Card-Arr 5;0 St 6+6,", "2 fill fabric; family card five; governor stay -stay 6+6"),
        ("6,2xP SP 2xSultansPalace,,,", "6 caravan post stay -palace"),
        ("9,8 R 1+2 r 6+5,,,", "9 call 8 1+2 again 5+6"),
        ("12,7 12,,,", "12 send 7 recall 12"),
        ("12,7 Al,,,", "12 send 7"),
        ("12,14 Green,,,", "12 send 14 tile g"),
        ("12,13 Card-2xSultan 2RGYB RG2Y2B,,,", "12 send 13; play palace pay r pay y"),
        ("CARD-EXTRA 16,card-2XGEM,,,", "far 16; play dealer buy buy"),
        ("2,gt\xa0b,,,r y 3+4", "2; green b; smuggler r -y 3+4"),
        ("2,,,ＳＴＡＹ –2 3+4,", "2; governor stay -2 3+4"),
        ("12,16 !,,,", "12 send 16 skip"),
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


@pytest.mark.parametrize("seed", range(3))
def test_engine_a_random_layout_is_imported(seed):
    layout = random_layout(Random(seed))
    rows = (",".join(["Tile locations", *map(PLACES.get, row)]) for row in GRID.in_rows(layout))
    assert read(setup=SETUP + "\n".join(rows)).state.layout == layout


def test_a_place_name_may_have_any_case_after_its_space():
    rows = "tile_locations,gemstone dealer,fab,black m,small ma\n,great,Fou,Car,Fruit\n"
    rows += "TILE LOCATIONS,Spice,post o,Pol,Wain\n,Large,tea house,small mo,sultan’s palace\n"
    assert read(setup=SETUP + rows).state.layout == LAYOUTS["long"]


def test_a_place_card_is_not_playable_before_the_action_column():
    replay = read(
        "6,2xPO 2xPO 2xPO,,,", "2,,,,", "3,,,,", "12,!,,,", "3,,,,", "2,,,,", "5;Card,Card,,,"
    )
    assert replay.notation(replay.lines[-1]) == "5; five; play post collect collect"
    assert replay.flags == []


def test_goods_at_the_palace_are_the_whole_payment():
    (flag,) = read("12,13 R,,,").flags
    assert flag.message.endswith("of any kind, not 1 fabric")


def files(folder, first_line, *rows):
    (folder / "setup.csv").write_text(SETUP)
    (folder / "moves.csv").write_text("\n".join([first_line, *rows]))
    return folder


@pytest.mark.parametrize("first_line", ["", ",,,,", "Friday night", "Zug,Aktion,Lohn,Gouv,Schmu"])
def test_the_first_line_is_skipped_whatever_it_says(cli, tmp_path, first_line):
    cli("import", files(tmp_path, first_line, "2,,,,", ",,,,,only a remark", "9,8 4+4,,,,lucky"))
    shown = cli("show", "last", "--json").json
    assert (shown["turn"], shown["players"][1]["lira"], shown["flags"]) == (2, 11, [])


def test_columns_that_were_moved_go_by_their_headings(cli, tmp_path):
    cli("import", files(tmp_path, "Turn,Smuggler,Governor,Reward,Action,Move", "1,,,,8 4+4,9"))
    assert cli("show", "last", "--json").json["players"][0]["lira"] == 10
    told = cli("import", files(tmp_path, "Move,Rewards,Gov,Smug", "2,,,"), code=1).err
    assert "no column Action" in told


def test_a_turn_on_the_first_line_is_not_dropped_silently(cli, tmp_path):
    told = cli("import", files(tmp_path, "2,,,,", "3,,,,"), code=1).err
    assert "row 1 of the moves file looks like a turn" in told


def test_a_sheet_of_numbered_plays_is_not_taken_for_moves():
    assert not moves.is_moves("id,game,winner,notes,place\n1,Azul,Ann,,\n2,Azul,Ben,,\n")


def test_house_rules_are_given_with_the_import(cli, tmp_path):
    folder = files(tmp_path, HEADER, "2,,,,", "3,,,,", "4,,,,", "14,R,,,")
    cli("import", folder, "--set", "mosque_payment=all")
    shown = cli("show", "last", "--json").json
    assert (shown["options"]["mosque_payment"], shown["players"][0]["goods"]["fabric"]) == (
        "all",
        0,
    )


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
