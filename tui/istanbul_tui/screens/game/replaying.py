"""Looking through a game. `Recording` adds the writing."""

from collections.abc import Iterator
from dataclasses import replace

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.timer import Timer
from textual.widget import Widget

from istanbul.analysis.review.earlier import earlier_games
from istanbul.analysis.review.findings import TurningPoint
from istanbul.analysis.review.series import all_series
from istanbul.analysis.review.summary import review
from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game import log_narration, narration, timing
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.presentation import turns
from istanbul.presentation.boards import boards_in
from istanbul.presentation.scene import Scene
from istanbul.presentation.series import Series
from istanbul.text import listing, plural
from istanbul_tui.chart import Chart
from istanbul_tui.cursor import Cursor
from istanbul_tui.dialogs import Ask, HelpScreen
from istanbul_tui.drawings.composing import Composing, Filling
from istanbul_tui.navigation import Open
from istanbul_tui.page import KeyBar, Page, TitleBar
from istanbul_tui.panel import Panel, ScenePanel
from istanbul_tui.screens.game.holdings import Holdings
from istanbul_tui.screens.game.legend import signs_explained
from istanbul_tui.screens.game.panels import Drawing, Facts, Story
from istanbul_tui.screens.game.turn_list import Timeline, TurnList

_POLL_SECONDS = 0.25
_MOST_LINES_REVIEWED_UNASKED = 300
_OFFER = " Press v for the review."


def _swing(replay: Replay, point: TurningPoint) -> str:
    if point.change is None:
        return f"▲ {point.text}"
    way, size = (
        "rises" if point.change > 0 else "falls",
        plural(round(100 * abs(point.change)), "point"),
    )
    name = next((side.name for side in replay.sides if point.seat in side.seats), "")
    return f"▲ Turning point: {name}'s chance {way} by {size}."


