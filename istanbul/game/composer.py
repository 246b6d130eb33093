"""A line that is still being typed: what it means so far, and what could come next.

Every front end builds its menus from this, so picking a choice and typing are the same thing.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from istanbul.engine import lines, referee
from istanbul.engine.core_events import COMMON_WORDS
from istanbul.engine.drawing import Board
from istanbul.engine.model import Choice, Event, Keypad, Prompt, Tone, Violation, refusals
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.words import Words
from istanbul.errors import IncompleteError, NotationError
from istanbul.game.narration import change_text
from istanbul.game.replay import Played, Replay
from istanbul.log.history import UNWRITTEN
from istanbul.text import fold

_LAST_WORD = re.compile(r"[^\s;,:]*\Z")


class Option(Struct, frozen=True):
    """A choice on a menu. `text` is the whole line once it is picked.

    `effect` is what it costs and gives. `events` include any that are implied before it.
    """

    key: str
    label: str
    text: str
    effect: str = ""
    rare: bool = False
    spelled: str = ""
    events: tuple[Event, ...] = ()
    title: str = ""
    group: str = ""
    tone: Tone = ""


class Menu(Struct, frozen=True):
    """`stem` is the line without the word in progress, which the options are filtered by."""

    question: str
    stem: str
    options: tuple[Option, ...] = ()
    keypad: Keypad | None = None
    hint: str = ""

    def pressed(self, text: str, key: str) -> str:
        """The line after a key of the keypad."""
        text = (text if text.startswith(self.stem) else self.stem) + key
        full = self.keypad and len(text) - len(self.stem) == self.keypad.length
        return text + " " if full else text


class Composition(Struct, frozen=True):
    """`played` is what Enter would record, if the line can be read to its end.

    `state` is the position to preview. `mistake` is a fault that no further typing can mend.
    `sequels` are optional words of the last step, and `sketch` is a picture of a half-read one.
    """

    seat: int
    state: Any
    menu: Menu
    played: Played | None = None
    mistake: str = ""
    violations: tuple[Violation, ...] = ()
    sequels: tuple[Option, ...] = ()
    sketch: Board | None = None

    @property
    def is_ready(self) -> bool:
        return self.played is not None and not refusals(self.played.violations)


class _Progress(Struct):
    """How far a text could be read."""

    seat: int
    state: Any
    violations: list[Violation]
    error: NotationError | None = None
    words: Words | None = None


class Composer:
    """For the next line of a game, or with `state` and `seat`, for a line in its past."""

    def __init__(self, replay: Replay, state: Any = None, seat: int = 0) -> None:
        self.replay = replay
        self.rules = replay.rules
        self.state = replay.state if state is None else state
        self.seat = seat

    def compose(self, text: str) -> Composition:
        whole = self._read(text)
        stem = _LAST_WORD.sub("", text)
        word = fold(text[len(stem) :])
        menu = self._menu(stem, self._read(stem), word) if word else None
        in_progress = menu is not None and _is_in_progress(menu, word)
        if menu is None or not in_progress:
            menu = self._menu(text + " " * bool(word), whole, "")
        unmendable = whole.error and not isinstance(whole.error, IncompleteError)
        if unmendable and not in_progress:
            menu = self._menu_before_mistake(text) or menu
        played = self._played(text)
        fine = played is not None and not refusals(played.violations)
        return Composition(
            seat=whole.seat,
            state=played.states[-1] if played and fine else whole.state,
            menu=menu,
            played=played,
            mistake=str(whole.error) if unmendable and not in_progress else "",
            violations=() if fine or in_progress else tuple(refusals(whole.violations)),
            sequels=tuple(
                Option(each.key, each.label, f"{menu.stem}{each.key} ", rare=each.rare)
                for each in (whole.words.sequels if whole.words and not in_progress else ())
            ),
            sketch=whole.words.sketch if whole.words else None,
        )

    def reading(self, text: str) -> str | None:
        """The same for texts that come to the same so far, and None for one with a mistake."""
        progress = self._read(text)
        error = progress.error
        if error is not None and not isinstance(error, IncompleteError):
            return None
        return f"{progress.state!r} {error and _as_question(error)}"

    def is_whole(self, text: str) -> bool:
        """Whether the text is a legal line as it stands."""
        played = self._played(text)
        return played is not None and not refusals(played.violations)

    def _played(self, text: str) -> Played | None:
        with suppress(NotationError):
            move = lines.parse(self.rules, self.state, text, self.replay.names, self.seat)
            return self.replay.play(UNWRITTEN, move, self.state)
        return None

    def complete(self, text: str) -> str:
        """The line after Tab: the word in progress, carried as far as it can be."""
        stem = _LAST_WORD.sub("", text)
        word = fold(text[len(stem) :])
        options = self._menu(stem, self._read(stem), word).options
        if len(options) == 1:
            only = options[0]
            long_form = word and not only.key.startswith(word) and only.spelled.startswith(word)
            return f"{stem}{only.spelled} " if long_form else only.text
        known = [option.spelled.partition(" ")[0] for option in options]
        for candidates in (known, self.rules.notation.words, COMMON_WORDS):
            if word and (match := next((each for each in candidates if each.startswith(word)), "")):
                return f"{stem}{match} "
        return options[0].text if options and word else text

    def _read(self, text: str) -> _Progress:
        rules, seat = self.rules, self.seat or self.rules.flow.next_seat(self.state)
        progress = _Progress(seat, referee.begin_turn(rules, self.state, seat), [])
        try:
            words = lines.split_line(rules, self.state, text, self.replay.names, self.seat)
            opening = referee.begin_turn(rules, self.state, words.seat)
            progress = _Progress(words.seat, opening, [], words=words)
            for events, _ in lines.read_steps(rules, progress.state, words):
                for event in events:
                    progress.violations += referee.check(rules, progress.state, event)
                    progress.state = referee.apply(rules, progress.state, event)
        except NotationError as error:
            progress.error = error
        return progress

    def _menu(self, stem: str, progress: _Progress, word: str) -> Menu:
        error = progress.error
        if error is None:
            menu = self._menu_between_steps(stem, progress)
        elif isinstance(error, IncompleteError):
            offers = (Option(key, label, f"{stem}{key} ") for key, label in error.offers.items())
            keypad = Keypad(error.keys, error.length) if error.keys else None
            menu = Menu(_as_question(error), stem, tuple(offers), keypad)
        else:
            menu = Menu("", stem)
        matching = (o for o in menu.options if o.key.startswith(word) or o.spelled.startswith(word))
        keypad = menu.keypad if menu.keypad and set(word) <= menu.keypad.keys.keys() else None
        return replace(menu, options=tuple(matching), keypad=keypad)

    def _menu_before_mistake(self, text: str) -> Menu | None:
        """What could stand in place of the last word, if that is the one at fault."""
        stem = _LAST_WORD.sub("", text.rstrip())
        menu = self._menu(stem, self._read(stem), "")
        return replace(menu, keypad=None) if menu.options else None

    def _menu_between_steps(self, stem: str, progress: _Progress) -> Menu:
        prompt = self.rules.notation.prompt(progress.state)
        needed = self._needed(progress.state)
        answers = {choice.events[-1:] for choice in needed.choices} if needed else set()
        options = sorted(
            self._options(stem, progress),
            key=lambda option: (option.rare, option.events[-1:] not in answers),
        )
        return Menu((needed or prompt).question, stem, tuple(options), prompt.keypad, prompt.hint)

    def _needed(self, state: Any) -> Prompt | None:
        """The question that the turn cannot end without, if it lies behind what is implied."""
        rules, after = self.rules, lines.after_legal_implied(self.rules, state)
        is_open = after is not state and referee.check_end(rules, after)
        return rules.notation.prompt(after) if is_open else None

    def _options(self, stem: str, progress: _Progress) -> Iterator[Option]:
        """The choices now, and those that follow what is implied, which needs no typing."""
        rules, state, seat = self.rules, progress.state, progress.seat
        choices = rules.notation.prompt(state).choices
        for choice in choices:
            yield self._option(stem, state, seat, choice)
        implied = rules.notation.implied(state)
        explicit = next((each for each in choices if each.events == (implied,)), None)
        if implied is None or explicit is None:
            return
        taken = {choice.key for choice in choices}
        steps = {choice.events for choice in choices if choice.events}
        after = _Progress(seat, referee.apply(rules, state, implied), [])
        for option in self._options(stem, after):
            if option.key in taken or option.events in steps:
                continue
            key = option.key
            if _reads(rules, state, seat, key):
                key = f"{explicit.key} {key}"
            events = option.events and (implied, *option.events)
            yield replace(option, key=key, text=f"{stem}{key} ", events=events)

    def _option(self, stem: str, state: Any, seat: int, choice: Choice) -> Option:
        rules, after, spelled = self.rules, state, ""
        for event in choice.events:
            spelled += f" {rules.notation.spell(after, event, event)}"
            after = referee.apply(rules, after, event)
        after = lines.after_legal_implied(rules, after)
        effect = ""
        if seat:
            numbers = change_text(rules, state, after, seat, numbers_only=True)
            gains = _gains(rules, state, after, seat, choice)
            effect = ", ".join(filter(None, (choice.warning, numbers, *gains)))
        return Option(
            choice.key,
            choice.label,
            f"{stem}{choice.key} ",
            effect,
            choice.rare,
            " ".join(spelled.split()).lstrip("; "),
            choice.events,
            choice.title,
            choice.group,
            choice.tone,
        )


def _gains(rules: AnyRuleset, before: Any, after: Any, seat: int, choice: Choice) -> Iterator[str]:
    """The things that a choice adds to a list, such as '+red tile', unless its label says so."""
    had = rules.description.holdings(before, seat)
    for name, items in rules.description.holdings(after, seat).items():
        kind = name.removesuffix("s")
        if isinstance(items, list) and kind not in choice.label:
            yield from (f"+{item} {kind}" for item in Counter(items) - Counter(had.get(name)))


def _as_question(error: IncompleteError) -> str:
    """'expected a good (…) after 'buy'' as 'A good?'. The menu lists what the brackets would."""
    if not str(error).startswith("expected "):
        return str(error)
    wanted = re.sub(r" \(.*\)| after '[^']*'$", "", str(error).removeprefix("expected "))
    # 'What the card says' is a heading as it stands, and would be a crooked question.
    return f"{wanted[:1].upper()}{wanted[1:]}{'?' * (not wanted.startswith('what '))}"


def _is_in_progress(menu: Menu, word: str) -> bool:
    if menu.keypad and (not menu.keypad.length or len(word) < menu.keypad.length):
        return True
    return any(option.key != word for option in menu.options) and not (
        menu.keypad and len(word) >= menu.keypad.length
    )


def _reads(rules: AnyRuleset, state: Any, seat: int, key: str) -> bool:
    try:
        return rules.notation.read(state, Words(key, seat)) is not None
    except NotationError:
        return True
