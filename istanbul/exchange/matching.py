"""Whether a play is already in the archive, and whether it has changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from istanbul.exchange.game_ids import export_ids
from istanbul.exchange.index import ArchiveIndex, IndexedGame
from istanbul.exchange.plays import Play, outcome
from istanbul.log.details import Details, Source, Title
from istanbul.people import Names
from istanbul.text import name_key

# Of two sources of one play, the one that can hold more has the say.
_RICHNESS = {"bgg": 1, "bgstats": 2}
# These hold whole games, which no play can replace.
_WHOLE_GAMES = ("text", "moves")


class Matcher:
    """For the plays of one file. No two of them are taken for the same game by a guess."""

    def __init__(self, index: ArchiveIndex, plays: Sequence[Play]) -> None:
        self._index = index
        self._claimed = {known for play in plays for known in self._by_own_id(play)}

    def claim(self, known: IndexedGame) -> None:
        self._claimed.add(known)

    def find(self, play: Play) -> IndexedGame | None:
        found = self._by_own_id(play) or self._by_other_id(play)
        self._claimed.update(found[:1])
        return found[0] if found else None

    def _by_own_id(self, play: Play) -> list[IndexedGame]:
        return self._index.having(*next(iter(play.ids.items())))

    def _by_other_id(self, play: Play) -> list[IndexedGame]:
        exported = self._index.by_game.get((play.game or "").casefold())
        # Rows that were copied in a spreadsheet, and then changed, keep the id of another play.
        is_free = exported not in self._claimed
        if exported and is_free and exported.is_sitting(play.details, self._index.names):
            return [exported]
        if "bgg" in play.ids:
            # BG Stats makes several plays, all with one id, of a quantity above 1.
            posted = self._index.having("bgg", play.ids["bgg"])
            return [known for known in posted if "bgstats" not in dict(known.ids)]
        numbered = self._index.having("sheet_number", play.ids.get("sheet_number", ""))
        return [
            known
            for known in numbered
            if known not in self._claimed and _is_mended(known.details, play.details)
        ]


def _is_mended(old: Details, new: Details) -> bool:
    """Whether two plays of one number differ in one thing. Every sheet has a play number 1."""

    def names(details: Details) -> list[str]:
        return sorted(name_key(seat.name) for seat in details.seats)

    def scores(details: Details) -> list[float]:
        return sorted(seat.points for seat in details.seats if seat.points is not None)

    alike = (
        name_key(old.title.name) == name_key(new.title.name),
        old.played_on == new.played_on and (bool(old.played_on) or outcome(old) == outcome(new)),
        names(old) == names(new),
        scores(old) == scores(new) and bool(scores(old)),
    )
    return sum(alike) >= 3


def is_our_export(source: Source, known: IndexedGame) -> bool:
    """Whether the play was recognised by an id that this archive gave it on the way out."""
    made_up = export_ids(known.header).items() - known.ids
    return known.ids.isdisjoint(source.ids.items()) or bool(made_up & source.ids.items())


def _richness(source: Source) -> int:
    return _RICHNESS.get(source.kind, 0)


def may_revise(source: Source, known: IndexedGame) -> bool:
    """A game is revised only by its own source or a richer one."""
    if known.source is None or known.source.kind in _WHOLE_GAMES:
        return False
    if source.kind == known.source.kind == "bgg" and source.raw == known.source.raw:
        return False
    return _richness(source) >= _richness(known.source)


def is_newer(source: Source, details: Details, known: IndexedGame, names: Names) -> bool:
    """The source's own edit time decides. Where it has none, or it is the same, the content."""
    assert known.source
    if _richness(source) > _richness(known.source):
        return True
    new, old = source.modified, known.source.modified
    if new and old and new < old:
        return False
    # Our own export has the user's edits, merges and spellings in it, and is no news.
    if known.corrected and _as_seen(details, names) == _as_seen(known.versions[-1], names):
        return False
    if new and old and new != old:
        return new.partition("/")[0] != old.partition("/")[0] or details != known.details
    return _as_seen(details, names) != _as_seen(known.details, names)


def _as_seen(details: Details, names: Names) -> Details:
    """The details with the permanent ids in force, and nothing else that names anyone."""
    details = names.resolved(details)
    return replace(
        details,
        title=Title(details.title.id, ""),
        seats=tuple(replace(seat, name="", ids={}) for seat in details.seats),
        expansions=tuple(Title(each.id, "") for each in details.expansions),
    )


def contradicts(play: Play, known: IndexedGame) -> bool:
    """Whether a copy of a game has another date, other scores or other winners."""
    day, seats = play.details.played_on, play.details.seats
    ours = [(each.score, bool(each.won)) for each in known.result or ()]
    theirs = [(seat.points, bool(seat.won)) for seat in seats]
    return bool(ours and ours != theirs) or all(day != each.played_on for each in known.versions)
