"""The fewest taps with which the phone page enters a given turn."""

from contextlib import suppress
from heapq import heappop, heappush

from istanbul.engine import lines, referee
from istanbul.errors import IncompleteError, NotationError
from istanbul.game.composer import Composer

MORE, RECORD = "More", "Record"


def taps_for(replay, played):
    """The buttons to tap, or None if the turn has to be typed.

    A button is MORE, RECORD, ("key", KEY) on a keypad, or ("line", LINE) for a choice.
    """
    composer = Composer(replay, played.before)
    queue, seen = [(0, "", [])], {""}
    while queue and len(seen) < 300:
        _, text, taps = heappop(queue)
        composed = composer.compose(text)
        if composed.is_ready and composed.played.after == played.after:
            return [*taps, RECORD]
        menu = composed.menu
        only_rare = all(o.rare for o in menu.options) and not menu.keypad and not composed.is_ready
        ways = [
            (option.text, [MORE] * (option.rare and not only_rare) + [("line", option.text)])
            for option in menu.options
        ]
        if menu.keypad:
            ways += [(menu.pressed(text, key), [("key", key)]) for key in menu.keypad.keys]
        for longer, more in ways:
            if longer not in seen and _leads_to(replay, played, longer):
                seen.add(longer)
                heappush(queue, (len(taps + more), longer, taps + more))
    return None


def _leads_to(replay, played, text):
    rules, events = replay.rules, []
    words = lines.split_line(rules, played.before, text, replay.names, 0)
    state = referee.begin_turn(rules, played.before, words.seat)
    try:
        with suppress(IncompleteError):
            for step, _ in lines.read_steps(rules, state, words):
                events += step
    except NotationError:
        return False
    return tuple(events) == played.move.events[: len(events)]
