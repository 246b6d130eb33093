"""The reports in groups, each with the question that it answers, for a menu."""

from istanbul.query.projection.schema import contributors
from istanbul.query.reports.catalogue import REPORTS

_GENERAL = {
    "Plays": {
        "summary": "How much did we play?",
        "review": "What stood out?",
        "months": "How was each month?",
        "years": "How was each year?",
        "days": "How many days in a row?",
    },
    "Titles": {
        "titles": "What do we play most?",
        "records": "What are the best scores?",
        "champions": "Who rules each title?",
        "h-index": "What is our H-index?",
        "dimes": "How many fives and dimes?",
        "10x10": "Ten titles ten times?",
    },
    "People": {
        "wins": "Who wins most?",
        "players": "Who plays most?",
        "player-titles": "Who is good at what?",
        "streaks": "Who is on a run?",
        "ratings": "Who is rated highest?",
        "rating-history": "How did ratings move?",
        "points": "Who has the most points?",
    },
    "Rivals and partners": {
        "head-to-head": "Who beats whom?",
        "nemesis": "Who is whose nemesis?",
        "partnerships": "Who wins together?",
    },
    "Score sheets": {
        "categories": "Where do winners score?",
        "bests": "Who holds each category?",
        "bids": "Who makes their bids?",
        "rolls": "Were the rolls fair?",
    },
    "Turn by turn": {
        "seats": "Does going first help?",
        "comebacks": "Can you win from behind?",
        "pace": "How long is a game?",
        "thinking": "Who thinks longest?",
    },
}


def topics() -> dict[str, dict[str, str]]:
    """Every report's name and question, by heading. A ruleset's own stand under its title."""
    found = {heading: dict(questions) for heading, questions in _GENERAL.items()}
    headings = {r.name: rules.title for rules in contributors()[::-1] for r in rules.sql.reports}
    listed = {name for questions in found.values() for name in questions}
    for name, report in REPORTS.items():
        if name not in listed:
            found.setdefault(headings.get(name, "More"), {})[name] = report.about
    return found
