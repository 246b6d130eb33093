"""Made-up games on pads, for `make_samples.py`. Their numbers are drawn to look like a table's."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from istanbul.engine import registry
from istanbul.engine.options import resolve_options
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.log.details import Details

MADE_UP = "Made up: the numbers were drawn at random, and nobody played this game."
NAMES = ["Amber (bot)", "Basil (bot)", "Coral (bot)", "Date (bot)"]
UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]

Lines = Callable[[Random], Iterator[str]]


def _row(numbers: list[int]) -> str:
    return " ".join(map(str, numbers))


def wizard(random: Random) -> Iterator[str]:
    """Left in the middle of its seventh round."""
    for cards in range(1, 8):
        taken = Counter(random.choices(range(4), k=cards))
        tricks = [taken[seat] for seat in range(4)]
        yield f"bid: {_row([min(cards, abs(n + random.choice((0, 0, 0, 1, -1)))) for n in tricks])}"
        if cards < 7:
            yield f"tricks: {_row(tricks)}"


def tichu(random: Random) -> Iterator[str]:
    while True:
        first, cards = random.randint(1, 4), random.randrange(0, 101, 5)
        caller = first if random.random() < 0.7 else first % 4 + 1
        call = random.choice(("", "", f"tichu: {caller}; ", f"tichu: {caller}; "))
        double_win = "200 0" if first % 2 else "0 200"
        points = double_win if random.random() < 0.15 else _row([cards, 100 - cards])
        yield f"{call}first: {first}; cards: {points}"


def yahtzee(random: Random) -> Iterator[str]:
    def card() -> list[str]:
        boxes = {box: face * random.choice((2, 3, 3, 4)) for face, box in enumerate(UPPER, 1)}
        boxes |= {box: random.randint(17, 26) for box in ("three_kind", "four_kind", "chance")}
        fixed = {"full_house": 25, "small_straight": 30, "large_straight": 40}
        boxes |= {box: points * (random.random() < 0.8) for box, points in fixed.items()}
        lines = [f"{box}={points}" for box, points in boxes.items()]
        return [*random.sample(lines, len(lines)), "yahtzee=0"]

    for turns in zip(card(), card(), strict=True):
        yield from turns


def catan(random: Random) -> Iterator[str]:
    plans = [["settlements", "cities"] * 4 for _ in range(3)]
    while True:
        for plan in plans:
            built = f" {plan.pop(0)}=1" if random.random() < 0.35 else ""
            yield f"roll={random.randint(1, 6) + random.randint(1, 6)}{built}"


def wingspan(random: Random) -> Iterator[str]:
    usual = {"birds": 36, "bonus": 8, "goals": 13, "eggs": 14, "cached": 3, "tucked": 6}
    for category, points in usual.items():
        yield f"{category}: {_row([random.randint(points // 2, points * 4 // 3) for _ in 'abc'])}"


def _game(lines: Lines, players: int, ending: str = "") -> Draft:
    rules = registry.find(lines.__name__)
    details = Details(
        seating.typed_title(rules.title),
        seating.typed_seats(rules, NAMES[:players]),
        resolve_options(rules, {}, players, Path()),
        comments=MADE_UP,
        definition=rules.definition,
    )
    draft = Draft(rules.name, details, id=f"sample-{rules.name}-{players}{ending}", simulated=True)
    for line in lines(Random(rules.name)):
        if broken := draft.add(line).violations:
            raise ValueError(f"{rules.name}: '{line}' breaks a rule: {broken[0].message}")
        if draft.replay.status == "finished":
            break
    draft.note(MADE_UP, None)
    return draft


def pad_games() -> list[Draft]:
    return [
        _game(wingspan, 3),
        _game(catan, 3),
        _game(yahtzee, 2),
        _game(tichu, 4),
        _game(wizard, 4, "-unfinished"),
    ]
