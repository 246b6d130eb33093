"""The keys of the game screen. Those without Ctrl rest while a line is being typed.

`{gain}` stands for the game's word for a step up in the score.
"""

from textual.binding import Binding, BindingType

from istanbul_tui.page import Page


def _key(
    keys: str, action: str, meaning: str, footer: str = "", display: str | None = None
) -> list[Binding]:
    """Only the first of the keys stands in the footer, and only if it has a word for there."""
    first, *others = keys.split()
    return [
        Binding(
            first, action, footer or meaning, bool(footer), display, tooltip=meaning, id=action
        ),
        *(Binding(key, action, meaning, show=False) for key in others),
    ]


REPLAYING = [
    *_key("right l down j", "turn(1)", "A turn on", "Step", "←→"),
    *_key("left h up k", "turn(-1)", "A turn back"),
    *_key("r", "record", "Record the next turn", "Record"),
    *_key("f", "fix", "Fix this turn", "Fix"),
    *_key("e", "edit", "Edit the people, the result and the details", "Edit"),
    *_key("v", "review", "The review: turning points, luck and better moves", "Review"),
    *_key("c", "chart", "The next chart", "Chart"),
    *_key("space", "autoplay", "Play by itself, or stop", "Play"),
    *_key("right_square_bracket pagedown", "round(1)", "A round on", "Round", "[ ]"),
    *_key("left_square_bracket pageup", "round(-1)", "A round back"),
    *_key("full_stop", "event(1)", "An event on"),
    *_key("comma", "event(-1)", "An event back"),
    *_key("g home", "jump(0)", "To the start"),
    *_key("G end", "jump(-1)", "To the end"),
    *_key("t colon", "go_to_turn", "To a turn by its number", "Go to"),
    *_key("p", "find('turning point')", "To the next turning point", "Turning point"),
    *_key("asterisk", "find('gain')", "To the next {gain}"),
    *_key("exclamation_mark", "find('flag')", "To the next broken rule"),
    *_key("N", "find('note')", "To the next note"),
    *_key("plus equals_sign", "speed(2)", "Play faster"),
    *_key("minus", "speed(0.5)", "Play slower"),
    *_key("i", "insert", "Insert a turn before this one", "Insert"),
    *_key("x delete", "strike", "Strike this turn", "Strike"),
    *_key("n", "note", "Write a note on this turn", "Note"),
    *_key("w", "what_if", "What if: try another line from here", "What if"),
    *_key("H", "history", "The history of corrections"),
]
ALWAYS = [
    *_key("ctrl+z u", "undo", "Undo the last line or correction"),
    *_key("ctrl+y U", "redo", "Redo"),
    *_key(
        "m ctrl+t",
        "mishaps",
        "At the table: adjust, unseen turn, seats, setup, end the game",
        "At the table",
    ),
]
# The same actions again under their own names, so that the footer can differ while typing.
TYPING = [
    Binding("ctrl+z", "undo_typing", "Undo"),
    Binding("ctrl+f", "force", "Keep illegal", tooltip="Keep an illegal line as played, flagged"),
    Binding("ctrl+t", "mishaps_typing", "At the table"),
    Binding(
        "escape", "stop_typing", "Look back", tooltip="Stop typing, to look back or fix a turn"
    ),
    Binding("up", "stop_typing", "", show=False),
    Binding("f1", "help_typing", "Help"),
]
WHAT_IF = [
    Binding("ctrl+g", "best_move", "Best move"),
    Binding("ctrl+s", "keep", "Keep", tooltip="Keep the what-if"),
]
# A key that is bound here hides the page's binding of it, unless that is repeated.
BINDINGS: list[BindingType] = [*WHAT_IF, *TYPING, *REPLAYING, *ALWAYS, *Page.BINDINGS]


def actions_of(bindings: list[Binding]) -> frozenset[str]:
    return frozenset(binding.action.partition("(")[0] for binding in bindings)
