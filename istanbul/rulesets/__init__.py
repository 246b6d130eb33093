"""What a ruleset is made of. These names are the public interface for plug-ins."""

from istanbul.errors import IncompleteError, NotationError
from istanbul.rulesets.dispatch import ByEvent
from istanbul.rulesets.model import (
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
from istanbul.rulesets.protocol import Ruleset, Scoring, Settings
from istanbul.rulesets.tables import Row, column
from istanbul.rulesets.words import Vocabulary, Words, is_number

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
