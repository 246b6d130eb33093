"""A side is what wins or loses: a player, a team, or the whole table against the game."""

from collections.abc import Mapping, Sequence, Set
from typing import Any

from msgspec.structs import replace

from istanbul.engine.model import Side
from istanbul.engine.parts import Teams
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.log.details import Details

EVERYONE = "Everyone"


def teams_of(rules: AnyRuleset, details: Details) -> tuple[Side, ...]:
    """The teams as declared. Where the rules want others, their usual ones stand in."""
    members: dict[str, list[int]] = {name: [] for name in details.team_order}
    for number, seat in enumerate(details.seats, 1):
        if seat.team is not None:
            members.setdefault(seat.team, []).append(number)
    teams = tuple(Side(name, tuple(seats)) for name, seats in members.items() if seats)
    wanted, count = rules.setup.teams, len(details.seats)
    if wanted is None or _fit(teams, wanted, count):
        return teams
    usual = (range(first, count + 1, wanted.count) for first in range(1, wanted.count + 1))
    return tuple(_unnamed_team(details, seats) for seats in usual if seats)


def _unnamed_team(details: Details, seats: Sequence[int]) -> Side:
    return Side(" & ".join(details.seats[seat - 1].name for seat in seats), tuple(seats))


def _fit(teams: Sequence[Side], wanted: Teams, seats: int) -> bool:
    sizes = [len(team.seats) for team in teams]
    is_even = len(set(sizes)) == 1 or not wanted.equal
    return len(sizes) == wanted.count and sum(sizes) == seats and is_even


def with_required_teams(rules: AnyRuleset, details: Details) -> Details:
    """The details with everybody in a team, if the game is one of teams.

    If all teams but one are declared, the players who are left are the last.
    """
    wanted = rules.setup.teams
    if wanted is None:
        return details
    left = [number for number, seat in enumerate(details.seats, 1) if seat.team is None]
    formed = (
        teams_of(rules, details)
        if len(left) == len(details.seats)
        else [_unnamed_team(details, left)]
    )
    declared = {number: seat.team for number, seat in enumerate(details.seats, 1) if seat.team}
    names = {seat: team.name for team in formed for seat in team.seats}
    details = _with_teams(details, declared | names)
    _require_teams(rules, wanted, details)
    return details


def regrouped(rules: AnyRuleset, old: Details, new: Details, named: Set[int]) -> Details:
    """`new`, after an edit of `old`, with the teams that nobody `named` brought up to date.

    The usual teams go by the seats, and a team that is called after its members follows them.
    """
    if rules.setup.teams is None:
        return new
    before = teams_of(rules, old)
    unnamed = {team.name for team in before if team == _unnamed_team(old, team.seats)}
    were_usual = before == teams_of(rules, _with_teams(old, {}))
    dissolved = unnamed if were_usual or named else set()
    kept = {
        number: seat.team
        for number, seat in enumerate(new.seats, 1)
        if seat.team and (number in named or seat.team not in dissolved)
    }
    new = with_required_teams(rules, _with_teams(new, kept))
    return _with_teams(
        new,
        {
            seat: _unnamed_team(new, team.seats).name if team.name in unnamed else team.name
            for team in teams_of(rules, new)
            for seat in team.seats
        },
    )


def _with_teams(details: Details, teams: Mapping[int, str]) -> Details:
    seats = (replace(seat, team=teams.get(n)) for n, seat in enumerate(details.seats, 1))
    return replace(details, seats=tuple(seats))


def _require_teams(rules: AnyRuleset, wanted: Teams, details: Details) -> None:
    teams = teams_of(rules, details)
    is_as_declared = all(
        details.seats[seat - 1].team == team.name for team in teams for seat in team.seats
    )
    if not is_as_declared or not _fit(teams, wanted, len(details.seats)):
        sizes = " of the same size" * wanted.equal
        raise IstanbulError(
            f"{rules.title} is played by {wanted.count} teams{sizes}, with everybody in one; "
            "name each team, as in --team Red=Ann,Cy"
        )


def sides_of(rules: AnyRuleset, state: Any, names: Sequence[str]) -> list[Side]:
    """The teams in their order, or else every side by its first seat."""
    clock = state.clock
    if rules.scoring(state).cooperative:
        return [Side(EVERYONE, tuple(range(1, clock.seats + 1)))] if clock.seats else []
    in_teams = {seat for team in clock.teams for seat in team.seats}
    alone = [Side(name, (seat,)) for seat, name in enumerate(names, 1) if seat not in in_teams]
    return sorted([*clock.teams, *alone], key=lambda side: side.seats) if alone else [*clock.teams]


def standing_of(rules: AnyRuleset, state: Any, side: Side) -> tuple[float, ...]:
    """A side's score and tie-breaks: those of its best member. Empty if it has no score yet."""
    best = min if rules.scoring(state).lowest_wins else max
    standings = (tuple(rules.standing(state, seat)) for seat in side.seats)
    return best(filter(None, standings), default=())


def leaders(rules: AnyRuleset, state: Any, sides: Sequence[Side]) -> list[Side]:
    """The sides with the best score, tie-breaks apart. A side that has left does not lead."""
    gone = set(state.clock.gone)
    scores = {
        side: standing[0]
        for side in sides
        if not gone.issuperset(side.seats) and (standing := standing_of(rules, state, side))
    }
    best = (min if rules.scoring(state).lowest_wins else max)(scores.values(), default=None)
    return [side for side, score in scores.items() if score == best]
