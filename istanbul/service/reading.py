"""The routes that read a game."""

import msgspec
from msgspec import Raw

from istanbul.game.at_turn import GameAtTurn, game_at
from istanbul.game.game import Game
from istanbul.presentation.form import Form, form
from istanbul.service import messages as m
from istanbul.service.calls import Call
from istanbul.service.choices import Choices, choices
from istanbul.service.problems import RefusedError
from istanbul.service.view import RECENT_LINES, GameView, view


async def show_game(call: Call[m.TurnQuery]) -> GameAtTurn:
    """A game at any turn, as `show --json` prints it."""
    return await call.service.tables.use(
        call.game_id, lambda game: game_at(game.replay, game.seq, call.given.turn)
    )


async def view_game(call: Call[m.TurnQuery]) -> GameView | Raw:
    """A game at any turn, with its recent lines in words."""
    tables, role, turn = call.service.tables, call.caller.role, call.given.turn
    if turn is None:
        return await tables.shared(call.game_id, f"view as {role}", lambda g: view(g, role, None))
    return await tables.use(call.game_id, lambda game: view(game, role, turn))


async def list_choices(call: Call[m.ChoicesQuery]) -> Choices | Raw:
    """What the start of a line means, and the legal choices that can follow it."""
    tables, asked = call.service.tables, call.given

    def work(game: Game) -> Choices:
        return choices(game.replay, game.seq, **msgspec.structs.asdict(asked))

    if asked == m.ChoicesQuery():
        return await tables.shared(call.game_id, "choices", work)
    return await tables.use(call.game_id, work)


async def try_cells(call: Call[m.CellsQuery]) -> Form:
    """What some cells of the score table come to: a line to add, or a correction."""
    try:
        values = msgspec.json.decode(call.given.cells, type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError) as error:
        raise RefusedError(422, "invalid", f"`cells` must be an object of texts: {error}") from None
    found = await call.service.tables.use(
        call.game_id, lambda game: form(game, values, RECENT_LINES)
    )
    if found is None:
        raise RefusedError(422, "refused", "this game has no cells to fill; give a line")
    return found


async def list_events(call: Call[m.EventsQuery]) -> m.EventPage:
    """The records of a game's log, a page at a time."""
    page = slice(call.given.after, call.given.after + call.given.limit)
    return await call.service.tables.use(
        call.game_id,
        lambda game: m.EventPage(game.records[page], game.seq),  # type: ignore[arg-type]
    )
