"""The menu for what goes wrong at a real table. Each item leads into an ordinary correction."""

from collections.abc import Callable

from istanbul.game import corrections, edits, seating
from istanbul_tui.dialogs import Ask, Pick
from istanbul_tui.screens.game.recording import Recording

Item = tuple[str, str, Callable[[], object]]


class Mishaps:
    def __init__(self, screen: Recording) -> None:
        self.screen = screen
        self.replay = screen.game.replay

    def _pick(self, question: str, items: list[Item]) -> None:
        def picked(index: int | None) -> None:
            if index is not None:
                items[index][2]()

        self.screen.app.push_screen(Pick(question, [item[:2] for item in items]), picked)

    def _players(self, then: Callable[[int], object], label: str = "{}") -> list[Item]:
        return [
            (str(seat), label.format(name), lambda seat=seat: then(seat))  # type: ignore[misc]
            for seat, name in enumerate(self.replay.names, 1)
        ]

    def _line_for(self, question: str, text: str) -> Callable[[], None]:
        """Ask who, then start a line for that player."""

        def start(seat: int) -> None:
            name = self.replay.name(seat)
            self.screen.start_typing(f"{name if len(name) <= 20 else seat}: {text}")

        return lambda: self._pick(question, self._players(start))

    def open(self) -> None:
        screen, flow = self.screen, self.replay.rules.flow
        adjust = self._line_for("Whose?", "adjust ")
        items: list[Item] = [("a", "The table says otherwise: adjust what a player has", adjust)]
        if flow.has_movers():
            items.append(("u", "A turn that nobody saw", lambda: screen.start_typing("?")))
            if flow.can_resume():
                label = "Start recording in mid-game: who is next, and the round"
                items.append(("m", label, self._line_for("Who is next?", "resume ")))
            items.append(("s", "The layout or the setup is wrong", screen.fix_setup))
        items.append(("p", "The players or their order are wrong", self._seats))
        items.append(("l", "A player leaves", self._line_for("Who leaves?", "quit")))
        if self.replay.details.status in ("finished", "abandoned"):
            reopen = edits.edit({"status": "playing"})
            items.append(("r", "Reopen the game", lambda: screen.correct(reopen)))
        else:
            items.append(("e", "End the game here", self.finish))
        if self.replay.history.voided:
            items.append(("b", "Bring the game back", lambda: screen.correct(corrections.restore)))
        else:
            items.append(("d", "Discard the game (void it; undo brings it back)", self._discard))
        self._pick("At the table", items)

    def _discard(self) -> None:
        if self.screen.correct(corrections.void):
            self.screen.action_stop_typing()

    def _seats(self) -> None:
        def reseat(names: str | None) -> None:
            if names:
                plan = edits.edit(players=seating.split_names(names))
                self.screen.confirm("Change the seats", lambda _: plan)

        self.screen.app.push_screen(
            Ask("Who sits in seats 1, 2, 3…?", ", ".join(self.replay.names)), reseat
        )

    def finish(self) -> None:
        def declare(abandoned: bool = False, **declared: object) -> None:
            self.screen.correct(edits.finish(seating.Declared(**declared), abandoned))  # type: ignore[arg-type]

        as_it_stands = (
            "The position decides" if self.replay.rules.flow.has_movers() else "The scores decide"
        )
        items: list[Item] = [("p", as_it_stands, declare)]
        if self.replay.rules.scoring(self.replay.state).cooperative:
            items = [
                ("w", "Everyone wins", lambda: declare(all_won=True)),
                ("l", "Everyone loses", lambda: declare(all_won=False)),
            ]
        else:
            items += self._players(
                lambda seat: declare(winners=[self.replay.name(seat)]), "{} wins"
            )
        self._pick(
            "End the game", [*items, ("a", "Abandoned, with no result", lambda: declare(True))]
        )
