"""The table, views and reports of Scrabble."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from istanbul.engine.score_rows import ScoreRow
from istanbul.rulesets import Event, Row, Sql, SqlReport, column
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble.board import BINGO
from istanbul.rulesets.scrabble.position import Position
from istanbul.rulesets.scrabble.tiles import RACK, joined


class MoveRow(Row, frozen=True):
    """Each turn of Scrabble, and each change of a score between turns."""

    table = "scrabble_moves"
    seat: Annotated[int, column("The seat whose score it concerns")]
    kind: Annotated[
        str,
        column(
            "played, scored, passed or exchanged for a turn; withdrawn, challenged, overtime, "
            "went_out or left after one"
        ),
    ]
    points: Annotated[int, column("What it added to the player's score")]
    total: Annotated[int, column("The player's score after it")]
    unplayed: Annotated[int | None, column("Tiles in the bag and on the racks after it, if known")]
    rack: Annotated[str | None, column("The rack before a turn, if it was noted")] = None
    square: Annotated[str | None, column("Where a word starts: 8E is across, E8 down")] = None
    word: Annotated[str | None, column("The whole word, with a blank in lower case")] = None
    cross_words: Annotated[str | None, column("The other words made, with spaces between")] = None
    tiles: Annotated[int | None, column("The number of tiles laid, if known")] = None
    letters: Annotated[str | None, column("Those tiles, with ? for a blank")] = None
    bingo: Annotated[bool | None, column("Whether a play used seven tiles, if known")] = None


def rows(before: Position, event: Event, after: Position) -> Iterator[Row]:
    kind, unplayed = str(event.__struct_config__.tag), after.unplayed
    rack = event.rack or None if isinstance(event, e.Turn) else None
    play = after.last_play if after.last_play is not before.last_play else None
    for seat, (was, total) in enumerate(zip(before.scores, after.scores, strict=True), 1):
        if seat != event.seat and was == total:
            continue
        if play is None:
            yield MoveRow(seat, kind, total - was, total, unplayed, rack)
            continue
        is_known = after.is_board_known
        could_be_bingo = play.points >= BINGO and not 0 < len(play.squares) < RACK
        yield MoveRow(
            *(seat, kind, total - was, total, unplayed, rack),
            square=event.square if isinstance(event, e.Played) else None,
            word=next(iter(play.words), None),
            cross_words=" ".join(play.words[1:]) or None,
            tiles=len(play.squares) if is_known else None,
            letters=joined(after.laid[len(before.laid) :]) if is_known else None,
            bingo=play.is_bingo or (None if could_be_bingo and not is_known else False),
        )


def score_rows(
    start: Position, lines: Sequence[tuple[Sequence[Event], Position]]
) -> Iterator[tuple[int, Row]]:
    """What each line did to each score, adjustments too, so that the rows add up to the result."""
    before = start
    for index, (events, after) in enumerate(lines):
        movers = {event.seat for event in events if isinstance(event, e.Turn)}
        for seat, (was, total) in enumerate(zip(before.scores, after.scores, strict=True), 1):
            if seat in movers or was != total:
                yield index, ScoreRow(seat, None, total - was, total)
        before = after


def _report(name: str, about: str, columns: str, order: str, bar: str, note: str = "") -> SqlReport:
    return SqlReport(
        name,
        about,
        name.replace("-", "_"),
        f"simulated, {columns}",
        f"simulated, {order}",
        bar,
        by_player=True,
        note=note,
        turn_log=True,
        needs="of Scrabble that were recorded turn by turn",
    )


SQL = Sql(
    tables=(MoveRow,),
    rows=rows,
    game_rows=score_rows,
    views=(Path(__file__).with_name("views.sql"),),
    reports=(
        _report(
            "best-words",
            "Scrabble's highest-scoring words",
            "word, score, bingo, player, played_on, game_id, turn",
            "score DESC, word, game_id, turn",
            "score",
        ),
        _report(
            "points-a-turn",
            "Each player's points a turn at Scrabble",
            "player, games, turns, points_a_turn, best_turn",
            "points_a_turn DESC, player",
            "points_a_turn",
            "A pass, an exchange and a withdrawn play are turns of 0.",
        ),
        _report(
            "bingos",
            "Each player's bingos a game at Scrabble",
            "player, games, bingos, bingos_a_game, most",
            "bingos_a_game DESC, player",
            "bingos_a_game",
            "It counts finished games in which the player's bingos can be told.",
        ),
    ),
)
