"""What each player has, both as a table and as phrases for a card."""

from collections.abc import Mapping, Sequence
from itertools import starmap
from operator import or_
from typing import Any, Literal, cast, get_args

from msgspec import Struct

from istanbul.engine.drawing import Look
from istanbul.engine.model import Tone
from istanbul.engine.protocol import AnyRuleset
from istanbul.game import narration
from istanbul.game.replay import Replay
from istanbul.presentation.scene import Scene

_TONES, _PLAIN = frozenset(get_args(Tone)), Look()


class HoldingColumn(Struct, frozen=True, gc=False):
    """`short` is the heading where room is scarce. A column of numbers needs room for `digits`."""

    label: str
    short: str
    tone: Tone
    is_number: bool
    digits: int


class Holding(Struct, frozen=True, gc=False):
    """`change` is what the last step did to it, such as '+4'."""

    text: str
    change: str
    is_number: bool


class PlayerHoldings(Struct, frozen=True, gc=False):
    """`letter` stands for the player on a board. `cells` go with the columns.

    For a card, `main` is the number that counts and `unit` what it is a number of; `phrases` are
    the other holdings that are not empty.
    """

    seat: int
    name: str
    letter: str
    mark: Literal["", "won", "mover", "gone"]
    score: float | None
    cells: tuple[Holding | None, ...]
    main: str
    unit: str
    phrases: tuple[str, ...]


class Holdings(Struct, frozen=True):
    columns: tuple[HoldingColumn, ...]
    players: tuple[PlayerHoldings, ...]


def letters(names: Sequence[str]) -> list[str]:
    """A capital letter for each player's pieces: initials if they all differ, else A, B, C."""
    initials = [name[:1].upper() for name in names]
    if len(set(initials)) == len(names) and all(
        "A" <= each <= "Z" and len(each) == 1 for each in initials
    ):
        return initials
    return [chr(ord("A") + index % 26) for index in range(len(names))]


def holdings(scene: Scene) -> Holdings:
    replay, seats = scene.replay, range(1, len(scene.replay.names) + 1)
    rules, held = replay.rules, replay.rules.description.holdings
    cards = [held(scene.state, seat) for seat in seats]
    if scene.at_end and not rules.flow.has_movers():
        results = [_result(replay, seat) for seat in seats]
        cards = [_with_score(rules, *pair) for pair in zip(cards, results, strict=True)]
        rows = [_cells(each, each) for each in map(or_, results, map(dict, cards))]
    else:
        rows = [_cells(held(scene.before, seat), cards[seat - 1]) for seat in seats]
    labels = dict.fromkeys(label for row in rows for label in row)
    of_text = {label for row in rows for label, cell in row.items() if not cell.is_number}
    players = [
        PlayerHoldings(
            seat,
            replay.names[seat - 1],
            letter,
            _mark(scene, seat),
            next(iter(rules.standing(scene.state, seat)), None),
            tuple(map(row.get, labels)),
            *_as_card(has),
        )
        for seat, letter, row, has in zip(seats, letters(replay.names), rows, cards, strict=True)
    ]
    looks = rules.drawing.looks
    columns = (_column(label, looks.get(label, _PLAIN), label not in of_text) for label in labels)
    return Holdings(tuple(columns), tuple(players))


def _column(label: str, look: Look, is_number: bool) -> HoldingColumn:
    tone = look.tone or cast(Tone, label if label in _TONES else "")
    return HoldingColumn(label, look.short or label, tone, is_number, look.digits)


def _mark(scene: Scene, seat: int) -> Literal["", "won", "mover", "gone"]:
    if scene.at_end and scene.replay.standings[seat - 1].won:
        return "won"
    if seat == scene.mover:
        return "mover"
    return "gone" if seat in scene.state.clock.gone else ""


def _cells(before: Mapping[str, Any], now: Mapping[str, Any]) -> dict[str, Holding]:
    flat = _flat(now)
    changes = narration.differences(_flat(before), flat) if before != now else {}
    cells = {}
    for label, value in flat.items():
        text = str(value) if type(value) is int else narration.show_value(value)
        is_number = isinstance(value, int | float) and len(text) < 5
        cells[label] = Holding(text, changes.get(label, ""), is_number)
    return cells


def _flat(held: Mapping[str, Any]) -> dict[str, Any]:
    """Each kind of a map of counts gets a column of its own."""
    flat: dict[str, Any] = {}
    for label, value in held.items():
        flat |= value if isinstance(value, Mapping) else {label: value}
    return flat


def _as_card(held: Mapping[str, Any]) -> tuple[str, str, tuple[str, ...]]:
    items, main, unit = list(held.items()), "", ""
    if items and isinstance(items[0][1], int | float):
        main, _, unit = narration.show_holding(*items.pop(0)).partition(" ")
    return main, unit, tuple(filter(None, starmap(narration.show_holding, items)))


def _with_score(
    rules: AnyRuleset, held: Mapping[str, Any], result: Mapping[str, Any]
) -> dict[str, Any]:
    """The holdings with the result's score, which may have been declared, in place of their own."""
    own = ("score", rules.drawing.score)
    score = {"score": result["score"]} if "score" in result else {}
    return score | {label: value for label, value in held.items() if label not in own}


def _result(replay: Replay, seat: int) -> dict[str, Any]:
    declared, result = replay.details.seats[seat - 1], replay.standings[seat - 1]
    as_written = declared.score if declared.score != narration.show_value(result.score) else None
    facts = {
        "score": result.score,
        "place": result.place,
        "team": declared.team,
        "role": declared.role,
        "as written": as_written,
    }
    return {label: value for label, value in facts.items() if value is not None}
