"""What can happen next in the simplified game, each with its shortest notation."""

from collections.abc import Iterator
from itertools import permutations

from istanbul.rulesets import Choice, Event, Prompt
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.checks import check
from istanbul.rulesets.istanbul.lite.events import GOODS
from istanbul.rulesets.istanbul.lite.state import GRID, Position, near

_PLAIN: dict[e.Kind | None, tuple[type[Event], str, str]] = {
    "bank": (e.Banked, "b", "take lira"),
    "mosque": (e.Hired, "h", "hire an assistant"),
    "jeweller": (e.RubyBought, "r", "buy a ruby"),
    "other": (e.Passed, "-", "no action"),
}


def implied(state: Position) -> Event | None:
    turn = state.turn
    plain = _PLAIN.get(state.kind(turn.cell))
    return plain[0](state.clock.mover) if plain and not turn.actions and not turn.done else None


def prompt(state: Position) -> Prompt:
    turn, seat = state.turn, state.clock.mover
    if not state.layout:
        return Prompt("Record the layout first", (Choice("layout", "the 16 places…", ()),))
    options = _at_place(state, seat) if turn.cell else _moves(state, seat)
    legal = [
        Choice(key, label, (event,), title=_title(event))
        for key, label, event in options
        if not any(check(state, event))
    ]
    if not state.clock.turn and not turn.cell and not state.player(seat).start_good:
        legal.insert(0, Choice("start", "each player's start good…", ()))
    question = f"At the {state.kind(turn.cell)}" if turn.cell else "Where to?"
    return Prompt("Anything else?" if turn.actions or turn.done else question, tuple(legal))


def _title(event: Event) -> str:
    """What tells apart the choices that share a label."""
    if isinstance(event, e.Swapped):
        return f"{event.give} for {event.take}"
    return f"from cell {event.cell}" if isinstance(event, e.Lifted) else ""


def _moves(state: Position, seat: int) -> Iterator[tuple[str, str, Event]]:
    player = state.player(seat)
    for cell in player.out:
        yield f"lift {cell}", "lift this assistant", e.Lifted(seat, cell)
    for cell in near(player.at) if player.at else range(1, GRID.size + 1):
        yield str(cell), str(state.kind(cell)), e.Moved(seat, cell)


def _at_place(state: Position, seat: int) -> Iterator[tuple[str, str, Event]]:
    kind = state.kind(state.turn.cell)
    if kind == "market":
        yield from ((good[0], f"buy {good}", e.Bought(seat, good)) for good in GOODS)
        yield from ((f"-{good[0]}", f"sell {good}", e.Sold(seat, good)) for good in GOODS)
    elif kind == "caravanserai":
        for give, take in permutations(GOODS, 2):
            yield give[0] + take[0], "swap", e.Swapped(seat, give, take)
    elif kind == "workshop":
        yield from ((good[0], f"upgrade {good}", e.Upgraded(seat, good)) for good in GOODS)
    elif kind != "other":
        action, key, label = _PLAIN[kind]
        yield key, label, action(seat)
    yield "l", "leave an assistant", e.AssistantLeft(seat)
    yield "-", "no action", e.Passed(seat)
