"""What a ruleset is made of. These names are the public interface for plug-ins."""

from istanbul.engine.dispatch import ByEvent
from istanbul.engine.model import (
    Amount,
    Choice,
    Clock,
    Counter,
    Event,
    Keypad,
    Prompt,
    Site,
    State,
    Violation,
    updated,
)
from istanbul.engine.protocol import Ruleset, Scoring, Settings
from istanbul.engine.tables import Row, column
from istanbul.engine.words import Vocabulary, Words, is_number
from istanbul.errors import IncompleteError, NotationError

__all__ = [
    "Amount",
    "ByEvent",
    "Choice",
    "Clock",
    "Counter",
    "Event",
    "IncompleteError",
    "Keypad",
    "NotationError",
    "Prompt",
    "Row",
    "Ruleset",
    "Scoring",
    "Settings",
    "Site",
    "State",
    "Violation",
    "Vocabulary",
    "Words",
    "column",
    "is_number",
    "updated",
]
