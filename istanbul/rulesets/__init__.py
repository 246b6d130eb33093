"""What a ruleset is made of. These names are the public interface for plug-ins."""

from istanbul.engine.course import Part, Stage
from istanbul.engine.dispatch import ByEvent
from istanbul.engine.drawing import Board, Cell, Control, Look, Piece, SheetCell, SheetRow, Span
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
    Tone,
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
from istanbul.engine.tables import Row, SqlReport, TurnColumn, column
from istanbul.engine.words import Vocabulary, Words, is_number
from istanbul.errors import IncompleteError, NotationError

__all__ = [
    "Adjustments",
    "Amount",
    "Board",
    "Bots",
    "ByEvent",
    "Cell",
    "Choice",
    "Clock",
    "Control",
    "Counter",
    "Description",
    "Drawing",
    "Event",
    "Flow",
    "IncompleteError",
    "Keypad",
    "Look",
    "Notation",
    "NotationError",
    "Part",
    "Piece",
    "Prompt",
    "Row",
    "Ruleset",
    "Scoring",
    "Settings",
    "Setup",
    "SheetCell",
    "SheetRow",
    "Side",
    "Site",
    "Span",
    "Sql",
    "SqlReport",
    "Stage",
    "State",
    "Teams",
    "Tone",
    "TurnColumn",
    "Turns",
    "Violation",
    "Vocabulary",
    "Words",
    "column",
    "is_number",
    "updated",
]
