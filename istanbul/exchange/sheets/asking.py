"""Refusing a sheet that leaves a doubt, with commands that have been tried."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from istanbul.errors import IstanbulError
from istanbul.exchange.plays import Hints, Reading
from istanbul.exchange.sheets import options
from istanbul.exchange.sheets.background import Background
from istanbul.exchange.sheets.book import SheetFile
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.reading import Attempt, attempt

_TYPED = {"title": "give --title with the game's name", "year": "give --year with their year"}


class DoubtError(IstanbulError):
    """A front end that can ask goes on from `attempt`. The message is for one that cannot."""

    def __init__(
        self, file: SheetFile, hints: Hints, background: Background, found: Attempt
    ) -> None:
        super().__init__()
        self.file, self.hints, self.background, self.attempt = file, hints, background, found

    def __str__(self) -> str:
        doubts = self.attempt.doubts
        why = "it leaves doubts" if doubts[1:] else doubts[0].question
        lines = [f"cannot import {self.file.path}: {why}"]
        for number, doubt in enumerate(doubts, 1):
            lines += [f"{number}. {doubt.question}"] * (len(doubts) > 1)
            lines += [f"  {line}" for line in self._ways_out(doubt, is_alone=len(doubts) == 1)]
        so_far = "; ".join(self.attempt.reading.understood)
        lines.append(f"Nothing is imported. So far it is read as {so_far}.")
        return "\n".join([*lines, "If that is wrong, --column or --sql says how to read it."])

    def _ways_out(self, doubt: Doubt, is_alone: bool) -> Iterator[str]:
        """A whole command is one that goes through. Otherwise there is the option to add."""
        if doubt.typed:
            yield _TYPED[doubt.typed]
        for answer in doubt.answers:
            with suppress(IstanbulError):
                if is_alone and self._settles(answer):
                    yield f"{answer.label}:"
                    yield f"  {self._command(options.combined(self.hints, answer.hints))}"
                else:
                    words = options.command_line(options.spelled(answer.hints))
                    yield f"{answer.label}, add {words}"

    def _settles(self, answer: Answer) -> bool:
        found = attempt(self.file, options.combined(self.hints, answer.hints), self.background)
        return not found.doubts

    def _command(self, hints: Hints) -> str:
        path = str(self.file.path)
        words = self.background.command("import", f"./{path}" if path.startswith("-") else path)
        return options.command_line([*words, *options.spelled(hints)])


Asker = Callable[[DoubtError], Hints]
"""Shows a sheet to the user, and gives the options with their answers."""


def read(
    file: SheetFile, hints: Hints, background: Background, ask: Asker | None = None
) -> Reading:
    found = attempt(file, hints, background)
    if ask and (answers := ask(DoubtError(file, hints, background, found))) != hints:
        hints, found = answers, attempt(file, answers, background)
    if found.doubts:
        raise DoubtError(file, hints, background, found)
    return found.reading
