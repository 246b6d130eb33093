"""What every reader of finished plays hands to the importer."""

from collections import Counter
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from istanbul.game.draft import Draft
from istanbul.log.details import Details
from istanbul.log.records import id_from


@dataclass(frozen=True)
class Play:
    """One record of a source.

    `ids` maps a source to the play's id there, with the reader's own source first. Seats and
    titles carry their ids in the same way, and the importer turns those into permanent ones.
    `modified` is text that sorts by time.
    """

    ids: dict[str, str]
    details: Details
    modified: str | None = None
    raw: Any = None


@dataclass
class Reading:
    """A file as it was understood. `skipped` has a reason for each record that was left out."""

    kind: str
    plays: list[Play] = field(default_factory=list)
    drafts: list[Draft] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def game_id(source: str, source_id: str) -> str:
    """The same play gets the same id on every machine, and after an interrupted import."""
    return id_from(blake2b(f"{source}:{source_id}".encode(), digest_size=10).digest())


class ContentKeys:
    """Ids for plays that have none: the content, and how often it has come before in the file."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def key(self, details: Details) -> str:
        seats = [(seat.player, seat.points or seat.score, seat.won) for seat in details.seats]
        content = repr((details.title.id, str(details.played_on), str(details.started_at), seats))
        return self.counted(blake2b(content.encode(), digest_size=10).hexdigest())

    def counted(self, digest: str) -> str:
        self._seen[digest] += 1
        return f"content-{digest}-{self._seen[digest]}"