class Replaying(Page):
    AUTO_FOCUS = ""

    def __init__(self, archive: Archive, game: Game, turn: int = 0) -> None:
        super().__init__(archive)
        self.game = game
        self.cursor = Cursor(game.replay).to_turn(turn)
        self._title, self._story, self._chart = TitleBar(), Story(), Chart("c next chart")
        self._panels: list[ScenePanel] = [Drawing(), TurnList(), Holdings(), Timeline()]
        self._panels.append(self._chart)
        self._past = earlier_games(archive, game.replay)
        self._series: list[Series] = []
        self._turning_points: dict[int, TurningPoint] | None = None
        self._series_index, self._charted = 0, (game.replay, -1)
        self._autoplay: Timer | None = None
        self._seconds_a_turn = 1.0
        self._last_error = ""

    def compose(self) -> ComposeResult:
        drawing, turn_list, holdings, timeline, chart = self._panels
        replay, side, under = self.game.replay, [turn_list], [holdings]
        # A board of squares cannot shrink, so it gets the height and the rest goes beside it.
        if any(each.style == "squares" for each in boards_in(replay.rules, replay.start)):
            self.add_class("squares")
            self._panels.append(facts := Facts())
            side, under = [holdings, facts, turn_list], []
        yield self._title
        yield Horizontal(drawing, Vertical(*side, id="side"), id="top")
        yield from under
        yield from (self._story, chart, timeline)
        yield from self.below()
        yield KeyBar()
        self.present()

    def help_text(self) -> str:
        return signs_explained(self.game.replay)

    def commands(self) -> Iterator[tuple[str, Binding]]:
        gain = turns.gain_name(self.game.replay.rules)
        for keys, binding in super().commands():
            yield keys, replace(binding, tooltip=binding.tooltip.replace("{gain}", gain))

    def below(self) -> list[Widget]:
        return []

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self.take_in_other_writers)

    def take_in_other_writers(self) -> None:
        following = self.cursor.at_end
        try:
            if self.game.refresh():
                self.move(
                    Cursor(self.game.replay).to(
                        len(self.game.replay.lines) if following else self.cursor.shown
                    )
                )
        except (IstanbulError, OSError) as error:
            if str(error) != self._last_error:
                self._last_error = str(error)
                self.complain(error)

    def move(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.present()

    def present(self) -> None:
        self._update_charts()
        self.show(self.cursor.scene, self._told(self.cursor))

    def show(self, scene: Scene, story: list[tuple[str, str]]) -> None:
        self._chart.series = (
            self._series[self._series_index % len(self._series)] if self._series else None
        )
        for panel in self._panels:
            panel.show(scene)
        self._story.show(story)
        self._title.show(self._heading(), self._progress(scene))

    def _update_charts(self) -> None:
        """The chances come first once the game is over. Until then they are shown on request."""
        replay = self.game.replay
        if self._charted == (replay, len(replay.lines)):
            return
        is_over = replay.status != "playing"
        self._charted = replay, len(replay.lines)
        self._series = all_series(replay, is_over, self._past) if replay.names else []
        self._turning_points, self._chart.marks = None, ()
        if is_over and len(replay.lines) <= _MOST_LINES_REVIEWED_UNASKED:
            self._find_turning_points()

    def _find_turning_points(self) -> dict[int, TurningPoint]:
        if self._turning_points is None:
            replay = self.game.replay
            found = review(replay, self._past).turning_points if self._can_be_reviewed else []
            self._turning_points = {point.turn: point for point in found}
            self._chart.marks = list(self._turning_points)
        return self._turning_points

    @property
    def _can_be_reviewed(self) -> bool:
        return bool(self.game.replay.turn and self.game.replay.names)

    def _heading(self) -> str:
        replay = self.game.replay
        header, details = replay.header, replay.details
        when = "simulated" if header.simulated else str(details.played_on or "")
        kind = "voided" if replay.history.voided else "what-if" if header.parent else ""
        return " · ".join(filter(None, (details.title.name, kind, when, details.location)))

    def _progress(self, scene: Scene) -> str:
        replay, clock = scene.replay, scene.state.clock
        if isinstance(scene, Filling) and replay.status != "playing":
            return "correcting"
        if isinstance(scene, Composing | Filling):
            closing = " · last round" if replay.rules.ending(scene.state) else ""
            done = replay.lines[scene.shown - 1].turn if scene.shown else 0
            return f"recording · turn {done + 1}{closing}"
        turn = self.cursor.line.turn if self.cursor.line else 0
        playing = f"playing {1 / self._seconds_a_turn:g}/s · " if self._autoplay else ""
        return (
            f"{playing}turn {turn} of {replay.turn} · round {clock.round}"
            if replay.turn
            else replay.status
        )

    def _told(self, cursor: Cursor) -> list[tuple[str, str]]:
        replay, line = self.game.replay, cursor.line
        told = []
        if cursor.at_end:
            offer = self._can_be_reviewed and replay.status == "finished"
            told.append(("result", narration.verdict(replay) + _OFFER * offer))
        elif line and not line.aside and (point := (self._turning_points or {}).get(line.turn)):
            told.append(("result", _swing(replay, point)))
        if line:
            told += [("fault", f"⚑ {violation.message}.") for violation in line.violations]
            told += [("note", f"✎ {note}") for note in replay.notes(line)]
            told.append(("", narration.sentence(replay, line, cursor.events)))
        if not line or not line.turn:
            details, minutes = replay.details, timing.minutes(replay)
            facts = [
                details.variant,
                f"{minutes} minutes" if minutes else "",
                listing([each.name for each in details.expansions]),
            ]
            told.append(("aside", " · ".join(filter(None, facts))))
            told += [
                ("note", f"✎ {note}") for note in (details.comments, *replay.notes(None)) if note
            ]
            told += [("aside", "→ steps through the game, and ? shows all the keys.")] * bool(
                replay.turn
            )
        return told

    @on(Panel.Picked)
    def _clicked(self, event: Panel.Picked) -> None:
        self.picked(event.value)

    def picked(self, value: object) -> None:
        if isinstance(value, int):
            self.move(self.cursor.to(value))

    def action_turn(self, step: int) -> None:
        self.move(self.cursor.by_turn(step))

    def action_round(self, step: int) -> None:
        self.move(self.cursor.by_round(step))

    def action_event(self, step: int) -> None:
        self.move(self.cursor.by_event(step))

    def action_jump(self, end: int) -> None:
        self.move(self.cursor.to(len(self.game.replay.lines) if end else 0))

    def action_go_to_turn(self) -> None:
        def go(answer: str | None) -> None:
            try:
                if answer:
                    self.move(
                        self.cursor.to(
                            0 if answer == "0" else self.game.replay.index_of(answer) + 1
                        )
                    )
            except IstanbulError as error:
                self.complain(error)

        self.app.push_screen(Ask("Go to which turn?", hint=f"0 to {self.game.replay.turn}"), go)

    def action_find(self, what: str) -> None:
        replay = self.game.replay
        tests = {
            "flag": lambda line: line.violations,
            "note": replay.notes,
            "gain": lambda line: turns.is_gain(replay, line),
            "turning point": lambda line: (
                not line.aside and line.turn in self._find_turning_points()
            ),
        }
        if found := self.cursor.to_next(tests[what]):
            self.move(found)
        else:
            name = turns.gain_name(replay.rules) if what == "gain" else what
            self.tell(f"This game has no {name}.")

    def action_review(self) -> None:
        if self._can_be_reviewed:
            self.post_message(Open("review", path=self.game.path))
        else:
            self.tell("This game has no turns to review.")

    def action_autoplay(self) -> None:
        if self._autoplay is None:
            self.cursor = self.cursor.to(0) if self.cursor.at_end else self.cursor
            self._autoplay = self.set_interval(self._seconds_a_turn, self._play_on)
        else:
            self.stop_autoplay()
        self.present()

    def stop_autoplay(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
        self._autoplay = None

    def _play_on(self) -> None:
        cursor = self.cursor.by_turn(1)
        if cursor.at_end or not self.is_active:
            self.stop_autoplay()
        self.move(cursor if self.is_active else self.cursor)

    def action_speed(self, factor: float) -> None:
        self._seconds_a_turn = max(1 / 16, min(4, self._seconds_a_turn / factor))
        self.stop_autoplay()
        self.action_autoplay()

    def action_chart(self) -> None:
        """On a low screen the charts take the board's place, and the last one gives it back."""
        if self.has_class("-tall"):
            self._series_index += 1
        elif self.has_class("charting"):
            self._series_index = (self._series_index + 1) % max(len(self._series), 1)
            self.set_class(self._series_index > 0, "charting")
        else:
            self._series_index = 0
            self.set_class(bool(self.game.replay.lines), "charting")
        self.present()

    def action_history(self) -> None:
        rows = {
            f"{record.seq:>4}  {record.at.astimezone():%m-%d %H:%M}": (
                "(undone) " if undone else ""
            )
            + text
            for record, text, undone in log_narration.history(self.game)
        }
        self.app.push_screen(
            HelpScreen(
                "",
                {"Everything written, the newest first": dict(reversed(rows.items()))},
                "History",
            )
        )
