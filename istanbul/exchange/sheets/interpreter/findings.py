"""What the interpreter has to say about a table, besides its plays."""

from typing import Literal

from istanbul.exchange.plays import Accepted, Hints, Oddities
from istanbul.exchange.sheets.doubts import Answer, Doubt
from istanbul.exchange.sheets.recipe import Recipe

Flaw = Accepted | Literal["splits"]
_ACCEPTING: dict[Flaw, Answer] = {
    "unreadable": Answer("to leave such cells unread", Hints(accept=("unreadable",))),
    "no-players": Answer("to import them without players", Hints(accept=("no-players",))),
    "splits": Answer("if they are separate plays", Hints(rows="plays")),
}


def accepting(kind: Flaw) -> Answer:
    return _ACCEPTING[kind]


class Findings:
    """A flaw is a doubt, or only a remark once the recipe accepts its kind."""

    def __init__(self, recipe: Recipe) -> None:
        self.remarks = Oddities()
        self.skipped: list[str] = []
        self.asked: list[Doubt] = []
        accepted = {*recipe.accept, "splits"} if recipe.rows else recipe.accept
        self._flaws = {kind: Oddities() for kind in _ACCEPTING if kind not in accepted}

    def flaw(self, kind: Flaw, place: str, what: str) -> None:
        self._flaws.get(kind, self.remarks).add(place, what)

    def unreadable(self, place: str, text: str, what: str) -> None:
        self.flaw("unreadable", f"{place} ('{text[:40]}')", what)

    @property
    def doubts(self) -> list[Doubt]:
        flaws = ((kind, "; ".join(each.messages())) for kind, each in self._flaws.items())
        return [*self.asked, *(Doubt(text, [accepting(kind)]) for kind, text in flaws if text)]
