"""From the events of the board game to standard notation."""

from collections.abc import Callable
from typing import Any

from istanbul.rulesets import Event
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.choices import names_a_draw
from istanbul.rulesets.istanbul.board.names import layout_text, roll_text
from istanbul.rulesets.istanbul.board.state import Position

# These are read after an implied action, so the action need not be written before them.
_COME_LATER = (e.GreenUsed, e.Rewarded, e.GovernorMet, e.SmugglerMet)
_SELF_EVIDENT = {e.Extended, e.Filled, e.MailCollected, e.GemBought, e.Recalled}


def spell(state: Position, event: Event, following: Event | None) -> str:
    kind = type(event)
    if kind in _SELF_EVIDENT and (following is None or isinstance(following, _COME_LATER)):
        turn = state.turn
        is_due = turn.actions == 1 and not turn.acted and not turn.due and 0 not in turn.owed
        is_plain = type(event) is not e.Recalled or event.places is None
        if is_due and is_plain and e.site_of(event) == turn.site:
            return ""
    return _SPELLINGS[kind](state, event)


def _market(state: Position, market: int) -> str:
    return "" if market == state.turn.site else "large " if market == c.LARGE_MARKET else "small "


def _move(state: Position, event: e.Moved) -> str:
    return f"{'; move ' if state.turn.site else '' if state.turn.far else '; '}{event.place}"


def _play(state: Position, event: e.CardPlayed) -> str:
    verb = "play " if event.card in c.CARD_PLACES or names_a_draw(state) else ""
    return f"; {verb}{event.card} {event.good or event.place or ''}".rstrip()


def _red(state: Position, event: e.RedUsed) -> str:
    return f"{'turn' if event.turned else 'again'} {roll_text(event.total, event.dice)}"


_SPELLINGS: dict[type[Event], Callable[[Position, Any], str]] = {
    e.Laid: lambda state, event: f"; layout {layout_text(event.places)}",
    e.FigurePlaced: lambda state, event: f"; {event.figure} {event.place}",
    e.Dealt: lambda state, event: f"{'; deal ' if event.seat == 1 else ''}{event.card or '?'}",
    e.DemandSeen: lambda state, event: f"; demand {_market(state, event.market)}{event.goods}",
    e.Moved: _move,
    e.Stopped: lambda state, event: "!" if event.before == "assistant" else "!$",
    e.Skipped: lambda state, event: "skip",
    e.Extended: lambda state, event: "extend",
    e.MailCollected: lambda state, event: "collect",
    e.CaravanMet: lambda state, event: "caravan",
    e.GemBought: lambda state, event: "buy",
    e.Filled: lambda state, event: f"fill {c.GOOD_NAMES[event.good]}",
    e.Recalled: lambda state, event: f"recall {' '.join(map(str, event.places or ['all']))}",
    e.Traded: lambda state, event: f"trade {event.good}",
    e.Called: lambda state, event: f"call {event.number}",
    e.Sold: lambda state, event: f"sell {_market(state, event.market)}{event.goods or 'nothing'}",
    e.Sent: lambda state, event: f"send {event.place}",
    e.PalacePaid: lambda state, event: f"pay {event.goods or 'cost'}",
    e.TileTaken: lambda state, event: f"tile {event.colour}",
    e.Rolled: lambda state, event: roll_text(event.total, event.dice),
    e.CardPlayed: _play,
    e.YellowUsed: lambda state, event: f"; fetch {event.place}",
    e.GreenUsed: lambda state, event: f"; green {event.good}",
    e.RedUsed: _red,
    e.Drew: lambda state, event: "pile" if event.pile else event.card or "?",
    e.Discarded: lambda state, event: f"-{event.card or '?'}",
    e.Paid: lambda state, event: f"-{event.good or 2}",
    e.Rewarded: lambda state, event: f"; catch {event.take}" if event.caught else event.take,
    e.GovernorMet: lambda state, event: "; governor",
    e.SmugglerMet: lambda state, event: f"; smuggler {event.good}",
}
