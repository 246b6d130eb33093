"""All the lines of a game: as a list, and as marks on a timeline."""

from rich.text import Text
from textual import events

from istanbul.game.replay import Played, Replay
from istanbul.presentation import turns
from istanbul.presentation.holdings import letters
from istanbul_tui.chart import Spanning
from istanbul_tui.palette import Palette
from istanbul_tui.panel import ScenePanel, clickable, fit, plain


def _mark(replay: Replay, line: Played, palette: Palette) -> Text:
    match turns.mark(replay, line):
        case "flag":
            return Text("⚑", palette.loss)
        case "note":
            return Text("✎", palette.accent)
        case "gain":
            return Text("◆", palette.seat(line.move.seat))
    return Text()


class TurnList(ScenePanel):
    """It posts the number of lines to show."""

    def __init__(self) -> None:
        super().__init__()
        self._top = 0
        self._rows: dict[int, Text] = {}
        self._rows_for: object = None

    def draw(self, width: int, height: int) -> list[Text]:
        replay, shown, palette = self.scene.replay, self.scene.shown, self.palette
        if self._rows_for != (key := (replay, width, palette)):
            self._rows_for, self._rows = key, {}
        # It scrolls by half a page, so that the eye keeps its place between the jumps.
        margin = min(1, height // 3)
        if not self._top + margin <= shown < self._top + height - margin:
            self._top = shown - height // 2
        self._top = top = max(0, min(self._top, len(replay.lines) + 1 - height))
        rows = []
        for index in range(top, min(top + height, len(replay.lines) + 1)):
            if index not in self._rows:
                self._rows[index] = clickable(fit(self._row(index), width), index)
            row = self._rows[index]
            if index == shown:
                row = Text.assemble("▸", row[1:])
                row.stylize_before(palette.selected)
            rows.append(row)
        return rows

    def _row(self, index: int) -> Text:
        replay, palette = self.scene.replay, self.palette
        if not index:
            return Text("         start", palette.muted)
        line = replay.lines[index - 1]
        seat = 0 if line.is_stranded else turns.actor(line)
        return Text.assemble(
            (f"{line.address:>5} ", palette.muted),
            ([" ", *letters(replay.names)][seat], palette.seat(seat)),
            fit(_mark(replay, line, palette), 1),
            " ",
            plain(turns.brief(replay, line), palette.muted if line.aside else ""),
        )

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Picked(self, self.scene.shown + 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Picked(self, self.scene.shown - 1))


class Timeline(Spanning):
    def __init__(self) -> None:
        super().__init__()
        self._marks: dict[int, Text] = {}
        self._marked: object = None

    def draw(self, width: int, height: int) -> list[Text]:
        replay, palette, self.columns = self.scene.replay, self.palette, width
        if self._marked != (key := (replay, len(replay.lines), width, palette)):
            marks = ((n, _mark(replay, line, palette)) for n, line in enumerate(replay.lines, 1))
            self._marked, self._marks = key, {self.column_of(n): mark for n, mark in marks if mark}
        here = self.column_of(self.scene.shown)
        line, start = Text(), 0
        for column, mark in sorted((self._marks | {here: Text("●", "bold")}).items()):
            done = column <= here
            line.append("━─"[not done] * (column - start), palette.muted if done else palette.frame)
            line.append(mark)
            start = column + 1
        return [line + Text("─" * (width - start), palette.frame)]
