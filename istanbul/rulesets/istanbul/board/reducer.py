"""What each event does to the course of a turn. Nothing is refused here."""

from itertools import pairwise

from msgspec.structs import replace

from istanbul.engine.dispatch import handler_of
from istanbul.rulesets import ByEvent, Event, updated
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.actions import act, with_demand
from istanbul.rulesets.istanbul.board.pieces import (
    give_up_card,
    leave_assistant,
    recall,
    take_card,
    trade,
)
from istanbul.rulesets.istanbul.board.state import Due, Gamble, Player, Position, Turn
from istanbul.rulesets.istanbul.letters import LARGEST_HEAP

_NO_TURN = Turn()
_NEUTRAL_ROLL: tuple[Due, ...] = ("neutral merchant",)
_ACTS = {kind: handler_of(act, kind) for kind in e.ACTIONS}


def pay_fees(state: Position, seat: int) -> Position:
    """Fees wait for the first step that needs them paid, so that a card can raise the money."""
    turn = state.turn
    if not turn.owed:
        return state
    players = [*state.players]
    for owner in turn.owed:
        payer = players[seat - 1]
        fee = c.FEE if payer.lira > c.FEE else payer.lira
        players[seat - 1] = replace(payer, lira=payer.lira - fee)
        if owner:
            players[owner - 1] = replace(players[owner - 1], lira=players[owner - 1].lira + fee)
    rolls = _NEUTRAL_ROLL * turn.owed.count(0)
    turn = replace(turn, owed=(), arriving=False, due=rolls)
    return replace(state, players=tuple(players), turn=turn)


def _action(state: Position, event: Event) -> Position:
    if state.turn.owed:
        state = pay_fees(state, event.seat)
    turn = state.turn
    turn = replace(
        turn,
        site=e.site_of(event),
        arriving=False,
        actions=turn.actions and turn.actions - 1,
        acted=True,
        due=(),
        gamble=None,
    )
    return _ACTS[type(event)](replace(state, turn=turn), event)


apply: ByEvent[Position, Position] = ByEvent(_action)


def end_turn(state: Position) -> Position:
    turn, seat = state.turn, state.clock.mover
    last_move = (turn.origin, state.players[seat - 1].at) if turn.origin else (0, 0)
    if turn.owed:
        state = pay_fees(state, seat)
    return replace(state, turn=_NO_TURN, last_move=last_move)


def _said(state: Position, *answers: Due) -> Position:
    """The state with the question that was due answered, if it is one of these."""
    due = state.turn.due
    return (
        replace(state, turn=replace(state.turn, due=due[1:]))
        if due and due[0] in answers
        else state
    )


@apply.on(e.Laid)
def _lay(state: Position, event: e.Laid) -> Position:
    return replace(state, layout=event.places)


@apply.on(e.FigurePlaced)
def _place(state: Position, event: e.FigurePlaced) -> Position:
    return replace(state, **{event.figure: event.place})


@apply.on(e.Dealt)
def _deal(state: Position, event: e.Dealt) -> Position:
    player = take_card(replace(state.player(event.seat), hand=(), hidden=0), event.card)
    return state.with_player(event.seat, player)


@apply.on(e.DemandSeen)
def _see_demand(state: Position, event: e.DemandSeen) -> Position:
    rest = (None if tile == event.goods else tile for tile in state.demand(event.market).tiles[1:])
    return with_demand(state, event.market, (event.goods or None, *rest))


