"""Sheets with a column for each seat, in whose cells the names stand."""

from collections import Counter, defaultdict

from istanbul.exchange import cells
from istanbul.exchange.sheets.guesser import headings, vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter import packed, winners
from istanbul.exchange.sheets.interpreter.findings import accepting
from istanbul.exchange.sheets.layout import SEAT_FIELDS, Fields, Meaning
from istanbul.text import name_key

Seats = dict[int, Fields]
Sides = dict[str, dict[str, list[int]]]
WRITER = "Me"


def take(survey: Survey) -> None:
    """'Player 1', 'Player' several times, '2nd', 'Team A' or 'White', with what belongs to each."""
    found = survey.found
    if survey.given & {"player", "players"} or found.people:
        return
    sides = _sides(survey)
    coloured = [side["player"][0] for name, side in sides.items() if name in vocabulary.SIDES]
    has_partners = any(side["player"][1:] for side in sides.values())
    if has_partners or any(_has_teams(survey, column) for column in coloured):
        _take_teams(survey, sides)
        return
    numbered = _numbered(survey)
    teams = {
        number: {"players" if name == "team" else name: column for name, column in seat.items()}
        for number, seat in numbered.items()
    }
    roles = {
        number: {name: columns[0] for name, columns in side.items()}
        for number, (heading, side) in enumerate(sides.items(), 1)
        if heading in vocabulary.SIDES
    }
    kinds = {None: numbered, "places": _placed(survey, numbered), "teams": teams, "roles": roles}
    is_named = any(map(found.naming, found.seats))
    for kind, seats in kinds.items():
        # People may be called 'Player 1', with their scores below.
        merged = [seat | found.seats.get(number, {}) for number, seat in seats.items()]
        has_names = any(survey.has_words(s.get("player", s.get("players"))) for s in merged)
        if has_names or (seats and is_named):
            if not is_named and "player" not in survey.words(seats.get(2, {}).get("player")):
                survey.propose(seats_are=kind)
            for number, seat in seats.items():
                found.seats[number] = seat | found.seats.get(number, {})
                for column in seat.values():
                    del survey.free[column]
            # Of two, whoever has not won has lost.
            if len(found.seats) == 2 and found.of("winner") == [seats.get(1, {}).get("winner")]:
                survey.fields["own_result"] = found.seats[1].pop("winner")
            return


def _has_teams(survey: Survey, column: int) -> bool:
    """One comma may be that of 'Smith, Jo', unless the heading says that it is a team."""

    def has_several(text: str) -> bool:
        is_plain = text.count(",") != 1 or "team" in survey.words(column)
        return is_plain and len(packed.split(text)) > 1

    return survey.mostly(column, has_several)


def _numbered(survey: Survey) -> Seats:
    seats: Seats = defaultdict(dict)
    repeats, seen = Counter(map(cells.words, survey.free.values())), Counter[str]()
    bare: Fields = {}
    for column, heading in survey.free.items():
        name = headings.field_of(heading)
        if found := headings.numbered(heading):
            seats[found[0]].setdefault(found[1], column)
        elif name in SEAT_FIELDS and repeats[cells.words(heading)] > 1:
            seen[name] += 1
            seats[seen[name]][name] = column
        elif name in SEAT_FIELDS:
            bare[cells.words(heading)] = column
    # Programs number a repeated heading from its second time: Player, Player.1, Player.2.
    before = {
        name: bare[stem]
        for name, column in seats.get(min(seats, default=0), {}).items()
        if bare.get(stem := survey.words(column).rstrip("0123456789 "), column) < column
    }
    others = [seat.get("player") for seat in seats.values()]
    first = before.get("player")
    if first is not None and any(r[first] not in [r[n] for n in others] for r in survey.rows):
        return dict(enumerate([before, *(seats[number] for number in sorted(seats))], 1))
    return dict(seats)


def _placed(survey: Survey, numbered: Seats) -> Seats:
    seats: Seats = defaultdict(dict)
    for column, heading in survey.free.items():
        if found := headings.placed(heading):
            seats[found[0]].setdefault(found[1], column)
    # On its own, 'First player' is who started.
    if max(seats, default=0) < 2:
        return {}
    taken = {column for seat in seats.values() for column in seat.values()}
    starts = {seat["player"]: number for number, seat in seats.items() if "player" in seat}
    for number, seat in numbered.items():
        for name, column in (each for each in seat.items() if each[1] not in taken):
            # A bare 'Score' belongs to the name before it.
            is_bare = not headings.numbered(survey.headings[column])
            seats[starts.get(column - 1, number) if is_bare else number].setdefault(name, column)
    return {number: seat for number, seat in seats.items() if seat}


def _sides(survey: Survey) -> Sides:
    sides: Sides = defaultdict(lambda: defaultdict(list))
    for column, heading in survey.free.items():
        found = headings.sided(heading)
        if found and (found[1] == "score" or not survey.has_numbers(column)):
            sides[found[0]][found[1]].append(column)
    if len(sides["winner"]["player"]) < 2:  # One winner's losers are no team.
        sides = {name: side for name, side in sides.items() if name not in ("winner", "loser")}
    named = {name: side for name, side in sides.items() if side.get("player")}
    return named if len(named) > 1 else {}


