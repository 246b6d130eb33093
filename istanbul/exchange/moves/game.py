"""A setup file and a moves file as one board game."""

from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from istanbul import limits
from istanbul.engine.options import resolve_options
from istanbul.engine.referee import Move
from istanbul.errors import IstanbulError
from istanbul.exchange.moves import words as w
from istanbul.exchange.moves.rows import COLUMNS, turn_rows
from istanbul.exchange.moves.setup import Setup
from istanbul.exchange.moves.turn import CellError, TurnReader
from istanbul.game import seating
from istanbul.game.draft import Draft
from istanbul.log.details import Details, Source
from istanbul.log.records import id_from
from istanbul.rulesets.istanbul.board import RULES

KIND = "moves"


def read(setup_text: str, moves_text: str, settings: Mapping[str, Any] | None = None) -> Draft:
    """A turn that breaks a rule is kept and flagged. `settings` are house rules."""
    setup = Setup(setup_text)
    with setup.reading("order") as order:
        seats = seating.typed_seats(RULES, [w.colour(name) for name in order])
    # The notation cannot say where a neutral merchant goes, so its games have none.
    house = {"neutral_merchants": False} if len(seats) == 2 else {}
    options = resolve_options(RULES, house | dict(settings or {}), len(seats), Path())
    draft = Draft("board", Details(seating.typed_title(RULES.title), seats, options))
    draft.add_move(Move(1, tuple(setup.events(len(seats))), aside=True))
    locate = setup.locator()
    rows, columns = turn_rows(moves_text)
    for number, row in rows:
        try:
            if len("".join(row)) > limits.LINE_CHARACTERS:
                raise CellError(0, f"a row can have at most {limits.LINE_CHARACTERS} characters")
            draft.add_move(TurnReader(draft.replay.state, locate).read(row))
        except CellError as error:
            where = f"row {number}, column {columns[error.column] + 1} ({COLUMNS[error.column]})"
            raise IstanbulError(f"the moves file, {where}: {error}") from None
    return _identified(draft)


def _identified(draft: Draft) -> Draft:
    """The same game under an id that comes from its content, so that it is imported once."""
    replay = draft.replay
    moves = [line.move for line in replay.lines]
    content = msgspec.json.encode([replay.names, replay.details.options, moves], order="sorted")
    id = id_from(blake2b(content, digest_size=10).digest())
    draft.records[0] = replace(draft.records[0], game=id, source=Source(KIND, {KIND: id}, batch=""))
    draft.replay = type(replay).of(draft.records)
    return draft
