"""Whether what a file says of a game is news."""

from msgspec.structs import replace

from istanbul.exchange.formats import FORMATS
from istanbul.exchange.index import IndexedGame
from istanbul.log.details import Details, Source, Title
from istanbul.log.records import Line
from istanbul.people import Names

_BEYOND_BGG = ("started_at", "rounds", "variant", "expansions")


def _richness(source: Source) -> int:
    return FORMATS[source.kind].richness if source.kind in FORMATS else 0


def may_revise(source: Source, game: IndexedGame) -> bool:
    """A game is revised only by its own source or a richer one."""
    if game.source is None or not game.is_from_a_play:
        return False
    if source.kind == game.source.kind == "bgg" and source.raw == game.source.raw:
        return False
    return _richness(source) >= _richness(game.source)


def is_newer(source: Source, details: Details, game: IndexedGame, names: Names) -> bool:
    """The source's own edit time decides. Where it has none, or it is the same, the content."""
    assert game.source
    if _richness(source) > _richness(game.source):
        return True
    new, old = source.modified, game.source.modified
    if new and old and new < old:
        return False
    # Our own export has the user's edits, merges and spellings in it, and is no news.
    if game.corrected and _as_seen(details, names) == _as_seen(game.versions[-1], names):
        return False
    if new and old and new != old:
        return new.partition("/")[0] != old.partition("/")[0] or details != game.details
    return _as_seen(details, names) != _as_seen(game.details, names)


def has_other_rows(source: Source, lines: tuple[Line, ...], game: IndexedGame) -> bool:
    """Whether a source that is not outdated has a sheet that the game lacks, or has otherwise."""
    new, old = source.modified, game.source and game.source.modified
    is_older = new and old and new.partition("/")[0] < old.partition("/")[0]
    return bool(lines) and not is_older and not game.has_own_lines and lines != game.imported_lines


def _as_seen(details: Details, names: Names) -> Details:
    """The details with the permanent ids in force, and nothing else that names anyone."""
    details = names.resolved(details)
    return replace(
        details,
        title=Title(details.title.id, ""),
        seats=tuple(replace(seat, name="", ids={}) for seat in details.seats),
        expansions=tuple(Title(each.id, "") for each in details.expansions),
    )


def fills_in(copy: Details, game: IndexedGame) -> bool:
    """Whether a copy has details that the game lost on its way through BoardGameGeek's format."""

    def stated(details: Details) -> set[str]:
        found = {name for name in _BEYOND_BGG if getattr(details, name)}
        found |= {name for name, value in details.options.items() if value}
        return found | {"team" for seat in details.seats if seat.team is not None}

    is_from_bgg = game.source is not None and game.source.kind == "bgg"
    return is_from_bgg and not game.corrected and bool(stated(copy) - stated(game.details))
