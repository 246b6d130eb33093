"""A play's score sheet: JSON inside a string, with groups of rows, and cells by a seat's key."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from istanbul.exchange.bgstats import document as j
from istanbul.exchange.bgstats.document import Record
from istanbul.exchange.game_ids import made_up_uuid
from istanbul.exchange.plays import Cell, PlayRow
from istanbul.exchange.score_sheets import points_of
from istanbul.points import evaluate, written

_WITHOUT_POINTS = ("radioOverall", "ignoredForTotal")
_ROW_NUMBER = "{row}"
# The app wants a label, so this template marks our own rows that have none.
_UNLABELLED = "istanbul-round"
_PLAIN_SUM = re.compile(r"-?[0-9]+(\+[0-9]+)+")


def read(play: Record, complain: Callable[[str], None] = lambda what: None) -> tuple[PlayRow, ...]:
    """The rows that have a cell, in the order of `playerScores`."""
    if not play.get("scoresheet"):
        return ()
    if not (sheet := j.inner(play["scoresheet"])):
        complain("kept without its score sheet, which cannot be read")
    seats = [_keys(score, play) for score in j.records(play.get("playerScores"))]
    rows = []
    for label, row in _labelled_rows(j.records(sheet.get("groups") or sheet.get("rounds"))):
        texts = {key.lower(): j.text(text) for key, text in j.inner(row.get("scores")).items()}
        given = (next(filter(None, map(texts.get, keys)), "") for keys in seats)
        cells = tuple(_cell(text, j.flag(row.get("negative")), complain) for text in given)
        if any(cell is not None for cell in cells):
            rows.append(PlayRow(label, cells))
    return tuple(rows)


def _own_key(score: Record) -> str | None:
    return j.text(j.inner(score.get("metaData")).get("scoreUuid"))


def _team_key(score: Record, play: Record) -> str | None:
    return j.text(score.get("team")) if j.flag(play.get("usesTeams")) else None


def _keys(score: Record, play: Record) -> list[str]:
    return [key.lower() for key in (_team_key(score, play), _own_key(score)) if key]


def _cell(text: str, is_negative: bool, complain: Callable[[str], None]) -> Cell:
    points = evaluate(text)
    if points is None and text.strip("+-"):
        complain("a cell of its score sheet is no number, and is left empty")
    return None if points is None else -points if is_negative else text


def _labelled_rows(groups: Sequence[Record]) -> Iterator[tuple[str, Record]]:
    """A label that several groups have, or that is only a number, takes its group's as well."""
    rows = [
        (j.text(group.get("label")) or "", j.text(row.get("label")) or "", number, row)
        for group in groups
        if group.get("type") != "subtotal"
        for number, row in enumerate(j.records(group.get("rows")), 1)
        if row.get("type") not in _WITHOUT_POINTS
    ]
    headings = defaultdict(set)
    for heading, label, _, _ in rows:
        headings[label].add(heading)
    for heading, label, number, row in rows:
        name = label.replace(_ROW_NUMBER, str(number))
        if row.get("templateId") == _UNLABELLED:
            name = ""
        elif heading and not any(map(str.isalpha, name)):
            name = f"{heading} {name}".strip()
        elif heading and len(headings[label]) > 1:
            name = f"{name} ({heading})"
        yield name, row


def with_sheet(play: Record, rows: Sequence[PlayRow], bgg_id: int) -> Record:
    """The play with a sheet of these rows. One that already says the same stays as it is."""
    if not rows or _numbers(read(play)) == _numbers(rows):
        return play
    scores = [_with_key(each, play, n) for n, each in enumerate(play["playerScores"])]
    keys = _keys_to_write(scores, play, rows)
    groups: list[dict[Any, Record]] = [{}]
    for number, row in enumerate(rows):
        # A label that comes again starts the next round.
        if row.label in groups[-1]:
            groups.append({})
        groups[-1][row.label or number] = _row(row, keys, groups[-1])
    sheet = {
        "bggId": bgg_id,
        "langCode": "en",
        "scoreType": "bestTotalWins",
        "groups": [
            {"templateId": "1", "isExtra": False, "repetition": n, "rows": [*group.values()]}
            for n, group in enumerate(groups, 1)
        ],
    }
    return play | {"playerScores": scores, "scoresheet": _inside_a_string(sheet)}


def _inside_a_string(value: Record) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def _numbers(rows: Sequence[PlayRow]) -> list[tuple[str, list[float | None]]]:
    return [(row.label, [*map(points_of, row.cells)]) for row in rows]


def _with_key(score: Record, play: Record, index: int) -> Record:
    if _own_key(score):
        return score
    key = made_up_uuid("score", f"{play['uuid']}/{index}")
    return score | {
        "metaData": _inside_a_string(j.inner(score.get("metaData")) | {"scoreUuid": key})
    }


def _keys_to_write(scores: Sequence[Record], play: Record, rows: Sequence[PlayRow]) -> list[str]:
    """A team has one column, unless its members' cells differ."""
    teams = [_team_key(score, play) or "" for score in scores]
    columns = defaultdict(set)
    for index, team in enumerate(teams):
        columns[team.lower()].add(tuple(points_of(row.cells[index]) for row in rows))
    return [
        team if team and len(columns[team.lower()]) == 1 else _own_key(score) or ""
        for team, score in zip(teams, scores, strict=True)
    ]


def _row(row: PlayRow, keys: Sequence[str], group: dict[Any, Record]) -> Record:
    cells = {
        key: cell if isinstance(cell, str) and _PLAIN_SUM.fullmatch(cell) else written(points)
        for key, cell in zip(keys, row.cells, strict=True)
        if (points := points_of(cell)) is not None
    }
    return {
        "templateId": row.label or _UNLABELLED,
        "label": row.label or f"{_ROW_NUMBER}.",
        "repetition": 1 if row.label else len(group) + 1,
        "repeatable": not row.label,
        "negative": False,
        "isExtra": False,
        "scores": cells,
    }
