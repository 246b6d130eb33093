"""The table of any ruleset, as a list of facts."""

from rich.text import Text

from istanbul.text import width as cells
from istanbul_tui.drawings.view import View
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit, plain


def draw(view: View, palette: Palette, width: int, height: int) -> list[Text]:
    rules, names = view.replay.rules, view.replay.names
    now, before = rules.description.table(view.state), rules.description.table(view.before)
    label_width = min(max(map(cells, [*now, *names]), default=0), width // 3)
    lines = [Text()]
    for label, value in now.items():
        changed = before.get(label) != value
        shown = plain(value, palette.accent if changed else "")
        lines.append(
            Text.assemble(
                " ▸" if changed else "  ",
                fit(plain(label, palette.muted), label_width),
                "  ",
                shown,
            )
        )
    scores = [next(iter(rules.standing(view.state, seat + 1)), 0) for seat in range(len(names))]
    room = (width - label_width - 14) / max([*scores, 1])
    lines += [Text()] * bool(now)
    for seat, (name, score) in enumerate(zip(names, scores, strict=True), 1):
        bar = Text("█" * round(max(score, 0) * room), palette.seat(seat))
        lines.append(Text.assemble("  ", fit(plain(name), label_width), "  ", bar, f" {score:g}"))
    return lines
