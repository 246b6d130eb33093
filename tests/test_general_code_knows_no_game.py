"""The words of a game stay with its ruleset, its importer and its analysis."""

import re

import pytest

from tabletop import ROOT

HOMES = {
    r"rub(y|ies)|\blira|\bgoods|mosque|caravansary|wainwright|sultan": (
        "istanbul/rulesets/istanbul/",
        "istanbul/exchange/moves/",
    ),
    "scrabble": (
        "istanbul/rulesets/scrabble/",
        "istanbul/rulesets/built_in.py",
        "istanbul/exchange/gcg/",
    ),
    "yahtzee": (
        "istanbul/analysis/yahtzee/",
        "istanbul/analysis/review/findings.py",
        "istanbul/analysis/full_review.py",
    ),
}


@pytest.mark.parametrize(("words", "homes"), HOMES.items(), ids=["istanbul", "scrabble", "yahtzee"])
def test_no_general_file_has_the_words_of_a_game(words, homes):
    pattern = re.compile(words, re.IGNORECASE)
    found = [
        f"{path.relative_to(ROOT).as_posix()}:{number}: {line.strip()}"
        for folder in ("istanbul", "cli", "tui")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".sql", ".css", ".tcss", ".html")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        # A command's help may take its example from any game.
        if pattern.search(line) and "Example: istanbul " not in line
    ]
    assert found
    assert [line for line in found if not line.startswith(homes)] == []
