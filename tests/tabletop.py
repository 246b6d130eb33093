"""A game in memory, for tests of the rules."""

from pathlib import Path

from istanbul.archive import Archive
from istanbul.engine import lines, referee
from istanbul.game.at_turn import game_at

NAMES = ["Ann", "Ben", "Cy", "Di", "Ed"]
ROOT = Path(__file__).parent.parent
DICE_OPENING = [
    "roll rrrrl; ruby red; lira",
    "roll gggcy; reroll cy ll; mosque lira ggg; lira      # a tile",
    "roll rygbc; double rr; bazaar 1 gain 4 lira others 1 lira",
    "roll rygbb; joker ryg; store b",
    "roll llcry; lira; ruby lira",
    "roll rrryy; ruby red; store y",
]


class Table:
    def __init__(self, ruleset, *setup, players=3, **options):
        nowhere = Archive(ROOT / "tests" / "no-archive")
        self.draft = nowhere.draft(ruleset, NAMES[:players], options=options)
        self.replay = self.draft.replay
        self.play(*setup)

    @property
    def state(self):
        return self.replay.state

    def play(self, *texts):
        """Record legal lines, each of which must also survive being printed and read again."""
        for text in texts:
            played = self.draft.add(text)
            assert played.violations == [], text
            printed, replay = self.replay.notation(played), self.replay
            again = lines.parse(
                replay.rules, played.before, printed, replay.names, played.move.seat
            )
            assert again == played.move, printed
        return self

    def force(self, text):
        """Record a line whatever it breaks, and give the ids of those rules."""
        return [violation.rule for violation in self.draft.add(text).violations]

    def violations(self, text):
        replay = self.replay
        move = lines.parse(replay.rules, replay.state, text, replay.names)
        return referee.play(replay.rules, replay.state, move).violations

    def broken(self, text):
        """The ids of the rules that a line would break. It is not recorded."""
        return [violation.rule for violation in self.violations(text)]

    def seat(self, number):
        return game_at(self.replay, 0).players[number - 1]

    def has(self, number, holding):
        """A holding, without the kinds of which there are none."""
        value = self.seat(number)[holding]
        return {k: n for k, n in value.items() if n} if isinstance(value, dict) else value

    def column(self, holding):
        return [self.has(number + 1, holding) for number in range(len(self.replay.names))]
