import json
import shlex

import pytest

from istanbul.exchange.detect import read_files
from istanbul.exchange.plays import Hints
from istanbul.game.draft import Draft
from istanbul.points import tidy


@pytest.fixture
def bring(cli, tmp_path):
    """Imports text, bytes or a JSON document, and gives all that was said."""

    def run(content, *options, name="plays.dat", encoding="utf-8", code=0):
        if isinstance(content, dict):
            content = json.dumps(content, ensure_ascii=False)
        data = content.encode(encoding) if isinstance(content, str) else content
        (tmp_path / name).write_bytes(data)
        ran = cli("import", tmp_path / name, *options, code=code)
        return ran.out + ran.err

    return run


@pytest.fixture
def elsewhere(tmp_path):
    """The option that picks a second, empty archive."""
    return "--archive", tmp_path / "elsewhere"


@pytest.fixture
def understood(tmp_path):
    """A file's plays in a few words each, straight from its reader."""

    def words(details):
        standings = Draft("scores", details).replay.standings
        seats = [
            (seat.name if seat.player else "?")
            + ("" if standing.score is None else f"={tidy(standing.score)}")
            + "*" * bool(standing.won)
            for seat, standing in zip(details.seats, standings, strict=True)
        ]
        return " ".join([str(details.played_on), details.title.name, *sorted(seats)])

    def run(content, **hints):
        path = tmp_path / "plays.dat"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        ((_, run.reading),) = read_files([path], Hints(**hints))
        return [words(play.details) for play in run.reading.plays]

    return run


@pytest.fixture
def suggested():
    """The arguments of each whole command in a message."""
    return lambda said: [
        shlex.split(line)[1:] for line in said.splitlines() if line.lstrip().startswith("istanbul ")
    ]
