"""The choices of a line that is being put together, as buttons."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from istanbul.engine.drawing import Board, Cell
from istanbul.engine.model import Tone
from istanbul.game.composer import Option
from istanbul.game.replay import Replay
from istanbul.text import fold


class Offer(Struct, frozen=True):
    """A choice. `line` is the whole line once it is picked, and `effect` what it costs and gives.

    Its button says `title`, with `detail` in smaller type. Choices of one `group` can be asked
    for in two steps, the group first. `cell` is the key of the cell on a board that it stands for,
    and `place` the same as a number. A `rare` choice is legal but seldom wanted.
    """

    key: str
    label: str
    line: str
    effect: str = ""
    rare: bool = False
    place: int | None = None
    title: str = ""
    detail: str = ""
    tone: Tone = ""
    group: str = ""
    cell: str = ""


def offers(options: Sequence[Option], boards: Sequence[Board]) -> list[Offer]:
    cells = {cell.key: cell for board in boards for row in board.rows for cell in row if cell.key}
    labels = Counter(option.label for option in options)
    return [_offer(each, cells.get(each.key), labels[each.label] > 1) for each in options]


def _offer(option: Option, cell: Cell | None, shares_label: bool) -> Offer:
    """A number alone could be a roll, so a choice is a cell only if it has its name too."""
    key, label = option.key, option.label
    is_cell = cell is not None and fold(label) in (fold(cell.name), fold(cell.short))
    is_number = key.isascii() and key.isdigit()
    title = option.title or (key if is_number or shares_label or not label else label)
    return Offer(
        key,
        label,
        option.text,
        option.effect,
        option.rare,
        place=int(key) if is_cell and is_number else None,
        title=title,
        detail="" if title == label else label,
        tone=option.tone,
        group=option.group or (label if shares_label and not is_cell else ""),
        cell=key if is_cell else "",
    )


def whole_lines(replay: Replay) -> list[Offer]:
    """Lines that a keyboard user would type from memory."""
    found = []
    if replay.turn == 0:
        layouts = {line: label for label, line in replay.rules.setup.layouts(replay.state).items()}
        found += [("layout", label, line, bool(replay.lines)) for line, label in layouts.items()]
    if replay.rules.flow.has_movers() and replay.status == "playing":
        found.append(("unseen", "a turn that nobody saw", "unseen", True))
    return [
        Offer(key, label, f"{line} ", rare=rare, title=label) for key, label, line, rare in found
    ]
