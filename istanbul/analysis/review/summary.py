"""A game's review, but for what takes seconds. No turn's figures depend on a later turn."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from istanbul.analysis.review import categories, lead, story
from istanbul.analysis.review.chances import Chances, chances_of
from istanbul.analysis.review.earlier import Past
from istanbul.analysis.review.findings import Moment, Review, Turn
from istanbul.analysis.review.model import Model, contenders, model_of
from istanbul.analysis.review.running.track import Point, by_turn, track_of
from istanbul.analysis.review.turning_points import turning_points
from istanbul.engine.core_events import Adjusted, Unseen
from istanbul.errors import IstanbulError
from istanbul.game import narration
from istanbul.game.replay import Played, Replay
from istanbul.points import tidy
from istanbul.presentation.series import states_by_turn
from istanbul.text import listing, plural

_SMALLEST_MOMENT = 0.005


def review(replay: Replay, past: Past = ()) -> Review:
    """`past` is what `earlier.earlier_games` gives."""
    model, track = model_of(replay.rules), track_of(replay)
    chances = chances_of(replay, past, track)
    if not replay.turn and not (chances.by_line and replay.status == "playing"):
        what = "yet" if replay.status == "playing" else "to review, only its result"
        raise IstanbulError(f"game {replay.id} has no turns {what}")
    moments = moments_of(replay, model) if model else []
    found = Review(
        id=replay.id,
        ruleset=replay.rules.name,
        players=replay.names,
        turns=_turns(replay, track, chances, moments),
        turning_points=[],
        luck=None,
        notes=[*_reservations(replay, chances), chances.note],
        basis=chances.basis,
        sides=replay.sides,
        in_rounds=bool(track) and not replay.rules.flow.has_movers(),
        earlier_games=chances.earlier_games,
        prior_games=chances.prior_games,
    )
    if found.has_chances:
        found = replace(found, turning_points=turning_points(replay, found))
    elif found.basis == "lead":
        changes = lead.lead_changes(replay, lead.in_time(replay, track))
        found = replace(found, turning_points=list(changes))
    if found.basis != "categories":
        found = story.with_story(found, replay, track)
    if track:
        found = categories.with_categories(found, replay, track[-1], past)
    return _with_luck(found, moments) if model else found


def _with_luck(found: Review, moments: list[Moment]) -> Review:
    own = [[m for m in moments if m.seat == seat] for seat in range(1, len(found.players) + 1)]
    return replace(
        found,
        luck=[sum((moment.luck for moment in each), 0.0) for each in own],
        best_moments=[_most(each, 1) for each in own],
        worst_moments=[_most(each, -1) for each in own],
    )


def played_turns(replay: Replay) -> dict[int, Played]:
    return {line.turn: line for line in replay.lines if not line.aside}


def moments_of(replay: Replay, model: Model) -> list[Moment]:
    found = []
    for line in played_turns(replay).values():
        if line.is_stranded or line.before.clock.over or not line.move.seat:
            continue
        for index, luck in model.outlook.luck(line.states, line.move.events, model.value):
            subject = "" if line.move.events[index].seat else "the table "
            text = subject + narration.phrase(replay, line, index)
            found.append(Moment(line.turn, line.move.seat, luck, text))
    return found


def _turns(
    replay: Replay, track: Sequence[Point], chances: Chances, moments: list[Moment]
) -> list[Turn]:
    played, luck = played_turns(replay), [0.0] * (replay.turn + 1)
    for moment in moments:
        luck[moment.turn] += moment.luck
    seats, ends = range(1, len(replay.names) + 1), by_turn(replay)
    return [
        Turn(
            turn,
            played[turn].move.seat or None if turn else None,
            chances.by_line[ends[turn]] if chances.by_line else None,
            [next(map(tidy, replay.rules.standing(state, seat)), None) for seat in seats],
            luck[turn],
            _round(replay, track, ends[turn - 1], ends[turn])
            if track and turn
            else state.clock.round,
        )
        for turn, state in enumerate(states_by_turn(replay))
    ]


def _round(replay: Replay, track: Sequence[Point], start: int, end: int) -> int:
    """The round of the turn between two points, and 0 for one of the categories at the end."""
    before, after = track[start], track[end]
    if after.played != before.played:
        return max(after.played)
    is_scoring = after.stage.parts != before.stage.parts or not any(after.stage.left or (1,))
    if is_scoring and after.played == track[-1].played:
        return 0
    return after.rounds + 1 if is_scoring or replay.rules.flow.round else max(after.played)


def _most(moments: list[Moment], sign: int) -> Moment | None:
    felt = (moment for moment in moments if sign * moment.luck >= _SMALLEST_MOMENT)
    return max(felt, key=lambda moment: sign * moment.luck, default=None)


def _turn_numbers(numbers: list[int]) -> str:
    shown = [str(number) for number in dict.fromkeys(numbers)]
    more = [plural(len(shown) - 5, "other")] if len(shown) > 5 else []
    return f"{'turn' if len(shown) == 1 else 'turns'} {listing(shown[:5] + more)}"


def _reservations(replay: Replay, chances: Chances) -> Iterator[str]:
    def turns_with(kind: type) -> list[int]:
        lines = replay.lines
        return [each.turn for each in lines if any(isinstance(e, kind) for e in each.move.events)]

    if chances.basis != "model":
        if chances.by_line and replay.status != "finished":
            how = "is not finished" if replay.status == "playing" else "was abandoned"
            yield f"The game {how}: the last chances are those of playing on."
    elif not replay.state.clock.over:
        how = "is not finished" if replay.status == "playing" else "was stopped early"
        yield f"The game {how}: the last chances are those of playing on."
    elif replay.status == "finished":
        by_rules = [replay.name(seat) for seat in contenders(replay.rules, replay.state)]
        if by_rules != replay.winners:
            yield f"The chances follow the rules, which give the win to {listing(by_rules)}."
    if chances.basis != "model" and story.is_overruled(replay):
        yield "The declared scores differ from the totals of the lines, which the review follows."
    if flagged := [line.turn for line in replay.lines if line.violations]:
        yield f"A rule is broken in {_turn_numbers(flagged)}; the review takes it as played."
    if adjusted := turns_with(Adjusted):
        yield f"Adjustments count as part of {_turn_numbers(adjusted)}."
    if unseen := turns_with(Unseen):
        yield f"Nobody saw {_turn_numbers(unseen)}, so the holdings after that may be wrong."
