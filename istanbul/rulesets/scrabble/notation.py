"""A line of Scrabble: `8E QUIZ`, `24`, `pass`, `swap AEI`, `withdrawn`, `out IQ`."""

import re
from collections.abc import Callable

from istanbul.points import evaluate
from istanbul.rulesets import (
    Choice,
    Event,
    IncompleteError,
    NotationError,
    Prompt,
    Words,
    is_number,
)
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.reducer import last_racks
from istanbul.rulesets.scrabble.tiles import RACK
from istanbul.text import suggestion

EXAMPLES = {
    "8E QUIZ": "a word across, from row 8 and column E; its score is worked out",
    "H8 ZeAL": "a word down; lower case is a blank, and . may stand for a tile played through",
    "8E QUIZzES 24": "with the table's score, which counts, and is flagged if ours differs",
    "swap AEI rack AEEIIOU": "an exchange: its tiles or their number; any turn may note its rack",
    "pass": "a turn without a play",
    "24": "a score alone, or with its word, 24 JOKE; the board is then no longer known",
    "withdrawn": "the last play is challenged off",
    "challenge 5": "the last play was challenged and stands, for a bonus",
    "Ann: time 10": "a time penalty",
    "Ben: left 7": "a last rack that counts against its player: its tiles or its value",
    "out IQ": "the last play went out, and these are the others' racks in seat order",
}
WORDS = ("pass", "swap", "exchange", "withdrawn", "challenge", "time", "out", "left", "rack")
_SQUARE = r"([0-9]{1,2})([a-z])|([a-z])([0-9]{1,2})"
_TILE = r"[^\W\d_]|\[[^\s\d\[\]]+\]"
_LONGEST_WORD = 60


def square_in(text: str) -> str | None:
    """'8e' as '8E', and 'e08' as 'E8'."""
    found = re.fullmatch(_SQUARE, text.lower())
    if found is None:
        return None
    row, column = int(found[1] or found[4]), (found[2] or found[3]).upper()
    return f"{row}{column}" if found[1] else f"{column}{row}"


def read(position: Position, words: Words) -> list[Event] | None:
    if read_aside := _ASIDES.get(words.peek()):
        is_first = not words.position
        words.take()
        event = read_aside(position, words)
        if is_first and not words.peek():
            words.seat = event.seat
        return [event]
    if position.line_has:
        raise NotationError(f"'{words.peek_as_typed()}' is one word too many; a line is one turn")
    if words.position and words.all[words.position - 1] in ("quit", "unseen"):
        word = words.all[words.position - 1].upper()
        raise NotationError(f"if {word} is the word, put its score first, as in '24 {word}'")
    return [_turn(position, words)]


def _turn(position: Position, words: Words) -> Event:
    rack, seat = _noted_rack(words), words.seat
    if rack:
        words.next_step()
    elif square_in(words.peek(1)) and words.peek(2) and not square_in(words.peek()):
        rack = _rack(words, "the rack")
    first = words.peek()
    if square := square_in(first):
        is_hasty = words.peek_as_typed().islower()
        words.take()
        word = _word(words, is_hasty)
        stated = _score(words) if words.peek().lstrip("+")[:1].isdecimal() else None
        return e.Played(seat, square, word, stated, rack or _noted_rack(words))
    if words.accept("pass", "-"):
        return e.Passed(seat, rack or _noted_rack(words))
    if first.startswith("-") and first[1].isdecimal():
        amount = first[1:]
        raise NotationError(
            f"a play cannot score {first}; say 'swap {amount}', 'left {amount}' or 'time {amount}'"
        )
    if first.startswith("-"):
        return e.Exchanged(seat, _as_rack(words.take()[1:]), rack or _noted_rack(words))
    if words.accept("swap", "exchange"):
        tiles = _rack_or_number(words) if _has_tiles(words) else ""
        return e.Exchanged(seat, tiles, rack or _noted_rack(words))
    if first.lstrip("+")[:1].isdecimal():
        points = _score(words)
        word = _word(words, is_hasty=True) if _has_tiles(words) else ""
    else:
        word = _word(words, is_hasty=True)
        if not words.peek().lstrip("+")[:1].isdecimal() or square_in(words.peek()):
            raise _unplaced(word, words)
        points = _score(words)
    return e.Scored(seat, points, word, rack or _noted_rack(words))


def _unplaced(word: str, words: Words) -> NotationError:
    if square := square_in(words.peek()):
        return NotationError(f"the square comes first, as in '{square} {word}'")
    hint = suggestion(word.lower(), WORDS)
    error = NotationError if words.peek() else IncompleteError
    return error(f"{word} needs a square before it, or a score after it{hint}")


def _has_tiles(words: Words) -> bool:
    return bool(words.peek()) and not (words.peek() == "rack" and words.peek(1))


def _score(words: Words) -> int:
    text = words.take()
    points = evaluate(text.removeprefix("+"))
    if points is None or points != int(points) or not 0 <= points < 10_000:
        raise NotationError(f"'{text}' is not a score, or a square such as 8E or H8")
    return int(points)


