"""What each event does. Nothing is refused, and no holding goes below zero."""

from msgspec.structs import replace

from istanbul.rulesets import ByEvent, Event
from istanbul.rulesets.istanbul.lite import events as e
from istanbul.rulesets.istanbul.lite.events import GOODS
from istanbul.rulesets.istanbul.lite.state import Deal, Player, Position, Turn, deal_of


def settle(player: Player, deal: Deal) -> Player:
    goods = tuple(
        max(0, held - deal.give.count(good)) + deal.take.count(good)
        for good, held in zip(GOODS, player.goods, strict=True)
    )
    return replace(player, lira=max(0, player.lira + deal.lira), goods=goods)


def pick_up(player: Player, cell: int) -> Player:
    if cell not in player.out:
        return player
    return replace(player, hand=player.hand + 1, out=tuple(at for at in player.out if at != cell))


def put_down(player: Player, cell: int) -> Player:
    if cell in player.out or not cell or not player.hand:
        return player
    return replace(player, hand=player.hand - 1, out=tuple(sorted((*player.out, cell))))


def _act(state: Position, event: Event) -> Position:
    turn, player = state.turn, settle(state.player(event.seat), deal_of(event))
    ruby = isinstance(event, e.RubyBought)
    player = replace(
        player, rubies=player.rubies + ruby, hand=player.hand + isinstance(event, e.Hired)
    )
    # A second action activates the assistant, and so does using a cell twice in a row.
    if turn.actions or turn.cell == player.used:
        player = pick_up(player, turn.cell)
    turn = replace(turn, actions=turn.actions + 1, ruby=turn.ruby or ruby)
    return replace(state, turn=turn).with_player(event.seat, player)


apply: ByEvent[Position, Position] = ByEvent(_act)


def end_turn(state: Position) -> Position:
    turn, seat = state.turn, state.clock.mover
    player = replace(state.player(seat), used=turn.cell if turn.actions else 0)
    return replace(state, turn=Turn(), last_move=(turn.origin, turn.cell)).with_player(seat, player)


@apply.on(e.Laid)
def _lay(state: Position, event: e.Laid) -> Position:
    mosque = event.places.index("mosque") + 1 if "mosque" in event.places else 1
    players = state.players
    if not state.clock.turn:
        players = tuple(replace(player, at=state.options.start or mosque) for player in players)
    return replace(state, layout=event.places, players=players)


@apply.on(e.Started)
def _start(state: Position, event: e.Started) -> Position:
    player = state.player(event.seat)
    deal = Deal(give=(player.start_good,) if player.start_good else (), take=(event.good,))
    return state.with_player(event.seat, replace(settle(player, deal), start_good=event.good))


@apply.on(e.Lifted)
def _lift(state: Position, event: e.Lifted) -> Position:
    state = replace(state, turn=replace(state.turn, lifted=True))
    return state.with_player(event.seat, pick_up(state.player(event.seat), event.cell))


@apply.on(e.Moved)
def _move(state: Position, event: e.Moved) -> Position:
    player = state.player(event.seat)
    turn = Turn(player.at, event.cell, helped=event.cell in player.out)
    return replace(state, turn=turn).with_player(event.seat, replace(player, at=event.cell))


@apply.on(e.Passed)
def _pass(state: Position, event: e.Passed) -> Position:
    return replace(state, turn=replace(state.turn, done=True))


@apply.on(e.AssistantLeft)
def _leave(state: Position, event: e.AssistantLeft) -> Position:
    player = state.player(event.seat)
    state = replace(state, turn=replace(state.turn, done=True))
    return state.with_player(event.seat, put_down(player, player.at))
