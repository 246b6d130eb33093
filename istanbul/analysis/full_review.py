"""The whole review. Where a game is solved, it has expected scores and what each choice cost."""

from collections.abc import Callable

from msgspec.structs import replace

from istanbul.analysis.review import summary
from istanbul.analysis.review.earlier import Past
from istanbul.analysis.review.findings import Review
from istanbul.analysis.yahtzee.judging import judge
from istanbul.game.replay import Replay


def full_review(
    replay: Replay, past: Past, progress: Callable[[int, int], None] = lambda done, total: None
) -> Review:
    """The first call for a solved game works out a table, which takes seconds."""
    found = summary.review(replay, past)
    if (judged := judge(replay, progress)) is None:
        return found
    turns = [replace(turn, expected=judged.expected[turn.turn]) for turn in found.turns]
    # With the expected score to follow, a solo card needs no excuse for having no chances.
    notes = found.notes if len(found.sides) > 1 else found.notes[:-1]
    return replace(found, turns=turns, box_choices=judged.choices, notes=[*notes, *judged.notes])
