import pytest

from istanbul.errors import NotationError
from istanbul.points import evaluate, plain_number
from tabletop import Table


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("12 9 14", [12, 9, 14]),
        ("12, -9, 1.5", [12, -9, 1.5]),
        ("12 - 4+5", [12, None, 9]),
        ("4 + 5 2*3 21,7", [9, 6, 21.7]),
        ("cy=3 Ann = 20+16+16", [52, None, 3]),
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
