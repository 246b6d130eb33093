"""Starting a game. Everything is filled in from last time, so Enter may be all that it takes."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Label, Static

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.engine.options import documented_options, parse_settings
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError, explain
from istanbul.game import layouts, seating
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.near_names import NearName, near_names
from istanbul.presentation.boards import boards_in
from istanbul.presentation.scene import Scene
from istanbul.text import bare, listing, printable
from istanbul_tui.dialogs import Dialog, HelpScreen
from istanbul_tui.drawings import position
from istanbul_tui.navigation import Open, tell
from istanbul_tui.panel import Panel, Showing, fit, joined, plain
from istanbul_tui.people import People
from istanbul_tui.spelling import ask_about
from istanbul_tui.switcher import Switcher
from istanbul_tui.titles import Titles

_DEAL, _LATER = "random", "type it"
_KEYS = {
    "↑ ↓ tab": "Go from field to field",
    "← →": "Choose the game or the layout; in the title and the players, → completes a name",
    "space": "Deal another random layout",
    "enter": "Start recording",
}


class Preview(Panel):
    replay: Replay | None = None

    def draw(self, width: int, height: int) -> list[Text]:
        if self.replay is None:
            return []
        state = self.replay.state
        scene = Scene(self.replay, len(self.replay.lines), state, state)
        return position.draw(scene, self.palette, width, height)


class About(Showing[list[tuple[str, str]]]):
    """What there is to know about the game that is chosen, as labelled lines."""

    def draw(self, width: int, height: int) -> list[Text]:
        room = min(width // 2, max((len(label) for label, _ in self.subject), default=0) + 2)
        return [
            fit(joined(fit(plain(label), room), plain(text, self.palette.muted)), width)
            for label, text in self.subject
        ]


def _teams(typed: str) -> list[str]:
    """`Red=Ann,Cy Blue=Ben,Di`, or with a ; or a / between the teams."""
    has_parts = re.search("[;/]", typed)
    parts = re.split("[;/]" if has_parts else r"\s+(?=[^\s,=]+\s*=)", typed)
    return [part.strip(" ,") for part in parts if part.strip(" ,")]


class NewGameScreen(Dialog[None]):
    CSS_PATH = "new_game.tcss"
    AUTO_FOCUS = "#players"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "Start", priority=True),
        Binding("up", "app.focus_previous", "Previous field", priority=True),
        Binding("down", "app.focus_next", "Next field", priority=True),
        Binding("f1", "help", "Help"),
    ]

    def __init__(self, archive: Archive, title: str = "", players: Sequence[str] = ()) -> None:
        super().__init__()
        self.archive = archive
        self._given = title, players
        self._seed = Random().random()
        self._layouts: dict[str, str] = {}
        self._offered_title: str | None = ""
        self._previous: Game | None = None
        self._titles, self._about = Titles(archive), About()
        self._about.subject = []
        self._rulesets: list[str] = []
        self._is_chosen = False
        self._confirmed: set[str] = set()
        self._rules = registry.load(PLAIN_SHEET)

    def compose(self) -> ComposeResult:
        fields = {
            "Game": Switcher("ruleset"),
            "Title": Input(id="title", compact=True, suggester=self._titles),
            "Players": Input(
                placeholder="in seat order: Ann, Ben, Cy",
                id="players",
                compact=True,
                suggester=People(self.archive),
            ),
            "Teams": Input(
                placeholder="if you like: Red=Ann,Cy Blue=Ben,Di", id="teams", compact=True
            ),
            "Layout": Switcher("layout"),
            "Options": Input(placeholder="none; F1 lists them", id="options", compact=True),
        }
        rows = [
            Horizontal(Label(name), field, classes="field", id=f"{field.id}-row")
            for name, field in fields.items()
        ]
        keys = "↑↓ field · ←→ choose · enter start · f1 help · esc cancel"
        box = self.frame(
            "New game", keys, *rows, self._about, Preview(), Static(id="fault", markup=False)
        )
        box.can_focus = False
        yield box

    def on_mount(self) -> None:
        last = self.archive.latest()
        self._rulesets = [rules.name for rules in registry.loadable()]
        again = last.replay.rules.name if last else ""
        self._offer([again] if again else [], again)
        seats = self.query_one("#players", Input)
        seats.value = ", ".join(last.replay.names) if last else ""
        self._choose_ruleset()
        title, players = self._given
        if title:
            self._titles.exact, self._offered_title = title, None
            self._offer([], PLAIN_SHEET)
            self._choose_ruleset()
            self.query_one("#title", Input).value = title
        if players:
            seats.value = ", ".join(players)
        seats.select_all()

    def _read_rules(self) -> AnyRuleset:
        """A pad's file can be deleted or spoilt at any time, even while this form is open."""
        switcher = self.query_one("#ruleset", Switcher)
        try:
            return registry.find(switcher.value, self.archive.folder)
        except (IstanbulError, OSError) as error:
            if self._typed("title"):
                self._show_fault(error)
            self._offer([], PLAIN_SHEET)
            return registry.load(PLAIN_SHEET)

    def _show_fault(self, error: IstanbulError | OSError | None) -> None:
        told = f"✗ {printable(explain(error))}" if error else ""
        self.query_one("#fault", Static).update(told)

    def _offer(self, pads: list[str], chosen: str) -> None:
        self.query_one("#ruleset", Switcher).offer([*dict.fromkeys(self._rulesets + pads)], chosen)

    @on(Input.Changed, "#title")
    def _title_typed(self, event: Input.Changed) -> None:
        """A title takes its pad or ruleset. One that has neither takes the plain sheet."""
        typed, before = event.value, self._rules
        if typed == self._offered_title:
            return
        self._show_fault(None)
        found = [each.ruleset for each in self._titles.meant(typed)]
        found.sort(key=lambda name: (name != before.name, len(name)))
        chosen = before.name if self._stays(before, typed) else next(iter(found), PLAIN_SHEET)
        self._offer([*found, chosen], chosen)
        self._offered_title = None
        if chosen == before.name:
            self._describe()
        else:
            self._choose_ruleset()

    def _stays(self, rules: AnyRuleset, title: str) -> bool:
        """A ruleset stays if it was chosen, or for a title such as 'Istanbul with Mocha'."""
        is_pad = rules.definition is not None
        if self._is_chosen and not is_pad:
            return True
        if title == self._titles.exact:
            return False
        return not title.strip() or (not is_pad and bare(rules.title) in bare(title))

    @on(Input.Changed, "#players, #teams")
    def _seats_typed(self) -> None:
        self._show_fault(None)
        self._describe()

    def _typed(self, id: str) -> str:
        return self.query_one(f"#{id}", Input).value

    def _describe(self) -> None:
        rules, title = self._rules, self._typed("title")
        is_sheet = rules.name == PLAIN_SHEET
        self.query_one("#teams-row").display = is_sheet or bool(rules.definition)
        lines = []
        if is_sheet and (like := self._titles.like(title)):
            lines.append(("With a pad", ", ".join(dict.fromkeys(each.name for each in like))))
        if rules.definition:
            counts = sorted({rules.seats[0], rules.seats[-1]})
            lines.append((rules.title, f"for {' to '.join(map(str, counts))} players"))
            if rules.setup.teams:
                lines.append(("Teams", self._teams_as_typed()))
        if is_sheet or rules.definition:
            options = documented_options(rules)
            lines += [(f"{name}={default}", text) for name, default, text in options]
        self._about.styles.height, self._about.display = min(len(lines), 13), bool(lines)
        self._about.show(lines)

    def _teams_as_typed(self) -> str:
        try:
            replay = self._draft({}).replay
        except (IstanbulError, OSError):
            return "they take turns round the table, unless you name them"
        members = (listing([*map(replay.name, side.seats)]) for side in replay.sides)
        return " against ".join(members)

    def _draft(self, settings: dict[str, Any]) -> Draft:
        rules, title = self._rules, self._typed("title").strip()
        is_its_own = any(each.ruleset == rules.name for each in self._titles.meant(title))
        has_teams = self.query_one("#teams-row").display
        return self.archive.draft(
            rules.name,
            seating.split_names(self._typed("players")),
            title=None if is_its_own else title or None,
            options=settings,
            declared=seating.Declared(teams=_teams(self._typed("teams")) if has_teams else ()),
        )

    def _choose_ruleset(self) -> None:
        rules = self._rules = self._read_rules()
        self._previous = self.archive.latest(rules.name)
        title = self.query_one("#title", Input)
        title.placeholder = f"{rules.title}, or type any title"
        # A score sheet is often for the same title again. What the user typed stays.
        again = self._previous.replay.details.title.name if self._previous else ""
        if title.value == self._offered_title:
            title.value = self._offered_title = again if rules.name == PLAIN_SHEET else ""
        self._describe()
        if rules.definition:
            self._layouts = {}
            self.query_one("#layout", Switcher).offer([])
            self.query_one("#layout-row").display = self.query_one(Preview).display = False
            return
        fresh = self._sample(rules).replay.state
        self._layouts = dict(
            rules.setup.layouts(self._previous.replay.state if self._previous else fresh)
        )
        if not self._previous:
            self._layouts.pop("as last time", None)
        can_deal = bool(rules.bots.shuffle(fresh, Random(0)))
        labels = [*self._layouts, *([_DEAL, _LATER] if can_deal else [])]
        self.query_one("#layout", Switcher).offer(labels)
        self.query_one("#layout-row").display = bool(labels)
        self._preview()

    def _sample(self, rules: AnyRuleset) -> Draft:
        """A game with stand-in names, to look at before there are players."""
        names = [
            chr(ord("A") + seat) for seat in range(min(max(rules.seats[0], 3), rules.seats[-1]))
        ]
        # No such folder exists, so no earlier game and no faulty file has a say in the sample.
        return Archive(self.archive.folder / ".none").draft(rules.name, names)

    def _laid_out(self, draft: Draft) -> Draft:
        choice, state = self.query_one("#layout", Switcher).value, draft.replay.state
        if choice == _DEAL:
            # Only the layout: the rest of the setup comes from the real box.
            layout = draft.replay.rules.bots.shuffle(state, Random(self._seed))[:1]
            draft.add_move(Move(state.clock.next_seat, tuple(layout), aside=True))
        elif choice in self._layouts:
            draft.add(self._layouts[choice])
        return draft

    def _preview(self) -> None:
        preview = self.query_one(Preview)
        preview.replay = self._laid_out(self._sample(self._rules)).replay
        preview.display = any(each.is_grid for each in boards_in(self._rules, preview.replay.state))
        preview.redraw()

    @on(Switcher.Changed)
    def _switched(self, event: Switcher.Changed) -> None:
        self._seed = Random().random()
        if event.id == "ruleset":
            self._is_chosen = True
            self._choose_ruleset()
        else:
            self._preview()

    def action_start(self) -> None:
        title, names = self._typed("title"), seating.split_names(self._typed("players"))
        found = near_names(self.archive, "" if self._titles.meant(title) else title, names)
        doubts = [each for each in found if each.typed not in self._confirmed]
        ask_about(self.app, doubts, self._respell, self._start)

    def _respell(self, near: NearName, meant: str) -> None:
        self._confirmed.add(meant)
        for id in ("title",) if near.kind == "title" else ("players", "teams"):
            field, typed = self.query_one(f"#{id}", Input), re.escape(near.typed)
            # Names stand apart by spaces only where there is no comma.
            listed = field.value
            if id == "players":
                names = seating.split_names(listed)
                listed = ", ".join(names) if len(names) > 1 else f"{''.join(names)},"
            field.value = re.sub(rf"(?<!\w){typed}(?!\w)", lambda _: meant, listed, count=1)

    def _start(self) -> None:
        try:
            settings = parse_settings(self._typed("options").split())
            draft = self._draft(settings)
            if not draft.replay.names:
                raise IstanbulError("name the players, in seat order")
            to_type = self.query_one("#layout", Switcher).value == _LATER
            text = "layout " if to_type and "layout" in self._rules.notation.words else ""
            # A layout that is typed as an option outranks the one that was filled in.
            is_laid_out = layouts.asked_for(draft.replay, settings)
            game = self.archive.store(draft if is_laid_out else self._laid_out(draft))
        except (IstanbulError, OSError) as error:
            self._show_fault(error)
        else:
            for notice in draft.notices:
                tell(self.app, notice)
            self.dismiss()
            self.app.post_message(Open("game", game=game, recording=True, text=text))

    def action_help(self) -> None:
        options = {
            f"{name}={default}": text for name, default, text in documented_options(self._rules)
        }
        self.app.push_screen(
            HelpScreen("", {"Keys": _KEYS, f"Options of {self._rules.title}": options})
        )
