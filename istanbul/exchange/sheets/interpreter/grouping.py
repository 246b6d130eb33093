"""Which rows belong to one play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from istanbul.exchange import cells
from istanbul.exchange.sheets.grid import Row
from istanbul.exchange.sheets.interpreter import rounds
from istanbul.exchange.sheets.interpreter.findings import Findings
from istanbul.exchange.sheets.layout import Layout
from istanbul.text import name_key

_DITTO = ('"', "〃", "''", "ditto")
CARRIED = ("id", "date", "title")


def plays(
    rows: Sequence[Row], whole: Sequence[Row], layout: Layout, in_rounds: bool, findings: Findings
) -> list[list[Row]]:
    """The rows of each play. `rows` are as written, and `whole` the same with nothing left out."""
    fields = layout.fields
    if in_rounds:
        return rounds.plays(whole, fields)
    if "player" not in fields and not layout.is_ours:
        return [[row] for row in whole]
    if layout.is_ours:
        # Rows that somebody added by hand may lack an id.
        groups = _grouped(whole, [fields.get(name) for name in CARRIED])
        return [
            play
            for group in groups
            for play in ([group] if group[0][fields["id"]] else _split(group, layout, findings))
        ]
    if "id" in fields:
        numbered = _grouped(whole, [fields["id"]])
        odd = [group for group in numbered if cells.count(group[0][fields["id"]]) is None]
        for row, *others in odd if 2 * len(odd) < len(numbered) < len(whole) else ():
            if not others:
                what = "a row has no number like the other plays, and would be a play of its own"
                findings.unreadable(row.place, row[fields["id"]], what)
        groups = [each for group in numbered for each in _by_title(group, layout, findings)]
        if not any(_is_several(group, layout) for group in groups):
            return groups
    marks = [fields.get(name) for name in (*CARRIED, "time")]
    if "opponents" in fields and "id" not in fields:
        return _duels(_grouped(whole, marks), layout, findings)
    if "id" in fields or _is_sorted_by_player(whole, layout):
        groups = _grouped(whole, marks)
        return [play for group in groups for play in _split(group, layout, findings)]
    runs = _runs(rows, whole, [*marks, fields.get("location")])
    found = [play for run in runs for play in _split(run, layout, findings)]
    for play in found:
        pieces = _between_blank_rows(play)
        if len(pieces) > 1 and min(map(len, pieces)) > 1:
            what = "rows on both sides of a blank one are taken for one play"
            findings.flaw("splits", pieces[1][0].place, what)
    return found


def _duels(days: Sequence[Sequence[Row]], layout: Layout, findings: Findings) -> list[list[Row]]:
    """Each play has a row from either side, which names the other."""
    pairs: dict[object, list[Row]] = defaultdict(list)
    for number, rows in enumerate(days):
        for row in rows:
            names = (name_key(row[column]) for column in layout.of("player", "opponents"))
            pairs[number, frozenset(names)].append(row)
    return [play for pair in pairs.values() for play in _split(pair, layout, findings)]


def _by_title(rows: list[Row], layout: Layout, findings: Findings) -> list[list[Row]]:
    """One number may cover an evening's games, but a title in one row alone is a slip."""
    groups = _grouped(rows, [layout.fields.get("title")])
    is_one_day = len({row[layout.fields.get("date")] for row in rows}) == 1
    is_slip = len(groups) == 2 and min(map(len, groups)) == 1
    if not is_slip or not is_one_day or _is_several(rows, layout):
        return groups
    findings.remarks.add(rows[0].place, "one play's rows name two games, and the first is taken")
    return [rows]


def _runs(rows: Sequence[Row], whole: Sequence[Row], marks: list[int | None]) -> list[list[Row]]:
    """The rows, cut wherever the sheet shows that a play starts."""
    # Where a title is written only once for a play, a written one starts the next.
    present = [column for column in marks[:-1] if column is not None]
    sparse = [n for n in present if 3 * sum(not row[n] for row in rows) >= len(rows)]
    runs: list[list[Row]] = []
    for written, row in zip(rows, whole, strict=True):
        first = runs[-1][0] if runs else row
        differs = any(row[n] and name_key(row[n]) != name_key(first[n]) for n in marks)
        if not runs or differs or any(written[column] for column in sparse):
            runs.append([])
        runs[-1].append(row)
    # Blank rows part plays if they do so everywhere, and leave nobody playing alone.
    if len(runs) > 1 and all(b[0].number > a[-1].number + 1 for a, b in pairwise(runs)):
        cut = [piece for run in runs for piece in _between_blank_rows(run)]
        if min(map(len, cut)) > 1:
            return cut
    return runs


