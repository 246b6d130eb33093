"""The table of a game with no board and no sheet: its facts, and a bar for each side's score."""

from rich.text import Text

from istanbul.presentation import series
from istanbul.presentation.boards import facts
from istanbul.presentation.scene import Scene
from istanbul.text import width as cells
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit, joined, plain


def draw(scene: Scene, palette: Palette, width: int) -> list[Text]:
    listed, scores = facts(scene), series.scores(scene.replay, [scene.state])
    labels = [*(fact.label for fact in listed), *(curve.name for curve in scores.curves)]
    label_width = min(max(map(cells, labels), default=0), width // 3)
    lines = [Text()]
    for fact in listed:
        label = fit(plain(fact.label, palette.muted), label_width)
        text = plain(fact.text, palette.accent if fact.changed else "")
        lines.append(joined(" ▸" if fact.changed else "  ", label, "  ", text))
    lines += [Text()] * bool(listed)
    room = (width - label_width - 14) / scores.highest
    for curve in scores.curves:
        (score,) = curve.values
        bar = Text("█" * round(max(score or 0, 0) * room), palette.seat(curve.seats[0]))
        name = fit(plain(curve.name), label_width)
        lines.append(joined("  ", name, "  ", bar, f" {scores.label(score)}"))
    return lines
