"""One record to one checksummed line of JSON, and back."""

import struct
from collections.abc import Iterable
from datetime import UTC, datetime
from operator import itemgetter
from time import time_ns
from zlib import crc32

import msgspec
from msgspec.structs import replace

from istanbul.log.records import AnyRecord, Record, new_id

NO_PREVIOUS = "00000000"
TRAILER_START = b',"crc":"'
TRAILER_LENGTH = len(b',"crc":"00000000"}')
UNDECODABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)

_BODY, _TRAILER = itemgetter(slice(-TRAILER_LENGTH)), itemgetter(slice(-TRAILER_LENGTH, None))
_encode = msgspec.json.Encoder().encode
decode = msgspec.json.Decoder(AnyRecord).decode


def trailer(body: bytes) -> bytes:
    return b',"crc":"%08x"}' % crc32(body)


def is_sealed(line: bytes) -> bool:
    """Whether the line ends in the checksum of everything before it."""
    return line[-TRAILER_LENGTH:] == trailer(line[:-TRAILER_LENGTH])


def checksums_if_sealed(lines: list[bytes]) -> list[str]:
    """The checksum of each line, or none at all if any line is not sealed."""
    bodies, trailers = map(_BODY, lines), b"".join(map(_TRAILER, lines))
    checksums = struct.pack(f">{len(lines)}I", *map(crc32, bodies)).hex(" ", 4).split()
    expected = ',"crc":"' + '"},"crc":"'.join(checksums) + '"}'
    return checksums if trailers == expected.encode() else []


def checksum_of(line: bytes) -> str:
    """The checksum that a line, without its line end, claims."""
    return line[-10:-2].decode("latin-1")


def stamp(record: Record) -> Record:
    """The record with an id and the time, unless it has them from an earlier life."""
    if record.id:
        return record
    # To the microsecond, so that imported plays of one date and time keep their file's order.
    return replace(record, id=new_id(), at=datetime.fromtimestamp(time_ns() // 1000 / 10**6, UTC))


def seal(record: Record) -> bytes:
    """The record's line, without its line end."""
    body = _encode(record)[:-1]
    return body + trailer(body)


def chain(records: Iterable[Record]) -> bytes:
    """A whole log of these records, numbered and linked afresh."""
    lines: list[bytes] = []
    for seq, record in enumerate(records, 1):
        previous = checksum_of(lines[-1]) if lines else NO_PREVIOUS
        lines.append(seal(replace(stamp(record), seq=seq, prev=previous)))
    return b"\n".join(lines) + b"\n"
