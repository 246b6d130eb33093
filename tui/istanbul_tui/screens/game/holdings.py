"""The table of what each player has."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from rich.style import Style
from rich.text import Text

from istanbul.game import narration
from istanbul.game.replay import Replay
from istanbul.text import width as cells
from istanbul_tui.drawings import View
from istanbul_tui.palette import Palette, tokens
from istanbul_tui.panel import fit, joined, plain
from istanbul_tui.panels import Viewing

_MOST_SEATS = 8
_ABBREVIATIONS = {"capacity": "cap", "assistants": "asst", "crystals": "crys", "jewelry": "jewel"}
_TOKEN = Style(bold=True, reverse=True)
Columns = tuple[tuple[str, int], ...]


class _Cell(NamedTuple):
    label: str
    value: str
    change: str
    is_number: bool


class Holdings(Viewing):
    """A row for each player, with what the last step changed."""

    def show(self, view: View) -> None:
        rows = min(len(view.replay.names), _MOST_SEATS) + 1
        if self.styles.height is None or self.styles.height.value != rows:
            self.styles.height = rows
        super().show(view)

    def draw(self, width: int, height: int) -> list[Text]:
        view, palette = self.view, self.palette
        names, letters = view.replay.names, tokens(view.replay.names)
        rows = [tuple(self._cells(seat)) for seat in range(1, len(names) + 1)]
        name_width = min(max(map(cells, names), default=0), 24 if width >= 120 else 8)
        labels = dict.fromkeys(cell.label for row in rows for cell in row)
        texts = {cell.label for row in rows for cell in row if not cell.is_number}
        columns = _column_widths(tuple(labels), frozenset(texts), width - name_width - 6)
        lines = [_heading(columns, name_width + 6, palette)]
        for seat, row in enumerate(rows, 1):
            who = self._mark(seat), letters[seat - 1], names[seat - 1]
            lines.append(_row(seat, who, name_width, row, columns, palette))
        return lines

    def _mark(self, seat: int) -> str:
        view = self.view
        if view.at_end and view.replay.standings[seat - 1].won:
            return "★"
        if seat == view.mover:
            return "▶"
        return "×" if seat in view.state.clock.gone else " "

    def _cells(self, seat: int) -> Iterator[_Cell]:
        view = self.view
        now, before = (
            _flat(view.replay.rules.description.holdings(state, seat))
            for state in (view.state, view.before)
        )
        if view.at_end and not view.replay.rules.flow.has_movers():
            now = before = _result(view.replay, seat)
        changes = narration.differences(before, now)
        for label, value in now.items():
            shown = narration.show_value(value)
            is_number = isinstance(value, int | float) and len(shown) < 5
            yield _Cell(label, shown, changes.get(label, ""), is_number)


def _result(replay: Replay, seat: int) -> dict[str, Any]:
    declared, result = replay.details.seats[seat - 1], replay.standings[seat - 1]
    as_written = declared.score if declared.score != narration.show_value(result.score) else None
    facts = {
        "score": result.score,
        "place": result.place,
        "team": declared.team,
        "role": declared.role,
        "as written": as_written,
    }
    return {label: value for label, value in facts.items() if value is not None}


@lru_cache(8)
def _heading(columns: Columns, indent: int, palette: Palette) -> Text:
    heads = (
        fit(plain(_cut(label, size - 1), palette.thing(label) or palette.muted), size)
        for label, size in columns
    )
    return joined(" " * indent, *heads)


@lru_cache(64)
def _row(
    seat: int,
    who: tuple[str, str, str],
    name_width: int,
    row: tuple[_Cell, ...],
    columns: Columns,
    palette: Palette,
) -> Text:
    (mark, letter, name), colour = who, palette.seat(seat)
    by_label = {cell.label: cell for cell in row}
    return joined(
        Text(mark, palette.accent),
        Text(f" {letter} ", colour + _TOKEN),
        " ",
        fit(plain(name, colour), name_width),
        " ",
        *(_cell(by_label.get(label), size, palette) for label, size in columns),
    )


@lru_cache(512)
def _cell(cell: _Cell | None, width: int, palette: Palette) -> Text:
    if cell is None:
        return Text(" " * width)
    text = plain(cell.value)
    if cell.is_number:
        text.stylize("bold" if cell.change else palette.muted if cell.value == "0" else "")
        # Arrows, since "4+2" would read as a sum.
        arrow = cell.change.replace("+", "▲").replace("-", "▼")
        text.append(arrow, palette.loss if cell.change.startswith("-") else palette.gain)
    elif cell.change:
        text.stylize("bold underline")
    return fit(text, width)


def _flat(holdings: Mapping[str, Any]) -> dict[str, Any]:
    """Each kind of a map of counts gets a column of its own."""
    flat: dict[str, Any] = {}
    for label, value in holdings.items():
        flat |= value if isinstance(value, Mapping) else {label: value}
    return flat


def _cut(label: str, width: int) -> str:
    return label if len(label) <= width else _ABBREVIATIONS.get(label, label)[:width]


@lru_cache(8)
def _column_widths(labels: tuple[str, ...], of_text: frozenset[str], room: int) -> Columns:
    """Numbers get what their headings need, cut down until there is room left for the texts."""
    counted, texts = [label for label in labels if label not in of_text], len(of_text)
    for longest in range(14, 3, -1):
        least = max(5, longest - 5)
        widths = {
            label: max(least, len(_cut(label, longest)) + 1 + (longest > 10)) for label in counted
        }
        if "lira" in widths:
            widths["lira"] = max(widths["lira"], len("12▲12") + 1)
        if sum(widths.values()) + 10 * texts <= room:
            break
    broad = min(60, (room - sum(widths.values())) // max(texts, 1))
    return tuple((label, widths.get(label, broad)) for label in labels)
