"""Whether a GCG file is a game that the archive has. Few files have an id, so their plays tell."""

from istanbul.exchange.gcg.rows import rows_of
from istanbul.exchange.plays import Kinship
from istanbul.game.replay import Replay
from istanbul.log.details import Source

_LINES_FOR_EACH_MENDED = 5


def kinship(ours: Replay, theirs: Replay, earlier: Source | None, is_named: bool) -> Kinship:
    """A file `is_named` if it is our export, and so says which game it is."""
    if earlier and _mends(ours, theirs, earlier):
        return "mended"
    our_story, their_story = (
        [row for line in _story(each) for row in line] for each in (ours, theirs)
    )
    if their_story == our_story[: len(their_story)]:
        has_ended = theirs.status != "playing" == ours.status
        return "held" if _notes(theirs) <= _notes(ours) and not has_ended else None
    return None if is_named or our_story == their_story[: len(our_story)] else "other"


def _story(replay: Replay) -> list[list[object]]:
    """A typed game comes back from its export with every score stated, so GCG's terms decide."""
    return [[(row.seat, row.action, row.points) for row in rows_of(line)] for line in replay.lines]


def _notes(replay: Replay) -> set[str]:
    parts = (part.strip() for _, note in replay.notes_by_turn for part in note.splitlines())
    return set(filter(None, parts))


def _mends(ours: Replay, theirs: Replay, source: Source) -> bool:
    """Whether the file was saved again with a few lines changed, none of which was typed here."""
    if source.kind != "gcg" or len(theirs.lines) < len(ours.lines):
        return False
    imported, pairs = len(source.raw["records"]), list(zip(ours.lines, theirs.lines, strict=False))
    if any(old.move != new.move for old, new in pairs[imported:]):
        return False
    changed = sum(old != new for old, new in zip(_story(ours), _story(theirs), strict=False))
    return changed * _LINES_FOR_EACH_MENDED <= len(pairs)
