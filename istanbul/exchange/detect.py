"""Recognising a file by its content, and reading it."""

from pathlib import Path

from istanbul import limits
from istanbul.errors import IstanbulError
from istanbul.exchange import bgstats
from istanbul.exchange.gametext import reading as gametext
from istanbul.exchange.plays import Reading
from istanbul.text import decode, read_limited


def read_file(path: Path) -> Reading:
    text = decode(read_limited(path, limits.IMPORT_BYTES))
    try:
        if not text.strip():
            raise IstanbulError("it is empty")
        if gametext.recognises(text):
            return gametext.read(text)
        if bgstats.recognises(text):
            return bgstats.read(text)
        raise IstanbulError("it is not a BG Stats backup or play file")
    except IstanbulError as error:
        raise IstanbulError(f"cannot import {path}: {error}") from None
