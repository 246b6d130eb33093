"""Simulated turns. They are legal placements of tiles drawn at random, so their words are none."""

from random import Random

from istanbul.rulesets import Event
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.board import STARTS
from istanbul.rulesets.scrabble.checks import check
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.reducer import apply
from istanbul.rulesets.scrabble.tiles import BLANK, RACK, THROUGH, joined

_TRIES = 300
_SQUARES = tuple(STARTS)
_LENGTHS, _WEIGHTS = range(1, RACK + 1), (2, 4, 5, 5, 3, 1, 2)


def make_up(position: Position, random: Random) -> list[Event]:
    seat, unplayed = position.clock.mover, position.unplayed
    others = position.others(seat)
    if unplayed is None:
        scored = e.Scored(seat, random.randint(4, 60))
        is_last = position.clock.turn >= 24
        return [scored, *[e.WentOut(seat, ("4",) * len(others))] * is_last]
    tiles = list(position.unseen().elements())
    rack = random.sample(tiles, max(0, min(RACK, unplayed - len(others))))
    chance = random.random()
    if chance < 0.04 and (position.in_bag or 0) >= RACK:
        return [e.Exchanged(seat, joined(rack[:3]), joined(sorted(rack)))]
    play = _play(position, rack, random) if chance > 0.06 else None
    if play is None:
        return [e.Passed(seat)]
    if chance > 0.94:
        return [play, random.choice((e.Withdrawn(seat), e.Challenged(seat, 5)))]
    left = list(apply(position, play).unseen().elements())
    if len(left) > 4 * len(others):
        return [play]
    racks = (joined(left[n :: len(others)]) for n in range(len(others)))
    return [play, e.WentOut(seat, tuple(racks))]


def _play(position: Position, rack: list[str], random: Random) -> e.Played | None:
    letters = list(position.tiles.values)
    for _ in range(_TRIES):
        square = random.choice(_SQUARES if position.laid else ("8H", "8G", "H8", "H7"))
        waiting, word = rack[: random.choices(_LENGTHS, _WEIGHTS)[0]], []
        for index in STARTS[square]:
            if position.grid[index]:
                word.append(THROUGH)
            elif not waiting:
                break
            else:
                tile = waiting.pop()
                word.append(random.choice(letters).lower() if tile == BLANK else tile)
        play = e.Played(position.clock.mover, square, joined(word), None, joined(sorted(rack)))
        if not any(check(position, play)):
            return play
    return None
