"""The page's picture of the game after each turn."""

from collections.abc import Iterator
from itertools import groupby, starmap
from typing import Any
from xml.etree.ElementTree import Element

from istanbul.analysis.review.findings import Review, Turn, percent, points
from istanbul.analysis.review.page.markup import pawn, tag, text
from istanbul.engine.model import Site
from istanbul.game import narration
from istanbul.game.replay import Played, Replay


def frames(replay: Replay, review: Review) -> Iterator[Element]:
    """All but the last are hidden."""
    by_turn = {turn: list(lines) for turn, lines in groupby(replay.lines, lambda each: each.turn)}
    for turn in review.turns:
        lines = by_turn.get(turn.turn, [])
        state = lines[-1].after if lines else replay.start
        parts = [*_board(replay, state), _story(replay, turn, lines), _players(replay, turn, state)]
        yield tag("div.frame", *parts, **({"hidden": ""} if turn.turn < replay.turn else {}))


def _story(replay: Replay, turn: Turn, lines: list[Played]) -> Element:
    luck = f" · luck {points(turn.luck)}" if points(turn.luck) != "0" else ""
    heading = f"Turn {turn.turn}{luck}" if turn.turn else "Setup"
    told = [tag("p", narration.sentence(replay, line)) for line in lines if turn.turn]
    told += [tag("p.flag", f"⚑ {each.message}") for line in lines for each in line.violations]
    told += [tag("p.muted", f"Note: {note}") for line in lines for note in replay.notes(line)]
    return tag("div.story", tag("h3", heading), *told)


def _board(replay: Replay, state: Any) -> Iterator[Element]:
    if rows := replay.rules.drawing.places(state):
        yield tag("div.board", *(tag("div", *map(_site, row)) for row in rows))
        return
    facts = replay.rules.description.table(state).items()
    cells = [
        tag("div.wide" if len(value) > 24 else "div", tag("small", name), tag("b", value))
        for name, value in facts
    ]
    yield tag("div.facts", *cells)
    if replay.rules.name == "dice":
        yield tag("p.dice", *(_die(face) for face in state.turn.faces))


def _die(face: str) -> Element:
    from istanbul.rulesets.istanbul.dice.components import NAMES

    return tag(f"span.{NAMES[face]}", NAMES[face])


def _site(site: Site) -> Element:
    pieces = [
        *map(pawn, site.merchants),
        *(pawn(seat, "assistant") for seat in site.assistants),
        *(pawn(seat, "family") for seat in site.family),
        *(tag("span.pawn.figure", figure[0].upper(), title=figure) for figure in site.figures),
    ]
    top = tag("small", tag("b", str(site.number)), site.offer)
    return tag(f"div.site.{site.move}", top, tag("span.name", site.short_name), tag("p", *pieces))


def _players(replay: Replay, turn: Turn, state: Any) -> Element:
    cards = []
    for seat, name in enumerate(replay.names, 1):
        holdings = replay.rules.description.holdings(state, seat).items()
        chance = percent(turn.win_chance[seat - 1]) if turn.win_chance else ""
        top = tag("p", pawn(seat), tag("span.name", text(name)), tag("b", chance))
        rest = tag("small", " · ".join(filter(None, starmap(narration.show_holding, holdings))))
        cards.append(tag(f"div.seat{seat}.{'mover' * (seat == turn.seat)}", top, rest))
    return tag("div.players", *cards)
