"""Every route of the API, with who may call it and what it takes and gives."""

from typing import Any

from msgspec import Raw

from istanbul.game.at_turn import GameAtTurn
from istanbul.presentation.form import Form
from istanbul.query.reports.dashboard import Dashboard
from istanbul.service import (
    evening,
    library,
    reading,
    sharing,
    starting,
    statistics,
    streaming,
    writing,
)
from istanbul.service import messages as m
from istanbul.service.access import Role
from istanbul.service.calls import Call, Operation
from istanbul.service.choices import Choices
from istanbul.service.reviewing import GameReview, review_game
from istanbul.service.statistics import ReadyReport
from istanbul.service.view import GameView


async def run_sql(call: Call[m.Sql]) -> Raw:
    """Run one SELECT over the archive's tables."""
    return await call.service.queries.answer(call.given.query)


_GAME = "/api/games/{id}"
_LINK = f"{_GAME}/links/{{link}}"


def _write(path: str, role: Role, handler: Any, takes: Any, gives: Any = GameAtTurn) -> Operation:
    return Operation("POST", path, role, handler, takes, gives, 201, keyed=True)


def _read(path: str, role: Role, handler: Any, takes: Any, gives: Any) -> Operation:
    return Operation("GET", path, role, handler, takes, gives)


OPERATIONS = (
    _read("/api/games", "owner", library.list_games, m.GamesQuery, m.GameList),
    _write("/api/games", "owner", starting.start_game, m.NewGame, m.StartedGame),
    _write("/api/plays", "owner", starting.log_play, m.NewPlay, m.StartedGame),
    _read("/api/plays/new", "owner", library.propose_play, m.ProposalQuery, m.Proposal),
    _read("/api/suggestions", "owner", library.suggest, m.SuggestionsQuery, m.Suggestions),
    _read(_GAME, "spectator", reading.show_game, m.TurnQuery, GameAtTurn),
    _read(f"{_GAME}/view", "spectator", reading.view_game, m.TurnQuery, GameView),
    _read(f"{_GAME}/choices", "spectator", reading.list_choices, m.ChoicesQuery, Choices),
    _read(f"{_GAME}/form", "spectator", reading.try_cells, m.CellsQuery, Form),
    _read(f"{_GAME}/play", "spectator", library.show_play, None, m.StoredPlay),
    _read(f"{_GAME}/review", "spectator", review_game, None, GameReview),
    _read(f"{_GAME}/events", "spectator", reading.list_events, m.EventsQuery, m.EventPage),
    _read(f"{_GAME}/stream", "spectator", streaming.follow, m.StreamQuery, None),
    _write(f"{_GAME}/lines", "table", writing.add_line, m.NewLine),
    _write(f"{_GAME}/cells", "table", writing.fill_cells, m.NewCells),
    _write(f"{_GAME}/notes", "table", writing.add_note, m.NewNote),
    _write(f"{_GAME}/corrections", "table", writing.correct, m.Correction),
    _write(f"{_GAME}/edits", "owner", writing.edit_game, m.GameEdit),
    _read(f"{_GAME}/links", "owner", sharing.list_links, None, m.LinkList),
    Operation("POST", f"{_GAME}/links", "owner", sharing.grant_link, m.NewLink, m.GrantedLink, 201),
    _read(_LINK, "owner", sharing.show_link, None, m.GrantedLink),
    Operation("DELETE", _LINK, "owner", sharing.revoke_link, status=204),
    _read("/api/rulesets", "spectator", library.list_rulesets, None, m.RulesetList),
    _read("/api/statistics", "owner", statistics.show_statistics, m.StatisticsQuery, Dashboard),
    _read("/api/reports/{name}", "owner", statistics.show_report, m.StatisticsQuery, ReadyReport),
    _read("/api/shelf", "owner", evening.show_shelf, m.ShelfQuery, evening.Shelf),
    _read("/api/recap", "owner", evening.show_recap, m.RecapQuery, evening.SendableRecap),
    Operation("POST", "/api/sql", "owner", run_sql, m.Sql, m.Rows),
)
