"""The shelf, challenges and leagues as plain text of a given width. No name is cut short."""

from istanbul.presentation import blocks
from istanbul.presentation.shelf import ChallengeProgress, League, Picks
from istanbul.text import listing, narrow_table, wrapped

_BAR_CELLS = 20
_ALL_COLUMNS_CELLS = 100


def picks_lines(picks: Picks, cells: int) -> list[str]:
    people = len(picks.people)
    header = ("title", "players", "minutes", "plays", "last played", "new to")
    rows = [each.cells(people) for each in picks.entries]
    shown = list(range(len(header)))
    if not people:
        shown.remove(header.index("new to"))
    elif cells < _ALL_COLUMNS_CELLS:
        shown.remove(header.index("plays"))
    right = [header[n] in ("players", "minutes", "plays") for n in shown]
    return narrow_table(
        [header[n] for n in shown], [[row[n] for n in shown] for row in rows], right, cells
    )


def progress_bar(done: int, needed: int, cells: int) -> str:
    return blocks.bar(done, needed or 1, cells).ljust(cells, "·")


def challenge_lines(challenge: ChallengeProgress, cells: int, titles: bool = False) -> list[str]:
    lines = wrapped(
        f"{challenge.name} ({challenge.period_text}): {challenge.goal}", cells, "", "  "
    )
    if challenge.done is not None:
        bar = progress_bar(challenge.done, challenge.needed or 0, _BAR_CELLS)
        lines.append(f"  {bar}  {challenge.score_text}  {challenge.state}")
    if titles and challenge.titles:
        marks = min(challenge.times, _BAR_CELLS)
        rows = [
            (each.title, str(each.plays), progress_bar(each.counting, challenge.times, marks))
            for each in challenge.titles
        ]
        lines += ["", *narrow_table(("title", "plays", "progress"), rows, (False, True), cells)]
    return lines


def standing_lines(league: League, cells: int) -> list[str]:
    return narrow_table(*league.table, (False, True, True, True, True), cells)


def league_lines(league: League, cells: int) -> list[str]:
    lines = [*wrapped(league.summary, cells), "", *standing_lines(league, cells), ""]
    for number, game in enumerate(league.games, 1):
        told = f"{game.played_on or 'undated'} {game.title}"
        if game.is_lost:
            told += ", lost"
        elif game.winners:
            told += f", won by {listing(game.winners)}"
        told += f". Lead: {game.lead_text}." if game.lead_text else "."
        lines += wrapped(told, cells, f"{number:3}. ", " " * 5)
    return lines
