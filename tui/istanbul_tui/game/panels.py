"""The parts of the game screen that show one moment."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.style import Style
from rich.text import Text

from istanbul.game import narration
from istanbul.text import width as cells
from istanbul_tui.drawings import View, draw
from istanbul_tui.palette import Palette, tokens
from istanbul_tui.panel import Panel, fit, plain

_MOST_SEATS = 8
_ABBREVIATIONS = {"capacity": "cap", "assistants": "asst", "crystals": "crys", "jewelry": "jewel"}


class Viewing(Panel):
    view: View

    def show(self, view: View) -> None:
        self.view = view
        self.redraw()


class Drawing(Viewing):
    def draw(self, width: int, height: int) -> list[Text]:
        return draw(self.view, self.palette, width, height)


class Story(Panel):
    """A few sentences, wrapped. If there is no room for all, the first ones win."""

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[tuple[str, str]] = []

    def show(self, paragraphs: list[tuple[str, str]]) -> None:
        """Each paragraph is a kind (fault, note, result, aside or '') and its text."""
        self.paragraphs = paragraphs
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        palette = self.palette
        styles = {
            "fault": palette.loss,
            "note": Style(italic=True),
            "result": palette.accent,
            "aside": palette.muted,
        }
        texts = [plain(text, styles.get(kind, "")) for kind, text in self.paragraphs if text]
        lines = [line for text in texts for line in text.wrap(self.app.console, width)]
        if len(lines) > height:
            lines = list(Text(" ").join(texts).wrap(self.app.console, width))
        if len(lines) > height:
            lines[height - 1] = fit(lines[height - 1], width - 1) + "…"
        return lines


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
        rows = [dict(self._cells(seat, palette)) for seat in range(1, len(names) + 1)]
        name_width = min(max(map(cells, names), default=0), 24 if width >= 120 else 8)
        columns = _column_widths(rows, width - name_width - 6)

        def line(start: Text, row: Mapping[str, Text]) -> Text:
            fitted = (fit(row.get(label, Text()), size) for label, size in columns.items())
            return Text.assemble(fit(start, name_width + 6), *fitted)

        heads = {
            label: Text(_cut(label, size - 1), palette.thing(label) or palette.muted)
            for label, size in columns.items()
        }
        lines = [line(Text(), heads)]
        for seat, row in enumerate(rows, 1):
            won = view.at_end and view.replay.standings[seat - 1].won
            mark = (
                "★"
                if won
                else "▶"
                if seat == view.mover
                else "×"
                if seat in view.state.clock.gone
                else " "
            )
            token = Text.assemble(
                (f" {letters[seat - 1]} ", "bold reverse"), style=palette.seat(seat)
            )
            name = fit(plain(names[seat - 1], palette.seat(seat)), name_width)
            lines.append(line(Text.assemble((mark, palette.accent), token, " ", name), row))
        return lines

    def _cells(self, seat: int, palette: Palette) -> Iterator[tuple[str, Text]]:
        view = self.view
        now, before = (
            _flat(view.replay.rules.holdings(state, seat)) for state in (view.state, view.before)
        )
        if view.at_end and not view.replay.rules.seated:
            declared, result = view.replay.details.seats[seat - 1], view.replay.standings[seat - 1]
            facts = {
                "score": result.score,
                "place": result.place,
                "team": declared.team,
                "role": declared.role,
            }
            facts["as written"] = (
                declared.score if declared.score != narration.show_value(result.score) else None
            )
            now = before = {label: value for label, value in facts.items() if value is not None}
        changes = narration.differences(before, now)
        for label, value in now.items():
            text, change = plain(narration.show_value(value)), changes.get(label, "")
            if isinstance(value, int | float):
                text.stylize("bold" if change else palette.muted if not value else "")
                text.append(change, palette.loss if change.startswith("-") else palette.gain)
            elif change:
                text.stylize("bold underline")
            yield label, text


def _flat(holdings: Mapping[str, Any]) -> dict[str, Any]:
    """Each kind of a map of counts gets a column of its own."""
    flat: dict[str, Any] = {}
    for label, value in holdings.items():
        flat |= value if isinstance(value, Mapping) else {label: value}
    return flat


def _is_counted(rows: list[dict[str, Text]], label: str) -> bool:
    texts = [row[label].plain for row in rows if label in row]
    return any(texts) and all(
        text.strip("0123456789+-.") == "" and len(text) < 10 for text in texts
    )


def _cut(label: str, width: int) -> str:
    return label if len(label) <= width else _ABBREVIATIONS.get(label, label)[:width]


def _column_widths(rows: list[dict[str, Text]], room: int) -> dict[str, int]:
    """Numbers get what their headings need, cut down until there is room left for the texts."""
    labels = list(dict.fromkeys(label for row in rows for label in row))
    counted = [label for label in labels if _is_counted(rows, label)]
    texts = len(labels) - len(counted)
    for longest in range(14, 3, -1):
        least = max(5, longest - 5)
        widths = {
            label: max(least, len(_cut(label, longest)) + 1 + (longest > 10)) for label in counted
        }
        if "lira" in widths:
            widths["lira"] = max(widths["lira"], len("12+12") + 1)
        if sum(widths.values()) + 10 * texts <= room:
            break
    broad = min(60, (room - sum(widths.values())) // max(texts, 1))
    return {label: widths.get(label, broad) for label in labels}
