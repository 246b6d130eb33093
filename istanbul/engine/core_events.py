"""Events that every ruleset gets from the core, for the ways that a real table goes wrong."""

from typing import Annotated

from msgspec import Meta

from istanbul import limits
from istanbul.engine.model import Amount, Event, State
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.words import Vocabulary, Words, is_number
from istanbul.errors import NotationError
from istanbul.text import name_key


class Adjusted(Event, frozen=True, tag="adjusted"):
    """The table says that a counter is `amount`, or with `relative`, has changed by it."""

    counter: str
    amount: Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
    relative: bool = False

    @property
    def topic(self) -> tuple[object, ...]:
        return Adjusted, self.seat, self.counter


class Unseen(Event, frozen=True, tag="unseen"):
    """A turn that nobody saw."""


class Quit(Event, frozen=True, tag="quit"):
    """A player leaves the game."""


class Resumed(Event, frozen=True, tag="resumed"):
    """Recording starts in mid-game: it is this seat's turn in this round."""

    round: Amount


COMMON_EVENTS = (Adjusted, Unseen, Quit, Resumed)
COMMON_KINDS: frozenset[type[Event]] = frozenset(COMMON_EVENTS)
COMMON_WORDS = ("adjust", "unseen", "quit", "resume")
COMMON_EXAMPLES = {
    "Ann: …": "a line for somebody other than the player whose turn it is",
    "Ann: adjust WHAT 9": "the table says that Ann has 9 of something; +2 or -2 is a change",
    "?": "a turn that nobody saw",
    "Ann: quit": "Ann leaves the game",
    "Ann: resume 7": "start recording in round 7, with Ann to play",
}


def examples_of(rules: AnyRuleset) -> dict[str, str]:
    """For the help: the ruleset's own lines, and those of the core that suit its flow."""
    common = COMMON_EXAMPLES.items() if rules.flow.has_movers() else ()
    usable = {
        line: text for line, text in common if rules.flow.can_resume() or "resume" not in line
    }
    return {**rules.notation.examples, **usable}


def is_common_word(word: str) -> bool:
    """Whether the core reads a step that starts with this word."""
    return word in COMMON_WORDS or (len(word) >= 2 and "adjust".startswith(word))


def read_common(rules: AnyRuleset, state: State, words: Words) -> list[Event] | None:
    word = words.peek()
    if word in ("quit", "resume") and not words.seat:
        raise NotationError(f"say who: NAME: {word}")
    if word == "unseen" or words.all == ["?"]:
        words.take()
        return [Unseen(words.seat)]
    if word == "quit":
        words.take()
        return [Quit(words.seat)]
    if word == "resume":
        if not rules.flow.can_resume():
            raise NotationError("this game counts its own rounds, so it cannot be resumed midway")
        words.take()
        words.accept("round")
        return [Resumed(words.seat, words.number("the round", lowest=1))]
    if is_common_word(word):
        words.take()
        return _read_adjustments(rules, state, words)
    return None


def _read_adjustments(rules: AnyRuleset, state: State, words: Words) -> list[Event]:
    seat = words.seat
    keys = [name_key(name) for name in words.names]
    if words.peek() in keys and not is_number(words.peek(1)):
        seat = keys.index(words.take()) + 1
    counters = {
        name: (owner, counter)
        for owner in {seat: None, 0: None}
        for name, counter in rules.adjustments.counters(state, owner).items()
    }
    if not counters:
        raise NotationError("this game has nothing to adjust")
    names = Vocabulary.of(*counters)
    events: list[Event] = []
    while not events or (names.meanings(words.peek()) and is_number(words.peek(1))):
        name = words.choose(names, "what to adjust")
        owner, counter = counters[name]
        relative = words.peek().startswith(("+", "-"))
        bounds = (-limits.NUMBER, limits.NUMBER) if relative else counter.typed_bounds
        events.append(Adjusted(owner, name, words.number(f"the new {name}", *bounds), relative))
    return events


def spell_common(event: Event, line_seat: int, names: list[str]) -> str:
    match event:
        case Adjusted(seat, counter, amount, relative):
            who = f"{name_key(names[seat - 1])} " if seat not in (0, line_seat) else ""
            return f"; adjust {who}{counter} {amount:{'+' if relative else ''}}"
        case Resumed(_, round):
            return f"; resume {round}"
        case Quit():
            return "; quit"
    return "; unseen"


def narrate_common(event: Event) -> str:
    match event:
        case Adjusted(_, counter, amount, True):
            return f"is adjusted: {counter} {amount:+}"
        case Adjusted(_, counter, amount):
            return f"is adjusted: {counter} is now {amount}"
        case Resumed(_, round):
            return f"is next, in round {round}"
        case Quit():
            return "leaves the game"
    return "takes a turn that nobody saw"
