"""Which tiles and board a file was played with. Few files say, so its scores must show it."""

from typing import Any

from istanbul.engine.model import Clock
from istanbul.exchange.gcg.document import Document
from istanbul.rulesets.scrabble import events as e
from istanbul.rulesets.scrabble import position, reducer
from istanbul.rulesets.scrabble.board import CENTRE, STARTS
from istanbul.rulesets.scrabble.tiles import BLANK, KNOWN_SETS, split
from istanbul.text import one_line

_STANDARD_BOARDS = ("", "crosswordgame", "standard", "standard15", "scrabble")
_UNCHECKED = "its own scores are kept, and are not checked"


def options_of(document: Document) -> tuple[dict[str, Any], list[str]]:
    """The options, and what the user should know about them."""
    if not _is_standard_board(document):
        warning = f"it was played on a board that we do not know; {_UNCHECKED}"
        return {"tiles": "other", "ending": "tournament", "board": "other"}, [warning]
    tiles, warnings = _tiles(document)
    return {"tiles": tiles, "ending": _ending(document), "board": "standard"}, warnings


def _ending(document: Document) -> str:
    kinds = {type(record.event) for record in document.records}
    return "home" if kinds >= {e.WentOut, e.Left} else "tournament"


def _is_standard_board(document: Document) -> bool:
    if document.said("board-layout").lower() not in _STANDARD_BOARDS:
        return False
    plays = [each.event for each in document.records if isinstance(each.event, e.Played)]
    squares = [STARTS.get(play.square, range(0))[: len(split(play.word))] for play in plays]
    outside = sum(len(line) < len(split(p.word)) for p, line in zip(plays, squares, strict=True))
    # One play over the edge is a slip, unless the game also starts around another centre.
    return outside < (3 if not plays or CENTRE in squares[0] else 1)


def _tiles(document: Document) -> tuple[str, list[str]]:
    named = one_line(document.said("tile-distribution") or document.said("tile-set")).lower()
    if named in KNOWN_SETS:
        return named, []
    plays, fitting = _fit(document, "english")
    if fitting == plays and not named:
        return "english", []
    fits = {name: _fit(document, name)[1] for name in KNOWN_SETS}
    best = max(fits, key=lambda name: fits[name])
    if named and fits[best] < plays:
        return "other", [f"it names the tile set '{named[:40]}', which we lack; {_UNCHECKED}"]
    if best != "english" and fits[best] >= 0.8 * plays:
        return best, [f"its letters and scores fit the {best.title()} tiles, so those are taken"]
    # A few wrong scores are slips, to be flagged. A set of other values leaves few of them right.
    if fitting >= min(0.6 * plays, plays - 2) and not _has_foreign_letters(document):
        return "english", []
    return "other", [f"its letters and scores fit no set of tiles that we know; {_UNCHECKED}"]


def _has_foreign_letters(document: Document) -> bool:
    plays = (each.event for each in document.records if isinstance(each.event, e.Played))
    return any(not play.word.isascii() or "[" in play.word for play in plays)


def _fit(document: Document, tiles: Any) -> tuple[int, int]:
    """The number of plays that can be scored, and of those that this set scores as stated."""
    state = position.start(Clock(len(document.players)), position.Options(tiles))
    plays = fitting = 0
    for event in (record.event for record in document.records):
        if isinstance(event, e.Played) and state.is_board_known:
            laid = reducer.laid_by(state, event)
            has_tiles = all(tile in state.tiles.values or tile == BLANK for tile in laid.tiles)
            plays += 1
            fitting += has_tiles and event.stated in (None, laid.points)
        if isinstance(event, e.Played | e.Scored | e.Withdrawn):
            state = reducer.apply(state, event)
    return plays, fitting
