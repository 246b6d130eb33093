"""The rows of a title's last plain sheet, which its next game is offered."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from istanbul import limits
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError
from istanbul.game.game import Game
from istanbul.game.replay import Replay
from istanbul.log.file import SUFFIX
from istanbul.rulesets.scores.sheet import Labelled, Scored
from istanbul.text import listing
from istanbul.titles.cards import Card


class LastSheet(Struct, frozen=True):
    """`rows` are its labels in order, and `costly` those under which points were only lost."""

    replay: Replay
    rows: tuple[str, ...]
    costly: tuple[str, ...]

    def notices(self, title: str) -> Iterator[str]:
        yield f"As on the last sheet of {title}, the rows are {listing(self.rows)}."
        if self.costly:
            yield f"Points were taken off for {listing(self.costly)}: type them with a minus."


def last_sheet(folder: Path, plays: Iterable[Card]) -> LastSheet | None:
    """None if no play was kept row by row, or the last of those has no labels."""
    for card in (card for card in plays if card.ruleset == PLAIN_SHEET and card.lines):
        with suppress(IstanbulError, OSError):
            sheet = _read(Game(folder / f"{card.id}{SUFFIX}").replay)
            return sheet if sheet.rows else None
    return None


def _read(replay: Replay) -> LastSheet:
    labels: list[str] = []
    scorers: dict[str, set[int]] = {}
    points: dict[str, list[float]] = {}
    for events in (line.move.events for line in replay.lines):
        label = next((each.label for each in events if isinstance(each, Labelled)), "")
        cells = {each.seat: each.points for each in events if isinstance(each, Scored)}
        # A mere number names a round, and not a category.
        if not any(map(str.isalpha, label)):
            continue
        points.setdefault(label, []).extend(cells.values())
        # A row that was written player by player is still one row.
        if label not in scorers or not scorers[label].isdisjoint(cells):
            labels.append(label)
            scorers[label] = set()
        scorers[label].update(cells)
    if labels and replay.status != "finished":
        labels += replay.state.offered
    labels = [label[: limits.NAME_CHARACTERS] for label in labels[: limits.OFFERED_ROWS]]
    costly = (label for label, cells in points.items() if min(cells, default=0) < 0 >= max(cells))
    return LastSheet(replay, tuple(labels), tuple(label for label in costly if label in labels))