@apply.on(e.Moved)
def _arrive(state: Position, event: e.Moved) -> Position:
    seat, place, players = event.seat, event.place, [*state.players]
    player = players[seat - 1]
    stack, out, assistant = player.stack, player.out, _NO_TURN.assistant
    if place in out:
        index = out.index(place)
        stack, out, assistant = stack + 1, out[:index] + out[index + 1 :], "taken"
    elif stack and (place != c.FOUNTAIN or state.options.fountain_assistant):
        stack, out, assistant = stack - 1, tuple(sorted((*out, place))), "left"
    elif place != c.FOUNTAIN:
        assistant = "lacking"
    owed: tuple[int, ...] = ()
    if place != c.FOUNTAIN:
        for number, other in enumerate(players, 1):
            if other.at == place and number != seat and number not in state.clock.gone:
                owed += (number,)
        if place in state.neutrals:
            owed += (0,) * state.neutrals.count(place)
    players[seat - 1] = replace(player, at=place, stack=stack, out=out)
    turn = Turn(player.at, place, False, assistant, owed, True, actions=1, used=state.turn.used)
    return replace(state, players=tuple(players), turn=turn)


@apply.on(e.Stopped)
def _stop(state: Position, event: e.Stopped) -> Position:
    turn, player = state.turn, state.player(event.seat)
    if event.before == "assistant":
        if turn.assistant == "left":
            player = recall(player, player.at)
        elif turn.assistant == "taken":
            player = leave_assistant(player, player.at)
    turn = replace(turn, assistant="", owed=(), arriving=False, stopped=True, actions=0, due=())
    return replace(state, turn=turn).with_player(event.seat, player)


@apply.on(e.Skipped)
def _skip(state: Position, event: e.Skipped) -> Position:
    state = pay_fees(state, event.seat)
    return replace(state, turn=replace(state.turn, arriving=False, actions=0, due=(), gamble=None))


def _bring_back(state: Position, seat: int, place: int) -> Position:
    """An assistant who returns to an empty stack in time is left at the new place."""
    player = recall(state.player(seat), place)
    if state.turn.assistant == "lacking" and state.turn.arriving and player.stack:
        player = leave_assistant(player, player.at)
        state = replace(state, turn=replace(state.turn, assistant="left"))
    return state.with_player(seat, player)


def _use(state: Position, seat: int, tile: str, gain: str = "") -> Position:
    turn = replace(state.turn, used=(*state.turn.used, tile), gamble=None)
    player = trade(state.player(seat), -c.ABILITY_PRICE, gain)
    return replace(state, turn=turn).with_player(seat, player)


@apply.on(e.YellowUsed)
def _yellow(state: Position, event: e.YellowUsed) -> Position:
    return _bring_back(_use(state, event.seat, "yellow"), event.seat, event.place)


@apply.on(e.GreenUsed)
def _green(state: Position, event: e.GreenUsed) -> Position:
    return _use(state, event.seat, "green", event.good)


def _lay_down(state: Position, seat: int, card: c.Card | None) -> Position:
    player = give_up_card(state.player(seat), card)
    pile = (*state.pile, card)[-LARGEST_HEAP:]
    return replace(state, pile=pile).with_player(seat, player)


@apply.on(e.CardPlayed)
def _play(state: Position, event: e.CardPlayed) -> Position:
    seat, card = event.seat, event.card
    state = _lay_down(state, seat, card)
    player, turn = state.player(seat), replace(state.turn, gamble=None)
    if card in ("five", "good"):
        player = trade(player, lira=5) if card == "five" else trade(player, gain=event.good or "")
    elif card == "family":
        player, turn = replace(player, family=c.POLICE), replace(turn, due=("reward", *turn.due))
    elif not state.clock.mover:
        return state
    elif card == "stay":
        return _arrive(state, e.Moved(seat, player.at))
    elif card == "return":
        return _bring_back(state, seat, event.place or 0)
    elif card == "far":
        turn = replace(turn, far=True)
    elif card == "any":
        turn = replace(turn, any_goods=True)
    else:
        turn = replace(turn, actions=turn.actions + 1)
    return replace(state, turn=turn if state.clock.mover else state.turn).with_player(seat, player)


def payout(gamble: Gamble, total: int) -> Player:
    if gamble.call is None:
        return trade(gamble.before, gain="b" * c.jewelry_for(total))
    return trade(gamble.before, gamble.call if total >= gamble.call else c.CONSOLATION)


