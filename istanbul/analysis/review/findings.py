"""What a review finds, as `review --json` prints it. Chances are fractions, in seat order."""

from typing import Literal

from msgspec import Struct

from istanbul.engine.model import Side

Basis = Literal["model", "scores", "lead", "categories"]
"""Chances come from the ruleset's model or from the running scores. Without any, the review
follows the lead, or compares the categories."""


class Turn(Struct, frozen=True):
    """The game after a turn. Turn 0 is the setup, and has no `seat`.

    `win_chance` is null without chances; partners each have their team's. `luck` is that of the
    player whose turn it was. `expected` has the expected final scores, where a game is solved.
    """

    turn: int
    seat: int | None
    win_chance: list[float] | None
    scores: list[float | None]
    luck: float = 0.0
    round: int = 0
    expected: list[float] | None = None


class TurningPoint(Struct, frozen=True):
    """A turn that moved the chances far, or without chances, one that changed the lead.

    `seat` is the first player whom `text` is about, and `change` is that of their chance.
    """

    turn: int
    seat: int
    change: float | None
    text: str


class Moment(Struct, frozen=True):
    """A roll or a draw, and how much better than average it was for `seat`: 'rolls 9'."""

    turn: int
    seat: int
    luck: float
    text: str


class BetterMove(Struct, frozen=True):
    """`line` could have been played as this turn, for a chance that is higher by `gain`.

    If the line needs a roll or a card, `sampled` is true, and it holds a made-up one. `opening`
    stops before that, and is the one to show.
    """

    turn: int
    seat: int
    played: str
    line: str
    gain: float
    sampled: bool
    text: str
    opening: str = ""

    @property
    def shown(self) -> str:
        return f"{self.opening} …".strip() if self.sampled else self.line


class Comeback(Struct, frozen=True):
    """The furthest that a winning side was behind at the end of a round, and its lowest chance."""

    side: str
    seats: tuple[int, ...]
    turn: int
    round: int
    deficit: float
    lowest_chance: float | None
    text: str


class Category(Struct, frozen=True):
    """`usual` is each player's mean in their earlier games. `margin` is what it brought the
    winner against the runner-up, and is null unless there are both."""

    label: str
    points: list[float | None]
    usual: list[float | None]
    margin: float | None


class BoxChoice(Struct, frozen=True):
    """A turn whose dice were noted. `best` is the line that the best play would have written.

    `cost` is the expected points that `played` gave up against it. `luck` is the rest of the
    turn's change in the expected score: the rolls, and the dice kept between them.
    """

    turn: int
    seat: int
    dice: str
    played: str
    best: str
    cost: float
    luck: float
    text: str


class Review(Struct, frozen=True, kw_only=True):
    """Without a model, `luck` is null and there are no moments.

    `better_moves` is null unless they were looked for. `notes` say how far to trust all this.
    Chances from the scores rest on the user's `earlier_games` and on the `prior_games` of others.
    `story` tells how the game went, and `against_usual` how each player's categories did.
    `in_rounds` is true if players know a moment by its round, and not by a turn.
    """

    id: str
    ruleset: str
    players: list[str]
    turns: list[Turn]
    turning_points: list[TurningPoint]
    luck: list[float] | None
    best_moments: list[Moment | None] = []
    worst_moments: list[Moment | None] = []
    better_moves: list[BetterMove] | None = None
    notes: list[str] = []
    basis: Basis = "model"
    sides: list[Side] = []
    in_rounds: bool = False
    earlier_games: int = 0
    prior_games: int = 0
    story: list[str] = []
    comeback: Comeback | None = None
    categories: list[Category] = []
    against_usual: list[str] = []
    box_choices: list[BoxChoice] = []

    @property
    def has_chances(self) -> bool:
        return self.basis in ("model", "scores")

    def moment(self, turn: int) -> str:
        """What players call a turn: 'turn 12', or 'round 3'."""
        return moment_name(self.turns[turn], self.in_rounds)


def moment_name(turn: Turn, in_rounds: bool) -> str:
    if not in_rounds:
        return f"turn {turn.turn}"
    return f"round {turn.round}" if turn.round or not turn.turn else "scoring"


def points(change: float) -> str:
    """A change of chance in percentage points, with its sign."""
    return f"{round(100 * change):+}" if round(100 * change) else "0"
