"""The choices for a line that is being put together."""

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine.drawing import Board
from istanbul.engine.model import Keypad, Site
from istanbul.game import narration
from istanbul.game.composer import Composer, Composition, Menu
from istanbul.game.replay import Replay
from istanbul.presentation import side_offers
from istanbul.presentation.boards import boards
from istanbul.presentation.choices import (
    Offer,
    in_steps,
    offers,
    toned,
    tones_by_name,
    with_swatches,
)
from istanbul.presentation.scene import Scene
from istanbul.presentation.turns import BrokenRule, broken_rules


class Choices(Struct, frozen=True):
    """What a line means so far, at the record `seq`, and what can come next.

    A keypad's keys are added to `stem`, and a space once there are `length` of them. `sentence`
    is null until the line can be read to its end, and the line is `ready` if it also breaks no
    rule. It is `closed` if nothing usual can follow. `mistake` is a fault that adding to the line
    cannot mend. `boards` and `places` preview the table. `shorter` is the line less its last word.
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
    closed: bool
    shorter: str


def choices(
    replay: Replay,
    seq: int,
    line: str,
    *,
    fix: str | None = None,
    insert: str | None = None,
    any_step: bool = False,
) -> Choices:
    """For the next line, or for one that is to `fix` a line or be `insert`ed before it."""
    composer, is_turn = Composer(replay), None
    if address := fix or insert:
        old = replay.lines[replay.index_of(address)]
        seat = old.move.seat if fix and old.move.seat <= len(replay.names) else 0
        composer, is_turn = Composer(replay, old.before, seat), not old.aside if fix else None
    rules, start = replay.rules, ""
    if rules.flow.kind == "any order" and not line:
        # Named, a line stays its player's whoever else acts meanwhile.
        start = f"{replay.name(composer.seat or rules.flow.next_seat(composer.state))}: "
    composed = composer.compose(line or start)
    menu, played, tones = composed.menu, composed.played, tones_by_name(rules)
    drawn = boards(Scene(replay, len(replay.lines), composer.state, composed.state))
    drawn = (composed.sketch,) if composed.sketch else drawn
    if played and played.move.aside and line.endswith(" "):
        # What follows an aside would make a turn of it.
        menu = Menu("Anything else?" if composed.sequels else "Ready to record", menu.stem)
    offered = _offered(composer, replace(composed, menu=menu), line, drawn, is_turn)
    if any_step:
        offered += side_offers.against_the_rules(composer, menu, offered, drawn)
    is_closed = composed.is_ready and rules.notation.prompt(composed.state).ends_turn
    return Choices(
        seq=seq,
        seat=composed.seat,
        question=menu.question,
        hint=menu.hint,
        options=in_steps([with_swatches(each, tones) for each in offered], drawn),
        keypad=menu.keypad and toned(menu.keypad, tones),
        stem=menu.stem,
        ready=composed.is_ready,
        sentence=narration.sentence(replay, played) if played else None,
        changes=narration.changes(replay, played.before, played.after) if played else [],
        mistake=composed.mistake or None,
        violations=broken_rules(played.violations if played else composed.violations),
        places=[list(row) for row in rules.drawing.places(composed.state)],
        boards=drawn,
        closed=is_closed and all(each.rare for each in offered),
        shorter="".join(line.rstrip("; ").rpartition(" ")[:2]),
    )


def _offered(
    composer: Composer,
    composed: Composition,
    line: str,
    drawn: tuple[Board, ...],
    is_turn: bool | None,
) -> list[Offer]:
    options = [*composed.sequels, *composed.menu.options]
    readable = [each for each in options if each.events or composer.reading(each.text)]
    if line.strip():
        return offers(readable, drawn)
    found = [
        replace(each, whole=not each.rare and composer.is_whole(each.line))
        for each in (offers(readable, drawn) if is_turn is not False else ())
    ]
    return [*found, *side_offers.openings(composer, is_turn)]
