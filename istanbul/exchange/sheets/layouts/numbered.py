"""Sheets with a column for each seat, in whose cells the names stand."""

from collections import Counter, defaultdict

from istanbul.exchange import cells
from istanbul.exchange.sheets import headings, packed, vocabulary, winners
from istanbul.exchange.sheets.columns import Fields, Survey
from istanbul.text import name_key

Seats = dict[int, Fields]
_NAMES = {"player", "players"}


def take(survey: Survey) -> None:
    """'Player 1', 'Player' several times, '2nd', 'Team A' or 'White', with what belongs to each."""
    found = survey.found
    if survey.fields.keys() & _NAMES:
        return
    numbered = _numbered(survey)
    for seat_headings, seats in (
        (None, numbered),
        ("place", _placed(survey, numbered)),
        ("team", _teams(numbered)),
        ("role", _sides(survey)),
    ):
        # People may be called 'Player 1', with their scores below.
        if any(survey.has_words(s.get("player", s.get("players"))) for s in seats.values()):
            if not found.seats:
                found.seats = dict(sorted(seats.items()))
                is_turn_order = "player" in survey.heading(seats.get(2, {}).get("player"))
                found.seat_headings = None if is_turn_order else seat_headings
            for column in (column for seat in seats.values() for column in seat.values()):
                del survey.free[column]
            return


def _numbered(survey: Survey) -> Seats:
    seats: Seats = defaultdict(dict)
    repeats = Counter(map(headings.words, survey.free.values()))
    seen: Counter[str] = Counter()
    bare: Fields = {}
    for column, heading in survey.free.items():
        name = headings.field_of(heading)
        if found := headings.numbered(heading):
            seats[found[0]].setdefault(found[1], column)
        elif name in headings.SEAT_FIELDS and repeats[headings.words(heading)] > 1:
            seen[name] += 1
            seats[seen[name]][name] = column
        elif name in headings.SEAT_FIELDS:
            bare[headings.words(heading)] = column
    # Programs number a repeated heading from its second time: Player, Player.1, Player.2.
    first = min(seats, default=0)
    before = {
        name: bare[stem]
        for name, column in seats.get(first, {}).items()
        if (stem := survey.heading(column).rstrip("0123456789 ")) in bare and bare[stem] < column
    }
    if "player" in before and not _repeats_a_name(survey, before["player"], seats):
        return dict(enumerate([before, *(seats[number] for number in sorted(seats))], 1))
    return dict(seats)


def _repeats_a_name(survey: Survey, column: int, seats: Seats) -> bool:
    others = [seat.get("player") for seat in seats.values()]
    return all(row[column] in [row[other] for other in others] for row in survey.rows)


def _placed(survey: Survey, numbered: Seats) -> Seats:
    seats: Seats = defaultdict(dict)
    for column, heading in survey.free.items():
        if found := headings.placed(heading):
            seats[found[0]].setdefault(found[1], column)
    # On its own, 'First player' is who started.
    if max(seats, default=0) < 2:
        return {}
    taken = {column for seat in seats.values() for column in seat.values()}
    for number, seat in numbered.items():
        seats[number] = {name: n for name, n in seat.items() if n not in taken} | seats[number]
    return {number: seat for number, seat in seats.items() if seat}


def _teams(numbered: Seats) -> Seats:
    return {
        number: {"players" if name == "team" else name: column for name, column in seat.items()}
        for number, seat in numbered.items()
    }


def _sides(survey: Survey) -> Seats:
    sides: dict[str, Fields] = defaultdict(dict)
    for column, heading in survey.free.items():
        side, _, what = headings.words(heading).partition(" ")
        name = headings.field_of(what or "player")
        if side in vocabulary.SIDES and name in ("player", "score"):
            sides[side].setdefault(name, column)
    named = [seat for seat in sides.values() if "player" in seat]
    return dict(enumerate(named, 1)) if len(named) > 1 else {}


def settle(survey: Survey) -> None:
    """Add the seats that ordinary headings stand for: the winner's, and an opponent's."""
    found, fields = survey.found, survey.fields
    if found.seats and "winner" in fields and not found.seats.get(1, {}).keys() & _NAMES:
        # As in 'Winner, Second, Third'.
        first = found.seats.get(1, {}) | {"player": fields["winner"]}
        found.seats = {1: first} | {n: seat for n, seat in found.seats.items() if n != 1}
    opponents = found.of("opponents") + [
        column
        for column in survey.free
        if headings.field_of(survey.heading(column).rstrip("0123456789")) == "opponents"
    ]
    if opponents and not (found.seats or found.people or "players" in fields):
        fields["opponents"] = opponents[0]
        _take_opponents(survey, opponents)


