"""A game at one turn as data: what `show --json` prints."""

from datetime import date
from typing import Any

from msgspec import Struct

from istanbul.engine.model import Site
from istanbul.game import timing
from istanbul.game.replay import Replay
from istanbul.log.details import Parent, Status
from istanbul.log.records import Standing
from istanbul.points import tidy


class ReportedFlag(Struct, frozen=True):
    turn: int
    rule: str
    message: str


class ReportedNote(Struct, frozen=True):
    turn: int
    text: str


class GameAtTurn(Struct, frozen=True, kw_only=True):
    """`turn` counts the turns completed at this position, and `turns` those of the whole game.

    Each player has seat, name, player_id, score, score_text, place, won, team and role, and
    then the holdings of the ruleset.
    """

    id: str
    ruleset: str
    title: str
    status: Status
    turn: int
    turns: int
    round: int
    seq: int
    next_seat: int | None
    winners: list[str]
    flags: list[ReportedFlag]
    players: list[dict[str, Any]]
    table: dict[str, str]
    places: list[list[Site]]
    notes: list[ReportedNote]
    played_on: date | None
    location: str | None
    minutes: int | None
    expansions: list[str]
    comments: str | None
    options: dict[str, Any]
    counted: bool
    simulated: bool
    voided: bool
    parent: Parent | None


# Schemas name a struct after its class, and theirs are permanent.
GameAtTurn.__name__ = "Report"


def game_at(replay: Replay, seq: int, turn: int | None = None) -> GameAtTurn:
    turn = replay.turn if turn is None else turn
    state, at_end = replay.state_at(turn), turn == replay.turn
    rules, details = replay.rules, replay.details
    status = replay.status if at_end else "playing"
    return GameAtTurn(
        id=replay.id,
        ruleset=rules.name,
        title=details.title.name,
        status=status,
        turn=turn,
        turns=replay.turn,
        round=state.clock.round,
        seq=seq,
        next_seat=(rules.flow.next_seat(state) or None) if status == "playing" else None,
        winners=replay.winners if at_end else [],
        flags=[ReportedFlag(f.turn, f.rule, f.message) for f in replay.flags if f.turn <= turn],
        players=_players(replay, state, at_end),
        table=dict(rules.description.table(state)),
        places=[list(row) for row in rules.drawing.places(state)],
        notes=[ReportedNote(*note) for note in replay.notes_by_turn if note[0] <= turn],
        played_on=details.played_on,
        location=details.location,
        minutes=timing.minutes(replay),
        expansions=[expansion.name for expansion in details.expansions],
        comments=details.comments,
        options=details.options,
        counted=details.counted,
        simulated=replay.header.simulated,
        voided=replay.history.voided,
        parent=replay.header.parent,
    )


def _players(replay: Replay, state: Any, at_end: bool) -> list[dict[str, Any]]:
    players = []
    for number, (seat, result) in enumerate(
        zip(replay.details.seats, replay.standings, strict=True), 1
    ):
        if not at_end:
            result = Standing(next(iter(replay.rules.standing(state, number)), None), None, None)
        fixed = {
            "seat": number,
            "name": seat.name,
            "player_id": seat.player,
            "score": None if result.score is None else tidy(result.score),
            "score_text": seat.score if at_end else None,
            "place": result.place,
            "won": result.won,
            "team": seat.team,
            "role": seat.role,
        }
        holdings = {
            **replay.rules.description.holdings(state, number),
            **replay.rules.description.extras(state, number),
        }
        players.append(fixed | {key: holdings[key] for key in holdings if key not in fixed})
    return players
