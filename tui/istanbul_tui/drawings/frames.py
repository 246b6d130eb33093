"""What all boards are made of: text in tones, and boxes with a title."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from istanbul.engine.drawing import Span
from istanbul.text import printable
from istanbul_tui.palette import Palette
from istanbul_tui.panel import fit, joined


def toned(spans: Sequence[Span], palette: Palette, strong: Style | None = None) -> Text:
    """`strong` replaces the usual style of that tone."""
    return joined(
        *(
            Text(
                " ".join(printable(span.text).splitlines()),
                strong if strong and span.tone == "strong" else palette.tone(span.tone),
            )
            for span in spans
        )
    )


def framed(
    title: Text,
    body: list[Text],
    width: int,
    height: int,
    palette: Palette,
    stands_out: bool = False,
) -> list[Text]:
    corners, flat, upright = ("┏┓┗┛", "━", "┃") if stands_out else ("╭╮╰╯", "─", "│")
    frame, inner = palette.accent if stands_out else palette.frame, width - 2
    rest = flat * (inner - title.cell_len - 1)
    left, right = Text(f"{upright} ", frame), Text(f" {upright}", frame)
    return [
        joined(Text(corners[0], frame), title, Text(f" {rest}{corners[1]}", frame)),
        *(
            joined(left, fit(line, inner - 2), right)
            for line in [*body, *[Text()] * height][: height - 2]
        ),
        Text(corners[2] + flat * inner + corners[3], frame),
    ]


def side_by_side(boxes: list[list[Text]], indent: str = "") -> list[Text]:
    return [joined(indent, *parts) for parts in zip(*boxes, strict=True)]
