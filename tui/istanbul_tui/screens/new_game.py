"""Starting a game. Everything is filled in from last time, so Enter may be all that it takes."""

from random import Random
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input, Label, Static

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.engine.options import documented_options, parse_settings
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError, explain
from istanbul.game import layouts, seating
from istanbul.game.draft import Draft
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.presentation.boards import boards_in
from istanbul.presentation.scene import Scene
from istanbul.text import printable
from istanbul_tui.dialogs import Dialog, HelpScreen
from istanbul_tui.drawings import position
from istanbul_tui.navigation import Open, tell
from istanbul_tui.panel import Panel, clickable

_DEAL, _LATER = "random", "type it"
_KEYS = {
    "↑ ↓ tab": "Go from field to field",
    "← →": "Choose the game or the layout",
    "space": "Deal another random layout",
    "enter": "Start recording",
}


class Switcher(Panel, can_focus=True):
    """One of a few words, chosen with the arrow keys or the mouse."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous"),
        Binding("right", "turn(1)", "Next"),
        Binding("space", "turn(0)", "Again"),
    ]

    class Changed(Message):
        def __init__(self, id: str | None) -> None:
            super().__init__()
            self.id = id

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self.labels: list[str] = []
        self.value = ""

    def offer(self, labels: list[str], value: str = "") -> None:
        self.labels, self.value = labels, value or next(iter(labels), "")
        self.redraw()

    def draw(self, width: int, height: int) -> list[Text]:
        chosen = "bold reverse" if self.has_focus else "bold"
        words = (
            clickable(
                Text(f"[{each}]", chosen) if each == self.value else Text(each, self.palette.muted),
                each,
            )
            for each in self.labels
        )
        return [Text.assemble((" · ", self.palette.frame)).join(words)]

    def watch_has_focus(self, _: bool) -> None:
        self.redraw()

    def action_turn(self, step: int) -> None:
        self._choose(self.labels[(self.labels.index(self.value) + step) % len(self.labels)])

    def on_panel_picked(self, event: Panel.Picked) -> None:
        self._choose(event.value)

    def _choose(self, value: str) -> None:
        self.offer(self.labels, value)
        self.post_message(self.Changed(self.id))


class Preview(Panel):
    replay: Replay | None = None

    def draw(self, width: int, height: int) -> list[Text]:
        if self.replay is None:
            return []
        state = self.replay.state
        scene = Scene(self.replay, len(self.replay.lines), state, state)
        return position.draw(scene, self.palette, width, height)


class NewGameScreen(Dialog[None]):
    CSS = """
    NewGameScreen {
        .dialog {
            width: 80;
        }

        .field {
            height: 1;

            Label {
                width: 9;
                text-style: bold;
            }

            Input, Switcher {
                width: 1fr;
                margin: 0;
            }
        }

        Preview {
            height: 12;
            margin-top: 1;
        }

        #fault {
            height: auto;
            color: $text-error;
        }

        &.-tall .field {
            margin-bottom: 1;
        }

        &.-tall Preview {
            height: 20;
        }

        &.-tall .dialog {
            width: 100;
            padding: 1 2;
        }
    }
    """
    AUTO_FOCUS = "#players"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "start", "Start", priority=True),
        Binding("up", "app.focus_previous", "Previous field", priority=True),
        Binding("down", "app.focus_next", "Next field", priority=True),
        Binding("f1", "help", "Help"),
    ]

    def __init__(self, archive: Archive) -> None:
        super().__init__()
        self.archive = archive
        self._seed = Random().random()
        self._layouts: dict[str, str] = {}
        self._offered_title = ""
        self._previous: Game | None = None

    @property
    def _rules(self) -> AnyRuleset:
        return registry.load(self.query_one("#ruleset", Switcher).value)

    def compose(self) -> ComposeResult:
        fields = {
            "Game": Switcher("ruleset"),
            "Title": Input(id="title", compact=True),
            "Players": Input(placeholder="in seat order: Ann, Ben, Cy", id="players", compact=True),
            "Layout": Switcher("layout"),
            "Options": Input(placeholder="none; F1 lists them", id="options", compact=True),
        }
        rows = [
            Horizontal(Label(name), field, classes="field", id=f"{field.id}-row")
            for name, field in fields.items()
        ]
        keys = "↑↓ field · ←→ choose · enter start · f1 help · esc cancel"
        box = self.frame("New game", keys, *rows, Preview(), Static(id="fault", markup=False))
        box.can_focus = False
        yield box

    def on_mount(self) -> None:
        last = self.archive.latest()
        names = [rules.name for rules in registry.loadable()]
        self.query_one("#ruleset", Switcher).offer(names, last.replay.rules.name if last else "")
        self.query_one("#players", Input).value = ", ".join(last.replay.names) if last else ""
        self._choose_ruleset()

    def _choose_ruleset(self) -> None:
        rules, self._previous = self._rules, self.archive.latest(self._rules.name)
        title = self.query_one("#title", Input)
        title.placeholder = rules.title
        # A score sheet is often for the same title again. What the user typed stays.
        again = self._previous.replay.details.title.name if self._previous else ""
        if title.value == self._offered_title:
            title.value = self._offered_title = "" if rules.flow.has_movers() else again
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
        self._choose_ruleset() if event.id == "ruleset" else self._preview()

    def action_start(self) -> None:
        title, players, options = (
            self.query_one(f"#{id}", Input).value for id in ("title", "players", "options")
        )
        try:
            settings = parse_settings(options.split())
            draft = self.archive.draft(
                self._rules.name,
                seating.split_names(players),
                title=title.strip() or None,
                options=settings,
            )
            if not draft.replay.names:
                raise IstanbulError("name the players, in seat order")
            to_type = self.query_one("#layout", Switcher).value == _LATER
            text = "layout " * (to_type and "layout" in self._rules.notation.words)
            # A layout that is typed as an option outranks the one that was filled in.
            is_laid_out = layouts.asked_for(draft.replay, settings)
            game = self.archive.store(draft if is_laid_out else self._laid_out(draft))
        except (IstanbulError, OSError) as error:
            self.query_one("#fault", Static).update(f"✗ {printable(explain(error))}")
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
