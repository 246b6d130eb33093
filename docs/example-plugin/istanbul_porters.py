"""Porters, a trick game for two teams. It is made up, to show partners and a winner who leads.

The cards 1 to 24 are dealt out, and everybody plays one to each trick. If the first is odd, the
highest odd card takes the trick, and if it is even, the highest even one. The taker leads next.
The team with more tricks wins, and the last trick breaks a tie.
"""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from istanbul.rulesets import (
    Adjustments,
    Board,
    Cell,
    Choice,
    Counter,
    Description,
    Drawing,
    Event,
    Flow,
    Notation,
    Piece,
    Prompt,
    Row,
    Ruleset,
    Setup,
    Span,
    Sql,
    State,
    Teams,
    Turns,
    Violation,
    Words,
    column,
    updated,
)

CARDS = range(1, 25)
UNKNOWN = 0


class Laid(Event, frozen=True, tag="laid"):
    card: Annotated[int, Meta(ge=CARDS[0], le=CARDS[-1])]


class Porters(State, frozen=True):
    """`laid` has the seat and the card of every play. `taken` counts each seat's own tricks."""

    taken: tuple[int, ...]
    laid: tuple[tuple[int, int], ...] = ()
    leader: int = 1
    has_laid: bool = False

    @property
    def tricks_done(self) -> int:
        return len(self.laid) // self.clock.seats

    @property
    def trick(self) -> tuple[tuple[int, int], ...]:
        return self.laid[self.tricks_done * self.clock.seats :]

    @property
    def cards_left(self) -> list[int]:
        seen = {card for _, card in self.laid}
        return [card for card in CARDS if card not in seen]


class TrickRow(Row, frozen=True):
    """Each trick of Porters whose last card was seen, for the player who took it."""

    table = "porters_tricks"
    seat: int
    led_by: Annotated[int, column("The seat that led")]


def lay(game: Porters, seat: int, card: int) -> Porters:
    trick = (*game.trick, (seat, card))
    game = replace(game, laid=(*game.laid, (seat, card)), has_laid=True)
    if game.trick:
        return game
    seen = [(card, seat) for seat, card in trick if card != UNKNOWN] or [(UNKNOWN, game.leader)]
    _, taker = max(play for play in seen if play[0] % 2 == seen[0][0] % 2)
    taken = updated(game.taken, taker - 1, game.taken[taker - 1] + 1)
    return replace(game, taken=taken, leader=taker)


def end_turn(game: Porters) -> Porters:
    """A turn that nobody saw, or that of a player who has left, comes here without a card."""
    return game if game.has_laid else lay(game, game.clock.mover, UNKNOWN)


def next_seat(game: Porters) -> int:
    seats, done = game.clock.seats, {seat for seat, _ in game.trick}
    from_leader = ((game.leader - 1 + step) % seats + 1 for step in range(seats))
    return next(seat for seat in from_leader if seat not in done)


def check(game: Porters, event: Laid) -> Iterator[Violation]:
    if game.has_laid:
        yield Violation("porters.one-card", "a turn is one card", certain=True)
    if event.card not in game.cards_left:
        yield Violation("porters.played", f"the {event.card} has been played", certain=True)


def check_end(game: Porters) -> Iterator[Violation]:
    if not game.has_laid:
        yield Violation("porters.no-card", "the turn needs a card", certain=True)


def standing(game: Porters, seat: int) -> tuple[int, int]:
    team = game.clock.partners(seat)
    took_last = bool(game.tricks_done) and game.leader in team
    return sum(game.taken[each - 1] for each in team), int(took_last)


def read(game: Porters, words: Words) -> list[Event] | None:
    if not words.peek().isdecimal():
        return None
    return [Laid(words.seat, words.number("the card", CARDS[0], CARDS[-1]))]


def prompt(game: Porters) -> Prompt:
    if game.has_laid:
        return Prompt("The turn is over")
    choices = (Choice(str(card), "", (Laid(game.clock.mover, card),)) for card in game.cards_left)
    return Prompt("Which card?", tuple(choices))


def narrate(before: Porters, event: Laid, after: Porters) -> str:
    if after.trick:
        return f"{'plays' if before.trick else 'leads'} the {event.card}"
    outcome = "taking" if after.leader == event.seat else "closing"
    return f"plays the {event.card}, {outcome} the trick"


def rows(before: Porters, event: Event, after: Porters) -> Iterator[Row]:
    if not after.trick:
        yield TrickRow(after.leader, led_by=before.leader)


def boards(game: Porters) -> Iterator[Board]:
    def card_of(seat: int, card: int) -> Cell:
        text = Span(str(card), "red" if card % 2 else "blue") if card else Span("not seen")
        return Cell(name=f"Seat {seat}", text=(text,), pieces=(Piece("card", seat),))

    if shown := game.trick or game.laid[-game.clock.seats :]:
        title = "This trick" if game.trick else "The last trick"
        yield Board("cards", (tuple(card_of(*play) for play in shown),), title)


RULES = Ruleset(
    name="porters",
    title="Porters",
    seats=range(4, 7, 2),
    events=(Laid,),
    start=lambda clock, options: Porters(clock, (0,) * clock.seats),
    apply=lambda game, event: lay(game, event.seat, event.card),
    check=check,
    ending=lambda game: "now" if len(game.laid) >= len(CARDS) else None,
    standing=standing,
    notation=Notation(
        read=read,
        spell=lambda game, event, following: str(event.card),
        prompt=prompt,
        examples={"17": "play the 17"},
    ),
    description=Description(
        holdings=lambda game, seat: {"tricks": game.taken[seat - 1]}, narrate=narrate
    ),
    flow=Flow.named(next_seat, round=lambda game: game.tricks_done + 1),
    setup=Setup(teams=Teams(2)),
    turns=Turns(
        begin=lambda game: replace(game, has_laid=False), end=end_turn, check_end=check_end
    ),
    adjustments=Adjustments(
        counters=lambda game, seat: {"tricks": Counter(game.taken[seat - 1], 0, 6)} if seat else {},
        adjust=lambda game, seat, name, n: replace(game, taken=updated(game.taken, seat - 1, n)),
    ),
    drawing=Drawing(boards=boards),
    sql=Sql(tables=(TrickRow,), rows=rows),
)
