"""What imports have done to one game, read from its log."""

from collections.abc import Sequence
from dataclasses import dataclass

from istanbul.log import records as r
from istanbul.log.history import UndoTree

# The `key` of a record that `import` or `unimport` wrote starts with one of these.
REMOVAL = "unimport:"
EXTENSION = "import:"
REPLACEMENT = "replaced-by:"

Version = r.Header | r.Revision


def marked(purpose: str, about: str = "") -> str:
    """A record's key. No two in a log may be the same."""
    return f"{purpose}{about}{':' * bool(about)}{r.new_id()}"


def is_marked(record: r.Record, *purposes: str) -> bool:
    return (record.key or "").startswith(purposes or (REMOVAL, EXTENSION, REPLACEMENT))


@dataclass
class Provenance:
    """`versions` are the header and the revisions in force, oldest first.

    `claims` are those of them whose imports keep the game in the archive: it is removed when the
    last of them is taken back. `void` is the record that hides the game, if one does.
    """

    versions: list[Version]
    claims: list[Version]
    void: r.Record | None = None
    corrected: bool = False

    @classmethod
    def of(cls, records: Sequence[r.Record]) -> "Provenance":
        header = records[0]
        assert isinstance(header, r.Header)
        found = cls([header], [header] if header.source else [])
        if len(records) == 1:
            return found
        in_force = UndoTree(records).in_force
        newest: r.Record = header
        for record in records[1:]:
            if isinstance(record, r.Revision):
                newest = record
                if record.id in in_force:
                    found.versions.append(record)
                    found.claims.append(record)
            elif not is_marked(record):
                found.corrected |= not isinstance(record, r.Add | r.Note)
            elif isinstance(record, r.Undo) and record.target == header.id:
                found.claims = [claim for claim in found.claims if claim is not header]
            elif isinstance(record, r.Restore) and record.id in in_force:
                # The revision before it has brought a removed game back.
                found.claims = [claim for claim in found.claims if claim is newest]
        for record in in_force.values():
            if isinstance(record, r.Void | r.Restore):
                found.void = record if isinstance(record, r.Void) else None
        return found

    @property
    def removed(self) -> bool:
        return self.void is not None and is_marked(self.void, REMOVAL)

    @property
    def replaced_by(self) -> str | None:
        """The game that holds this one with its turns."""
        if self.void is None or not is_marked(self.void, REPLACEMENT):
            return None
        return (self.void.key or "").split(":")[1]
