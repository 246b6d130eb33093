"""The table of what each player has."""

from functools import lru_cache

from rich.style import Style
from rich.text import Text

from istanbul.presentation.holdings import Holding, HoldingColumn, PlayerHoldings, holdings
from istanbul.presentation.scene import Scene
from istanbul.text import width as cells
from istanbul_tui.palette import Palette
from istanbul_tui.panel import ScenePanel, fit, joined, plain

_MOST_SEATS = 8
_MARKS = {"won": "★", "mover": "▶", "gone": "×", "": " "}
_LETTER = Style(bold=True, reverse=True)
Columns = tuple[HoldingColumn, ...]
Widths = tuple[int, ...]


class Holdings(ScenePanel):
    """A row for each player, with what the last step changed."""

    def show(self, scene: Scene) -> None:
        rows = min(len(scene.replay.names), _MOST_SEATS) + 1
        if self.styles.height is None or self.styles.height.value != rows:
            self.styles.height = rows
        super().show(scene)

    def draw(self, width: int, height: int) -> list[Text]:
        held, palette = holdings(self.scene), self.palette
        longest = max((cells(player.name) for player in held.players), default=0)
        name_width = min(longest, 24 if width >= 120 else 8)
        widths = _column_widths(held.columns, width - name_width - 6)
        rows = (_row(player, name_width, widths, palette) for player in held.players)
        return [_heading(held.columns, widths, name_width + 6, palette), *rows]


@lru_cache(8)
def _heading(columns: Columns, widths: Widths, indent: int, palette: Palette) -> Text:
    heads = (
        fit(plain(_cut(column, size - 1), palette.tone(column.tone or "muted")), size)
        for column, size in zip(columns, widths, strict=True)
    )
    return joined(" " * indent, *heads)


@lru_cache(64)
def _row(player: PlayerHoldings, name_width: int, widths: Widths, palette: Palette) -> Text:
    colour = palette.seat(player.seat)
    return joined(
        Text(_MARKS[player.mark], palette.accent),
        Text(f" {player.letter} ", colour + _LETTER),
        " ",
        fit(plain(player.name, colour), name_width),
        " ",
        *(_cell(*each, palette) for each in zip(player.cells, widths, strict=True)),
    )


@lru_cache(512)
def _cell(cell: Holding | None, width: int, palette: Palette) -> Text:
    if cell is None:
        return Text(" " * width)
    text = plain(cell.text)
    if cell.is_number:
        text.stylize("bold" if cell.change else palette.muted if cell.text == "0" else "")
        # Arrows, since "4+2" would read as a sum.
        arrow = cell.change.replace("+", "▲").replace("-", "▼")
        text.append(arrow, palette.loss if cell.change.startswith("-") else palette.gain)
    elif cell.change:
        text.stylize("bold underline")
    return fit(text, width)


def _cut(column: HoldingColumn, width: int) -> str:
    return column.label if len(column.label) <= width else column.short[:width]


@lru_cache(8)
def _column_widths(columns: Columns, room: int) -> Widths:
    """Numbers get what their headings need, cut down until there is room left for the texts."""
    counted = [column for column in columns if column.is_number]
    texts = len(columns) - len(counted)
    for longest in range(14, 3, -1):
        widths = {
            # A number has its change beside it, as in 12▲12.
            each: max(
                5, longest - 5, len(_cut(each, longest)) + 1 + (longest > 10), 2 * each.digits + 2
            )
            for each in counted
        }
        if sum(widths.values()) + 10 * texts <= room:
            break
    broad = min(60, (room - sum(widths.values())) // max(texts, 1))
    return tuple(widths.get(column, broad) for column in columns)
