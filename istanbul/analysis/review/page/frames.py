"""The page's picture of the game after each turn."""

from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element

from istanbul.analysis.review.findings import Review, Turn, points
from istanbul.analysis.review.page.table import on_the_table
from istanbul.game.replay import Replay
from istanbul.presentation.boards import boards, facts
from istanbul.presentation.holdings import holdings
from istanbul.presentation.markup import colour, pawn, tag, text
from istanbul.presentation.scene import Scene, scene_after
from istanbul.presentation.series import percent
from istanbul.presentation.turns import ToldLine, told


def frames(replay: Replay, review: Review) -> Iterator[Element]:
    """All but the last are hidden."""
    by_turn = {turn: list(lines) for turn, lines in groupby(replay.lines, lambda each: each.turn)}
    shown = 0
    for turn in review.turns:
        lines = [told(replay, line) for line in by_turn.get(turn.turn, [])]
        shown += len(lines)
        scene = scene_after(replay, shown)
        table = on_the_table(boards(scene), facts(scene))
        parts = [*table, _story(review, turn, lines), _players(scene, turn)]
        yield tag("div.frame", *parts, **({"hidden": ""} if turn.turn < replay.turn else {}))


def _story(review: Review, turn: Turn, lines: list[ToldLine]) -> Element:
    luck = f" · luck {points(turn.luck)}" if points(turn.luck) != "0" else ""
    heading = f"{review.moment(turn.turn).capitalize()}{luck}" if turn.turn else "Setup"
    parts = [tag("p", line.sentence) for line in lines if turn.turn]
    parts += [tag("p.flag", f"⚑ {each.message}") for line in lines for each in line.flags]
    parts += [tag("p.muted", f"Note: {note}") for line in lines for note in line.notes]
    return tag("div.story", tag("h3", heading), *parts)


def _players(scene: Scene, turn: Turn) -> Element:
    cards = []
    for player in holdings(scene).players:
        seat = player.seat
        chance = percent(turn.win_chance[seat - 1]) if turn.win_chance else ""
        top = tag("p", pawn(seat), tag("span.name", text(player.name)), tag("b", chance))
        main = (player.unit, player.main) if player.unit == "score" else (player.main, player.unit)
        phrases = filter(None, (" ".join(main).strip(), *player.phrases))
        expected = [f"expects {turn.expected[seat - 1]:.1f}"] if turn.expected else []
        rest = tag("small", " · ".join((*phrases, *expected)))
        cards.append(tag(f"div.{colour(seat)}.{'mover' * (seat == turn.seat)}", top, rest))
    return tag("div.players", *cards)
