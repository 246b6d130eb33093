"""Pictures of a position. A ruleset with none of its own is drawn from what it describes."""

from rich.text import Text

from istanbul_tui.drawings import dice, facts, grid, sheet
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette

__all__ = ["View", "draw"]
_OWN = {"dice": dice.draw, "scores": sheet.draw}


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    rules = view.replay.rules
    drawing = _OWN.get(rules.name) or (
        grid.draw if rules.drawing.places(view.state) else facts.draw
    )
    return drawing(view, palette, width, height)
