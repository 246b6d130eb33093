"""Telling the user how a sheet was understood, and what was left out."""

from collections.abc import Iterator, Sequence

from istanbul.exchange import cells
from istanbul.exchange.sheets import options
from istanbul.exchange.sheets.background import Background
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.log.details import Details
from istanbul.people.events import Kind
from istanbul.text import listing, name_key

_MOST_NAMED = 12


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def layout(run: Run) -> str:
    found, recipe = run.layout, run.recipe
    if recipe.first_seat:
        shape = f"the results of whoever kept it, who is called '{recipe.first_seat}'"
    elif found.seats:
        shape = "BoardGameGeek plays" if found.is_from_bgg else "numbered seats"
    elif "player" in found.fields:
        shape = "a row for each player"
    elif "players" in found.fields:
        shape = f"a list of {'teams' if recipe.between_sides else 'players'} in one cell"
    elif found.people:
        shape = f"a column for each person ({listing(list(found.people))})"
    else:
        shape = "winners" if "winner" in found.fields else "a tally, without players"
    shape += ", turned sideways" * recipe.sideways
    if run.in_rounds:
        shape += ", with running totals" if recipe.rows == "running-totals" else ", round by round"
    tabs = list(dict.fromkeys(f"'{link.sheet}'" for link in recipe.links))
    return shape + (f", linked to {listing(tabs)}" if tabs else "")


def understood(run: Run) -> Iterator[str]:
    by_field: dict[str, list[str]] = {}
    for column, meaning in run.layout.meanings.items():
        if not isinstance(meaning.owner, str) or meaning.field != "score":
            by_field.setdefault(meaning.field, []).append(run.table.key(column))
    yield f"layout: {layout(run)}"
    if by_field:
        yield "columns: " + "; ".join(f"{name}={_some(keys)}" for name, keys in by_field.items())
    if run.date_order:
        yield f"dates: {run.date_order}"


def unused(run: Run) -> list[int]:
    used, table = run.layout.meanings, run.table
    spilled = run.layout.fields.get("more_players", table.width)
    return [
        column
        for column in range(table.width)
        if column not in used and (table.header[column] or column < spilled)
        if any(not cells.is_nothing(row[column]) for row in table.rows)
    ]


def warnings(run: Run, background: Background) -> Iterator[str]:
    found, plays = run.layout, run.details
    yield from run.findings.remarks.messages()
    if not plays or found.is_ours:
        return
    seats = [seat for play in plays for seat in play.seats]
    yield from _near_twins([play.title.name for play in plays], "title", background)
    yield from _near_twins([seat.name for seat in seats if seat.player], "player", background)
    undecided = [play.record.place for play in run.plays if _lacks_its_winner(play.details)]
    if undecided and not found.is_from_bgg:
        yield f"kept without a winner, as none is marked beside the scores: {_some(undecided)}"
    without_players = sum(not play.seats for play in plays)
    lacks = {
        "no dates": "date" not in found.fields,
        f"no players in {without_players} of the plays": seats and without_players,
        "no scores or winners": seats and not any(s.score or s.won or s.rank for s in seats),
        "only winners, so it is left out of win rates": found.has_winners_only,
    }
    if missing := [what for what, holds in lacks.items() if holds]:
        yield f"found {listing(missing)}"
    is_full = found.people and all(len(play.seats) == len(found.people) for play in plays)
    is_said = run.recipe.zero or found.of("played")
    if is_full and not is_said and any(seat.points == 0 for seat in seats):
        yield "0 is read as a score, and only an empty cell as an absence"
    if keys := [run.table.key(column) for column in unused(run)]:
        yield f"columns kept in the log, but not used: {_some(keys)}"


def _lacks_its_winner(play: Details) -> bool:
    is_unmarked = all(seat.won is False and not seat.rank for seat in play.seats)
    are_rivals = len({seat.points for seat in play.seats}) > 1 and not play.options.get(
        "cooperative"
    )
    return is_unmarked and are_rivals and play.status == "finished"


def _near_twins(names: Sequence[str], kind: Kind, background: Background) -> Iterator[str]:
    """Warnings of names that differ only in punctuation or accents, and may be slips."""
    spellings: dict[str, dict[str, str]] = {}
    for name in dict.fromkeys(names):
        spellings.setdefault(cells.words(name.lower()) or name, {})[name_key(name)] = name
    for twins in (list(each.values()) for each in spellings.values() if len(each) > 1):
        if not background.are_merged(kind, twins):
            quoted = listing([f"'{name}'" for name in twins])
            command = options.command_line(background.command(f"{kind}s", "merge", *twins))
            yield f"{quoted} are kept apart; to join them: {command}"
