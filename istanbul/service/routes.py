"""Every route of the API, with who may call it and what it takes and gives."""

from msgspec import Raw

from istanbul.game.at_turn import GameAtTurn
from istanbul.presentation.form import Form
from istanbul.service import messages as m
from istanbul.service import reading, sharing, streaming, writing
from istanbul.service.calls import Call, Operation
from istanbul.service.choices import Choices
from istanbul.service.view import GameView


async def list_games(call: Call[m.GamesQuery]) -> Raw:
    """The games: those in progress, then the newest."""
    return await call.service.queries.answer(call.given)


async def run_sql(call: Call[m.Sql]) -> Raw:
    """Run one SELECT over the archive's tables."""
    return await call.service.queries.answer(call.given)


_GAME = "/api/games/{id}"
OPERATIONS = (
    Operation("GET", "/api/games", "owner", list_games, m.GamesQuery, m.GameList),
    Operation(
        "POST", "/api/games", "owner", writing.start_game, m.NewGame, m.StartedGame, 201, True
    ),
    Operation("GET", _GAME, "spectator", reading.show_game, m.TurnQuery, GameAtTurn),
    Operation("GET", f"{_GAME}/view", "spectator", reading.view_game, m.TurnQuery, GameView),
    Operation("GET", f"{_GAME}/choices", "spectator", reading.list_choices, m.LineQuery, Choices),
    Operation("GET", f"{_GAME}/form", "spectator", reading.try_cells, m.CellsQuery, Form),
    Operation(
        "GET", f"{_GAME}/events", "spectator", reading.list_events, m.EventsQuery, m.EventPage
    ),
    Operation("GET", f"{_GAME}/stream", "spectator", streaming.follow, m.StreamQuery),
    Operation(
        "POST", f"{_GAME}/lines", "table", writing.add_line, m.NewLine, GameAtTurn, 201, True
    ),
    Operation(
        "POST", f"{_GAME}/cells", "table", writing.fill_cells, m.NewCells, GameAtTurn, 201, True
    ),
    Operation(
        "POST", f"{_GAME}/notes", "table", writing.add_note, m.NewNote, GameAtTurn, 201, True
    ),
    Operation(
        "POST",
        f"{_GAME}/corrections",
        "table",
        writing.correct,
        m.Correction,
        GameAtTurn,
        201,
        True,
    ),
    Operation("GET", f"{_GAME}/links", "owner", sharing.list_links, None, m.LinkList),
    Operation("POST", f"{_GAME}/links", "owner", sharing.grant_link, m.NewLink, m.GrantedLink, 201),
    Operation("DELETE", f"{_GAME}/links/{{link}}", "owner", sharing.revoke_link, status=204),
    Operation("GET", "/api/rulesets", "spectator", reading.list_rulesets, None, m.RulesetList),
    Operation("POST", "/api/sql", "owner", run_sql, m.Sql, m.Rows),
)
