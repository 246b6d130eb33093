"""The route for a game's review."""

import asyncio
from collections.abc import Iterator

from msgspec import Struct

from istanbul.analysis.full_review import full_review
from istanbul.analysis.review import outline
from istanbul.analysis.review.earlier import earlier_games
from istanbul.analysis.review.findings import Review, points
from istanbul.analysis.review.outline import Item, Section
from istanbul.analysis.review.series import review_series
from istanbul.game import narration
from istanbul.game.replay import Replay
from istanbul.presentation.charts import Chart, chart
from istanbul.service.calls import Call


class GameReview(Struct, frozen=True):
    """`notes` say how far to trust it."""

    title: str
    verdict: str
    charts: list[Chart]
    sections: list[Section]
    notes: list[str]


async def review_game(call: Call[None]) -> GameReview:
    """Where a game was won, as charts and lists. Only the owner's draws on other games."""
    # A copy, so that the game can go on meanwhile.
    replay = await call.service.tables.use(
        call.game_id, lambda game: Replay.of(list(game.records), game.replay.people)
    )

    def work() -> GameReview:
        past = earlier_games(call.service.archive, replay) if call.caller.role == "owner" else ()
        found = full_review(replay, past)
        sections = [*outline.sections(found), *_luck(found)]
        marks = [item.turn for each in sections if each.marked for item in each.items if item.turn]
        moments = ["Start", *(found.moment(each.turn).capitalize() for each in found.turns[1:])]
        charts = [chart(series, moments, marks) for series in review_series(replay, found)]
        title = replay.details.title.name
        return GameReview(title, narration.verdict(replay), charts, sections, found.notes)

    return await asyncio.to_thread(work)


def _luck(review: Review) -> Iterator[Section]:
    if not review.luck or not any(review.luck):
        return
    totals = [[name, points(luck)] for name, luck in zip(review.players, review.luck, strict=True)]
    items = [
        Item(
            f"{name}'s {label}, {points(moment.luck)}: {moment.text}",
            moment.turn,
            review.moment(moment.turn).capitalize(),
            moment.seat,
        )
        for name, *both in zip(
            review.players, review.best_moments, review.worst_moments, strict=True
        )
        for label, moment in zip(("best", "worst"), both, strict=True)
        if moment
    ]
    yield Section("Luck", items, [["player", "points of win chance"], *totals])
