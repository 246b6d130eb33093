"""Whether a column of names has one in each row, or a list. Its heading seldom tells."""

from istanbul.exchange import cells
from istanbul.exchange.sheets.guesser import vocabulary
from istanbul.exchange.sheets.guesser.names import is_given_name
from istanbul.exchange.sheets.guesser.survey import Survey
from istanbul.exchange.sheets.interpreter import packed
from istanbul.text import name_key

_BETWEEN_SIDES = (" vs. ", " vs ", " v ", "/", "|", ";", " - ")


def settle(survey: Survey) -> None:
    found, fields, given = survey.found, survey.fields, survey.given
    has_results = bool(fields.keys() & {"score", "place", "winner"})
    won = set(map(name_key, survey.values(fields.get("winner"))))
    has_people = not won.isdisjoint(map(name_key, survey.free.values()))
    others = found.seats or found.people or "players" in fields or has_people
    may_be_title = not ("title" in fields or survey.recipe.title or "player" in given)
    if may_be_title and survey.words(fields.get("player")) in vocabulary.NAME:
        are_people = has_results or survey.mostly(fields["player"], is_given_name)
        fields["player" if are_people and not others else "title"] = fields.pop("player")
    if found.seats or (found.people and "players" not in given):
        fields.pop("player", None)
        # Places may be kept for only the first few of those in the list.
        if (listed := fields.pop("players", None)) and survey.recipe.seats_are == "places":
            fields["losers"] = listed
    elif "player" in fields:
        fields.pop("players", None)
        if "player" not in given and "seat" not in fields and _has_lists(survey):
            fields["players"] = fields.pop("player")
    elif "players" in fields:
        _settle_plural(survey, has_results and "players" not in given)
    else:
        for column in [*found.of("score"), *survey.unused()]:
            if survey.mostly(column, _names_scorers):
                fields["players"] = fields.pop("score") if column == fields.get("score") else column
                break
    if "players" in fields:
        _find_sides(survey)
        if "players" not in given and _lacks_the_winners(survey):
            fields["losers"] = fields.pop("players")


def _has_lists(survey: Survey) -> bool:
    """'Ann, Ben' is a list and 'Smith, Jo' a name, which only the other columns can show."""
    fields, column = survey.fields, survey.fields["player"]
    if survey.mostly(column, packed.is_list):
        return True
    names, winner = set(survey.values(column)), fields.get("winner")
    has_scores = survey.mostly(fields.get("score"), cells.is_number)
    has_own_results = has_scores or survey.has_flags(winner)
    return (
        survey.has_several(column)
        and "place" not in fields
        and names.isdisjoint(survey.values(winner))
        and (not has_own_results or any(len(packed.split(text)) > 2 for text in names))
    )


def _settle_plural(survey: Survey, may_be_singular: bool) -> None:
    fields, column = survey.fields, survey.fields["players"]
    names = survey.values(column)
    if any(len(packed.split(name)) > 1 for name in set(names)):
        return
    # Each row's winner shows what parts the names in `Ann Ben`, `A-B` or `AB`.
    decided = [(row[column], won) for row in survey.rows if (won := row[fields.get("winner")])]
    for between in (" ", "-", ""):
        tables = [(packed.Lists([], between).split(text), won) for text, won in decided]
        fitting = sum(len({*parts}) == len(parts) > 1 and won in parts for parts, won in tables)
        if 2 * fitting > len(decided) and (between or all(len(t) < 10 for t, _ in decided)):
            survey.propose(between_names=between)
            return
    after = column + 1
    spills = not survey.table.header[after] and 2 * len(survey.values(after)) > len(names)
    if spills and after not in survey.said and survey.has_words(after):
        fields["more_players"] = after
    elif may_be_singular and not any(" " in name for name in names):
        fields["player"] = fields.pop("players")


def _find_sides(survey: Survey) -> None:
    """'Ann+Ben / Cy+Dee' has teams if it says 'vs', or if there is a result for each side."""
    column, results = survey.fields["players"], survey.found.of("place", "score")
    for between in _BETWEEN_SIDES:
        sides = [(row, row[column].split(between)) for row in survey.rows if row[column]]
        teams = [(row, s) for row, s in sides if 1 < len(s) < len(packed.split(row[column]))]
        fits = sum(any(packed.spread(r[n], [""] * len(s)) for n in results) for r, s in teams)
        if teams and ("v" in between or 2 * fits > len(teams)):
            survey.propose(between_sides=between)
            break
    if survey.mostly(survey.fields.get("place"), lambda text: "0" in packed.split(text)):
        survey.propose(places_from_zero=True)


def _names_scorers(text: str) -> bool:
    seats = packed.seats(packed.Lists([text]).split(text))
    return len(seats) > 1 and all("score" in seat for seat in seats)


def _lacks_the_winners(survey: Survey) -> bool:
    """Whether the list is of the other players: winners are in it, but never on their day."""
    players, winner = survey.fields["players"], survey.fields.get("winner")
    rows = list(zip(survey.names(players), survey.names(winner), strict=True))
    listed = {name for names, _ in rows for name in names}
    is_never_there = not any(names & won for names, won in rows)
    is_known = any(won & listed for _, won in rows)
    return is_known and is_never_there and "more_players" not in survey.fields
