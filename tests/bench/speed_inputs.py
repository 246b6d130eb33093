"""What speed.py measures on: games between bots, and files of made-up plays."""

import json
import os
import shutil
import subprocess
import sys
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path
from random import Random
from uuid import UUID

from msgspec.structs import replace

from istanbul.analysis.simulation import Simulation
from istanbul.engine import registry
from istanbul.log import codec
from istanbul.log.file import LogFile

ROOT, RELEASE = Path(__file__).parents[2], "2e882e1"
# For each ruleset, the bot, the numbers of players, and how many games they play.
PLAYED = {
    "board": ("sensible", (2, 3, 4, 5), 300),
    "wizard": ("random", (3, 4, 5, 6), 100),
    "yahtzee": ("random", (2, 3, 4), 100),
    "scrabble": ("random", (2,), 100),
}


def _kept(folder, fill):
    """The folder, filled only if an earlier run has not left it whole."""
    if not folder.exists():
        part = folder.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        part.mkdir(parents=True)
        fill(part)
        part.rename(folder)
    return folder


def played_games(keep, ruleset="board"):
    """The logs of whole games between bots, as many for each usual number of players."""
    bot, tables, games = PLAYED[ruleset]

    def play(folder):
        for number in range(games):
            bots, pad = [bot] * tables[number % len(tables)], registry.find(ruleset).definition
            simulation = Simulation(ruleset, bots, "speed", definition=pad)
            id = f"g{number:03}"
            (folder / f"{id}.jsonl").write_bytes(simulation.play(number, id).encode())

    return sorted(_kept(keep / f"played-{ruleset}", play).glob("*.jsonl"))


def released_python(keep):
    """The interpreter of an environment that has the release to compare with."""
    folder = keep / f"release-{RELEASE}"
    if not (folder / ".venv").exists():
        subprocess.run(["git", "archive", "-o", f"{folder}.zip", RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(f"{folder}.zip", folder)
        settings = os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder / ".venv")}
        subprocess.run(["uv", "sync", "-q", "--no-dev"], cwd=folder, env=settings, check=True)
    return folder / ".venv" / Path(sys.executable).relative_to(sys.prefix)


def large_archive(keep, size):
    """The played games over and over, each copy with an id, a date and times of its own."""

    def copy(folder):
        logs, random = [LogFile(path).records for path in played_games(keep)], Random(1)
        for number, (header, *records) in zip(range(size), cycle(logs)):
            id = f"sim-{random.getrandbits(40):010x}"
            at = header.at - timedelta(minutes=size - number) * (5_000_000 / size)
            details = replace(header.details, played_on=at.date())
            log = [replace(header, game=id, at=at, details=details)]
            for record in records:
                at += timedelta(milliseconds=random.randrange(5_000, 90_000))
                log.append(replace(record, at=at))
            (folder / f"{id}.jsonl").write_bytes(codec.chain(log))

    return _kept(keep / f"archive-{size}", copy)


def _plays(count):
    """Ten years of a group of 40 people with 200 titles: day, title, and players with scores."""
    random = Random(1)
    for number in range(count):
        day = date(2015, 1, 1) + timedelta(days=number * 3650 // count)
        players = random.sample(range(40), random.randint(2, 5))
        yield day, random.randrange(200), [(each, random.randrange(120)) for each in players]


def bgstats_file(count):
    random = Random(2)

    def record(**fields):
        uuid = str(UUID(int=random.getrandbits(128), version=4))
        return {"uuid": uuid, "modificationDate": "2025-01-01 12:00:00", **fields}

    def play(day, title, seats):
        best = max(score for _, score in seats)
        scores = [
            {"playerRefId": player, "score": str(score), "winner": score == best, "seatOrder": seat}
            for seat, (player, score) in enumerate(seats, 1)
        ]
        return record(
            playDate=f"{day} 19:30:00",
            gameRefId=title,
            locationRefId=random.randrange(5),
            durationMin=random.randrange(20, 180),
            usesTeams=False,
            ignored=False,
            playerScores=scores,
        )

    return json.dumps(
        {
            "games": [record(id=n, name=f"Title {n}", highestWins=True) for n in range(200)],
            "players": [record(id=n, name=f"Player {n}") for n in range(40)],
            "locations": [record(id=n, name=f"Place {n}") for n in range(5)],
            "plays": [play(*each) for each in _plays(count)],
        }
    )


def csv_file(count):
    heading = "date,game" + "".join(f",player {seat},score {seat}" for seat in range(1, 6))
    rows = (
        f"{day},Title {title}" + "".join(f",Person {player},{score}" for player, score in seats)
        for day, title, seats in _plays(count)
    )
    return "\n".join([heading, *rows])