def _take_opponents(survey: Survey, opponents: list[int]) -> None:
    found, fields = survey.found, survey.fields
    winner = fields.get("winner")
    has_verdicts = survey.mostly(winner, winners.is_verdict)
    if "player" in fields:
        if _is_mirrored(survey):
            return
    elif winner is not None and not (has_verdicts or opponents[1:] or _is_writers(survey)):
        fields["losers"] = fields.pop("opponents")
        return
    found.has_writer = "player" not in fields
    own: Fields = {name: fields.pop(name) for name in ("player", "score", "role") if name in fields}
    theirs = {"players": opponents[0]}
    if "own_score" in fields:
        own["score"] = fields.pop("own_score")
    if "their_score" in fields:
        theirs["score"] = fields.pop("their_score")
    elif "score" in own and not survey.mostly(own["score"], _is_one_number):
        fields["score"] = own.pop("score")
    if has_verdicts:
        fields["own_result"] = fields.pop("winner")
    found.seats = dict(enumerate([own, theirs, *({"players": n} for n in opponents[1:])], 1))


def _is_one_number(text: str) -> bool:
    return cells.is_number(text) and not packed.is_list(text)


def _is_writers(survey: Survey) -> bool:
    """Whether the winner is sometimes the opponent, so that somebody else goes unnamed."""
    winner, opponents = survey.fields["winner"], survey.fields["opponents"]
    split = packed.Lists([]).split
    return "own_score" in survey.fields or any(
        name_key(row[winner]) in ("me", *map(name_key, split(row[opponents])))
        for row in survey.rows
    )


def _is_mirrored(survey: Survey) -> bool:
    """Whether every play is there from both sides, with a row for each player."""
    columns = [survey.fields.get(name) for name in ("date", "player", "opponents")]
    rows = {tuple(name_key(row[column]) for column in columns) for row in survey.rows}
    return "their_score" not in survey.fields and all((d, b, a) in rows for d, a, b in rows)


def take_unnumbered(survey: Survey) -> None:
    """With no heading for players: the columns that name the winners, or else the writer alone."""
    found, fields = survey.found, survey.fields
    winner = fields.get("winner")
    if winner is None or "losers" in fields:
        return
    if survey.mostly(winner, winners.is_verdict):
        found.has_writer = True
        if any(cells.count(size) != 1 for size in survey.values(fields.get("player_count"))):
            fields["own_result"] = fields.pop("winner")
        found.seats = {1: {name: fields.pop(name) for name in ("score", "role") if name in fields}}
        return
    columns = _named_by_winners(survey)
    if len(columns) == 1:
        fields["players"] = columns[0]
    elif columns:
        found.seats = {number: {"players": column} for number, column in enumerate(columns, 1)}
        found.seat_headings = "role"


def _named_by_winners(survey: Survey) -> list[int]:
    """The columns with the winners' names or sides, if they make a table in most rows."""

    def keys(*texts: str) -> list[str]:
        return [name_key(name) for text in texts for name in packed.Lists([]).split(text)]

    winner = survey.fields["winner"]
    held = {
        column: set(keys(*set(survey.values(column))))
        for column in survey.free
        if survey.has_words(column)
        and vocabulary.NOT_A_SEAT.isdisjoint(survey.heading(column).split())
    }
    known = set(keys(*set(survey.values(winner))))
    columns = [n for n, names in held.items() if known & {*names, name_key(survey.header[n])}]
    # A side may never have won, and still has the same people.
    known = set().union(*(held[column] for column in columns))
    columns = [column for column, names in held.items() if names & known]
    sides = {name_key(survey.header[column]) for column in columns}
    tables = [(keys(*(row[n] for n in columns)), keys(row[winner])) for row in survey.rows]
    fitting = sum(len({*t}) == len(t) > 1 and {*won} <= {*t, *sides} for t, won in tables)
    return columns if 4 * fitting >= 3 * len(tables) else []
