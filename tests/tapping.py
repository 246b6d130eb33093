"""The fewest taps with which the phone page enters a given turn."""

from heapq import heappop, heappush
from itertools import count

from istanbul.engine import lines, referee
from istanbul.errors import NotationError
from istanbul.service.choices import choices

MORE, RECORD, DONE = "More", "Record", "That is all"
_MOST_AT_ONCE = 3


def taps_for(replay, played):
    """The buttons to tap, or None if no way is found.

    A button is MORE, RECORD, DONE, ("key", KEYS), ("group", NAME) or ("line", LINE).
    """
    order, standard = count(), replay.notation(played)
    queue, seen = [(0, next(order), "", "", [])], set()
    while queue and len(seen) < 400:
        _, _, text, settled, taps = heappop(queue)
        if text in seen:
            continue
        seen.add(text)
        asked = choices(replay, 0, text, insert=played.address)
        if asked.ready and _after(replay, played, text) == played.after:
            return taps if asked.closed and MORE not in taps else [*taps, RECORD]
        for longer, more in _ways(asked, text):
            is_settled = longer.endswith(" ") and _starts(replay, played, longer)
            if is_settled or _may_lead_on(longer.removeprefix(settled), standard, more):
                entry = longer, longer if is_settled else settled, taps + more
                heappush(queue, (len(taps + more), next(order), *entry))
    return None


def _ways(asked, text):
    only_rare = all(each.rare for each in asked.options) and not asked.keypad and not asked.ready
    for offer in asked.options:
        before = [MORE] * (offer.rare and not only_rare) + [("group", offer.group)] * offer.folded
        yield offer.line, [*before, ("line", offer.line)]
    if keypad := asked.keypad:
        typed = text.removeprefix(asked.stem)
        times = range(1, min(_MOST_AT_ONCE, keypad.length - len(typed) if keypad.length else 1) + 1)
        for keys in (key * each for key in keypad.keys for each in times):
            yield text + keys + " " * (len(typed + keys) == keypad.length), [("key", keys)]
        if typed and not keypad.length:
            yield f"{text} ", [DONE]


def _may_lead_on(half_step, standard, taps):
    """A step that is not read yet is followed only while it is as the standard notation has it."""
    if half_step.strip() in ("a", "s", "turn", "good") and taps[-1][0] == "line":
        return True
    spelt = f" {half_step}".replace(" x ", " reroll ").replace(" and ", " ")
    return spelt in f" {standard.replace(';', ' ;')} "


def _after(replay, played, text):
    move = lines.parse(replay.rules, played.before, text, replay.names)
    return referee.play(replay.rules, played.before, move).after


def _starts(replay, played, text):
    """Whether the text is whole steps, with which the turn starts."""
    rules, events = replay.rules, []
    words = lines.split_line(rules, played.before, text, replay.names, 0)
    state = referee.begin_turn(rules, played.before, words.seat)
    try:
        for step, _ in lines.read_steps(rules, state, words):
            events += step
    except NotationError:
        return False
    return words.seat == played.move.seat and tuple(events) == played.move.events[: len(events)]