def _between_blank_rows(rows: Sequence[Row]) -> list[list[Row]]:
    pieces = groupby(enumerate(rows), key=lambda pair: pair[1].number - pair[0])
    return [[row for _, row in piece] for _, piece in pieces]


def carried_down(
    rows: Sequence[Row], layout: Layout, in_rounds: bool, findings: Findings
) -> Iterator[Row]:
    """The rows with an empty id, date or title taken from the row above."""
    shares_a_play = "player" in layout.fields or in_rounds
    carried = {n: layout.fields[n] for n in CARRIED if n in layout.fields}
    above: dict[str, str] = {}
    for row in rows:
        texts = [*row.cells, *[""] * (max(carried.values(), default=0) + 1 - len(row.cells))]
        for name, column in carried.items():
            is_left_out = not texts[column] and (shares_a_play or name != "id")
            if (is_left_out or texts[column] in _DITTO) and name in above:
                texts[column] = above[name]
                if not shares_a_play:
                    findings.remarks.add(row.place, f"an empty {name} is taken from the row above")
            above[name] = texts[column]
        yield Row(row.number, texts)


def _grouped(rows: Sequence[Row], columns: Sequence[int | None]) -> list[list[Row]]:
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[tuple(cells.whole(name_key(row[column])) for column in columns)].append(row)
    return list(groups.values())


def _person(row: Row, layout: Layout) -> str:
    """Who the row is about, and a key of its own if that is nobody."""
    name = row[layout.fields.get("player")]
    return f"\0{row.number}" if cells.is_anonymous(name) else name_key(name)


def _is_several(rows: Sequence[Row], layout: Layout) -> bool:
    """Whether rows of one number are several plays, as when each day counts from 1."""
    dates = Counter(row[layout.fields.get("date")] for row in rows)
    has_repeat = len({_person(row, layout) for row in rows}) < len(rows)
    return has_repeat or (len(dates) > 1 and min(dates.values()) > 1)


def _is_sorted_by_player(rows: Sequence[Row], layout: Layout) -> bool:
    runs = [person for person, _ in groupby(_person(row, layout) for row in rows)]
    return len(runs) == len(set(runs)) < len(rows)


def _split(rows: list[Row], layout: Layout, findings: Findings) -> list[list[Row]]:
    """Rows that look alike as plays: nobody has two seats, and a stated size is kept to."""
    found: list[dict[str, Row]] = []
    by_player = _is_sorted_by_player(rows, layout)
    size_column, turns = layout.fields.get("player_count"), defaultdict[str, int](int)
    for row in rows:
        person = _person(row, layout)
        if by_player:
            index = turns[person]
            turns[person] += 1
        else:
            size = found and cells.count(next(iter(found[-1].values()))[size_column])
            index = len(found) - bool(found and person not in found[-1] and len(found[-1]) != size)
        if index == len(found):
            found.append({})
        found[index][person] = row
    plays = [list(play.values()) for play in found]
    is_plain = all(play.keys() == found[0].keys() for play in found)
    if size_column is None and not is_plain and not _each_has_a_winner(plays, layout):
        what = "only a name that comes again shows where the next play starts"
        findings.flaw("splits", rows[0].place, what)
    elif plays[1:] and rows[0][layout.fields.get("id")]:
        findings.remarks.add(rows[0].place, "one number is taken for several plays")
    return plays


def _each_has_a_winner(plays: Sequence[Sequence[Row]], layout: Layout) -> bool:
    def has_won(row: Row) -> bool:
        winner = row[layout.fields.get("winner")]
        is_first = cells.rank(row[layout.fields.get("place")]) == 1
        return is_first or bool(cells.flag(winner)) or name_key(winner) == _person(row, layout)

    return all(sum(map(has_won, play)) == 1 for play in plays)
