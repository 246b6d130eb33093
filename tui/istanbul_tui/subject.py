"""Whom or what a screen of statistics is about."""

from dataclasses import dataclass, replace

from istanbul.query.reports.scope import Scope


@dataclass(frozen=True)
class Subject:
    """A scope, and what its parts are called."""

    scope: Scope = Scope()  # noqa: RUF009
    player: str = ""
    title: str = ""
    period: str = ""

    @property
    def name(self) -> str:
        return self.player or self.title

    def about(self, kind: str, id: str, name: str) -> "Subject":
        """One player or title, in the same period."""
        if kind == "player":
            return Subject(replace(self.scope, player=id, titles=()), name, "", self.period)
        return Subject(replace(self.scope, player=None, titles=(id,)), "", name, self.period)
