"""How a title is won, as its earlier plays tell it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from istanbul.errors import IstanbulError
from istanbul.log.details import Seat
from istanbul.text import listing
from istanbul.titles.cards import WAYS, Card, Way

# Other sources give "highest wins" and "competitive" also when they do not know.
_SOURCES_THAT_KNOW = ("bgstats", "text")


def remembered(plays: Sequence[Card]) -> dict[str, bool]:
    """The `WAYS` that hold for a title, given its plays with the last one first."""
    # A solo game is cooperative whatever its title is.
    witnesses = {"lowest_wins": plays, "cooperative": [play for play in plays if play.seats != 1]}
    return {name: True for name in WAYS if _last_word(name, witnesses[name])}


def _last_word(name: str, plays: Iterable[Card]) -> bool:
    """Whether a way holds, by the latest play that says something of it.

    A typed "highest wins" says something, but a default does not. Of an import's plays, only the
    last one is heard: if Golf was "lowest wins" in another app and then was not, that is forgotten.
    """
    said: list[Way] = []
    heard: set[str] = set()
    for play in plays:
        if (way := play.ways.get(name)) is None:
            continue
        if play.source and not way.was_typed:
            kind, batch = play.source
            speaker = kind if kind in _SOURCES_THAT_KNOW else batch
            if speaker in heard:
                continue
            heard.add(speaker)
        if way.was_typed or way.value:
            said.append(way)
    return bool(said) and max(said, key=lambda way: way.at).value


def are_rivals(seats: Sequence[Seat]) -> bool:
    """Whether what is declared about the seats puts them on different sides."""
    teams = {seat.team for seat in seats} - {None}
    return len(teams) > 1 or {seat.won for seat in seats} >= {True, False}


def on_pad(title: str, archive: Path) -> dict[str, bool]:
    """The `WAYS` that always hold on the pad that has the title for its id."""
    from istanbul.rulesets.pads import files

    # Only by its id: reading every pad for its other names is too slow for `log`.
    with suppress(IstanbulError, OSError):
        if file := files.with_id(title, archive):
            return {name: True for name in WAYS if getattr(file.definition(), name) is True}
    return {}


def in_words(ways: Collection[str]) -> str:
    return listing([meaning for name, meaning in WAYS.items() if name in ways])
