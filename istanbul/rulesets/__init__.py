"""What a ruleset is made of. These names are the public interface for plug-ins."""

from istanbul.errors import NotationError
from istanbul.rulesets.dispatch import ByEvent
from istanbul.rulesets.model import (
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
from istanbul.rulesets.protocol import Ruleset
from istanbul.rulesets.tables import Row, column
from istanbul.rulesets.words import Vocabulary, Words

__all__ = [
    "ByEvent",
    "Choice",
    "Clock",
    "Counter",
    "Event",
    "Keypad",
    "NotationError",
    "Prompt",
    "Row",
    "Ruleset",
    "Site",
    "State",
    "Violation",
    "Vocabulary",
    "Words",
    "column",
    "updated",
]
