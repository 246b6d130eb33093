"""Recording and correcting a game, on the screen that replays it."""

from collections.abc import Callable

from textual import on
from textual.widget import Widget

from istanbul.archive import Archive
from istanbul.engine.core_events import COMMON_EXAMPLES
from istanbul.errors import ConflictError, IstanbulError, NotationError
from istanbul.game import corrections, log_narration
from istanbul.game.game import Game, Plan, RuleError
from istanbul_tui.cursor import Cursor
from istanbul_tui.dialogs import Ask, Confirm, Pick
from istanbul_tui.screens.game import keys
from istanbul_tui.screens.game.entry import Entry, Target
from istanbul_tui.screens.game.replaying import Replaying

_WHILE_TYPING = keys.actions_of(keys.TYPING)
_NOT_WHILE_TYPING = keys.actions_of(keys.REPLAYING) | {"back", "help"}
_TYPING_KEYS = {
    "a key, then space": "Take that choice; a click does the same",
    "enter": "Record the line",
    "tab": "Complete the word",
    "↓ pgdn": "More choices",
    "ctrl+f": "Keep an illegal line as played, flagged",
    "ctrl+z ctrl+y": "Undo, or clear the line; redo",
    "ctrl+t": "At the table: adjust, unseen turn, seats, setup, end the game",
    "esc ↑": "Stop typing, to look back or to fix a turn",
    "ctrl+p ctrl+q": "All commands; quit",
}


