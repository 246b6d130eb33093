"""The interpreter's plays as the importer takes them: with ids, and with how each title is won."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from istanbul.exchange import cells
from istanbul.exchange.bgg import reading as bgg
from istanbul.exchange.plays import ContentKeys, Play, PlayRow, Reading, known_ids
from istanbul.exchange.scoring import firsts_of, lowest_wins_titles, winners_extremes
from istanbul.exchange.sheets.background import Background
from istanbul.exchange.sheets.interpreter.run import Run
from istanbul.log.details import Details
from istanbul.text import listing
from istanbul.titles import how_won

_IN_WORDS = {"lowest_wins": "the lowest score wins", "cooperative": "the game is cooperative"}


def add(reading: Reading, run: Run, keys: ContentKeys, background: Background) -> None:
    table, layout = run.table, run.layout
    written = {row.number: row for row in table.rows}
    header = table.header
    names = [header[n] if table.key(n) == header[n] else str(n + 1) for n in range(table.width)]
    is_ours, is_from_bgg = layout.is_ours, layout.is_from_bgg
    plays = run.details if is_ours else _with_ways(run, background, reading.warnings)
    for play, details in zip(run.plays, plays, strict=True):
        record, number = play.record, cells.whole(play.record.text("id"))
        rows = (enumerate(written[row.number].cells) for row in record.rows)
        raw = [{names[n]: text for n, text in row if text} for row in rows]
        if is_from_bgg and cells.count(number):
            found = Play({bgg.KIND: number}, details, raw=raw)
        else:
            simulated = bool(record.said("simulated"))
            found = play_of(details, raw, number, keys, simulated, is_ours, play.parts)
        reading.add(record.place, found)


def play_of(
    details: Details,
    rows: list[dict[str, str]],
    number: str,
    keys: ContentKeys,
    simulated: bool,
    is_ours: bool,
    parts: tuple[PlayRow, ...] = (),
) -> Play:
    """`number` is the sheet's own id for the play, which in our export is the game's."""
    ids = known_ids(sheet=keys.key(details, number), sheet_number=number)
    if is_ours and number:
        posted = rows[0].get("bgg_play", "")
        ids |= known_ids(bgstats=rows[0].get("play_uuid"), bgg=posted.isdecimal() and posted)
    return Play(ids, details, None, rows, simulated, number if is_ours else None, parts)


def _with_ways(run: Run, background: Background, warnings: list[str]) -> Iterator[Details]:
    """The recipe says how a title is won, or else its marked winners, or else the archive."""
    by_title: dict[str, list[Details]] = defaultdict(list)
    for play in run.details:
        by_title[play.title.id].append(play)
    shown, ways = lowest_wins_titles(run.details), {}
    told: dict[tuple[str, str], list[str]] = defaultdict(list)
    for id, plays in by_title.items():
        from_archive = background.ways(plays[0].title.name)
        known = {way: why for way, why in from_archive.items() if _fits(way, plays)}
        if any(map(_is_lost_by_all, plays)) and _fits("cooperative", plays):
            known["cooperative"] = "as all lose together"
        if id in shown:
            known["lowest_wins"] = "as its winners show"
        if run.recipe.wins:
            known.pop("lowest_wins", None)
        ways[id] = {name: True for name in known if name not in run.layout.fields}
        for name in ways[id]:
            told[name, known[name]].append(plays[0].title.name)
        if run.recipe.wins == "lowest" and "lowest_wins" not in run.layout.fields:
            ways[id]["lowest_wins"] = True
    warnings += [f"{_IN_WORDS[n]} in {listing(titles)}, {why}" for (n, why), titles in told.items()]
    is_told = run.recipe.wins or run.layout.of("winner", "own_result", "place", "lowest_wins")
    scored = {p.title.id for p in run.details if p.seats[1:] and any(s.points for s in p.seats)}
    if not is_told and run.recipe.seats_are != "places" and any(not ways[id] for id in scored):
        warnings.append("it marks no winners, so the highest score wins; or give --lowest-wins")
    for play in run.details:
        yield replace(play, options=play.options | ways[play.title.id])


def _is_lost_by_all(play: Details) -> bool:
    return bool(play.options.get("cooperative")) and not any(seat.won for seat in play.seats)


def _fits(way: str, plays: Sequence[Details]) -> bool:
    """Whether the sheet itself shows nothing against it."""
    if way == "cooperative":
        return not any(how_won.are_rivals(play.seats) or firsts_of(play.seats) for play in plays)
    return "high" not in winners_extremes(plays)
