"""When bonus cards can be drawn, played and discarded, and when mosque tiles work."""

from istanbul.rulesets import Violation
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.action_checks import (
    Violations,
    afford,
    cards_to_draw,
    has_assistant,
)
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.text import listing


def _holds(state: Position, seat: int, card: c.Card) -> Violations:
    if state.may_hold(seat, card):
        return
    player, name = state.player(seat), c.CARD_NAMES[card]
    if player.hidden:
        yield _none_left(card)
    else:
        hand = listing([c.CARD_NAMES[each] for each in player.hand]) or "no cards"
        yield Violation("board.card-not-held", f"you have no '{name}' card; you hold {hand}")


def _none_left(card: c.Card) -> Violation:
    message = f"all {c.CARDS[card]} '{c.CARD_NAMES[card]}' cards are known to be elsewhere"
    return Violation("board.card-count", message)


def check_dealt(state: Position, event: e.Dealt) -> Violations:
    if (
        event.card
        and event.card not in state.player(event.seat).hand
        and state.unseen(event.card) < 1
    ):
        yield _none_left(event.card)


def check_draw(state: Position, event: e.Drew) -> Violations:
    if not event.pile:
        yield from cards_to_draw(state, 1)
        if event.card and state.unseen(event.card, reshuffled=state.deck <= 0) < 1:
            yield _none_left(event.card)
    elif state.turn.due[:1] == ("draw",):
        yield Violation("board.pile", "only the Caravansary draws from the pile", certain=True)
    elif not state.pile:
        yield Violation("board.pile", "the discard pile is empty")


def check_discard(state: Position, event: e.Discarded) -> Violations:
    if event.card:
        yield from _holds(state, event.seat, event.card)


def _timing_fault(state: Position, event: e.CardPlayed) -> str:
    turn, card, player = state.turn, event.card, state.player(event.seat)
    if not state.clock.mover:
        fine = state.clock.over and card in ("five", "good")
        return "" if fine else "in a turn; after the last one, only for lira or a good"
    if card in ("far", "stay") and (turn.site or turn.far):
        return "instead of the normal move"
    if card == "return" and turn.site and (not turn.arriving or event.place == player.at):
        return "before you leave or pick up an assistant"
    if card == "family" and player.family == c.POLICE:
        return "while your family member is out"
    if place := c.CARD_PLACES.get(card):
        in_time = turn.actions or (turn.acted and card != "any" and not turn.encountering)
        if turn.site != place or not in_time or (card == "any" and turn.any_goods):
            return f"with the action of the {c.PLACES[place]}"
    return ""


def check_play(state: Position, event: e.CardPlayed) -> Violations:
    yield from _holds(state, event.seat, event.card)
    if when := _timing_fault(state, event):
        yield Violation("board.card-timing", f"'{c.CARD_NAMES[event.card]}' is played {when}")
    elif event.card == "return" and event.place:
        yield from has_assistant(state, event.seat, event.place)


def _owns(state: Position, seat: int, colour: str, once: bool = True) -> Violations:
    name = c.COLOURS[colour]
    if colour not in state.player(seat).tiles:
        yield Violation("board.tile-not-owned", f"you have no {name} mosque tile")
    elif once and name in state.turn.used:
        yield Violation("board.tile-once", f"the {name} tile works once a turn", certain=True)


def check_yellow(state: Position, event: e.YellowUsed) -> Violations:
    yield from _owns(state, event.seat, "y", state.options.yellow_once)
    yield from afford(state, event.seat, c.ABILITY_PRICE, "board.ability-cost", "the yellow tile")
    yield from has_assistant(state, event.seat, event.place)


def check_green(state: Position, event: e.GreenUsed) -> Violations:
    turn = state.turn
    yield from _owns(state, event.seat, "g")
    yield from afford(state, event.seat, c.ABILITY_PRICE, "board.ability-cost", "the green tile")
    if turn.site not in c.WAREHOUSES or not turn.acted or turn.encountering:
        message = "the green tile works with a warehouse's action"
        yield Violation("board.tile-timing", message, certain=True)


def check_dice(state: Position, event: e.Rolled | e.RedUsed) -> Violations:
    if event.dice and not (1 <= event.dice[0] <= 6 and 1 <= event.dice[1] <= 6):
        message = f"a die shows 1 to 6, not {event.dice[0]} and {event.dice[1]}"
    elif event.total is not None and not 2 <= event.total <= 12:
        message = f"two dice total 2 to 12, not {event.total}"
    else:
        return ()
    return [Violation("board.dice", message, certain=True)]


def check_red(state: Position, event: e.RedUsed) -> Violations:
    gamble = state.turn.gamble
    yield from _owns(state, event.seat, "r")
    yield from check_dice(state, event)
    if gamble is None or gamble.total is None:
        message = "the red tile works right after your roll at the Black Market or Tea House"
        yield Violation("board.tile-timing", message, certain=True)
    elif event.turned:
        could_be = gamble.dice or [die for die in range(1, 7) if 1 <= gamble.total - die <= 6]
        if event.total - 4 not in could_be or (event.dice and 4 not in event.dice):
            message = f"turning one die of that roll to 4 cannot make {event.total}"
            yield Violation("board.red-turn", message, certain=True)
