"""The parts of the game screen that show one moment."""

from rich.style import Style
from rich.text import Text

from istanbul.presentation.boards import facts
from istanbul_tui.drawings import position
from istanbul_tui.panel import ScenePanel, Showing, fit, joined, plain


class Drawing(ScenePanel):
    def draw(self, width: int, height: int) -> list[Text]:
        return position.draw(self.scene, self.palette, width, height)


class Facts(ScenePanel):
    """What is true of the whole table, beside a board that cannot show it."""

    def draw(self, width: int, height: int) -> list[Text]:
        muted = self.palette.muted
        texts = (joined(plain(f.label, muted), " ", plain(f.text)) for f in facts(self.scene))
        return [line for text in texts for line in text.wrap(self.app.console, width)]


class Story(Showing[list[tuple[str, str]]]):
    """A few sentences, wrapped. If there is no room for all, the first ones win.

    Each paragraph is a kind (fault, note, result, aside or '') and its text.
    """

    def draw(self, width: int, height: int) -> list[Text]:
        palette = self.palette
        styles = {
            "fault": palette.loss,
            "note": Style(italic=True),
            "result": palette.accent,
            "aside": palette.muted,
        }
        texts = [plain(text, styles.get(kind, "")) for kind, text in self.subject if text]
        lines = [line for text in texts for line in text.wrap(self.app.console, width)]
        if len(lines) > height:
            lines = list(Text(" ").join(texts).wrap(self.app.console, width))
        if len(lines) > height:
            lines[height - 1] = fit(lines[height - 1] + "…", width)
        return lines
