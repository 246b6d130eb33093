"""Whether a column of names has one in each row, or a list. Its heading seldom tells."""

from itertools import takewhile

from istanbul.exchange import cells
from istanbul.exchange.sheets import packed, vocabulary
from istanbul.exchange.sheets.columns import Survey
from istanbul.text import name_key


def settle(survey: Survey) -> None:
    found, fields, given = survey.found, survey.fields, survey.hints.columns
    has_results = bool(fields.keys() & {"score", "place", "winner"})
    may_be_title = survey.heading(fields.get("player")) in vocabulary.NAME and not (
        "title" in fields or survey.hints.title or "player" in given
    )
    others = found.seats or found.people or "players" in fields or _winners_head_columns(survey)
    if may_be_title and (others or not has_results):
        fields["title"] = fields.pop("player")
    if found.seats or found.people:
        fields.pop("player", None)
        # Places may be kept for only the first few of those in the list.
        listed = fields.pop("players", None)
        if listed is not None and found.seat_headings == "place":
            fields["losers"] = listed
    elif "player" in fields:
        if "player" not in given and "seat" not in fields and _has_lists(survey):
            fields["players"] = fields.pop("player")
        else:
            fields.pop("players", None)
    elif "players" in fields:
        _settle_plural(survey, has_results and "players" not in given)
    elif survey.mostly(fields.get("score"), _names_scorers):
        fields["players"] = fields.pop("score")
    if "players" in fields and _lacks_the_winners(survey):
        fields["losers"] = fields.pop("players")


def _winners_head_columns(survey: Survey) -> bool:
    winners = set(map(name_key, survey.values(survey.fields.get("winner"))))
    return not winners.isdisjoint(map(name_key, survey.free.values()))


def _has_lists(survey: Survey) -> bool:
    """'Ann, Ben' is a list and 'Smith, Jo' a name, which only the other columns can show."""
    fields, column = survey.fields, survey.fields["player"]
    if survey.mostly(column, packed.is_list):
        return True
    split = packed.Lists([]).split
    if not survey.mostly(column, lambda text: len(split(text)) > 1):
        return False
    names = set(survey.values(column))
    if "place" in fields or not names.isdisjoint(survey.values(fields.get("winner"))):
        return False
    has_own_results = survey.mostly(fields.get("score"), cells.is_number) or survey.has_flags(
        fields.get("winner")
    )
    return not has_own_results or any(len(split(text)) > 2 for text in names)


def _settle_plural(survey: Survey, may_be_singular: bool) -> None:
    column = survey.fields["players"]
    names = survey.values(column)
    split = packed.Lists(names).split
    if any(len(split(name)) > 1 for name in set(names)):
        return
    pairs = [(row[column], row[survey.fields.get("winner")]) for row in survey.rows]
    survey.found.glue = packed.glue_shown(pairs)
    if survey.found.glue is not None:
        return
    width = max((len(row.cells) for row in survey.rows), default=0)
    more = list(takewhile(lambda n: not survey.header[n], range(column + 1, width)))
    if more and 2 * len(survey.values(more[0])) > len(names) and survey.has_words(more[0]):
        survey.found.more_players = more
    elif may_be_singular and not any(" " in name for name in names):
        survey.fields["player"] = survey.fields.pop("players")


def _names_scorers(text: str) -> bool:
    seats = packed.seats(packed.Lists([text]).split(text))
    return len(seats) > 1 and all("score" in seat for seat in seats)


def _lacks_the_winners(survey: Survey) -> bool:
    """Whether the list is of the other players: winners are in it, but never on their day."""
    players, winner = survey.fields["players"], survey.fields.get("winner")
    split = packed.Lists(survey.values(players)).split
    rows = [
        ({*map(name_key, split(row[players]))}, {*map(name_key, split(row[winner]))})
        for row in survey.rows
    ]
    listed = {name for names, _ in rows for name in names}
    has_known_winner = any(winners & listed for _, winners in rows)
    is_never_there = not any(names & winners for names, winners in rows)
    return has_known_winner and is_never_there and not survey.found.more_players
