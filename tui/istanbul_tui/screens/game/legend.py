"""What the signs on the game screen mean, in the game's own words."""

from collections.abc import Iterable

from istanbul.game.replay import Replay
from istanbul.presentation.boards import boards_in
from istanbul.presentation.turns import gain_name
from istanbul_tui.drawings.places import SAMPLES


def signs_explained(replay: Replay) -> str:
    sentences = [
        f"In the turn list and the timeline, ◆ is {_one(gain_name(replay.rules))}, ⚑ a broken rule "
        "and ✎ a note; click either to go there."
    ]
    for board in boards_in(replay.rules, replay.state):
        pieces = [(SAMPLES[e.pieces[0].shape], _one(e.name)) for e in board.legend if e.pieces]
        signs = [
            ("".join(span.text for span in each.text) or each.short, each.name)
            for each in board.legend
            if not each.pieces
        ]
        if board.style == "places":
            sentences.append(f"On a board, {_meanings([*pieces, ('▷ ▶', 'the last move')])}.")
        if signs:
            sentences.append(f"Of its letters and signs, {_meanings(signs)}.")
    return " ".join([*sentences, "Under a chart, ▲ is a turning point."])


def _one(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"


def _meanings(pairs: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{sign}{' is' * (not n)} {name}" for n, (sign, name) in enumerate(pairs))
