"""The legal choices for a line that is being put together."""

from msgspec import Struct

from istanbul.engine.drawing import Board
from istanbul.engine.model import Keypad, Site
from istanbul.game import narration
from istanbul.game.composer import Composer
from istanbul.game.replay import Replay
from istanbul.presentation.boards import boards
from istanbul.presentation.choices import Offer, offers, whole_lines
from istanbul.presentation.scene import Scene
from istanbul.presentation.turns import BrokenRule, broken_rules


class Choices(Struct, frozen=True):
    """What a line means so far, at the record `seq`, and what can come next.

    A keypad's keys are added to `stem`, and a space once there are `length` of them. `sentence`
    is null until the line can be read to its end, and the line is `ready` if it also breaks no
    rule. `mistake` is a fault that adding to the line cannot mend. `boards` and `places` preview
    the table.
    """

    seq: int
    seat: int
    question: str
    hint: str
    options: list[Offer]
    keypad: Keypad | None
    stem: str
    ready: bool
    sentence: str | None
    changes: list[str]
    mistake: str | None
    violations: list[BrokenRule]
    places: list[list[Site]]
    boards: tuple[Board, ...]


def choices(replay: Replay, seq: int, line: str) -> Choices:
    composed = Composer(replay).compose(line)
    menu, played = composed.menu, composed.played
    drawn = boards(Scene(replay, len(replay.lines), replay.state, composed.state))
    options = offers(menu.options, drawn)
    broken = played.violations if played else composed.violations
    return Choices(
        seq=seq,
        seat=composed.seat,
        question=menu.question,
        hint=menu.hint,
        options=options if line.strip() else [*options, *whole_lines(replay)],
        keypad=menu.keypad,
        stem=menu.stem,
        ready=composed.is_ready,
        sentence=narration.sentence(replay, played) if played else None,
        changes=narration.changes(replay, played.before, played.after) if played else [],
        mistake=composed.mistake or None,
        violations=broken_rules(broken),
        places=[list(row) for row in replay.rules.drawing.places(composed.state)],
        boards=drawn,
    )
