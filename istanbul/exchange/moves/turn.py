"""One row of the moves file as events. What a cell means depends on the position."""

from collections.abc import Callable

from istanbul.engine import referee
from istanbul.engine.model import Event
from istanbul.engine.referee import Move
from istanbul.errors import NotationError
from istanbul.exchange.moves import words as w
from istanbul.exchange.moves.rows import COLUMNS
from istanbul.rulesets.istanbul.board import RULES
from istanbul.rulesets.istanbul.board import components as c
from istanbul.rulesets.istanbul.board import events as e
from istanbul.rulesets.istanbul.board.choices import best_sale
from istanbul.rulesets.istanbul.board.state import Position
from istanbul.rulesets.istanbul.board.verbs import palace_event

_ANY_TIME = ("five", "good", "family")


class CellError(NotationError):
    def __init__(self, column: int, message: str) -> None:
        super().__init__(message)
        self.column = column


def _exactly(item: list[str], count: int, wanted: str) -> list[str]:
    if len(item) != count:
        raise NotationError(f"expected {wanted}, not '{' '.join(item)}'")
    return item


class TurnReader:
    def __init__(self, state: Position, locate: Callable[[str], int]) -> None:
        self.seat = state.clock.next_seat
        self.state: Position = referee.begin_turn(RULES, state, self.seat)
        self.locate = locate
        self.events: list[Event] = []
        self.column = 0

    def read(self, row: list[str]) -> Move:
        readers = (self._move, self._action, self._rewards, self._governor, self._smuggler)
        for column, (read, cell) in enumerate(zip(readers, row, strict=True)):
            self.column = column
            try:
                read(cell)
            except NotationError as error:
                raise CellError(column, str(error)) from None
            if self.state.turn.stopped:
                break
        return Move(self.seat, tuple(self.events))

    def _emit(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.state = RULES.apply(self.state, event)

    def _card_in(self, item: list[str]) -> c.Card | None:
        """The card that an item plays, if it starts with one."""
        if not item or item[0].partition("-")[0].lower() != "card":
            return None
        name, hand = item[0].partition("-")[2], self.state.player(self.seat).hand
        playable = [card for card in c.CARDS if self._is_playable(card)]
        held = [card for card in playable if card in hand]
        if name:
            named = w.cards_called(name)
            return w.card(name, held if set(named) & set(held) else playable)
        if len(held) != 1:
            raise NotationError(
                f"'Card' needs one playable kind in hand, and there are {len(held)}"
            )
        return held[0]

    def _is_playable(self, card: c.Card) -> bool:
        turn, player = self.state.turn, self.state.player(self.seat)
        if card in c.CARD_PLACES:
            is_due = turn.actions > 0 and COLUMNS[self.column] == "Action"
            return is_due and turn.site == c.CARD_PLACES[card]
        if card in _ANY_TIME:
            return card != "family" or player.family != c.POLICE
        return not turn.site and (card != "return" or bool(player.out))

    def _any_time(self, item: list[str]) -> bool:
        """Carry out an item that every column allows, and say whether it was one."""
        card = self._card_in(item)
        if card == "five":
            self._emit(e.CardPlayed(self.seat, card))
            _exactly(item, 1, "nothing after the card")
        elif card == "good":
            self._emit(e.CardPlayed(self.seat, card, w.good(_exactly(item, 2, "one good")[1])))
        elif card == "family":
            reward = _exactly(item, 2, "3 or a card after the card")[1]
            self._emit(e.CardPlayed(self.seat, card))
            self._reward(reward, caught=False)
        elif card == "return":
            place = self.locate(_exactly(item, 2, "a location after the card")[1])
            self._emit(e.CardPlayed(self.seat, card, place=place))
        elif len(item) == 2 and self._is_yellow_tile(item[0]):
            self._emit(e.YellowUsed(self.seat, self.locate(item[1])))
        else:
            return False
        return True

    def _is_yellow_tile(self, word: str) -> bool:
        """After the Move column it needs both its words, to differ from the good Y."""
        both_words = word[0] in "Yy" and "t" in word.lower()
        return w.abbreviates(word, "YellowTile") and (both_words or COLUMNS[self.column] == "Move")

    def _reward(self, word: str, caught: bool) -> None:
        if word in ("3", "6", "9", "12"):
            self._emit(*[e.Rewarded(self.seat, "lira", caught)] * (int(word) // c.REWARD))
        else:
            self._emit(e.Rewarded(self.seat, "card", caught), e.Drew(self.seat, w.card(word)))

    def _move(self, cell: str) -> None:
        cell = cell.rstrip("; ")
        unpaid, declined = cell.endswith("!$"), cell.endswith("!")
        for item in filter(None, map(str.split, cell.rstrip("$").rstrip("!").split(";"))):
            if self._any_time(item):
                continue
            if self.state.turn.site:
                raise NotationError(f"'{' '.join(item)}' would be a second move")
            card = self._card_in(item)
            if card:
                self._emit(e.CardPlayed(self.seat, card))
            if card == "stay":
                _exactly(item, 1, "nothing after the card")
            else:
                (location,) = _exactly(item[bool(card) :], 1, "a location")
                self._emit(e.Moved(self.seat, self.locate(location)))
        if not self.state.turn.site:
            raise NotationError("there is no move")
        if unpaid or declined:
            self._emit(e.Stopped(self.seat, "fees" if unpaid else "assistant"))

    def _action(self, cell: str) -> None:
        acted = False
        for item in map(str.split, cell.split(";")):
            if item == ["!"]:
                if not acted:
                    self._emit(e.Skipped(self.seat))
                return
            if self._any_time(item) or (acted and not item):
                continue
            if acted:
                raise NotationError(f"'{' '.join(item)}' would be a second action")
            self._act(item)
            acted = True
        if not acted:
            raise NotationError("there is no action; add ';' for a plain one, or '!' to skip it")

    def _act(self, item: list[str]) -> None:
        seat, site = self.seat, self.state.turn.site
        times = 1
        if card := self._card_in(item):
            self._emit(e.CardPlayed(seat, card))
            item, times = item[1:], 1 if card == "any" else 2
        if site in (c.WAINWRIGHT, c.POST_OFFICE, c.DEALER):
            _exactly(item, 0, f"nothing at the {c.PLACES[site]}")
            kind = {c.WAINWRIGHT: e.Extended, c.POST_OFFICE: e.MailCollected, c.DEALER: e.GemBought}
            self._emit(*[kind[site](seat)] * times)
        elif site in c.WAREHOUSES:
            self._emit(e.Filled(seat, c.WAREHOUSES[site]))
            if item and not w.abbreviates(item[0], "GreenTile"):
                raise NotationError(f"expected nothing or GreenTile at the {c.PLACES[site]}")
            if item:
                self._emit(e.GreenUsed(seat, w.good(_exactly(item, 2, "GreenTile and a good")[1])))
        elif site == c.FOUNTAIN:
            everyone = not item or "all".startswith(item[0].lower())
            self._emit(
                e.Recalled(seat, None if everyone else tuple(sorted({*map(self.locate, item)})))
            )
        elif site in c.MOSQUES:
            self._emit(e.TileTaken(seat, w.good(_exactly(item, 1, "the tile's colour")[0])))
        elif site == c.PALACE:
            for payment in _exactly(item, times, "the goods paid, for each ruby"):
                self._pay_at_palace(w.goods(payment))
        elif site in c.MARKETS:
            self._sell(site, *_exactly(item, 2, "the goods sold and the next demand"))
        elif site == c.CARAVANSARY:
            *taken, discarded = _exactly(item, 3, "two cards taken and one discarded")
            self._emit(e.CaravanMet(seat))
            for word in taken:
                from_pile = "discard".startswith(word.lower())
                self._emit(e.Drew(seat, None if from_pile else w.card(word), from_pile))
            self._emit(e.Discarded(seat, w.card(discarded, self.state.player(seat).hand)))
        elif site == c.POLICE:
            place = self.locate(_exactly(item[:1], 1, "the family member's destination")[0])
            self._emit(e.Sent(seat, place))
            if place == c.POLICE or item[1:] == ["!"]:
                self._emit(e.Skipped(seat))
            else:
                self._act(item[1:])
        else:
            self._gamble(item)

    def _pay_at_palace(self, goods: str) -> None:
        """Here the goods are always the whole payment, however few."""
        complete = len(goods) == len(self.state.palace_cost)
        self._emit(
            palace_event(self.state, self.seat, goods)
            if complete
            else e.PalacePaid(self.seat, goods, whole=True)
        )

    def _sell(self, market: c.Market, sold: str, demand: str) -> None:
        everything = "all".startswith(sold.lower())
        goods = (best_sale(self.state, self.seat, market) or "") if everything else w.goods(sold)
        self._emit(e.Sold(self.seat, market, goods), e.DemandSeen(0, market, w.goods(demand)))

    def _gamble(self, item: list[str]) -> None:
        seat, tea = self.seat, self.state.turn.site == c.TEA_HOUSE
        wanted = f"{'the call' if tea else 'a good'} and a roll, or RedTile ROLL METHOD ROLL"
        red = len(item) > 1 and w.abbreviates(item[1], "RedTile")
        _exactly(item, 5 if red else 2, wanted)
        self._emit(
            e.Called(seat, w.number(item[0], 20, "a call"))
            if tea
            else e.Traded(seat, w.good(item[0])),
            e.Rolled(seat, "tea house" if tea else "black market", *w.roll(item[2 if red else 1])),
        )
        if red:
            if item[3].upper() not in ("F", "4", "R"):
                raise NotationError(f"the red tile's method is F or R, not '{item[3]}'")
            self._emit(e.RedUsed(seat, item[3].upper() != "R", *w.roll(item[4])))

    def _items(self, cell: str, read: Callable[[list[str]], None]) -> None:
        for item in filter(None, map(str.split, cell.split(";"))):
            if not self._any_time(item):
                read(item)

    def _rewards(self, cell: str) -> None:
        def catch(item: list[str]) -> None:
            for word in item:
                self._reward(word.removesuffix(".0"), caught=True)

        self._items(cell, catch)

    def _governor(self, cell: str) -> None:
        def meet(item: list[str]) -> None:
            gain, cost, roll = _exactly(item, 3, "the card drawn, the cost and a roll")
            self._emit(e.GovernorMet(self.seat), e.Drew(self.seat, w.card(gain)))
            hand = self.state.player(self.seat).hand
            paid = e.Paid(self.seat) if cost == "-2" else e.Discarded(self.seat, w.card(cost, hand))
            self._emit(paid, e.Rolled(self.seat, "governor", *w.roll(roll)))

        self._items(cell, meet)

    def _smuggler(self, cell: str) -> None:
        def meet(item: list[str]) -> None:
            gain, cost, roll = _exactly(item, 3, "the good taken, the cost and a roll")
            self._emit(
                e.SmugglerMet(self.seat, w.good(gain)),
                e.Paid(self.seat, None if cost == "-2" else w.good(cost)),
                e.Rolled(self.seat, "smuggler", *w.roll(roll)),
            )

        self._items(cell, meet)
