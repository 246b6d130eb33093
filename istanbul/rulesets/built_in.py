"""The module of each ruleset that ships with the program."""

MODULES = {
    "board": "istanbul.rulesets.istanbul.board",
    "dice": "istanbul.rulesets.istanbul.dice",
    "lite": "istanbul.rulesets.istanbul.lite",
    "scores": "istanbul.rulesets.scores",
    "scrabble": "istanbul.rulesets.scrabble",
}
