"""The swings that ship with the program, as scripts/fit_priors.py writes them."""

from functools import cache
from pathlib import Path

import msgspec

from istanbul.analysis.review.running.swing import Swing
from istanbul.analysis.review.running.tally import Kind, kind_of
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.game.replay import Replay
from istanbul.text import name_key

PATH = Path(__file__).with_name("priors.json")


class Prior(msgspec.Struct, frozen=True):
    """`sheets` are the titles under which a plain sheet takes it too. `source` names the games."""

    kind: Kind
    sheets: list[str]
    games: int
    source: str
    swing: Swing


@cache
def _priors() -> list[Prior]:
    return msgspec.json.decode(PATH.read_bytes(), type=list[Prior])


def prior_for(replay: Replay) -> Prior | None:
    kind, title = kind_of(replay), name_key(replay.details.title.name)
    for prior in _priors():
        is_sheet = kind.ruleset == PLAIN_SHEET and title in prior.sheets
        if (is_sheet or prior.kind.ruleset == kind.ruleset) and prior.kind.is_like(kind):
            return prior
    return None
