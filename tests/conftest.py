import gc
import io
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from istanbul import parallel
from istanbul.archive import Archive
from istanbul.query import cache
from istanbul_cli.main import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# Many tests start the program, and without bytecode each would compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_xdist_auto_num_workers():
    """One more than the cores, since tests of screens and browsers spend time waiting."""
    return parallel.cores() + 1


def pytest_collection_finish():
    """Spares the garbage collector from walking every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """One for all workers, since the Yahtzee table takes seconds to work out."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    os.environ.setdefault("ISTANBUL_CACHE", str(folder))


@pytest.fixture
def archive(tmp_path, monkeypatch):
    folder = tmp_path / "archive"
    monkeypatch.setenv("ISTANBUL_ARCHIVE", str(folder))
    return Archive(folder)


@pytest.fixture
def sql(archive):
    """The rows of a query over the test's archive."""
    return lambda query, *values: cache.run(archive, lambda c: c.execute(query, values).fetchall())


@pytest.fixture
def real_files():
    folder = os.environ.get("ISTANBUL_REAL_FILES")
    if not folder:
        pytest.skip("needs other people's files: set ISTANBUL_REAL_FILES to their folder")
    return Path(folder)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(archive, capsys, monkeypatch):
    """Runs a command on the test's archive, and insists on its exit code."""

    def invoke(*arguments, stdin=b"", code=0):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        capsys.readouterr()
        ran = Ran(run([str(argument) for argument in arguments]), *capsys.readouterr())
        assert ran.code == code, ran.err
        return ran

    return invoke
