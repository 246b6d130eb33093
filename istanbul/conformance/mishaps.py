"""Checks on games that corrections have left in states which no legal play reaches."""

from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from istanbul.analysis.review.page import page
from istanbul.analysis.review.summary import review
from istanbul.conformance.legal_play import rows_of
from istanbul.conformance.trials import check, require, tables, where
from istanbul.engine import lines
from istanbul.engine.core_events import Adjusted, Quit, Resumed, Unseen
from istanbul.engine.model import Event
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError, NotationError
from istanbul.game import corrections, edits, narration
from istanbul.game.at_turn import game_at
from istanbul.game.composer import Composer
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.game.replay import Played, Replay
from istanbul.log.file import SUFFIX
from istanbul.presentation.boards import boards_in
from istanbul.presentation.holdings import holdings
from istanbul.presentation.scene import scene_at
from istanbul.presentation.score_table import score_table
from istanbul.presentation.turns import told

_MISREAD_LINES = 12


@check
def nonsense_never_raises(rules: AnyRuleset) -> None:
    """Corrections can leave any event for any seat in any state, and `adjust` any number."""
    random = Random(0)
    for table in tables(rules):
        played = [line.move for draft in table for line in draft.replay.lines]
        # The more that was played, the more kinds of line there are to mix.
        for _ in range(2 if len(played) > 24 else 1):
            garbled = Draft(rules.name, table[0].replay.details)
            _garble(garbled, played, min(60, 2 * len(played)), random)
            if garbled.replay.turn:
                page(garbled.replay, review(garbled.replay))


def _garble(draft: Draft, played: list[Move], count: int, random: Random) -> None:
    replay, events = draft.replay, [event for move in played for event in move.events]
    for move in random.choices(played, k=count):
        seat = random.randint(1, len(replay.names))
        mixed = [*move.events, *random.choices(events, k=random.randint(0, 2))]
        if random.random() < 0.5:
            random.shuffle(mixed)
        # A line of the table's is for several seats, which mostly stay as they are.
        if move.seat or random.random() < 0.3:
            mixed = [replace(event, seat=seat) if event.seat else event for event in mixed]
        aside = move.aside or random.random() < 0.1
        _look_at(replay, draft.add_move(Move(move.seat and seat, tuple(mixed), aside)))
        if random.random() < 0.25:
            event = _mishap(replay, seat, random)
            _look_at(replay, draft.add_move(Move(seat, (event,), not isinstance(event, Unseen))))


def _mishap(replay: Replay, seat: int, random: Random) -> Event:
    """Mostly a counter that is set to one of its bounds."""
    adjustments = [
        Adjusted(owner, name, value)
        for owner in (0, seat)
        for name, counter in replay.rules.adjustments.counters(replay.state, owner).items()
        for value in counter.typed_bounds
    ]
    if adjustments and random.random() < 0.8:
        return random.choice(adjustments)
    return random.choice((Unseen(seat), Quit(seat), Resumed(seat, 7)))


def _look_at(replay: Replay, line: Played) -> None:
    """Everything that a screen or a table would ask about the last line."""
    told(replay, line)
    narration.changes(replay, line.before, line.after)
    msgspec.json.encode(game_at(replay, 0))
    Composer(replay).compose("")
    list(rows_of(replay, line))
    for state in line.states[1:]:
        replay.rules.drawing.places(state)
    boards_in(replay.rules, line.after)
    if len(replay.lines) % 4 == 0:
        holdings(scene_at(replay))
        score_table(scene_at(replay), entering=True)


@check
def corrections_hold(rules: AnyRuleset) -> None:
    """Lines can be fixed, struck, inserted and reseated, and a wrong one is refused in words."""
    random = Random(0)
    for table in tables(rules):
        _misread(table[0].replay, random)
    draft = tables(rules)[-1][0]
    with TemporaryDirectory() as folder:
        path = Path(folder, draft.replay.id + SUFFIX)
        path.write_bytes(draft.encode())
        _correct(Game(path), random)


def _misread(replay: Replay, random: Random) -> None:
    """Lines as they are typed and mistyped: in the wrong place, and cut short."""
    for line in random.choices(replay.lines, k=_MISREAD_LINES):
        words, state = replay.notation(line).split(), random.choice(replay.lines).after
        for text in (" ".join(words), " ".join(words[: random.randint(0, len(words))])):
            try:
                lines.parse(replay.rules, state, text, replay.names)
            except NotationError:
                continue
            except Exception as error:
                error.add_note(f"This was in reading '{text}', which needs a NotationError.")
                raise


def _correct(game: Game, random: Random) -> None:
    replay = game.replay
    line = random.choice(replay.lines)
    text = replay.notation(line)
    fixed = game.preview(corrections.fix(line.address, text)).after
    require(fixed.state == replay.state, f"typing {where(replay, line)} again changes the game")
    for plan in (
        corrections.strike(line.address, reseat=True),
        corrections.insert(line.address, text, reseat=True),
        edits.edit(players=replay.names[::-1]),
    ):
        with suppress(IstanbulError):  # A refusal is an answer.
            after = game.preview(plan).after
            for each in after.lines:
                told(after, each)
