"""The rules that an event can break. The ids are permanent."""

from collections.abc import Iterator

from istanbul.rulesets import Event, Violation
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.events import GOODS
from istanbul.rulesets.istanbul.lite.state import ASSISTANTS, Position, deal_of, distance
from istanbul.text import listing

Violations = Iterator[Violation]


def check(state: Position, event: Event) -> Violations:
    if isinstance(event, e.Laid):
        if state.layout and state.clock.turn:
            message = "this is setup, and play has begun; correct the setup with `fix GAME 0`"
            yield Violation("lite.setup-timing", message, certain=True)
        missing = [kind for kind in ("mosque", "jeweller") if kind not in event.places]
        if missing:
            yield Violation("lite.layout", f"a layout needs a {listing(missing, 'and a')}", True)
    elif isinstance(event, e.Lifted):
        yield from _lift(state, event)
    elif isinstance(event, e.Moved):
        yield from _move(state, event)
    elif isinstance(event, e.Started):
        return
    elif not state.turn.cell:
        yield Violation("lite.move-first", "a turn starts with the cell moved to", certain=True)
    elif state.turn.done or (isinstance(event, e.Passed) and state.turn.actions):
        yield Violation("lite.turn-over", "nothing more can happen in this turn", certain=True)
    elif isinstance(event, e.AssistantLeft):
        yield from _leave(state, event.seat)
    elif not isinstance(event, e.Passed):
        yield from _may_act(state, event)
        yield from _can_pay(state, event)


def check_end(state: Position) -> Violations:
    turn = state.turn
    if not turn.cell:
        yield Violation("lite.must-move", "a turn needs a move: a cell's number", certain=True)
    elif not turn.actions and not turn.done:
        yield Violation("lite.unfinished", "say what was done there, or `pass`", certain=True)


def _lift(state: Position, event: e.Lifted) -> Violations:
    if state.turn.cell or state.turn.lifted or not state.is_blocked(event.seat):
        message = "an assistant is lifted before the move, when your own block every other cell"
        yield Violation("lite.not-blocked", message)
    elif event.cell not in state.player(event.seat).out:
        yield Violation("lite.no-assistant", f"you have no assistant on cell {event.cell}")


def _move(state: Position, event: e.Moved) -> Violations:
    at = state.player(event.seat).at
    if not state.layout:
        yield Violation(
            "lite.no-layout", "record the 16 places first: `layout mosque market …`", True
        )
    elif state.turn.cell:
        yield Violation("lite.one-move", "you have already moved", certain=True)
    elif at and (steps := distance(at, event.cell)) > 2:
        yield Violation(
            "lite.distance", f"a move is 1 or 2 steps; from {at} to {event.cell} is {steps}"
        )
    elif state.is_blocked(event.seat) and not state.turn.lifted:
        yield Violation("lite.blocked", "your own assistants block every move: `lift CELL` first")


def _leave(state: Position, seat: int) -> Violations:
    turn, player = state.turn, state.player(seat)
    if not turn.actions or turn.helped:
        message = "an assistant is left after the action, where you had none"
        yield Violation("lite.leave", message)
    elif not player.hand:
        yield Violation("lite.no-assistant", "you have no assistant in hand")
    elif state.options.crowding == "one" and any(turn.cell in each.out for each in state.players):
        yield Violation("lite.crowded", "this place already has an assistant")


def _may_act(state: Position, action: Event) -> Violations:
    turn, kind = state.turn, e.ACTIONS[type(action)]
    here = state.kind(turn.cell)
    if here and here != kind:
        yield Violation("lite.wrong-place", f"cell {turn.cell} is a {here}, not a {kind}", True)
    strong = turn.helped and (state.options.strong == "everywhere" or here == "market")
    if turn.actions >= 2:
        yield Violation("lite.action-count", "even the stronger action is only two", certain=True)
    elif turn.actions and not strong:
        where = "at a market " if state.options.strong == "market" else ""
        yield Violation("lite.strong", f"a second action needs your assistant {where}on arrival")
    elif turn.ruby and isinstance(action, e.RubyBought):
        yield Violation("lite.one-ruby", "the jeweller sells one ruby a turn", certain=True)
    elif not turn.actions and turn.cell == state.player(action.seat).used and not strong:
        message = f"you used cell {turn.cell} last turn, and have no assistant to activate there"
        yield Violation("lite.twice-in-a-row", message)


def _can_pay(state: Position, action: Event) -> Violations:
    player, deal = state.player(action.seat), deal_of(action)
    needs = [(-deal.lira, player.lira, "lira")] if deal.lira < 0 else []
    needs += [
        (deal.give.count(good), held, good)
        for good, held in zip(GOODS, player.goods, strict=True)
        if good in deal.give
    ]
    if any(held < needed for needed, held, _ in needs):
        cost = listing([f"{needed} {name}" for needed, _, name in needs])
        have = listing([f"{held} {name}" for _, held, name in needs])
        yield Violation("lite.cost", f"this takes {cost}; you have {have}")
    most = state.options.max_assistants
    if isinstance(action, e.Hired) and player.hand + len(player.out) >= most:
        yield Violation("lite.assistant-limit", f"you already have {most} assistants")
    elif isinstance(action, e.Upgraded) and not deal.take:
        yield Violation("lite.upgrade", f"{action.good} cannot be upgraded", certain=True)
    elif isinstance(action, e.Swapped) and action.give == action.take:
        yield Violation("lite.swap", "a swap is for another good", certain=True)


def audit(state: Position) -> Iterator[str]:
    for seat, player in enumerate(state.players, 1):
        assistants = player.hand + len(player.out)
        if not ASSISTANTS <= assistants <= state.options.max_assistants:
            yield f"seat {seat} has {assistants} assistants"
