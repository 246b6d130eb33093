"""The buttons that a phone is offered, on random ways through the turns of simulated games."""

import random
from collections import Counter

import pytest

from istanbul.analysis.simulation import Simulation
from istanbul.service.choices import choices

MOST_BUTTONS = 24


def screens(replay, every):
    """Each line on the way, with the faces of the buttons that are shown at once."""
    chance = random.Random(1)
    for played in replay.lines[::every]:
        line = replay.notation(played).split(";")[0] + " " if replay.rules.name == "dice" else ""
        for _ in range(8):
            offers = choices(replay, 0, line, insert=played.address).options
            shown = {}
            for each in (each for each in offers if not each.cell):
                face = each.group, each.title, each.detail
                shown.setdefault((each.rare, each.folded and each.group), []).append(face)
            yield from ((line, faces) for faces in shown.values())
            if not offers:
                break
            line = chance.choice(offers).line


@pytest.mark.parametrize("ruleset", ["board", "dice"])
def test_buttons_are_few_and_no_two_look_the_same(ruleset):
    replay = Simulation(ruleset, ["sensible"] * 2, seed=1).play(most_rounds=14).replay
    seen = list(screens(replay, every=3))
    assert len(seen) > 20
    for line, faces in seen:
        assert len(faces) <= MOST_BUTTONS, line
        assert Counter(faces).most_common(1)[0][1] == 1, line


def test_a_tile_that_can_be_used_before_or_after_the_action_is_offered_once(game):
    game.add("Ann: adjust tile-yellow 1 assistant2 1 lira 9")
    offers = choices(game.replay, 0, "1 ").options
    titles = [each.title for each in offers if each.group == "yellow tile"]
    assert titles == ["from Wainwright", "from Fabric"]
