"""Games that people kept hand by hand give their owners' totals and winners."""

import json

import pytest

from istanbul.game import results
from istanbul.game.seating import Declared


@pytest.mark.parametrize("title", ["tichu", "hearts", "yahtzee", "skat", "wingspan", "7-wonders"])
def test_a_record_gives_its_totals_and_just_the_marked_lines_are_flagged(
    archive, real_files, title
):
    records = json.loads((real_files / "records" / f"{title}.json").read_text(encoding="utf-8"))
    assert records
    for record in records:
        teams = [f"{name}={','.join(members)}" for name, members in record["teams"].items()]
        draft = archive.draft(
            record["pad"],
            record["players"],
            options=record["options"],
            declared=Declared(teams=teams),
        )
        flagged = [n for n, line in enumerate(record["lines"], 1) if draft.add(line).violations]
        replay = draft.replay
        standings = results.decide(replay.rules, replay.state, replay.details.seats)
        winners = [name for name, seat in zip(replay.names, standings, strict=True) if seat.won]
        assert flagged == record["flagged"], record["id"]
        assert [seat.score for seat in standings] == record["totals"], record["id"]
        assert record["winners"] in (None, winners), record["id"]
