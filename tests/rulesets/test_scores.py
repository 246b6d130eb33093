import pytest

from istanbul.errors import NotationError
from istanbul.points import evaluate, plain_number
from tabletop import Table


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("12 9 14", [12, 9, 14]),
        ("12, -9, 1.5", [12, -9, 1.5]),
        ("12,9,14", [12, 9, 14]),
        ("12 - 4+5", [12, None, 9]),
        ("4 + 5 2*3 21,7", [9, 6, 21.7]),
        ("cy=3 Ann = 20+16+16", [52, None, 3]),
        ("Ann=2+ Ben=6", [2, 6, None]),
        ("Ann 5 Ben 6", [5, 6, None]),
        ("Ben: 7", [None, 7, None]),
        ("Bonus cards: 1 2 3", [1, 2, 3]),
        ("birds: Cy=4", [None, None, 4]),
        ("۱۲ ٣ 0", [12, 3, 0]),
    ],
)
def test_a_row_can_be_typed_in_many_ways(line, totals):
    assert Table("scores", line).column("score") == totals


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("12 9", "a score for Cy"),
        ("12 9 x", "not a number"),
        ("x 9 12", "not a number"),
        ("Ann 1 2 3", "not a number"),
        ("Anm=3", "did you mean 'Ann'"),
        ("Ann=3 Ann=4", "two scores"),
        ("Anm: 3", "3 scores, not 1"),
        ("quit", "say who"),
        ("1,234 9 9", "ambiguous"),
        ("- - -", "no scores"),
    ],
)
def test_a_doubtful_row_is_refused(line, said):
    with pytest.raises(NotationError, match=said):
        Table("scores", line)


@pytest.mark.parametrize("label", ["eggs", "Bonus cards", "Größe"])
def test_a_label_before_a_full_row_needs_no_colon(label):
    bare, usual = (Table("scores", f"{label}{colon} 3 - 4 + 5") for colon in ("", ":"))
    assert bare.state == usual.state
    assert bare.column("score") == [3, None, 9]


def test_totals_run_and_can_be_replayed():
    table = Table("scores", "0.1 2 3", "0.2 5 6")
    assert table.column("score") == [0.3, 7, 9]
    assert table.replay.state_at(1).totals == (0.1, 2, 3)


def test_a_sheet_with_a_set_number_of_rounds_ends_itself():
    table = Table("scores", "1 2 3", "4 5 6", rounds="2", lowest_wins="yes")
    assert table.replay.winners == ["Ann"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("20+16+16", 52),
        ("86+84+", 170),
        ("4+6.+8", 18),
        ("5+0--0-3", 2),
        ("21,7", 21.7),
        ("-3", -3),
        ("3*4+1", 13),
        ("0", 0),
        ("", None),
        ("-", None),
        ("36, 42", None),
        ("250M", None),
        ("1.2.3", None),
        ("9" * 40, None),
        ("2**99999", None),
        ("__import__('os')", None),
    ],
)
def test_scores_are_added_up_without_eval(text, value):
    assert evaluate(text) == value


def test_a_plain_number_is_never_a_sum():
    assert [plain_number(text) for text in ("49-46", "127.5", "-2")] == [None, 127.5, -2]


def seats(cli):
    return [(each["name"], each["score"]) for each in cli("show", "last", "--json").json["players"]]


@pytest.mark.parametrize("typed", ["Ann=5, Ben=4,5", "Ann = 5 Ben =4,5", "Ann= 5 , Ben=4,5"])
def test_commas_and_spaces_around_a_score_do_not_matter(cli, typed):
    cli("log", "Azul", *typed.split())
    assert seats(cli) == [("Ann", 5), ("Ben", 4.5)]


@pytest.mark.parametrize(
    "command", ["log Azul Ann=5,Ben=4", "new scores Ann,Ben", "new scores Ann, Ben"]
)
def test_commas_between_players_are_no_part_of_a_name(cli, command):
    cli(*command.split())
    assert [name for name, _ in seats(cli)] == ["Ann", "Ben"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Ann:5 Ben:4", "as in Ann=5"),
        ("Ann: 5 Ben: 4", "as in Ann=5"),
        ("Ann Ben Cy --team Ann,Ben --team Ann,Cy", "Ann is named for a team twice"),
    ],
)
def test_a_slip_that_would_spoil_a_result_is_refused(cli, archive, typed, said):
    assert said in cli("log", "Azul", *typed.split(), code=1).err
    assert archive.logs() == {}


def test_a_name_that_looks_like_a_formula_stays_a_name(cli):
    cli("log", "Azul", "Ann=", "Ben", "=1+1", "=A1=4")
    assert seats(cli) == [("Ann", None), ("Ben", None), ("=1+1", None), ("=A1", 4)]


def test_a_title_without_its_quotes_is_pointed_out(cli):
    assert "without a score: for and Galaxy" in cli("log", "Roll", "for", "Galaxy", "Ann=5").err
    ran = cli("log", "Ticket", "to", "Ride", "Ann=5", "Ben=3")
    assert "'Ticket to Ride' is taken as the title" in ran.err and "Ann wins" in ran.err


def test_winners_can_be_listed_with_commas(cli):
    assert "Ann and Cy win" in cli("log", "Azul", "Ann", "Ben", "Cy", "--winner", "Ann,Cy").err


def test_team_mates_with_different_scores_are_told_that_these_are_not_added(cli):
    cli("new", "scores", "Ann", "Ben", "Cy", "--team", "Us=Ann,Ben")
    assert "not added" not in cli("add", "last", "5 5 7").err
    assert "The members of Us have different scores" in cli("add", "last", "1 - -").err


@pytest.mark.parametrize("ruleset", ["scores", "wizard"])
@pytest.mark.parametrize("who", ["2", "Be"])
def test_a_seats_number_or_a_prefix_says_who_is_adjusted(archive, ruleset, who):
    draft = archive.draft(ruleset, ["Ann", "Ben", "Cy"])
    draft.add(f"{who}: adjust score 4")
    assert draft.replay.rules.standing(draft.replay.state, 2) == (4,)


@pytest.mark.parametrize("ruleset", ["scores", "wingspan"])
@pytest.mark.parametrize(("score", "adjusted"), [(4.5, 8.5), (5_000_000, 5_000_004)])
def test_an_adjustment_changes_a_score_by_just_its_amount(ruleset, score, adjusted):
    table = Table(ruleset)
    table.force(f"birds: {score} 1 1")
    assert table.play("Ann: adjust score +4").has(1, "score") == adjusted
