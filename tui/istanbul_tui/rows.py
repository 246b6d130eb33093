"""A table of results, whose rows can lead to a game."""

from collections.abc import Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widgets import DataTable

from istanbul.query.reports.display import Display
from istanbul.text import one_line, width
from istanbul_tui.navigation import Open
from istanbul_tui.panel import fit, plain

MOST_ROWS = 1_000


def game_behind(record: dict[str, Any]) -> Open | None:
    """What opens the game and turn that a row points to. Without a turn it is the setup."""
    game, turn = record.get("game_id"), record.get("turn")
    if not isinstance(game, str):
        return None
    return Open("game", game=game, turn=turn if type(turn) is int and turn > 0 else 0)


class Grid(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("h", "cursor_left", show=False),
        Binding("l", "cursor_right", show=False),
        Binding("g,home", "scroll_top", show=False),
        Binding("G,end", "scroll_bottom", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(cursor_type="row", zebra_stripes=True, cursor_foreground_priority="css")
        self._records: Sequence[dict[str, Any]] = ()

    @property
    def record(self) -> dict[str, Any]:
        """The values of the row under the cursor, by column."""
        return self._records[self.cursor_row] if self.cursor_row < len(self._records) else {}

    @staticmethod
    def widths(shown: Display, widest: int) -> list[int]:
        columns = zip(shown.header, *shown.rows, strict=True)
        return [min(widest, max(width(one_line(cell)) for cell in each)) for each in columns]

    def show(
        self,
        shown: Display,
        records: Sequence[dict[str, Any]],
        widest: int,
        drawings: Sequence[Text] = (),
    ) -> None:
        """Cells are cut to `widest`. The drawings, if any, are a last column."""
        self._records = records
        self.clear(columns=True)
        layout = list(zip(self.widths(shown, widest), shown.right, strict=True))

        def cells(texts: Sequence[str]) -> list[Text]:
            return [fit(plain(text), *each) for text, each in zip(texts, layout, strict=True)]

        for label in cells(shown.header):
            self.add_column(label, width=label.cell_len)
        if drawings:
            self.add_column("", width=max(each.cell_len for each in drawings) or 1)
        for index, row in enumerate(shown.rows):
            self.add_row(*cells(row), *drawings[index : index + 1])