def payouts(gamble: Gamble) -> list[tuple[int, Player]]:
    """Each way that a roll can leave the player, with how many of the 36 throws give it."""
    steps = (2, 7, 9, 11, 13) if gamble.call is None else (2, min(max(gamble.call, 2), 13), 13)
    bands = [range(low, high) for low, high in pairwise(steps) if low < high]
    return [(sum(c.TOTALS[total] for total in band), payout(gamble, band[0])) for band in bands]


def _gamble(state: Position, event: e.Rolled | e.RedUsed) -> Position:
    gamble = state.turn.gamble
    if gamble is None or event.total is None:
        return state
    turn = replace(state.turn, gamble=replace(gamble, total=event.total, dice=event.dice))
    return replace(state, turn=turn).with_player(event.seat, payout(gamble, event.total))


@apply.on(e.Rolled)
def _roll(state: Position, event: e.Rolled) -> Position:
    purpose = event.purpose
    state = _said(pay_fees(state, event.seat), purpose)
    if purpose in ("tea house", "black market"):
        return _gamble(state, event)
    place = event.total if event.total in c.PLACES else 0
    if purpose != "neutral merchant":
        return replace(state, **{purpose: place})
    at = state.player(event.seat).at
    if at not in state.neutrals:
        return state
    return replace(state, neutrals=updated(state.neutrals, state.neutrals.index(at), place or 0))


@apply.on(e.RedUsed)
def _red(state: Position, event: e.RedUsed) -> Position:
    state = _gamble(state, event)
    return replace(state, turn=replace(state.turn, used=(*state.turn.used, "red")))


@apply.on(e.Drew)
def _draw(state: Position, event: e.Drew) -> Position:
    card, pile = event.card, state.pile
    if event.pile:
        card, pile = (pile[-1] if pile else None), pile[:-1]
    elif state.deck <= 0:
        pile = ()
    state = replace(_said(state, "draw", "draw or pile"), pile=pile)
    return state.with_player(event.seat, take_card(state.player(event.seat), card))


@apply.on(e.Discarded)
def _discard(state: Position, event: e.Discarded) -> Position:
    return _lay_down(_said(state, "discard", "pay governor"), event.seat, event.card)


def _encounter(state: Position, seat: int, who: str, *due: Due) -> Position:
    state = pay_fees(state, seat)
    turn = replace(
        state.turn,
        arriving=False,
        actions=0,
        encountering=True,
        due=due,
        gamble=None,
        used=(*state.turn.used, who),
    )
    return replace(state, turn=turn)


@apply.on(e.Rewarded)
def _reward(state: Position, event: e.Rewarded) -> Position:
    seat = event.seat
    if event.caught:
        state = _encounter(state, seat, "catch")
        for owner in state.catchable(seat)[:1]:
            state = state.with_player(owner, replace(state.player(owner), family=c.POLICE))
    else:
        state = _said(state, "reward")
    if event.take == "card":
        return replace(state, turn=replace(state.turn, due=("draw", *state.turn.due)))
    return state.with_player(seat, trade(state.player(seat), c.REWARD))


@apply.on(e.GovernorMet)
def _governor(state: Position, event: e.GovernorMet) -> Position:
    return _encounter(state, event.seat, "governor", "draw", "pay governor", "governor")


@apply.on(e.SmugglerMet)
def _smuggler(state: Position, event: e.SmugglerMet) -> Position:
    state = _encounter(state, event.seat, "smuggler", "pay smuggler", "smuggler")
    return state.with_player(event.seat, trade(state.player(event.seat), gain=event.good))


@apply.on(e.Paid)
def _pay(state: Position, event: e.Paid) -> Position:
    player = state.player(event.seat)
    player = trade(player, lose=event.good) if event.good else trade(player, -c.ENCOUNTER_PRICE)
    return _said(state, "pay governor", "pay smuggler").with_player(event.seat, player)
