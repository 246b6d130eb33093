"""What lies on the table: its boards, or else its score sheet, or else a list of facts."""

from collections.abc import Mapping, Sequence

from rich.text import Text

from istanbul.engine.drawing import Board
from istanbul.presentation.boards import boards
from istanbul.presentation.choices import offers
from istanbul.presentation.scene import Scene
from istanbul_tui.drawings import cards, facts, places, sheet, squares, tokens
from istanbul_tui.drawings.composing import Composing
from istanbul_tui.palette import Palette
from istanbul_tui.panel import joined, plain

_LINES_FOR_GAPS, _LINES_FOR_BOXES = 12, 20


def draw(scene: Scene, palette: Palette, width: int, height: int) -> list[Text]:
    if shown := boards(scene):
        return _stacked(scene, shown, palette, width, height)
    return sheet.draw(scene, palette, width, height) or facts.draw(scene, palette, width)


def _stacked(
    scene: Scene, shown: Sequence[Board], palette: Palette, width: int, height: int
) -> list[Text]:
    """Each board at its smallest first. Then, from the top down, each grows if there is room."""
    targets, names = _targets(scene, shown), tuple(scene.replay.names)

    def drawn(board: Board, room: int) -> list[Text]:
        title = [joined("  ", plain(board.title, palette.muted))] * bool(board.title)
        if board.style == "places":
            size = width, room - len(title)
            return title + places.draw(board, names, targets, palette, *size)
        if board.style == "squares":
            return title + squares.draw(board, targets, palette, width)
        small = tokens.draw if board.style == "tokens" else cards.draw
        head = [Text()] * (height >= _LINES_FOR_GAPS) + title
        if room and height >= _LINES_FOR_BOXES:
            boxed = head + small(board, palette, width, boxed=True)
            if len(boxed) <= room:
                return boxed
        return head + small(board, palette, width, boxed=False)

    if len(shown) == 1:
        return drawn(shown[0], height)
    pictures = [drawn(board, 0) for board in shown]
    for index, board in enumerate(shown):
        if board.style == "places" or height >= _LINES_FOR_BOXES:
            others = sum(map(len, pictures)) - len(pictures[index])
            pictures[index] = drawn(board, height - others)
    return [line for picture in pictures for line in picture]


def _targets(scene: Scene, shown: Sequence[Board]) -> Mapping[str, str]:
    """The line that a click on a cell types, by the cell's key."""
    options = scene.options if isinstance(scene, Composing) else ()
    return {each.cell: each.line for each in offers(options, shown) if each.cell} if options else {}
