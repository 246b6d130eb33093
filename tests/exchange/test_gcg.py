import re

import pytest

from effort import EFFORT
from faults.mutation import Findings, mutated, seeded, words_of
from faults.readers import read_everywhere
from istanbul import limits
from istanbul.archive import Archive
from istanbul.exchange.gcg import reading
from istanbul.exchange.plays import Hints
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.board import lay
from istanbul.rulesets.scrabble.tiles import tile_set

GAME = """\
#player1 zoë Zoë Müller
#player2 ben Ben
#title Made up
#lexicon None
>zoë: EIQRTUZ 8e QUIZ +44 44
#note A fine start,
over two lines.
>ben: ?AELMOP H8 .eAL +12 12
>zoë: ?EERSTT 8E QUIZzES   +24   68  no cross words
>ben: ADEMOPW 11H .AMP +16 28
>ben: ADEMOPW --  -16 12
>zoë: EERTTUU -UU +0 68
>ben: ACDHINW K8 .ANDWICH +84 96
>ben:  (challenge) +5 101
>zoë: AEEORTT -  +0 68
>ben: AO 11H .OA. +5 106
>ben:  (IV) +10 116
>zoë: IV (time) -10 58
"""
TYPED = [
    *("8E QUIZ rack EIQRTUZ", "H8 ZeAL", "8E QUIZzES 25", "11H LAMP", "withdrawn", "swap 3"),
    *("pass", "K8 SANDWICH; challenge 5", "24 JOKE", "31", "Ann: adjust score +2", "unseen"),
    *("12", "Ann: time 10", "out IV 4"),
]


def totals(cli, *options):
    return [player["score"] for player in cli(*options, "show", "last", "--json").json["players"]]


def exported(cli, *options):
    return cli(*options, "export", "last", "--format", "gcg").out


def test_a_file_comes_in_with_its_totals_and_goes_out_as_it_came(bring, cli, archive):
    assert "1 new" in bring(GAME)
    replay = archive.open("last").replay
    assert (list(replay.names), replay.winners, replay.flags) == (
        ["Zoë Müller", "Ben"],
        ["Ben"],
        [],
    )
    assert replay.notes_by_turn == [(1, "A fine start,\nover two lines.")]
    assert totals(cli) == [58, 116]
    assert exported(cli) == f"#character-encoding UTF-8\n{GAME}"
    assert "0 new, 0 updated, 1 unchanged" in bring(exported(cli), name="again.gcg")


@pytest.mark.parametrize(
    "data",
    [
        GAME.replace("\n", "\r\n").encode("utf-8-sig"),
        GAME.replace("\n", "\r").rstrip().encode("latin-1"),
        GAME.replace("\n>", " \n\n>").replace(" +", "\t+").encode("utf-16"),
        f"#character-encoding ISO-8859-1\n{GAME}".encode("latin-1"),
    ],
)
def test_encodings_and_line_ends_give_the_same_game(bring, cli, archive, data):
    bring(data)
    assert (archive.open("last").replay.names[0], totals(cli)) == ("Zoë Müller", [58, 116])
    assert "1 unchanged" in bring(GAME, name="clean.gcg")


def test_wrong_scores_and_totals_are_kept_and_named(bring, cli):
    wrong = GAME.replace("+12 12", "+13 12").replace("zoë", "zoe").replace("Zoë Müller", "Zoe")
    said = bring(wrong)
    assert "ZeAL scores 12, not 13" in said and "a total is not the sum" in said
    assert totals(cli) == [58, 116]
    assert exported(cli) == wrong


def test_a_correction_goes_out_with_the_totals_after_it(bring, cli, elsewhere, tmp_path):
    bring(GAME)
    cli("fix", "last", "1", "8E qUIZ")
    cli("note", "last", "Oops", "--turn", "2")
    text = exported(cli)
    assert ">zoë: IV (time) -10 38" in text and "#note Oops" in text and "#lexicon None" in text
    (tmp_path / "out.gcg").write_text(text, encoding="utf-8")
    cli(*elsewhere, "import", tmp_path / "out.gcg")
    assert totals(cli, *elsewhere) == totals(cli) == [38, 116]


@pytest.mark.parametrize("format", ["gcg", "text"])
def test_a_typed_game_survives_export_and_import(cli, archive, elsewhere, tmp_path, format):
    cli("new", "scrabble", "Ann", "Ben: #2", "Cy Ö", "--location", "The pub")
    cli("add", "last", *TYPED)
    cli("note", "last", ">a quote\n#and a tag", "--turn", "1")
    cli("export", "last", "--format", format, "-o", tmp_path / "out")
    assert "1 unchanged" in cli("import", tmp_path / "out").out
    cli(*elsewhere, "import", tmp_path / "out")
    ours, theirs = (each.open("last").replay for each in (archive, Archive(elsewhere[1])))
    assert (theirs.id, theirs.details, theirs.status) == (ours.id, ours.details, "finished")
    assert theirs.state.grid == ours.state.grid and theirs.turn == ours.turn
    assert totals(cli, *elsewhere) == totals(cli)
    assert "\n".join(note for _, note in theirs.notes_by_turn) == ">a quote\n#and a tag"


