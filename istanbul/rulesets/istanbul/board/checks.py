"""The order of a turn, and the rules of moving and of encounters. The ids are permanent."""

from collections.abc import Callable, Iterator

from istanbul.engine.dispatch import handler_of
from istanbul.rulesets import ByEvent, Event, Violation
from istanbul.rulesets.istanbul.board import card_checks
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.action_checks import (
    Violations,
    afford,
    cards_to_draw,
    check_action,
)
from istanbul.rulesets.istanbul.board.reducer import pay_fees
from istanbul.rulesets.istanbul.board.state import Due, Position
from istanbul.text import plural

_specific: ByEvent[Position, Violations] = ByEvent(check_action)
_specific.on(e.Drew)(card_checks.check_draw)
_specific.on(e.Discarded)(card_checks.check_discard)
_specific.on(e.CardPlayed)(card_checks.check_play)
_specific.on(e.YellowUsed)(card_checks.check_yellow)
_specific.on(e.GreenUsed)(card_checks.check_green)
_specific.on(e.Rolled)(card_checks.check_dice)
_specific.on(e.RedUsed)(card_checks.check_red)

_OWED = {
    "draw": "the card drawn, or `?`",
    "draw or pile": "the card drawn, `pile` or `?`",
    "discard": "the card discarded, such as `-five`, or `-?`",
    "pay governor": "what the governor got: `-2`, or a card such as `-five`",
    "pay smuggler": "what the smuggler got: `-2`, or a good such as `-y`",
    "reward": "the reward: `l` for 3 lira, or `c` for a card",
    "neutral merchant": "the neutral merchant's roll right after the move, such as `26` or `8`",
}
_ACTION_EXAMPLES = {
    c.BLACK_MARKET: "the good and the roll, such as `g 34`",
    c.TEA_HOUSE: "the call and the roll, such as `8 26`",
    c.POLICE: "the place that the family member goes to",
    **dict.fromkeys(c.MARKETS, "the goods sold, such as `rrg`"),
    **dict.fromkeys(c.MOSQUES, "the colour of the tile, such as `r`"),
}


def _answers(event: Event) -> tuple[Due, ...]:
    """The open questions that the event can answer."""
    if type(event) is e.Rolled:
        return (event.purpose,)
    if type(event) is e.Drew:
        return ("draw", "draw or pile")
    if type(event) is e.Discarded:
        return ("discard", "pay governor")
    if type(event) is e.Paid:
        return ("pay smuggler",) if event.good else ("pay smuggler", "pay governor")
    if type(event) is e.Rewarded and not event.caught:
        return ("reward",)
    return ()


def _unfinished(due: Due) -> Violation:
    missing = _OWED.get(due) or f"the roll for the {due}, such as `26` or `8`"
    return Violation("board.unfinished", f"this lacks {missing}", certain=due != "neutral merchant")


_NOT_DUE = Violation("board.not-due", "nothing here calls for that roll, card or payment")
_GO_ON = e.ACTIONS | {e.Skipped, e.GovernorMet, e.SmugglerMet}
_ANSWERING = frozenset({e.Rolled, e.Drew, e.Discarded, e.Paid, e.Rewarded})


def _check_for(kind: type[Event]) -> Callable[[Position, Event], Violations]:
    """Most steps come just when they should, which a glance at the turn shows."""
    own_rules = handler_of(handler_of(_specific, kind), kind)

    def in_full(state: Position, event: Event) -> Violations:
        faults, state = _check_order(state, event)
        faults += own_rules(state, event)
        return faults

    def free_step(state: Position, event: Event) -> Violations:
        return in_full(state, event) if state.turn.due else own_rules(state, event)

    def answer(state: Position, event: Event) -> Violations:
        turn = state.turn
        is_asked = turn.due and turn.due[0] in _answers(event)
        return own_rules(state, event) if is_asked and not turn.arriving else in_full(state, event)

    def action(state: Position, event: Event) -> Violations:
        turn = state.turn
        is_held_up = turn.due or turn.owed or turn.stopped or turn.assistant == "lacking"
        if is_held_up or not turn.actions or turn.site != e.site_of(event):
            return in_full(state, event)
        return own_rules(state, event)

    if kind in _GO_ON:
        return action if kind in e.ACTIONS else in_full
    return answer if kind in _ANSWERING else free_step


