"""The legal choices for a line that is being put together."""

from collections.abc import Iterator

from msgspec import Struct

from istanbul.engine.model import Keypad, Site
from istanbul.game import narration
from istanbul.game.composer import Composer, Option
from istanbul.game.replay import Replay
from istanbul.service.problems import BrokenRule
from istanbul.text import fold


class Offer(Struct, frozen=True):
    """A choice. `line` is the whole line once it is picked, and `effect` what it costs and gives.

    `place` is the number of the place on the board that it stands for. A `rare` choice is legal
    but seldom wanted.
    """

    key: str
    label: str
    line: str
    effect: str = ""
    rare: bool = False
    place: int | None = None


class Choices(Struct, frozen=True):
    """What a line means so far, at the record `seq`, and what can come next.

    A keypad's keys are added to `stem`, and a space once there are `length` of them. `sentence`
    is null until the line can be read to its end, and the line is `ready` if it also breaks no
    rule. `mistake` is a fault that adding to the line cannot mend. `places` previews the board.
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


def choices(replay: Replay, seq: int, line: str) -> Choices:
    composed = Composer(replay).compose(line)
    menu, played = composed.menu, composed.played
    places = [list(row) for row in replay.rules.drawing.places(composed.state)]
    sites = {str(site.number): site for row in places for site in row}
    options = [_offer(option, sites.get(option.key)) for option in menu.options]
    broken = played.violations if played else composed.violations
    return Choices(
        seq=seq,
        seat=composed.seat,
        question=menu.question,
        hint=menu.hint,
        options=options if line.strip() else [*options, *_whole_lines(replay)],
        keypad=menu.keypad,
        stem=menu.stem,
        ready=composed.is_ready,
        sentence=narration.sentence(replay, played) if played else None,
        changes=narration.changes(replay, played.before, played.after) if played else [],
        mistake=composed.mistake or None,
        violations=[BrokenRule(each.rule, each.message) for each in broken],
        places=places,
    )


def _offer(option: Option, site: Site | None) -> Offer:
    """A number alone could be a roll, so a choice is a place only if it has its name too."""
    is_place = site and fold(option.label) in (fold(site.name), fold(site.short_name))
    place = site.number if site and is_place else None
    return Offer(option.key, option.label, option.text, option.effect, option.rare, place)


def _whole_lines(replay: Replay) -> Iterator[Offer]:
    """Lines that a keyboard user would type from memory."""
    if replay.turn == 0:
        lines = {line: label for label, line in replay.rules.setup.layouts(replay.state).items()}
        for line, label in lines.items():
            yield Offer("layout", label, f"{line} ", rare=bool(replay.lines))
    if replay.rules.flow.has_movers() and replay.status == "playing":
        yield Offer("unseen", "a turn that nobody saw", "unseen ", rare=True)
