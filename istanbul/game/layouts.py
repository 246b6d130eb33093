"""A layout can be given twice: as an option, and as a setup line, which outranks it."""

from collections.abc import Mapping
from typing import Any

from istanbul.engine import lines
from istanbul.engine.model import Event
from istanbul.game.replay import Replay

OPTION = "layout"


def asked_for(replay: Replay, settings: Mapping[str, Any]) -> dict[object, Event]:
    """The setup events that say what the stored option says, by topic, if the settings name it."""
    layout = replay.details.options.get(OPTION)
    if OPTION not in settings or layout is None or OPTION not in replay.rules.notation.words:
        return {}
    move = lines.parse(replay.rules, replay.start, f"{OPTION} {layout}", replay.names)
    return {event.topic: event for event in move.events}