def _check_order(state: Position, event: Event) -> tuple[list[Violation], Position]:
    """The faults in the order of steps, and the state once the fees for going on are paid."""
    kind, turn = type(event), state.turn
    goes_on = kind in _GO_ON or (type(event) is e.Rewarded and event.caught)
    faults: list[Violation] = []
    if (
        (turn.owed or turn.assistant == "lacking")
        and turn.arriving
        and (goes_on or kind is e.Rolled)
    ):
        faults += _may_go_on(state, event.seat)
        state = pay_fees(state, event.seat)
        turn = state.turn
    answers = _answers(event) if kind in _ANSWERING else ()
    if turn.due and turn.due[0] not in answers and kind is not e.DemandSeen:
        faults.append(_unfinished(turn.due[0]))
    elif answers and not turn.due:
        faults.append(_NOT_DUE)
    if goes_on and (fault := _out_of_order(state, event)):
        faults.append(fault)
    return faults, state


def _may_go_on(state: Position, seat: int) -> Violations:
    turn = state.turn
    if turn.assistant == "lacking":
        message = f"you have no assistant to leave, so the turn ends: `{turn.site}!`"
        yield Violation("board.no-assistant", message)
    elif turn.owed:
        what = f"meeting {plural(len(turn.owed), 'merchant')}"
        tip = f" (`{turn.site}!$` ends the turn unpaid)"
        yield from afford(state, seat, c.FEE * len(turn.owed), "board.fee", what, tip)


def _out_of_order(state: Position, event: Event) -> Violation | None:
    turn = state.turn
    if not turn.site:
        return Violation("board.move-first", "a turn starts with the move", certain=True)
    if turn.stopped:
        return Violation("board.turn-ended", "the turn has ended early", certain=True)
    is_action = type(event) in e.ACTIONS
    if not is_action and type(event) is not e.Skipped:
        return None
    if not turn.actions:
        return Violation("board.one-action", "the action is over for this turn", certain=True)
    if is_action and (site := e.site_of(event)) != turn.site:
        message = f"that is the action of the {c.PLACES[site]}, not of the {c.PLACES[turn.site]}"
        return Violation("board.wrong-place", message)
    return None


def check_end(state: Position) -> Violations:
    turn, seat = state.turn, state.clock.mover
    if turn.due:
        return [_unfinished(turn.due[0])]
    if not turn.site:
        return [Violation("board.must-move", "a turn needs a move: a place's number", certain=True)]
    if turn.arriving and (faults := list(_may_go_on(state, seat))):
        return faults
    if 0 in turn.owed:
        return [_unfinished("neutral merchant")]
    if turn.actions:
        wanted = _ACTION_EXAMPLES.get(turn.site, "the action")
        message = f"the {c.PLACES[turn.site]} needs {wanted}, or `-` to skip it"
        return [Violation("board.unfinished", message, certain=True)]
    if not turn.stopped and (caught := state.catchable(seat)):
        members = plural(len(caught), "family member")
        message = f"you catch {members} here: add `l` for 3 lira or `c` for a card, for each"
        return [Violation("board.must-catch", message)]
    return ()


def _before_play(state: Position) -> Violations:
    if state.clock.turn or state.turn.site:
        message = "this is setup, and play has begun; correct the setup with `fix GAME 0`"
        yield Violation("board.setup-timing", message, certain=True)


@_specific.on(e.Laid)
def _lay(state: Position, event: e.Laid) -> Violations:
    return _before_play(state)


@_specific.on(e.Dealt)
def _deal(state: Position, event: e.Dealt) -> Violations:
    if event.seat == 1:  # once, though every seat is dealt a card
        yield from _before_play(state)
    yield from card_checks.check_dealt(state, event)


@_specific.on(e.FigurePlaced)
def _place(state: Position, event: e.FigurePlaced) -> Violations:
    if not 2 <= event.place <= 12:
        message = f"two dice put the {event.figure} on a place from 2 to 12, not {event.place}"
        yield Violation("board.figure-place", message)


