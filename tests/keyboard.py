"""Working the terminal UI by keys alone, as a user who reads the menu would."""

import asyncio
import functools

from textual import events as textual_events
from textual.keys import _character_to_key, key_to_character

from istanbul.game.composer import Composer
from istanbul.rulesets.istanbul.dice import events as dice

# Textual cannot turn these keys' names back into their characters.
_CHARACTERS = {_character_to_key(character): character for character in "-+/@_"}
_STUCK_AFTER_SECONDS = 120


def in_event_loop(test):
    """Lets pytest run an async test, which fails if it waits for something that never comes."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(asyncio.wait_for(test(*arguments, **fixtures), _STUCK_AFTER_SECONDS))

    return run


async def settle(pilot):
    """Wait until no worker runs, and the screen has stayed the same for a few frames."""
    last, calm = None, 0
    while calm < 3:
        await pilot.pause(0.02)
        busy = any(not worker.is_finished for worker in pilot.app.workers)
        now = None if busy else shown(pilot.app)
        last, calm = now, calm + 1 if now == last and not busy else 0


async def press(pilot, *keys):
    """Real key events in one burst. It returns when the last has had its effect."""
    for key in keys:
        character = _CHARACTERS.get(key) or key_to_character(key)
        pilot.app.post_message(textual_events.Key(key, character))
    await pilot.pause(0)
    while pilot.app.type_ahead.busy:
        await asyncio.sleep(0.001)
    await pilot.pause(0)


async def type_keys(pilot, text, enter=True):
    await press(pilot, *map(_character_to_key, text), *["enter"] * enter)


def shown(app):
    """The text on the screen."""
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


def grid_lines(app):
    """The lines on the screen, without the bars and the padding of a grid."""
    return [" ".join(line.replace("│", " ").split()) for line in shown(app).splitlines()]


def keys_for(replay, move):
    """What to type for a turn, and how many of those keys are for rerolls.

    Each choice is taken by the key that the menu shows, and what Enter implies is left out.
    """
    composer, text, done, apart = Composer(replay), "", 0, 0
    events = [event for event in move.events if not isinstance(event, dice.TileRevealed)]
    while True:
        composed = composer.compose(text)
        if composed.played and list(composed.played.move.events) == events:
            return text.rstrip(), apart
        rest = tuple(events[done:])
        fitting = [
            o for o in composed.menu.options if o.events and rest[: len(o.events)] == o.events
        ]
        if fitting:
            option = max(fitting, key=lambda option: len(option.events))
            text, done = option.text, done + len(option.events)
            continue
        word = _unlisted(replay, composed, rest[0])
        apart += (len(word) + 1) * isinstance(rest[0], dice.Rerolled)
        text, done = f"{text}{word} ", done + 1


def _unlisted(replay, composed, event):
    """Keypad input, and the steps that a menu only opens."""
    if isinstance(event, dice.Rolled):
        return event.faces
    if isinstance(event, dice.Rerolled):
        return f"x {event.old} {event.new}"
    return (
        replay.rules.notation.spell(composed.state, event, event)
        .lstrip("; ")
        .replace("again ", "a ")
    )


def empty_copy(archive, played):
    """A new game with the setup of one that bots played, but for the dice game's open tiles."""
    game = archive.new(played.rules.name, played.names, options=played.details.options)
    for line in played.lines:
        if line.aside and not isinstance(line.move.events[0], dice.TilesLaid):
            game.add(line.entry.line.text)
    return game


async def record_by_keys(pilot, played):
    """Type every turn of a game into the open screen. Gives the keys, and those for rerolls."""
    game, keys, apart = pilot.app.screen.game, 0, 0
    for line in played.lines:
        if not line.aside:
            text, rerolls = keys_for(game.replay, line.move)
            await type_keys(pilot, text)
            assert game.replay.turn == line.turn, text
            keys, apart = keys + len(text) + 1 - rerolls, apart + rerolls
    assert (game.replay.standings, game.replay.flags) == (played.standings, [])
    return keys, apart
