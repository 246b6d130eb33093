"""Other people's score records, replayed in memory. They are not part of the project."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from istanbul.archive import Archive
from istanbul.exchange.detect import read_files
from istanbul.exchange.importing.importer import import_readings
from istanbul.exchange.plays import Hints
from istanbul.game.replay import Replay
from istanbul.game.seating import Declared


class Records(NamedTuple):
    """A file of records, scored with `options`, and what its prior is for."""

    name: str
    source: str
    sheets: tuple[str, ...] = ()
    options: dict[str, str] = {}  # noqa: RUF012


TITLES = {
    "Scrabble": Records("scrabble", "tournament and annotated games", ("scrabble",)),
    "Skat, classic": Records("skat", "lists of one group", ("skat",), {"scoring": "classic"}),
    "Skat, Seeger": Records("skat", "lists of one group", (), {"scoring": "seeger"}),
    "Tichu": Records("tichu", "games of one group", ("tichu", "tai pan")),
    "Hearts": Records("hearts", "games of one group", ("hearts",)),
    "Wingspan": Records("wingspan", "online games"),
    "Yahtzee": Records("yahtzee", "cards"),
}


def folder() -> Path:
    if not (real := os.environ.get("ISTANBUL_REAL_FILES")):
        raise SystemExit("ISTANBUL_REAL_FILES must name the folder that holds records/")
    return Path(real, "records")


def replays(records: Records, scratch: Path) -> list[Replay]:
    """Every game of the file, finished. Scrabble comes from the GCG files, which hold more."""
    archive = Archive(scratch)
    if records.name != "scrabble":
        return [replayed(archive, each, records.options) for each in read(records.name)]
    return list(_imported(archive))


def read(name: str) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = json.loads((folder() / f"{name}.json").read_bytes())
    return found


def replayed(archive: Archive, record: dict[str, Any], options: dict[str, str]) -> Replay:
    teams = [f"{name}={','.join(members)}" for name, members in record["teams"].items()]
    draft = archive.draft(
        record["pad"],
        record["players"],
        options=record["options"] | options,
        declared=Declared(teams=teams),
        status="finished",
    )
    for line in record["lines"]:
        draft.add(line)
    return draft.replay


def _imported(archive: Archive) -> Iterator[Replay]:
    for path in sorted((folder() / "gcg").glob("*.gcg")):
        own = Archive(archive.folder / path.stem)
        list(import_readings(own, read_files([path], Hints())))
        yield own.open("last").replay
