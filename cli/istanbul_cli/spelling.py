"""A new name that is close to a known one: a question at a terminal, and else a warning."""

import re
import shlex
import sys
from collections.abc import Sequence

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.game.seating import Declared
from istanbul.near_names import Kind, NearName, near_names
from istanbul.text import name_key
from istanbul_cli.console import tell


class Spelling:
    """Asks as it is made, and then gives each typed name as it was meant."""

    def __init__(
        self, archive: Archive, title: str | None, players: Sequence[str], place: str | None
    ) -> None:
        self._unasked = near_names(archive, title or "", players, place or "")
        self._meant: dict[tuple[Kind, str], str] = {}
        # A script that takes the game's id from stdout may still have the terminal as its stdin.
        if all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
            self._meant = {(n.kind, name_key(n.typed)): _ask(n) for n in self._unasked}
            self._unasked = []

    def of(self, kind: Kind, typed: str) -> str:
        return self._meant.get((kind, name_key(typed)), typed)

    def players(self, typed: Sequence[str]) -> list[str]:
        return [self.of("player", name) for name in typed]

    def declared(self, typed: Declared) -> Declared:
        """A typo may well have been repeated in --winner, --team, --role or --score."""

        def respelt(texts: Sequence[str], name: str) -> list[str]:
            return [re.sub(name, lambda match: self.of("player", match[0]), t) for t in texts]

        listed, before_equals = "[^=,]+(?=[^=]*$)", "^.+(?==)"
        return replace(
            typed,
            scores=respelt(typed.scores, before_equals),
            roles=respelt(typed.roles, before_equals),
            winners=respelt(typed.winners, listed),
            teams=respelt(typed.teams, listed),
        )

    def warn(self, game: str) -> None:
        for near in self._unasked:
            command = [f"{near.kind}s", "merge", near.typed, near.known[0]]
            if near.kind == "place":
                command = ["edit", game, "--place", near.known[0]]
            tell(f"warning: {near.told} If it is a typo, run `istanbul {shlex.join(command)}`.")


def _ask(near: NearName) -> str:
    for name in near.known:
        answer = "?"
        while answer not in ("", "y", "yes", "n", "no"):
            question = f"'{near.typed}' is a new {near.kind}. Did you mean {name}? [Y/n] "
            tell(question, end="")
            answer = (sys.stdin.readline() or "n").strip().lower()
        if not answer.startswith("n"):
            return name
    return near.typed