@_specific.on(e.DemandSeen)
def _see_demand(state: Position, event: e.DemandSeen) -> Violations:
    market, tile = c.PLACES[event.market], c.in_words(event.goods)
    if not state.options.printed_demands:
        if len(event.goods) != c.MOST_SOLD:
            yield Violation("board.demand-tile", f"a demand tile shows 5 goods, not {tile}")
    elif event.goods not in c.DEMANDS[event.market]:
        yield Violation("board.demand-tile", f"the {market} has no tile with {tile}")
    elif event.goods not in state.possible_demands(event.market):
        top = state.demand(event.market).tiles[0]
        reason = f"the top one has {c.in_words(top)}" if top else "that one lies lower down"
        yield Violation("board.demand-order", f"the {market}'s tiles come round in order: {reason}")


@_specific.on(e.Moved)
def _move(state: Position, event: e.Moved) -> Violations:
    if state.turn.site:
        return [Violation("board.one-move", "you have already moved", certain=True)]
    at = state.players[event.seat - 1].at
    steps, allowed = state.distance(at, event.place), (3, 4) if state.turn.far else (1, 2)
    if steps in allowed:
        return ()
    way = f"from the {c.PLACES[at]} to the {c.PLACES[event.place]} is {steps}"
    return [Violation("board.distance", f"this move is {allowed[0]} or {allowed[1]} steps; {way}")]


@_specific.on(e.Stopped)
def _stop(state: Position, event: e.Stopped) -> Violations:
    turn = state.turn
    if not turn.arriving:
        yield Violation("board.stop-timing", "`!` comes right after the move", certain=True)
    elif event.before == "fees" and not turn.owed:
        yield Violation("board.no-fee", "there is no merchant here to pay")


@_specific.on(e.Rewarded)
def _reward(state: Position, event: e.Rewarded) -> Violations:
    if event.caught and not state.catchable(event.seat):
        yield Violation("board.nobody-to-catch", "there is no family member to catch here")
    if event.take == "card":
        yield from cards_to_draw(state, 1)


def _meets(state: Position, seat: int, figure: e.Figure) -> Violations:
    place = getattr(state, figure)
    if figure in state.turn.used:
        yield Violation("board.figure-once", f"the {figure} serves once a turn", certain=True)
    elif place and place != state.player(seat).at:
        yield Violation("board.figure-absent", f"the {figure} is on the {c.PLACES[place]}")


@_specific.on(e.GovernorMet)
def _governor(state: Position, event: e.GovernorMet) -> Violations:
    yield from _meets(state, event.seat, "governor")
    yield from cards_to_draw(state, 1)


@_specific.on(e.SmugglerMet)
def _smuggler(state: Position, event: e.SmugglerMet) -> Violations:
    return _meets(state, event.seat, "smuggler")


@_specific.on(e.Paid)
def _pay(state: Position, event: e.Paid) -> Violations:
    if event.good is None:
        tip = " (name the card or good given instead, such as `-five` or `-y`)"
        yield from afford(state, event.seat, c.ENCOUNTER_PRICE, "board.encounter-cost", "this", tip)
    elif event.good not in state.player(event.seat).goods:
        yield Violation("board.encounter-cost", f"you have no {c.GOOD_NAMES[event.good]} to pay")


check: ByEvent[Position, Violations] = ByEvent()
for _kind in e.ALL:
    check.on(_kind)(_check_for(_kind))


def audit(state: Position) -> Iterator[str]:
    if state.deck < 0 or any(state.unseen(card) < 0 for card in c.CARDS):
        yield "there are more cards about than the box has"
    rewards = 0
    for seat, player in enumerate(state.players, 1):
        if player.stack + len(player.out) != c.ASSISTANTS + ("b" in player.tiles):
            yield f"seat {seat} has {player.stack + len(player.out)} assistants"
        if any(player.goods.count(good) > player.capacity for good in c.GOODS):
            yield f"seat {seat} carries more than fits"
        rewards += sum(set(pair) <= set(player.tiles) for pair in c.MOSQUES.values())
        rewards += player.capacity == c.FULL_CAPACITY
    seats = state.clock.seats
    sold = state.palace - c.PALACE_START[seats]
    sold += state.dealer - (state.options.dealer_start or c.DEALER_START[seats])
    if (held := sum(player.rubies for player in state.players)) != rewards + sold:
        yield f"the players hold {held} rubies, but {rewards + sold} were given out"
