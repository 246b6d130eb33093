"""Seats from typed names, and what is declared about them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from istanbul.engine.lines import require_seat
from istanbul.engine.protocol import AnyRuleset
from istanbul.errors import IstanbulError
from istanbul.log.details import Seat, Title
from istanbul.people import AS_RECORDED, Names
from istanbul.points import evaluate, plain_number, refuse_grouped_digits
from istanbul.text import clean_name, listing, name_key, one_line

GUESTS = ("?", "guest", "anonymous")


def split_names(text: str) -> list[str]:
    """Names separated by commas, or if there are none, by spaces."""
    return [name.strip() for name in text.split("," if "," in text else None) if name.strip()]


def listed_names(words: Sequence[str]) -> list[str]:
    """Names from a command line, where they may have been typed as `Ann, Ben` or `Ann,Ben`."""
    if len(words) == 1 and ", " not in words[0]:
        words = words[0].split(",")
    return [word.rstrip(",") for word in words if word != ","]


def listed_scores(words: Sequence[str]) -> list[str]:
    """NAME[=SCORE] from a command line, also if typed as `Ann = 5, Ben = 4` or `Ann=5,Ben=4`."""
    items: list[str] = []
    for word in (word.rstrip(",") for word in words if word != ","):
        if items and _continues(items[-1], word):
            items[-1] += word
        else:
            items += re.split("(?<=[0-9]),(?=[^,=]+=)", word) if word.count("=") > 1 else [word]
    return items


def _continues(item: str, word: str) -> bool:
    if "=" not in item:
        return word == "=" or (word.startswith("=") and plain_number(word[1:]) is not None)
    return item.endswith("=") and evaluate(word) is not None


def typed_title(name: str, people: Names = AS_RECORDED) -> Title:
    name = clean_name(name, "a title")
    return Title(people.titles.typed(name), name)


def typed_seats(
    rules: AnyRuleset, names: Sequence[str], people: Names = AS_RECORDED
) -> tuple[Seat, ...]:
    """A typed name is its own id, so that `ann` and `Ann` are one person in every game.

    A name that was given or taken away by a rename has the id of the person who was renamed.
    """
    if len(names) not in rules.seats:
        counts = f"{rules.seats[0]} to {rules.seats[-1]}"
        if rules.seats.step > 1 or len(rules.seats) == 1:
            counts = listing([*map(str, rules.seats)], "or")
        players = "player" if counts == "1" else "players"
        raise IstanbulError(f"{rules.name} takes {counts} {players}, not {len(names)}")
    seats: list[Seat] = []
    seated: set[str] = set()
    for name in names:
        name = clean_name(name, "a player's name")
        id = people.players.typed(name)
        if name_key(name) in GUESTS:
            guests = sum(seat.player is None for seat in seats)
            seats.append(Seat(None, f"Guest {guests + 1}" if guests else "Guest"))
        elif (person := people.players.id(id)) in seated:
            twice = people.players.name(id, name)
            raise IstanbulError(f"{twice} is listed twice; give two people different names")
        else:
            seated.add(person)
            seats.append(Seat(id, name))
    return tuple(seats)


def rearranged(old: Sequence[Seat], new: Sequence[Seat]) -> list[int]:
    """For each new seat, the number of the old one that it continues, or 0 if it is added.

    Those already at the table are found by name, and a new name takes over the seat that it
    replaces.
    """
    left = {number: name_key(seat.name) for number, seat in enumerate(old, 1)}
    origins = []
    for seat in new:
        origins.append(next((n for n, name in left.items() if name == name_key(seat.name)), 0))
        left.pop(origins[-1], None)
    return [origin or number * (number in left) for number, origin in enumerate(origins, 1)]


def split_pair(pair: str, what: str) -> tuple[str, str]:
    name, equals, value = pair.rpartition("=")
    if not equals:
        raise IstanbulError(f"{what} is written NAME=VALUE, not '{pair}'")
    return name, value


def score_fields(text: str) -> dict[str, Any]:
    """A score keeps its text, and has a number beside it if it is one or a sum."""
    text = one_line(text)
    refuse_grouped_digits(text)
    return {"score": text or None, "points": evaluate(text)}


class Declared(Struct, frozen=True):
    """What a user says about the seats, as typed: NAME=SCORE, TEAM=NAME,NAME, NAME=ROLE.

    An empty text among the teams ends the other teams, and as the winner leaves that to the scores.
    """

    scores: Sequence[str] = ()
    winners: Sequence[str] = ()
    teams: Sequence[str] = ()
    roles: Sequence[str] = ()
    all_won: bool | None = None
    scores_by_seat: Mapping[int, str] = field(default_factory=dict)
    fields_by_seat: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)

    def by_seat(self, seats: Sequence[Seat]) -> dict[int, dict[str, Any]]:
        names = [seat.name for seat in seats]
        fields: dict[int, dict[str, Any]] = {number: {} for number in range(1, len(seats) + 1)}

        def declare(seat: int, what: str, values: dict[str, Any]) -> None:
            if fields[seat].get(what, values[what]) != values[what]:
                raise IstanbulError(f"{names[seat - 1]} is given two {what}s; leave one out")
            fields[seat].update(values)

        for number, given in self.fields_by_seat.items():
            fields[number].update(given)
        for number, score in self.scores_by_seat.items():
            fields[number].update(score_fields(score))
        for pair in self.scores:
            name, score = split_pair(pair, "a score")
            declare(require_seat(name, names), "score", score_fields(score))
        for pair in self.roles:
            name, role = split_pair(pair, "a role")
            declare(require_seat(name, names), "role", {"role": one_line(role) or None})
        for team in filter(None, self.teams):
            label, _, members = team.rpartition("=")
            numbers = _seats_of(members, names)
            for number in numbers:
                if "team" in fields[number]:
                    raise IstanbulError(f"{names[number - 1]} is named for a team twice")
                fields[number]["team"] = one_line(label) or " & ".join(
                    names[n - 1] for n in numbers
                )
        if self.winners and self.all_won is not None:
            raise IstanbulError("name the winners, or say that all won or lost, but not both")
        if self.all_won is not None and not seats:
            raise IstanbulError("name the players who won or lost")
        for values in fields.values() if "" in self.teams else ():
            values.setdefault("team", None)
        if list(self.winners) == [""]:
            for values in fields.values():
                values["won"] = None
        elif self.winners or self.all_won is not None:
            teams = {n: fields[n].get("team", seat.team) for n, seat in enumerate(seats, 1)}
            winners = {n for name in self.winners for n in _side(name, names, teams)}
            for number in fields:
                fields[number]["won"] = bool(self.all_won) or number in winners
        return {number: values for number, values in fields.items() if values}

    def team_order(self, seats: Sequence[Seat]) -> tuple[str, ...]:
        """The teams in the order in which they were named, unless that is the seats' order."""
        names = [seat.name for seat in seats]
        firsts = [min(_seats_of(team.rpartition("=")[2], names)) for team in self.teams]
        is_usual = firsts == sorted(firsts) and firsts[:1] in ([], [1])
        return () if is_usual else tuple(seats[first - 1].team or "" for first in firsts)

    def applied_to(self, seats: Sequence[Seat]) -> tuple[Seat, ...]:
        fields = self.by_seat(seats)
        return tuple(replace(seat, **fields.get(n, {})) for n, seat in enumerate(seats, 1))


def _side(who: str, names: Sequence[str], teams: dict[int, str | None]) -> list[int]:
    """The seats of a team, given its name or any member's."""
    named = [n for n, team in teams.items() if team and name_key(team) == name_key(who)]
    if named:
        return named
    seats = _seats_of(who, names)
    sides = {teams[seat] for seat in seats} - {None}
    return [n for n, team in teams.items() if n in seats or team in sides]


def _seats_of(who: str, names: Sequence[str]) -> list[int]:
    """The seats of names with commas between them, unless the whole is one name."""
    is_one = name_key(who) in map(name_key, names)
    return [require_seat(name, names) for name in ([who] if is_one else who.split(","))]


def scores_kept_as_text(seats: Sequence[Seat]) -> list[str]:
    return [
        f"{seat.name}'s score '{seat.score}' is not a number, and is kept as text."
        for seat in seats
        if seat.score and seat.points is None
    ]
