"""What a ruleset is made of. These names are the public interface for plug-ins."""

from istanbul.engine.dispatch import ByEvent
from istanbul.engine.flow import Flow
from istanbul.engine.model import (
    Amount,
    Choice,
    Clock,
    Counter,
    Event,
    Keypad,
    Prompt,
    Side,
    Site,
    State,
    Violation,
    updated,
)
from istanbul.engine.parts import (
    Adjustments,
    Bots,
    Description,
    Drawing,
    Notation,
    Settings,
    Setup,
    Sql,
    Teams,
    Turns,
)
from istanbul.engine.protocol import Ruleset, Scoring
from istanbul.engine.tables import Row, column
from istanbul.engine.words import Vocabulary, Words, is_number
from istanbul.errors import IncompleteError, NotationError

__all__ = [
    "Adjustments",
    "Amount",
    "Bots",
    "ByEvent",
    "Choice",
    "Clock",
    "Counter",
    "Description",
    "Drawing",
    "Event",
    "Flow",
    "IncompleteError",
    "Keypad",
    "Notation",
    "NotationError",
    "Prompt",
    "Row",
    "Ruleset",
    "Scoring",
    "Settings",
    "Setup",
    "Side",
    "Site",
    "Sql",
    "State",
    "Teams",
    "Turns",
    "Violation",
    "Vocabulary",
    "Words",
    "column",
    "is_number",
    "updated",
]
