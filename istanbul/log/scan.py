"""Reading a log's bytes: the intact records, any damage, and a torn tail."""

import codecs

import msgspec

from istanbul import limits
from istanbul.errors import NewerLogError, UnreadableLogError
from istanbul.log import codec
from istanbul.log.records import FORMAT, Header, Record

MERGE_MARKERS = (b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||")
_UPGRADE = "upgrade istanbul to open it"


class _Version(msgspec.Struct):
    format: int


class Damage(msgspec.Struct, frozen=True):
    """A bad line. `content` is empty if the fault is in the order of intact lines."""

    line: int
    reason: str
    content: bytes = b""


class Scan(msgspec.Struct):
    """`records`, `checksums` and `lines` run in step. Bytes past `size` are a torn tail."""

    records: list[Record] = msgspec.field(default_factory=list)
    checksums: list[str] = msgspec.field(default_factory=list)
    lines: list[int] = msgspec.field(default_factory=list)
    damage: list[Damage] = msgspec.field(default_factory=list)
    size: int = 0
    torn: int = 0
    terminated: bool = True


def scan(data: bytes, name: str) -> Scan:
    """Check every line. `name` stands for the file in errors."""
    if len(data) > limits.LOG_LINES and data.count(b"\n") > limits.LOG_LINES:
        raise UnreadableLogError(
            f"{name} has more than the limit of {limits.LOG_LINES:,} lines, so it is no game's "
            "log; move it out of the archive"
        )
    lines = data.removeprefix(codecs.BOM_UTF8).split(b"\n")
    _refuse_newer_format(lines[0], name)
    torn = len(lines.pop()) if _is_torn(lines[-1]) else 0
    size = len(data) - torn
    found = Scan(size=size, torn=torn, terminated=data[size - 1 : size] == b"\n")
    if not _take_if_sound(lines, found):
        _take_line_by_line(lines, found, name)
    return found


def _take_if_sound(lines: list[bytes], found: Scan) -> bool:
    """Check a log as we write it all at once, which takes half the time of a loop."""
    checksums = codec.checksums_if_sealed(lines)
    if not checksums:
        return False
    try:
        records: list[Record] = list(map(codec.decode, lines))
    except codec.UNDECODABLE:
        return False
    numbers, kinds = list(range(1, len(lines) + 1)), list(map(type, records))
    if (
        [record.seq for record in records] != numbers
        or [record.prev for record in records] != [codec.NO_PREVIOUS, *checksums[:-1]]
        or (kinds[0], kinds.count(Header)) != (Header, 1)
    ):
        return False
    found.records, found.checksums, found.lines = records, checksums, numbers
    return True


def _take_line_by_line(lines: list[bytes], found: Scan, name: str) -> None:
    seq, previous, after_damage = 0, codec.NO_PREVIOUS, False
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if not line:
            continue
        if not codec.is_sealed(line):
            marker = line.startswith(MERGE_MARKERS)
            reason = "a merge conflict marker" if marker else "the checksum does not match"
            found.damage.append(Damage(number, reason, line))
            after_damage = True
            continue
        record = _decode(line, f"{name}, line {number}")
        if (record.seq != seq + 1 or record.prev != previous) and not after_damage:
            found.damage.append(Damage(number, _disorder(record, seq)))
        elif isinstance(record, Header) != (record.seq == 1):
            found.damage.append(Damage(number, "the header must come first, and only once"))
        seq, previous, after_damage = record.seq, codec.checksum_of(line), False
        found.records.append(record)
        found.checksums.append(previous)
        found.lines.append(number)
    if not found.records and not found.damage:
        found.damage.append(Damage(1, "there is no header"))


def _is_torn(tail: bytes) -> bool:
    """Whether the bytes after the last line end are an append that never finished.

    A line that only lost its line end, or was changed afterwards, still has its whole trailer.
    """
    if b"\0" in tail:
        return not codec.is_sealed(tail.partition(b"\0")[0].strip())
    start = tail.rfind(codec.TRAILER_START)
    end = start + codec.TRAILER_LENGTH
    if start < 0 or len(tail) < end:
        return True
    # A source's own "crc" key can look like a trailer, but the line then goes on.
    return not (codec.is_sealed(tail[:end].strip()) or not tail[end:].strip())


def _disorder(record: Record, last_seq: int) -> str:
    if record.seq > last_seq + 1:
        return f"record {last_seq + 1} is missing"
    return f"record {record.seq} does not continue the line before it"


def _decode(line: bytes, where: str) -> Record:
    try:
        record: Record = codec.decode(line)
    except codec.UNDECODABLE as error:
        raise NewerLogError(
            f"{where}: this release does not know that record ({error}); {_UPGRADE}"
        ) from None
    return record


def _refuse_newer_format(first_line: bytes, name: str) -> None:
    # Before the checksum, which a later format may compute in another way.
    try:
        version = msgspec.json.decode(first_line, type=_Version).format
    except codec.UNDECODABLE:
        return
    if version > FORMAT:
        doubt = "" if codec.is_sealed(first_line.strip()) else " (or else that line is damaged)"
        raise NewerLogError(
            f"{name}, line 1: the log has format {version}, which is newer than "
            f"this release's format {FORMAT}{doubt}; {_UPGRADE}"
        )
