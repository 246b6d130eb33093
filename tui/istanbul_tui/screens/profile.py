"""The page of a person or a title."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from istanbul.archive import Archive
from istanbul.query.reports.figures import Stat, games_behind
from istanbul.query.reports.profile import Profile, profile
from istanbul.text import printable
from istanbul_tui.background import Background
from istanbul_tui.navigation import Open
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.palette import palette_for
from istanbul_tui.panel import fit, joined, plain
from istanbul_tui.ratings import RatingChart
from istanbul_tui.subject import Subject

_ON_THE_LEFT = ("Record", "Form")
_FEWEST_LINES, _MOST_LINES = 4, 12


class Figures(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "cursor_down", show=False),
        Binding("k", "cursor_up", show=False),
        Binding("left,right,h,l", "app.focus_next", show=False),
    ]

    def __init__(self) -> None:
        super().__init__(compact=True)
        self._sections: dict[str, list[Stat]] = {}
        self._figures: list[Stat | None] = []

    @property
    def figure(self) -> Stat | None:
        return None if self.highlighted is None else self._figures[self.highlighted]

    def show(self, sections: dict[str, list[Stat]]) -> None:
        self._sections, self.can_focus = sections, bool(sections)
        self._fill()

    def on_resize(self) -> None:
        self._fill()

    def _fill(self) -> None:
        at, width = self.highlighted or 1, max(self.size.width - 1, 20)
        accent = palette_for(self.app.current_theme.dark).accent
        options: list[Option] = []
        self._figures = []
        for heading, figures in self._sections.items():
            options.append(Option(Text("\n" * bool(options) + heading, accent), disabled=True))
            options += [Option(_line(each, width)) for each in figures]
            self._figures += [None, *figures]
        self.set_options(options)
        if options:
            self.highlighted = at if at < len(options) and self._figures[at] else 1


def _line(figure: Stat, width: int) -> Text:
    label, value = plain(figure.label), plain(figure.value, "bold")
    room = min(value.cell_len, width - min(label.cell_len, width // 3) - 1)
    return joined(fit(label, width - room - 1), " ", fit(value, room))


class ProfileScreen(Page):
    HELP = (
        "Enter on a figure lists the games behind it, or opens the game if there is only one. "
        "'Against par' is wins divided by the wins that chance would give, with a ? under 5 plays. "
        "In the last results, W is a win, L any other result, and the newest is on the right."
    )
    CSS = """
    ProfileScreen {
        #body, #lists {
            height: 1fr;
        }

        Figures, Figures:focus {
            width: 1fr;
            height: 1fr;
            max-height: 100%;
            margin: 0 1;
            background: $background;
            background-tint: $background 0%;
        }

        Figures > .option-list--option-disabled {
            color: $foreground;
        }

        Figures:blur > .option-list--option-highlighted {
            background: $background;
        }

        RatingChart {
            display: none;
            height: 12;
            margin: 0 1;
        }

        #message {
            display: none;
            padding: 1 2;
        }

        &.-tall RatingChart {
            display: block;
        }

        &.-tall #body {
            padding-top: 1;
        }

        &.-wide #body {
            layout: horizontal;
        }

        &.-wide #lists {
            width: 88;
        }

        &.-wide RatingChart {
            display: block;
            width: 1fr;
            height: 1fr;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "enter", "games", "Its games", tooltip="The games behind the figure", priority=True
        ),
        Binding("p", "page", "Page", tooltip="Open the page of the line's person or title"),
        Binding("s", "statistics", "Statistics", tooltip="Every report, narrowed to this page"),
    ]

    def __init__(self, archive: Archive, subject: Subject) -> None:
        super().__init__(archive)
        self.subject, self._background = subject, Background(self)
        self._columns = Figures(), Figures()

    def compose(self) -> ComposeResult:
        yield from (TitleBar(), Static(id="message", markup=False))
        yield Container(Horizontal(*self._columns, id="lists"), RatingChart(), id="body")
        yield KeyBar()

    def on_screen_resume(self) -> None:
        """A game behind a figure may have been mended meanwhile."""
        scope, lists = self.subject.scope, 3 if self.subject.player else 2
        most = max(_FEWEST_LINES, min((self.app.size.height - 1) // lists - 2, _MOST_LINES))
        self.query_one(TitleBar).show(self.subject.name, "working…")
        self._background.start(lambda tables: profile(tables, scope, most), self._show, self._say)

    def on_unmount(self) -> None:
        self._background.cancel()

    def is_behind_for(self, key: str) -> bool:
        return self._background.busy and key != "escape"

    @property
    def _figure(self) -> Stat | None:
        return self.focused.figure if isinstance(self.focused, Figures) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "page" or bool(self._figure and self._figure.link)

    def _say(self, text: str) -> None:
        message = self.query_one("#message", Static)
        message.update(printable(text))
        message.display = bool(text)
        self.query_one(TitleBar).show(self.subject.name, self.subject.period or "all time")

    def _show(self, found: Profile) -> None:
        for column, is_left in zip(self._columns, (True, False), strict=True):
            sections = found.sections.items()
            column.show(
                {name: each for name, each in sections if (name in _ON_THE_LEFT) == is_left}
            )
        chart = self.query_one(RatingChart)
        chart.history = found.ratings
        chart.redraw()
        self._say("" if found.sections else "No counted play.")
        if not (self.focused and self.focused.can_focus):
            self.set_focus(self._columns[0])

    @on(OptionList.OptionHighlighted)
    def on_descendant_focus(self) -> None:
        self.refresh_bindings()

    @on(OptionList.OptionSelected)
    def action_games(self) -> None:
        figure, subject = self._figure, self.subject
        if figure is None:
            return

        def show(games: tuple[str, ...]) -> None:
            heading = f"{subject.name} · {figure.label}: {figure.value}"
            if len(games) == 1:
                self.post_message(Open("game", game=games[0], turn=0))
            else:
                self.post_message(Open("library", games=games, heading=heading))

        self._background.start(lambda c: games_behind(c, subject.scope, figure), show, self.tell)

    def action_page(self) -> None:
        if (figure := self._figure) and figure.link:
            self.post_message(Open("profile", subject=self.subject.about(*figure.link)))

    def action_statistics(self) -> None:
        self.post_message(Open("statistics", subject=self.subject))
