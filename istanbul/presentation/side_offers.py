"""Offers for what a keyboard user types from memory: the setup, mishaps and broken rules."""

from collections.abc import Iterator, Sequence

from istanbul.engine.drawing import Board
from istanbul.game.composer import Composer, Menu
from istanbul.presentation.choices import Offer

_SETUP = "set up the table"


def openings(composer: Composer, is_turn: bool | None = None) -> Iterator[Offer]:
    """Other ways to start a line. A correction has only those for a turn, or for an aside."""
    if not is_turn:
        yield from _setup(composer, is_only_kind=is_turn is False)
        yield from _mishaps(composer)
    flow, state = composer.rules.flow, composer.state
    if is_turn is False or not flow.has_movers():
        return
    if not state.clock.over:
        yield _opening("a turn that nobody saw", "unseen", rare=True)
    due, mover = flow.due(state), composer.seat or flow.next_seat(state)
    for seat in state.clock.playing:
        if seat != mover:
            name, may = composer.replay.name(seat), seat in due
            group = "another player" if may else "out of turn"
            yield _opening(name, f"{name}:", group, rare=not may)


def _opening(title: str, words: str, group: str = "", rare: bool = False) -> Offer:
    key = words.partition(" ")[0]
    return Offer(key, title, f"{words} ", rare=rare, title=title, group=group, folded=bool(group))


def _setup(composer: Composer, is_only_kind: bool) -> Iterator[Offer]:
    setup, state = composer.rules.setup, composer.state
    if state.clock.turn:
        return
    layouts = {line: label for label, line in setup.layouts(state).items()}
    for line, label in layouts.items():
        yield _opening(f"layout: {label}", line, _SETUP * (not is_only_kind))
    for label, words in setup.steps.items():
        yield _opening(label, words, _SETUP * (not is_only_kind))


def _mishaps(composer: Composer) -> Iterator[Offer]:
    rules, state = composer.rules, composer.state
    kinds = {"a player leaves": "quit"}
    if rules.flow.has_movers() and rules.flow.can_resume() and not state.clock.turn:
        kinds["start in mid-game: who is next"] = "resume"
    for seat in state.clock.playing:
        name = composer.replay.name(seat)
        if rules.adjustments.counters(state, seat) or rules.adjustments.counters(state, 0):
            yield _opening(name, f"{name}: adjust", "set what a player has", rare=True)
        for group, word in kinds.items():
            yield _opening(name, f"{name}: {word}", group, rare=True)


def against_the_rules(
    composer: Composer, menu: Menu, offered: Sequence[Offer], boards: Sequence[Board]
) -> Iterator[Offer]:
    """Steps that can be read here, though no legal choice takes them."""
    seen = {composer.reading(each.line) for each in offered} | {None}
    candidates = []
    if any(each.cell for each in offered):
        cells = (cell for board in boards for row in board.rows for cell in row if cell.key)
        candidates = [(cell.key, cell.short or cell.name, cell.key) for cell in cells]
    candidates += [(word, word, "") for word in composer.rules.notation.words]
    for key, label, cell in candidates:
        line = f"{menu.stem}{key} "
        reading = composer.reading(line)
        if reading not in seen:
            seen.add(reading)
            group = "" if cell else "another step"
            yield Offer(key, label, line, title=label, group=group, cell=cell, folded=not cell)
