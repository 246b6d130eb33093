"""What a review finds, as `review --json` prints it. Chances are fractions, in seat order."""

from msgspec import Struct


class Turn(Struct, frozen=True):
    """The game after a turn. Turn 0 is the setup, and has no `seat`.

    `win_chance` is null without a model. `luck` is that of the player whose turn it was.
    """

    turn: int
    seat: int | None
    win_chance: list[float] | None
    scores: list[float | None]
    luck: float = 0.0


class TurningPoint(Struct, frozen=True):
    """A turn that moved the chances far, or without a model, one that changed the lead.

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

    If the line needs a roll or a card, `sampled` is true, and it holds an ordinary one.
    """

    turn: int
    seat: int
    played: str
    line: str
    gain: float
    sampled: bool
    text: str


class Review(Struct, frozen=True, kw_only=True):
    """Without a model, `luck` is null and there are no moments.

    `better_moves` is null unless they were looked for. `notes` say how far to trust all this.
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

    @property
    def has_chances(self) -> bool:
        return self.luck is not None


def points(change: float) -> str:
    """A change of chance in percentage points, with its sign."""
    return f"{round(100 * change):+}" if round(100 * change) else "0"