def _word(words: Words, is_hasty: bool) -> str:
    """A line without any capital has no blanks but those that a '?' follows."""
    typed = words.peek_as_typed()
    words.take("the word")
    word = typed.replace("(", "").replace(")", "")
    if len(word) > _LONGEST_WORD or not re.fullmatch(rf"(?:(?:{_TILE})\??|\.)+", word):
        raise NotationError(
            f"'{typed[:_LONGEST_WORD]}' is not a word; give its letters, with a blank as the "
            "letter that it stands for, in lower case"
        )
    if is_hasty and word.islower():
        word = word.upper()
    return re.sub(rf"({_TILE})\?", lambda blank: blank[1].lower(), word)


def _noted_rack(words: Words) -> str:
    return _rack(words, "the rack's tiles") if words.accept("rack") else ""


def _rack(words: Words, what: str) -> str:
    return _as_rack(words.take(what))


def _as_rack(text: str) -> str:
    if len(text) > _LONGEST_WORD or not re.fullmatch(rf"(?:{_TILE}|\?)+", text):
        raise NotationError(f"'{text[:_LONGEST_WORD]}' is not a rack; give letters, ? for a blank")
    return text.upper()


def _rack_or_number(words: Words) -> str:
    if is_number(words.peek()):
        return str(words.number("the number", highest=999))
    return _rack(words, "the tiles, or a number")


def _last_player(position: Position, words: Words) -> int:
    """Whoever made the last play, unless the line names somebody."""
    play = position.last_play
    return words.seat if play is None or words.is_named else play.seat


def _withdrawn(position: Position, words: Words) -> Event:
    play = position.last_play
    return e.Withdrawn(play.seat if play and position.can_be_challenged else words.seat)


def _challenged(position: Position, words: Words) -> Event:
    if not words.peek():
        offers = {"5": "the word stands, for 5 points", "10": "the word stands, for 10 points"}
        raise IncompleteError(
            "expected the bonus, as in 'challenge 5'; a word that comes off is 'withdrawn'", offers
        )
    points = words.number("the bonus", -999, 999)
    return e.Challenged(words.seat if points < 0 else _last_player(position, words), points)


def _overtime(position: Position, words: Words) -> Event:
    return e.Overtime(words.seat, abs(words.number("the points lost", -9999, 9999)))


def _racks_until(words: Words, sign: str) -> tuple[tuple[str, ...], int | None]:
    """Racks, and then perhaps a signed number."""
    racks = []
    while words.peek() and not words.peek().startswith(sign):
        racks.append(_rack_or_number(words))
    return tuple(racks), abs(words.number("the points", -9999, 9999)) if words.peek() else None


def _went_out(position: Position, words: Words) -> Event:
    racks, stated = _racks_until(words, "+")
    # Its player may be next again, after the others have passed.
    event = e.WentOut(_last_player(position, words), racks, stated)
    if stated is None and not last_racks(position, event):
        raise IncompleteError("expected the others' racks (tiles or values, in seat order)")
    return event


def _left(position: Position, words: Words) -> Event:
    racks, stated = _racks_until(words, "-")
    if not racks and stated is None:
        raise IncompleteError("expected the rack's tiles, or their value, after 'left'")
    if len(racks) > 1 and stated is not None:
        raise NotationError("a stated loss goes with one rack")
    return e.Left(words.seat, racks, stated) if racks else e.Left(words.seat, (str(stated),))


_ASIDES: dict[str, Callable[[Position, Words], Event]] = {
    "withdrawn": _withdrawn,
    "withdraw": _withdrawn,
    "--": _withdrawn,
    "challenge": _challenged,
    "time": _overtime,
    "out": _went_out,
    "left": _left,
}


def is_aside(position: Position, event: Event) -> bool:
    return not isinstance(event, e.Turn)


def spell(position: Position, event: Event, following: Event | None) -> str:
    parts: tuple[object, ...] = ()
    match event:
        case e.Played(_, square, word, stated):
            parts = square, word, stated
        case e.Scored(_, points, word):
            parts = points, "?".join([*word, ""]) if word.islower() else word
        case e.Passed():
            parts = ("pass",)
        case e.Exchanged(_, tiles):
            parts = "swap", tiles
        case e.Withdrawn():
            parts = ("withdrawn",)
        case e.Challenged(_, points):
            parts = "challenge", points
        case e.Overtime(_, points):
            parts = "time", points
        case e.WentOut(_, racks, stated):
            parts = "out", *racks, None if stated is None else f"{stated:+}"
        case e.Left(_, racks, stated):
            parts = "left", *racks, None if stated is None else f"-{stated}"
    if isinstance(event, e.Turn) and event.rack:
        parts = *parts, "rack", event.rack
    return "; " + " ".join(str(part) for part in parts if part not in (None, ""))


def prompt(position: Position) -> Prompt:
    clock, play = position.clock, position.last_play
    if position.line_has and clock.mover:
        return Prompt("Anything else?")
    seat = clock.mover or clock.next_seat
    choices = [Choice("pass", "Pass", (e.Passed(seat),))]
    if position.in_bag != 0:
        choices.append(Choice("swap", "Exchange tiles", (e.Exchanged(seat),)))
    if play and position.can_be_challenged:
        choices.append(Choice("withdrawn", "Challenged off", (e.Withdrawn(play.seat),), rare=True))
        choices.append(Choice("challenge", "Stands, for a bonus", (), rare=True))
    if play and not position.out and (position.unplayed or 0) <= RACK * (clock.seats - 1):
        choices.append(Choice("out", "Went out", ()))
    question = "8E QUIZ across, H8 ZeAL down, or a score alone"
    return Prompt(question, tuple(choices), hint="Lower case is a blank")
