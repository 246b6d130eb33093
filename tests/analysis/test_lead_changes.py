import pytest

TEAMS = ["Di", "--team", "Red=Ann,Ben", "--team", "Blue=Cy,Di"]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize(
    ("more", "rows", "expected"),
    [
        (
            TEAMS,
            ["5 5 1 1", "0 0 9 9"],
            {1: "Red takes the lead, 5 to 1.", 2: "Blue takes the lead from Red, 10 to 5."},
        ),
        (TEAMS, ["5 4 1 1", "0 3 0 0"], {1: "Red takes the lead, 5 to 1."}),
        (
            [],
            ["5 1 1", "0 9 9", "0 1 0"],
            {
                1: "Ann takes the lead, 5 to 1.",
                2: "Ben and Cy take the lead from Ann, 10 to 5.",
                3: "Ben takes the lead alone, 11 to 10.",
            },
        ),
        (
            [],
            ["2 2 2", "3 3 0", "0 0 3", "1 0 1"],
            {2: "Ann and Ben share the lead, 5 to 2.", 4: "Ann and Cy now share the lead, 6 to 5."},
        ),
        (["--coop"], ["5 1 1", "0 9 1"], {}),
    ],
)
def test_the_lead_is_a_sides(cli, sign, more, rows, expected):
    """With every score negated and the lowest winning, the story is the same."""
    cli("new", "scores", "Ann", "Ben", "Cy", *more, *["--lowest-wins"] * (sign < 0), "--id", "g")
    cli("add", "g", "--", *(" ".join(str(sign * int(n)) for n in row.split()) for row in rows))
    points = cli("review", "g", "--json").json["turning_points"]
    assert {each["turn"]: each["text"].replace("-", "") for each in points} == expected
