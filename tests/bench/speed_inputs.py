"""What speed.py measures on: bot games of `board`, and files of made-up plays."""

import json
import shutil
from datetime import date, timedelta
from itertools import cycle
from random import Random
from uuid import UUID

from msgspec.structs import replace

from istanbul.analysis.simulation import Simulation
from istanbul.log import codec
from istanbul.log.file import LogFile

DISTINCT_GAMES = 300


def _kept(folder, fill):
    """The folder, filled only if an earlier run has not left it whole."""
    if not folder.exists():
        part = folder.with_suffix(".part")
        shutil.rmtree(part, ignore_errors=True)
        part.mkdir(parents=True)
        fill(part)
        part.rename(folder)
    return folder


def played_games(keep):
    """The logs of whole games between bots, as many for each of 2, 3, 4 and 5 players."""

    def play(folder):
        for number in range(DISTINCT_GAMES):
            simulation = Simulation("board", ["sensible"] * (2 + number % 4), "speed")
            id = f"g{number:03}"
            (folder / f"{id}.jsonl").write_bytes(simulation.play(number, id).encode())

    return sorted(_kept(keep / "played", play).glob("*.jsonl"))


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
