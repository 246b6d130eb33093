"""What a review gains where the game is solved: expected scores, and what each choice cost."""

from collections.abc import Callable

from msgspec.structs import replace

from istanbul.analysis.review.findings import Review
from istanbul.analysis.yahtzee.judging import judge
from istanbul.game.replay import Replay


def with_solution(
    found: Review, replay: Replay, progress: Callable[[int, int], None] = lambda done, total: None
) -> Review:
    """Any other game's review comes back as it is. The first call works out a table in seconds."""
    if (judged := judge(replay, progress)) is None:
        return found
    turns = [replace(turn, expected=judged.expected[turn.turn]) for turn in found.turns]
    # With the expected score to follow, a solo card needs no excuse for having no chances.
    notes = found.notes if len(found.sides) > 1 else found.notes[:-1]
    return replace(found, turns=turns, box_choices=judged.choices, notes=[*notes, *judged.notes])
