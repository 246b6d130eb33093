"""The rows about a game as a whole: its listing, its names and its results."""

import msgspec

from istanbul.engine.protocol import Scoring
from istanbul.log.details import Seat
from istanbul.log.history import History
from istanbul.log.records import Standing
from istanbul.points import written
from istanbul.query.projection import tables as t
from istanbul.query.projection.tables import RowsByTable

_encode = msgspec.json.Encoder().encode


class GameOutcome(msgspec.Struct):
    """What the rules add to a game's history. Without its ruleset, the log alone supplies it."""

    status: str
    standings: tuple[Standing, ...]
    minutes: int | None
    rounds: int = 0
    flags: int = 0
    scoring: Scoring = Scoring()


def add_game_rows(rows: RowsByTable, history: History, summary: GameOutcome) -> None:
    header, details = history.header, history.details
    id, seats = header.game, details.seats
    turns = [entry.line.aside for entry in history.entries].count(False)
    is_one_team = len({seat.team for seat in seats}) == 1 and seats[0].team is not None
    is_together = summary.scoring.cooperative or is_one_team
    rows.add(
        t.ListingRow(
            game_id=id,
            title=details.title.name,
            ruleset=header.ruleset,
            played_on=details.played_on,
            started_at=details.started_at,
            created_at=header.at,
            status=summary.status,
            turns=turns,
            players=[seat.name for seat in seats],
            player_ids=[seat.player for seat in seats],
            winning_seats=[n for n, standing in enumerate(summary.standings, 1) if standing.won],
            flags=summary.flags,
            simulated=header.simulated,
            what_if=header.parent is not None,
            trial=details.trial,
            voided=history.voided,
            scores=[_score_shown(*each) for each in zip(seats, summary.standings, strict=False)],
            location=details.location,
            lost={each.won for each in summary.standings} == {False},
            places=[None if is_together else each.place for each in summary.standings],
        )
    )
    _mention_rows(rows, history)
    if history.voided:
        return
    has_score = any(seat.score for seat in seats) or any(each.score for each in summary.standings)
    origin = "simulated" if header.simulated else "recorded"
    rows.add(
        t.GameRow(
            game_id=id,
            title=details.title.name,
            ruleset=header.ruleset,
            played_on=details.played_on,
            location=details.location,
            minutes=summary.minutes,
            quantity=details.quantity,
            status=summary.status,
            counted=details.counted,
            simulated=header.simulated,
            player_count=sum(not seat.npc for seat in seats),
            turns=turns,
            source=history.source.kind if history.source else origin,
            title_id=details.title.id,
            started_at=details.started_at,
            rounds=details.rounds or summary.rounds or None,
            cooperative=summary.scoring.cooperative,
            lowest_wins=summary.scoring.lowest_wins,
            rated=details.rated,
            variant=details.variant,
            comments=details.comments,
            options=msgspec.Raw(_encode(details.options)),
            parent_id=header.parent.game if header.parent else None,
            import_batch=header.source.batch if header.source else None,
            created_at=header.at,
            begun=turns > 0 or summary.status != "playing" or has_score,
        )
    )
    first = next((entry.line.seat for entry in history.entries if not entry.line.aside), 0)
    results = enumerate(zip(seats, summary.standings, strict=False), 1)
    rows.add(*(_result_row(id, number, *each, started=number == first) for number, each in results))
    rows.add(*(t.ExpansionRow(id, each.name, each.id) for each in details.expansions))


def _score_shown(seat: Seat, standing: Standing) -> str | None:
    return seat.score if standing.score is None else written(standing.score)


def _mention_rows(rows: RowsByTable, history: History) -> None:
    header, details = history.header, history.details
    titles = enumerate((details.title, *details.expansions))
    seats = enumerate(details.seats, 1)
    when = details.played_on, header.at, history.voided
    mentions = (
        *(("title", position, title.id, title.name) for position, title in titles),
        *(("player", number, seat.player, seat.name) for number, seat in seats if seat.player),
    )
    rows.add(
        *(
            t.MentionRow(header.game, kind, position, id, name, id, name, *when)
            for kind, position, id, name in mentions
        )
    )


def _result_row(id: str, number: int, seat: Seat, standing: Standing, started: bool) -> t.ResultRow:
    derived_text = None if standing.score is None else written(standing.score)
    return t.ResultRow(
        game_id=id,
        seat=number,
        player=seat.name if seat.player else None,
        score=standing.score,
        score_text=seat.score or derived_text,
        place=standing.place,
        won=standing.won,
        team=seat.team,
        role=seat.role,
        player_id=seat.player,
        name_at_table=seat.name,
        started=started or seat.started,
        first_play=seat.first_play,
        npc=seat.npc,
    )
