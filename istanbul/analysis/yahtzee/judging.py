"""A game on a Yahtzee pad, read with the solution: the expected scores, and what each box cost."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from istanbul.analysis.review.findings import BoxChoice
from istanbul.analysis.yahtzee import card as yahtzee
from istanbul.analysis.yahtzee.card import BONUS_AT, BOXES, Card, Dice, Rules
from istanbul.game.replay import Played, Replay
from istanbul.rulesets.pads.pad import Pad
from istanbul.rulesets.pads.ruleset import pad_of
from istanbul.rulesets.pads.state import Entered, Sheet

if TYPE_CHECKING:
    from istanbul.analysis.yahtzee.solution import Solution

_JOKERS = {"free": "free Jokers", "forced": "forced Jokers", "none": "no Jokers"}
_NO_COST = 0.005


class Judgement(Struct, frozen=True):
    """`expected` has each turn's expected final scores, in seat order."""

    expected: dict[int, list[float]]
    choices: list[BoxChoice]
    notes: list[str]


def judge(replay: Replay, progress: Callable[[int, int], None]) -> Judgement | None:
    """None unless the game is on a pad with Yahtzee's boxes."""
    if replay.rules.definition is None:
        return None
    pad = pad_of(replay.rules.name, replay.rules.definition)
    if (rules := _rules_of(pad, replay)) is None:
        return None
    from istanbul.analysis.yahtzee.solution import Solution

    judge = _Judge(replay, pad, rules, Solution(rules, progress))
    sheets = {0: replay.start} | {line.turn: line.after for line in replay.lines}
    noted = [(line, dice) for line in replay.lines if (dice := _dice_of(line))]
    choices = {line.turn: judge.choice(line, dice) for line, dice in noted}
    notes = [
        f"Expected scores are exact for the best solitaire play, with {_JOKERS[rules.jokers]}. "
        "That play maximises points, not wins."
    ]
    if not noted and "dice" in pad.fields:
        notes.append("Note the dice, as in 'fours=12 dice=44413', to learn what each box cost.")
    if unfit := [str(turn) for turn, choice in choices.items() if choice is None]:
        notes.append(f"The dice do not give what was written in turn {', '.join(unfit)}.")
    expected = {turn: judge.expected(sheet) for turn, sheet in sheets.items()}
    return Judgement(expected, [*filter(None, choices.values())], notes)


def _boxes(pad: Pad) -> list[str]:
    """The pad's names for `BOXES`. Each edition has its own word for five of a kind."""
    names = [box.name for box in pad.boxes]
    own = [name for name in names if name not in BOXES]
    return [own[0] if box == "yahtzee" and len(own) == 1 else box for box in BOXES]


def _rules_of(pad: Pad, replay: Replay) -> Rules | None:
    names = _boxes(pad)
    if {box.name for box in pad.boxes} != set(names) or len(replay.sides) != len(replay.names):
        return None
    options: dict[str, Any] = replay.start.terms.options
    fixed: Any = [pad.fields[name].values for name in names[8:12]]
    jokers = options.get("jokers", "none")
    if any(len(values) != 1 for values in fixed) or jokers not in _JOKERS or "bonus" not in options:
        return None
    house, small, large, five = (values[0] for values in fixed)
    extra_points = options.get("extra_points", 0)
    if isinstance(options["bonus"], str) or isinstance(extra_points, str):
        return None
    return Rules(int(options["bonus"]), int(extra_points), jokers, (house, small, large, five))


def _entered(line: Played) -> dict[str, Any]:
    return {event.field: event.value for event in line.move.events if isinstance(event, Entered)}


def _dice_of(line: Played) -> Dice:
    noted = _entered(line).get("dice")
    return tuple(sorted(map(int, f"{abs(noted):.0f}"))) if isinstance(noted, float) else ()


class _Judge:
    def __init__(self, replay: Replay, pad: Pad, rules: Rules, solution: "Solution") -> None:
        self.replay, self.pad, self.rules, self.solution = replay, pad, rules, solution
        self.names = _boxes(pad)

    def card(self, sheet: Sheet, seat: int) -> Card:
        card = Card()
        for box, name in enumerate(self.names):
            points: Any = sheet.card[name][seat] if name in sheet.card else None
            if points is not None:
                card = card.after(box, max(0, int(points)))
        return card

    def expected(self, sheet: Sheet) -> list[float]:
        return [
            sheet.totals[seat]
            + (0 if seat in sheet.clock.gone else self.solution.to_come(self.card(sheet, seat)))
            for seat in range(1, sheet.clock.seats + 1)
        ]

    def worth(self, card: Card, box: int, points: int) -> float:
        after = card.after(box, points)
        bonus = self.rules.bonus if card.upper < BONUS_AT == after.upper else 0
        return points + bonus + self.solution.to_come(after)

    def choice(self, line: Played, dice: Dice) -> BoxChoice | None:
        """None if the dice cannot give the line. Any box can be struck out with a 0."""
        entered, seat = _entered(line), line.move.seat
        written = [box for box, name in enumerate(self.names) if name in entered]
        if line.is_stranded or len(written) != 1 or len(dice) != 5 or not {*dice} <= {*range(1, 7)}:
            return None
        card, played = self.card(line.before, seat), written[0]
        scores = {
            box: yahtzee.score(self.rules, box, dice, as_joker)
            for box, as_joker in yahtzee.choices(self.rules, card.filled, dice)
        }
        if played not in scores or entered[self.names[played]] not in (0, scores[played]):
            return None
        points = int(entered[self.names[played]])
        worths = {box: self.worth(card, box, score) for box, score in scores.items()}
        best = max(worths, key=worths.__getitem__)
        cost = worths[best] - self.worth(card, played, points)
        is_extra = card.earns_extra and yahtzee.is_further_five(card.filled, dice)
        luck = worths[best] + is_extra * self.rules.extra_points - self.solution.to_come(card)
        shown = "".join(map(str, dice))
        text = f"{self.replay.name(seat)} wrote {self._in_words(played, points)} with {shown}"
        if cost < _NO_COST:
            best, cost, text = played, 0.0, f"{text}, which was best."
        else:
            text += f"; {self._in_words(best, scores[best])} was better by {cost:.2f} points."
        played_line = f"{self.names[played]}={points}"
        best_line = f"{self.names[best]}={scores[best]}" if cost else played_line
        return BoxChoice(line.turn, seat, shown, played_line, best_line, cost, luck, text)

    def _in_words(self, box: int, points: int) -> str:
        return f"{points} in {self.pad.fields[self.names[box]].label}"