def _take_teams(survey: Survey, sides: Sides) -> None:
    if "winner" in sides:
        survey.propose(seats_are="places")
    for number, name in enumerate(sorted(sides, key=lambda name: name != "winner"), 1):
        meanings = dict.fromkeys(sides[name]["player"], "players")
        for column, field in (meanings | dict.fromkeys(sides[name]["score"][:1], "score")).items():
            survey.found.put(column, Meaning(field, number))
            del survey.free[column]


def take_opponents(survey: Survey) -> None:
    """'Player, Opponent', or the opponent alone, against whoever kept the sheet."""
    found, fields = survey.found, survey.fields
    stems = {n: headings.field_of(survey.words(n).rstrip("0123456789")) for n in survey.free}
    opponents = found.of("opponents") + [n for n, field in stems.items() if field == "opponents"]
    if not opponents or any(map(found.naming, found.seats)) or found.people or "players" in fields:
        return
    winner, first = fields.get("winner"), opponents[0]
    has_verdicts = survey.mostly(winner, winners.is_verdict)
    if "player" in fields:
        sides = [(fields.get("date"), fields["player"], column) for column in opponents]
        rows = Counter(
            tuple(name_key(row[n]) for n in each) for each in sides for row in survey.rows
        )
        mirrored = rows & Counter({(day, b, a): count for (day, a, b), count in rows.items()})
        if mirrored == rows and not opponents[1:]:
            if "own_score" in fields:
                fields["score"] = fields.pop("own_score")
            return  # Every play is there from both sides, with a row for each player.
        if mirrored.total() > 0.8 * rows.total() and not survey.recipe.rows:
            survey.ask(
                "a play may have a row from each side; --sql can pick one", accepting("splits")
            )
    fields.pop("opponents", None)
    has_writer = "own_score" in fields or any(
        name_key(row[winner]) in ("me", *map(name_key, packed.split(row[first])))
        for row in survey.rows
    )
    if not (winner is None or "player" in fields or has_verdicts or opponents[1:] or has_writer):
        fields["losers"] = first
        return
    if "player" not in fields:
        survey.propose(first_seat=WRITER)
    own: Fields = {name: fields.pop(name) for name in ("player", "role") if name in fields}
    theirs = {"players": first}
    if "own_score" in fields:
        own["score"] = fields.pop("own_score")
    if "their_score" in fields:
        theirs["score"] = fields.pop("their_score")
    if "score" in fields and "score" in own:
        del fields["score"]
    elif "score" in fields and (
        "score" in theirs or survey.mostly(fields["score"], _is_one_number)
    ):
        own["score"] = fields.pop("score")
    if has_verdicts:
        fields["own_result"] = fields.pop("winner")
    for number, seat in enumerate([own, theirs, *({"players": n} for n in opponents[1:])], 1):
        found.seats[number] = seat | found.seats.get(number, {})


def _is_one_number(text: str) -> bool:
    return cells.is_number(text) and not packed.is_list(text)


def take_unnumbered(survey: Survey) -> None:
    """With no heading for players: the columns that name the winners, or else the writer alone."""
    found, fields = survey.found, survey.fields
    winner = fields.get("winner")
    if (winner is None and "own_score" not in fields) or "losers" in fields:
        return
    is_answer = {*map(name_key, survey.values(winner))} == {"y", "n"}
    if winner is None or is_answer or survey.mostly(winner, winners.is_verdict):
        survey.propose(first_seat=WRITER)
        sizes = survey.values(fields.get("player_count"))
        if winner is not None and any(cells.count(size) != 1 for size in sizes):
            fields["own_result"] = fields.pop("winner")
        if "own_score" in fields:
            fields["score"] = fields.pop("own_score")
        found.seats = {1: {n: fields.pop(n) for n in ("score", "role", "place") if n in fields}}
        return

    held = {
        column: survey.names(column)
        for column in survey.unused(survey.has_words)
        if not survey.says(column, vocabulary.NOT_A_SEAT)
        if not is_given_name(survey.headings[column]) or survey.mostly(column, is_given_name)
    }
    pools, won = {n: set().union(*rows) for n, rows in held.items()}, survey.names(winner)
    known = set().union(*won)
    columns = [n for n, names in pools.items() if known & {*names, name_key(survey.headings[n])}]
    # A side may never have won, and still has the same people.
    known = set().union(*(pools[column] for column in columns))
    columns = [column for column, names in pools.items() if names & known]
    sides = {name_key(survey.headings[column]) for column in columns}
    tables = [([e for n in columns for e in held[n][r]], names) for r, names in enumerate(won)]
    fitting = sum(len({*t}) == len(t) > 1 and names <= {*t, *sides} for t, names in tables)
    # A list that never has its own row's winners, but has those of other rows, is of the losers.
    are_others = all(names.isdisjoint(t) for t, names in tables) and any(t[1:] for t, _ in tables)
    if len(columns) == 1 and are_others:
        fields["losers"] = columns[0]
    elif len(columns) == 1 and 4 * fitting >= 3 * len(tables):
        fields["players"] = columns[0]
    elif columns and 4 * fitting >= 3 * len(tables):
        found.seats |= {number: {"players": column} for number, column in enumerate(columns, 1)}
        survey.propose(seats_are="roles" if all(sides) else None)
