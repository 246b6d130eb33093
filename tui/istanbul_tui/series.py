"""What can be charted for a game."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from istanbul.analysis.review.model import model_of
from istanbul.game import timing
from istanbul.game.narration import show_value
from istanbul.game.replay import Replay
from istanbul.presentation.series import percent

_FITTED = "by a model fitted on simulated games"


@dataclass
class Series:
    """For each seat, a value at the start and after each line; or with `totals`, just one."""

    title: str
    values: list[list[float]]
    label: Callable[[float], str] = show_value
    totals: bool = False
    ceiling: float = 0
    remark: str = ""
    _drawn: dict[tuple[int, int, int], list[str]] = field(default_factory=dict)

    @property
    def highest(self) -> float:
        return max(self.ceiling, *map(max, self.values))

    @property
    def lowest(self) -> float:
        return min(0, *map(min, self.values))

    def strips(
        self, seat: int, rows: int, columns: int, draw: Callable[[], list[str]]
    ) -> list[str]:
        """A seat's picture is drawn once for each size: a step only moves the cursor over it."""
        if (seat, rows, columns) not in self._drawn:
            self._drawn[seat, rows, columns] = draw()
        return self._drawn[seat, rows, columns]


def _duration(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02}"


def all_series(replay: Replay, chances_first: bool) -> list[Series]:
    counted = list(_counted(replay))
    if (model := model_of(replay.rules)) is None:
        return counted
    states = [replay.start, *(line.after for line in replay.lines)]
    by_seat = [list(values) for values in zip(*map(model.chances, states), strict=True)]
    chances = Series("Chance of winning", by_seat, percent, ceiling=1, remark=_FITTED)
    return [chances, *counted] if chances_first else [*counted, chances]


def _counted(replay: Replay) -> Iterator[Series]:
    rules, seats = replay.rules, range(1, len(replay.names) + 1)
    states = [replay.start, *(line.after for line in replay.lines)]
    final = rules.description.holdings(replay.state, 1) if seats else {}
    scores = [[next(iter(rules.standing(state, seat)), 0) for state in states] for seat in seats]
    yield Series("Rubies" if "rubies" in final else "Score", scores)
    if "lira" in final:
        yield Series(
            "Lira",
            [
                [rules.description.holdings(state, seat)["lira"] for state in states]
                for seat in seats
            ],
        )
    seconds = timing.turn_seconds(replay)
    if seconds and rules.flow.has_movers():
        turns = [line for line in replay.lines if not line.aside]
        spent = [
            [sum(seconds.get(line.turn, 0) for line in turns if line.move.seat == seat)]
            for seat in seats
        ]
        yield Series("Thinking time", spent, _duration, remark="minutes:seconds", totals=True)