def test_a_resignation_survives_export(bring, cli, elsewhere, tmp_path):
    bring(GAME.partition(">ben: ADEMOPW")[0])
    cli("finish", "last", "--winner", "Ben")
    cli("export", "last", "-o", tmp_path / "out.gcg")
    cli(*elsewhere, "import", tmp_path / "out.gcg")
    assert cli(*elsewhere, "show", "last", "--json").json["winners"] == ["Ben"]
    assert totals(cli, *elsewhere) == [68, 12]


def test_a_file_that_grows_or_is_mended_updates_its_game_and_is_taken_back(bring, cli, sql):
    assert "stops before the last racks" in bring(GAME.partition(">ben: ADEMOPW")[0])
    assert "0 new, 1 updated" in bring(GAME)
    mended = GAME.replace("-10 58", "-20 48")
    assert "0 new, 1 updated" in bring(mended)
    assert totals(cli) == [48, 116] and exported(cli).endswith(mended)
    cli("unimport", "last", "--yes")
    assert totals(cli) == [58, 116] and exported(cli).endswith(GAME)
    cli("unimport", "last", "--yes")
    assert totals(cli) == [68, 12]
    cli("unimport", "last", "--yes")
    assert sql("SELECT count(*) FROM games") == [(0,)]


def test_another_game_with_the_same_opening_is_another_game(bring):
    bring(GAME)
    other = GAME.partition(">zoë: ?EERSTT")[0] + ">zoë: A - +0 44\n>ben: B - +0 12\n" * 6
    assert "1 new" in bring(other)


def test_the_second_player_may_start_and_four_may_play(bring, cli, archive):
    head = "".join(f"#player{n} p{n} P{n}\n" for n in (1, 2, 3, 4))
    bring(f"{head}>p2: 8E QUIZ +44 44\n>p3: -4 +0 0\n>p4: H8 .eAL +12 12\n>p1: - +0 0\n")
    assert (totals(cli), archive.open("last").replay.flags) == ([0, 44, 0, 12], [])


def test_the_scores_show_which_tiles_were_used(bring, archive):
    said = bring("#player1 a A\n#player2 b B\n>a: ĆŁÓŻ 8H ŻÓŁĆ +38 38\n>b: AB H8 .AB +9 9\n")
    assert "Polish" in said and not archive.open("last").replay.flags


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GAME.replace(">ben: AO", ">cy: AO"), "line 16: nobody has the nickname 'cy'"),
        (GAME.replace("11H .OA.", "11H"), "line 16: cannot read"),
        (GAME.replace("+5 106", "+5000000 106"), "line 16: cannot read"),
        (GAME.replace("#player1", "#player3"), "#player1 is missing"),
        (GAME + GAME, "line 19: a second game starts here"),
        ("#player1 a A\n>a: 8E QUIZ +44 44\n", "1 player, and Scrabble takes 2 to 4"),
        (GAME + "\n" * limits.GCG_LINES, "at most 8 MB and 50,000 lines"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_file_is_refused_with_its_cause(bring, archive, text, cause):
    assert cause in bring(text, code=1)
    assert not archive.logs()


def test_only_one_game_of_scrabble_goes_into_a_file(cli):
    cli("log", "Azul", "Ann=1", "Ben=2")
    assert "scrabble" in cli("export", "last", "--format", "gcg", code=1).err


def test_a_mutated_file_is_refused_or_goes_out_with_the_same_totals(cli, tmp_path):
    random, words, findings = seeded("gcg"), words_of([GAME]), Findings()
    for number in range(150 * EFFORT):
        text = mutated(GAME, words, random)
        with findings.trying(text):
            reading.read(text, Hints())
            if number % 2 or not reading.recognises(text):
                continue
            archive, path = Archive(tmp_path / str(number)), tmp_path / "game.gcg"
            path.write_bytes(text.encode())
            with findings.requiring(text):
                cli("--archive", archive.folder, "import", path)
                game = archive.open("last")
                read_everywhere(archive, game.id)
                (again,) = reading.read(exported(cli, "--archive", archive.folder), Hints()).drafts
                assert again.replay.state.scores == game.replay.state.scores
    findings.assert_none()


def test_real_files_give_their_totals_and_scores_and_go_out_whole(real_files, cli, archive):
    paths = sorted((real_files / "records" / "gcg").glob("*.gcg"))
    assert cli("import", *paths).out.count("1 new") == len(paths) == 49
    games = {game.replay.header.source.file: game for game in map(archive.open, archive.logs())}
    scored, english = [], tile_set("english").values
    for path in paths:
        text, replay = path.read_text(encoding="utf-8"), games[path.name].replay
        last = dict(re.findall(r"(?m)^>(\w+):.* (-?\d+) *$", text))
        assert replay.state.scores == (int(last["Ann"]), int(last["Ben"]))
        assert (replay.flags, replay.status) == ([], "finished")
        assert all(isinstance(x, e.ALL) for line in replay.lines for x in line.move.events)
        scored += [
            lay(line.before.grid, play.square, play.word, english).points == play.stated
            for line in replay.lines
            if isinstance(play := line.move.events[0], e.Played)
        ]
        out = cli("export", replay.id, "--format", "gcg").out
        assert out.splitlines() == text.splitlines()
    assert scored == [True] * 1204
    assert cli("import", *paths).out.count("0 new, 0 updated, 1 unchanged") == 49
