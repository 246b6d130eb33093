"""From the events of the board game to standard notation."""

from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.choices import names_a_draw
from istanbul.rulesets.istanbul.board.names import layout_text, roll_text
from istanbul.rulesets.istanbul.board.state import Position

# These are read after an implied action, so the action need not be written before them.
_COME_LATER = (e.GreenUsed, e.Rewarded, e.GovernorMet, e.SmugglerMet)
_PLAIN: dict[type[Event], str] = {
    e.Extended: "extend",
    e.MailCollected: "collect",
    e.CaravanMet: "caravan",
    e.GemBought: "buy",
    e.Skipped: "skip",
    e.GovernorMet: "; governor",
}
_SELF_EVIDENT = {e.Extended, e.Filled, e.MailCollected, e.GemBought}


def spell(state: Position, event: Event, following: Event | None) -> str:
    turn, kind = state.turn, type(event)
    if kind in _SELF_EVIDENT or (kind is e.Recalled and event == e.Recalled(event.seat)):
        is_due = turn.actions == 1 and not turn.acted and not turn.due and 0 not in turn.owed
        unneeded = following is None or isinstance(following, _COME_LATER)
        if is_due and unneeded and e.site_of(event) == turn.site:
            return ""
    return _PLAIN.get(kind) or _with_arguments(state, event, following)


def _market(state: Position, market: int) -> str:
    return "" if market == state.turn.site else "large " if market == c.LARGE_MARKET else "small "


def _with_arguments(state: Position, event: Event, following: Event | None) -> str:
    # Not `match`, whose class patterns take four times as long, for millions of events.
    if type(event) is e.Moved:
        return f"{'; move ' if state.turn.site else '' if state.turn.far else '; '}{event.place}"
    if type(event) is e.Rolled:
        return roll_text(event.total, event.dice)
    if type(event) is e.Filled:
        return f"fill {c.GOOD_NAMES[event.good]}"
    if type(event) is e.Recalled:
        return f"recall {' '.join(map(str, event.places or ['all']))}"
    if type(event) is e.Traded:
        return f"trade {event.good}"
    if type(event) is e.Called:
        return f"call {event.number}"
    if type(event) is e.Sold:
        return f"sell {_market(state, event.market)}{event.goods or 'nothing'}"
    if type(event) is e.Sent:
        return f"send {event.place}"
    if type(event) is e.PalacePaid:
        return f"pay {event.goods or 'cost'}"
    if type(event) is e.TileTaken:
        return f"tile {event.colour}"
    if type(event) is e.Stopped:
        return "!" if event.before == "assistant" else "!$"
    if type(event) is e.CardPlayed:
        verb = "play " if event.card in c.CARD_PLACES or names_a_draw(state) else ""
        return f"; {verb}{event.card} {event.good or event.place or ''}".rstrip()
    if type(event) is e.YellowUsed:
        return f"; fetch {event.place}"
    if type(event) is e.GreenUsed:
        return f"; green {event.good}"
    if type(event) is e.RedUsed:
        return f"{'turn' if event.turned else 'again'} {roll_text(event.total, event.dice)}"
    if type(event) is e.Drew:
        return "pile" if event.pile else event.card or "?"
    if type(event) is e.Discarded:
        return f"-{event.card or '?'}"
    if type(event) is e.Paid:
        return f"-{event.good or 2}"
    if type(event) is e.Rewarded:
        return f"; catch {event.take}" if event.caught else event.take
    if type(event) is e.SmugglerMet:
        return f"; smuggler {event.good}"
    return _setup(state, event)


def _setup(state: Position, event: Event) -> str:
    match event:
        case e.Laid():
            return f"; layout {layout_text(event.places)}"
        case e.FigurePlaced():
            return f"; {event.figure} {event.place}"
        case e.Dealt():
            return f"{'; deal ' if event.seat == 1 else ''}{event.card or '?'}"
    assert isinstance(event, e.DemandSeen)
    return f"; demand {_market(state, event.market)}{event.goods}"