class Recording(Replaying):
    def __init__(
        self, archive: Archive, game: Game, turn: int = 0, recording: bool = False, text: str = ""
    ) -> None:
        super().__init__(archive, game, turn)
        self.entry = Entry(game.replay)
        self._is_recorder = recording
        self._put_aside = text
        self._begun_at, self._typed_before = game.seq, ""

    def below(self) -> list[Widget]:
        return [self.entry]

    def on_mount(self) -> None:
        rules = self.game.replay.rules
        self.set_class(bool(rules.drawing.sheet_line) or not rules.flow.has_movers(), "sheet")
        if self._is_recorder:
            self.action_record()

    @property
    def is_typing(self) -> bool:
        return self.has_class("recording")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in (_NOT_WHILE_TYPING if self.is_typing else _WHILE_TYPING)

    def help_sections(self) -> dict[str, dict[str, str]]:
        rules, sections = self.game.replay.rules, super().help_sections()
        notation = {
            "Notation": {
                **rules.notation.examples,
                **(COMMON_EXAMPLES if rules.flow.has_movers() else {}),
            }
        }
        if self.is_typing:
            return {"Keys": _TYPING_KEYS} | notation
        return sections | notation

    def present(self) -> None:
        if self.entry.replay is not self.game.replay and self.entry.target.verb:
            self._set_typing(False)
            self.entry.target = Target()
        self.entry.replay = self.game.replay
        if self.is_typing:
            self.show(*self.entry.present())
        else:
            super().present()

    def picked(self, value: object) -> None:
        if isinstance(value, str):
            self.entry.field.put(value)
        else:
            self._set_typing(False)
            super().picked(value)

    def _put_line_aside(self) -> None:
        if self.is_typing and not self.entry.target.verb:
            self._put_aside = self.entry.field.value

    def _set_typing(self, typing: bool) -> None:
        if not typing:
            self._put_line_aside()
        self.set_class(typing, "recording")
        self.set_focus(self.entry.field if typing else None)
        self.refresh_bindings()

    def start_typing(self, text: str = "", target: Target | None = None) -> None:
        self.stop_autoplay()
        self.remove_class("charting")
        self._put_line_aside()
        self.entry.replay, self.entry.target = self.game.replay, target or Target()
        self.entry.field.put(text)
        self._begun_at = self.game.seq
        if target is None:
            self._is_recorder = True
            self.cursor = self.cursor.to(len(self.game.replay.lines))
        self._set_typing(True)
        self.present()

    def action_record(self) -> None:
        self.start_typing(self._put_aside)

    def action_stop_typing(self) -> None:
        self._set_typing(False)
        self.present()

    @on(Entry.Changed)
    def _typed(self) -> None:
        if not self._typed_before:
            self._begun_at = self.game.seq
        self._typed_before = self.entry.field.value
        if not self.text_follows:
            self.present()

    @on(Entry.Submitted)
    def _submitted(self) -> None:
        self._submit(force=False)

    def action_force(self) -> None:
        self._submit(force=True)

    def _submit(self, force: bool) -> None:
        text, target = self.entry.field.value, self.entry.target
        if not text.strip():
            return
        if target.verb == "fix":
            self.confirm(
                f"Fix turn {target.address}", lambda _: corrections.fix(target.address, text)
            )
        elif target.verb == "insert":
            title = f"Insert turn {target.address}"
            self.confirm(
                title, lambda reseat: corrections.insert(target.address, text, reseat), reseats=True
            )
        else:
            self._add(text, force)

    def _add(self, text: str, force: bool) -> None:
        """A line that was begun before somebody else's arrived may be the same turn again."""
        try:
            self.game.add(text, force=force, expected_seq=self._begun_at)
        except RuleError as error:
            self._refuse(f"⚑ {error.violations[0].message}.", "ctrl+f keeps it as played.")
        except NotationError as error:
            self._refuse(f"✗ {error}")
        except ConflictError:
            self._begun_at = self.game.seq
            self._show_end()
            self._refuse(
                "✗ Somebody else has just recorded something. Look again before you enter this."
            )
        except (IstanbulError, OSError) as error:
            self.complain(error)
        else:
            self.entry.field.put("")
            self._put_aside, self._begun_at = "", self.game.seq
            self._show_end()

    def _show_error(self, error: IstanbulError) -> None:
        if self.is_typing:
            self._refuse(f"✗ {error}")
        else:
            self.complain(error)

    def _refuse(self, fault: str, advice: str = "") -> None:
        self.show(self.entry.present()[0], [("fault", fault), ("aside", advice)])

    def _show_end(self) -> None:
        replay = self.game.replay
        if replay.status != "playing":
            self._set_typing(False)
        self.move(Cursor(replay).to(len(replay.lines)))

    def correct(self, plan: Plan, seen: int | None = None) -> bool:
        """Write a correction. One that breaks a rule has been previewed, and is kept as played."""
        following = self.cursor.at_end
        try:
            self.game.correct(plan, force=True, expected_seq=seen or self.game.seq)
        except (IstanbulError, OSError) as error:
            self.complain(error)
            self.cursor = Cursor(self.game.replay).to(self.cursor.shown)
            self.present()
            return False
        self._begun_at = self.game.seq
        if following:
            self._show_end()
        else:
            self.move(Cursor(self.game.replay).to(self.cursor.shown))
        return True

    def confirm(self, title: str, plan_for: Callable[[bool], Plan], reseats: bool = False) -> None:
        """Show what a correction does to the later turns, and write it on Enter."""
        seen = self.game.seq

        def effects(reseat: bool) -> list[str]:
            try:
                return log_narration.consequences(self.game.preview(plan_for(reseat)))
            except IstanbulError as error:
                return [f"That cannot be done: {error}"]

        def answered(reseat: bool | None) -> None:
            if reseat is not None and self.correct(plan_for(reseat), seen):
                self._record_on()

        try:
            self.game.preview(plan_for(False))
        except IstanbulError as error:
            self._show_error(error)
            return
        switch = (
            "reseat the later turns" if reseats and self.game.replay.rules.flow.has_order() else ""
        )
        self.app.push_screen(Confirm(title, effects, switch), answered)

    def _record_on(self) -> None:
        """Whoever left the line to mend an old turn gets it back, as the table is waiting."""
        if self._is_recorder and self.game.replay.status == "playing" and not self.is_typing:
            self.action_record()

    def action_fix(self) -> None:
        if line := self.cursor.line:
            seat = 0 if line.is_stranded else line.move.seat
            self.start_typing(
                self.game.replay.notation(line),
                Target("fix", line.address, self.cursor.shown - 1, seat),
            )
        else:
            self.fix_setup()

    def fix_setup(self) -> None:
        replay = self.game.replay
        setup = sum(line.turn == 0 for line in replay.lines)
        self.start_typing(
            "layout " * ("layout" in replay.rules.notation.words), Target("fix", "0", setup)
        )

    def action_insert(self) -> None:
        line = self.cursor.line or next(iter(self.game.replay.lines), None)
        self.start_typing(
            "", Target("insert", line.address, max(0, self.cursor.shown - 1)) if line else None
        )

    def action_strike(self) -> None:
        if line := self.cursor.line:
            title = f"Strike turn {line.address}"
            self.confirm(
                title, lambda reseat: corrections.strike(line.address, reseat), reseats=True
            )

    def action_undo(self) -> None:
        self._step(corrections.undo)

    def action_undo_typing(self) -> None:
        if self.entry.field.value:
            self.entry.field.put("")
        else:
            self.action_undo()

    def action_redo(self) -> None:
        branches, seen = self.game.undo_tree.redoable, self.game.seq
        if len(branches) < 2:
            self._step(corrections.redo())
            return
        items = [
            (str(n), log_narration.describe_record(each, self.game.records))
            for n, each in enumerate(branches, 1)
        ]

        def redo(index: int | None) -> None:
            if index is not None:
                self._step(corrections.redo(index + 1), seen)

        self.app.push_screen(Pick("Redo which?", items), redo)

    def _step(self, plan: Plan, seen: int | None = None) -> None:
        if self.correct(plan, seen):
            self.app.clear_notifications()
            self.tell(log_narration.describe_record(self.game.records[-1], self.game.records))

    def action_note(self) -> None:
        address = self.cursor.line.address if self.cursor.line else "0"
        question = f"A note on turn {address}" if self.cursor.line else "A note on the game"

        def write(text: str | None) -> None:
            if text:
                self.correct(corrections.note(text, address))

        self.app.push_screen(Ask(question), write)
