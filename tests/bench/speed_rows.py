"""The rows of speed.py. Each times our work and its peer's in turns, and compares the medians."""

import json
import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from threading import Event, Thread
from timeit import timeit

import psutil
import speed_inputs
from speed_peer import Store, lines_of

from istanbul.archive import Archive
from istanbul.game.game import Game
from istanbul.log import disk
from istanbul.query import cache
from istanbul.query.listing import Filter, count_games, list_games

QUERY = "SELECT player, count(*) FROM results WHERE won GROUP BY player"
# The same answer from the logs, with the types given so that DuckDB need not guess them.
QUERY_ON_LOGS = """
SELECT seat.name, count(*) FROM (
    SELECT unnest(any_value(details.seats)) AS seat, unnest(arg_max(result, seq)) AS standing
    FROM read_json('{folder}/*.jsonl', format = 'newline_delimited', filename = true, columns = {{
        seq: 'INTEGER', details: 'STRUCT(seats STRUCT(name VARCHAR)[])',
        result: 'STRUCT(won BOOLEAN)[]'
    }})
    WHERE details IS NOT NULL OR result IS NOT NULL GROUP BY filename
) WHERE standing.won GROUP BY ALL
"""
ONE_LINER = "import msgspec, typer; typer.run(lambda game, line: print(game, line))"
SQL_PROGRAM = """
import duckdb, msgspec, typer
def main(file: str, query: str):
    database = duckdb.connect(file, read_only=file != ":memory:")
    for row in database.execute(f"SET enable_progress_bar = false; {query}").fetchall():
        print(*row, sep=",")
typer.run(main)
"""
ISTANBUL = "from istanbul_cli.main import main; main()"


@dataclass
class Figure:
    """With `faster` the ratio is the peer's time over ours, and the target is its least value."""

    work: str
    ours: float
    peer: float
    target: float | None
    faster: bool = False
    remark: str = ""
    holds: bool = True

    @property
    def ratio(self):
        return self.peer / self.ours if self.faster else self.ours / self.peer

    @property
    def is_met(self):
        if self.target is None:
            return True
        return self.holds and (
            self.ratio >= self.target if self.faster else self.ratio <= self.target
        )


@dataclass
class Bench:
    """`keep` outlasts the run, and `scratch` does not."""

    keep: Path
    scratch: Path
    games: int
    plays: int
    clock: Callable[[], float]

    def time(self, work, *arguments):
        start = self.clock()
        work(*arguments)
        return self.clock() - start

    def command(self, program, *arguments, python=sys.executable):
        """A program's line and environment. Both sides have bytecode, as installed programs do."""
        settings = os.environ | {"PYTHONPYCACHEPREFIX": str(self.keep / "bytecode")}
        settings.pop("PYTHONDONTWRITEBYTECODE", None)
        return [python, "-P", "-c", program, *map(str, arguments)], settings

    def python(self, program, *arguments, python=sys.executable):
        """The output of a whole program."""
        line, settings = self.command(program, *arguments, python=python)
        ran = subprocess.run(line, env=settings, capture_output=True, encoding="utf-8")
        assert not ran.returncode, ran.stderr
        return ran.stdout

    def istanbul(self, folder, *arguments):
        return self.python(ISTANBUL, "--archive", folder, *arguments)

    def sql(self, python=sys.executable):
        line = "--archive", self.archive.folder, "sql", QUERY, "--format", "csv"
        return self.python(ISTANBUL, *line, python=python)

    def whole_cache(self):
        """Leave the cache in one file, with no recent rows beside it."""
        self.istanbul(self.archive.folder, "sql", "FROM archive.games LIMIT 0")

    @property
    def archive(self):
        return Archive(speed_inputs.large_archive(self.keep, self.games))

    def replays(self, count=None, ruleset="board"):
        return [Game(path).replay for path in speed_inputs.played_games(self.keep, ruleset)[:count]]

    @contextmanager
    def game_in_progress(self, ruleset="board", lines=40):
        """A game in the large archive, some lines in, and the lines that it goes on with."""
        replay = max(self.replays(8, ruleset), key=lambda replay: replay.turn)
        self.archive.path_of("tonight").unlink(missing_ok=True)
        game = self.archive.new(ruleset, replay.names, id="tonight")
        try:
            texts = [line.entry.line.text for line in replay.lines]
            for text in texts[:lines]:
                game.add(text)
            yield game, texts[lines:]
        finally:
            game.path.unlink()


def medians(rounds):
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def folded(path):
    return Game(path).replay.state


def fold(bench):
    for ruleset in speed_inputs.PLAYED:
        yield from _fold(bench, ruleset)


def _fold(bench, ruleset):
    paths, replays = speed_inputs.played_games(bench.keep, ruleset), bench.replays(None, ruleset)
    with closing(Store(bench.scratch / f"{ruleset}.sqlite")) as store:
        ids = []
        for replay in replays:
            table = store.new(replay)
            store.add(table, [event for line in lines_of(replay) for event in line])
            assert store.open(table.id).position == replay.state
            ids.append(table.id)
        events = statistics.mean(sum(len(x.move.events) for x in each.lines) for each in replays)
        del replays

        def one_round(start):
            some, their_ids = paths[start : start + 20], ids[start : start + 20]
            return (
                bench.time(all, map(folded, some)) / len(some),
                bench.time(all, (Game(path).replay.lines for path in some)) / len(some),
                bench.time(all, map(store.open, their_ids)) / len(some),
            )

        ours, checked, peer = medians(map(one_round, [*range(0, len(paths), 20)] * 5))
    remark = f"{events:.0f} events a game"
    yield Figure(f"verify, decode and fold: {ruleset}", ours, peer, 8, faster=True, remark=remark)
    yield Figure("  and check every rule too", checked, peer, None, faster=True)


def append(bench):
    archive, rounds = Archive(bench.scratch / "appends"), []
    with (
        closing(Store(bench.scratch / "append.sqlite")) as store,
        (bench.scratch / "bare").open("ab", buffering=0) as bare,
    ):

        def write_and_sync(line):
            bare.write(line)
            os.fsync(bare.fileno())

        for replay in bench.replays(40):
            game, table = archive.new("board", replay.names), store.new(replay)
            texts = [line.entry.line.text for line in replay.lines]
            ours = sum(bench.time(game.add, text) for text in texts)
            peer = sum(bench.time(store.add, table, line) for line in lines_of(replay))
            other = store.new(replay)
            typed = sum(bench.time(store.add_typed, other, text, replay.names) for text in texts)
            lines = game.path.read_bytes().splitlines(keepends=True)[1:]
            floor = sum(bench.time(write_and_sync, line) for line in lines)
            assert table.position == folded(game.path) == replay.state
            rounds.append([seconds / len(texts) for seconds in (ours, peer, typed, floor)])
    ours, peer, typed, floor = medians(rounds)
    yield Figure("a durable append to an open game", ours, peer, 1, faster=True)
    yield Figure("  if the peer too reads and checks the line", ours, typed, None, faster=True)
    yield Figure("  a bare write and fsync of the line", floor, peer, None, faster=True)


def add(bench):
    folder = bench.archive.folder
    with bench.game_in_progress() as (game, texts):
        rounds = [
            (
                bench.time(bench.istanbul, folder, "add", game.id, one),
                bench.time(bench.python, ONE_LINER, game.id, one),
                bench.time(bench.istanbul, folder, "add", "last", other),
            )
            for one, other in zip(texts[0:50:2], texts[1:50:2], strict=False)
        ]
    by_id, peer, last = medians(rounds)
    yield Figure("istanbul add ID", by_id, peer, 1.5)
    yield Figure("istanbul add last", last, peer, 1.5)
    with bench.game_in_progress("wizard", lines=5) as (game, texts):
        rounds = [
            (
                bench.time(bench.istanbul, folder, "add", game.id, text),
                bench.time(bench.python, ONE_LINER, game.id, text),
            )
            for text in texts[:25]
        ]
    yield Figure("istanbul add ID, on the pad wizard", *medians(rounds), 1.5)


def _same_answer(ours, peer):
    assert sorted(ours.splitlines()[1:]) == sorted(peer.splitlines()) != [], (ours, peer)


def sql(bench):
    bench.whole_cache()
    answer, ready = bench.sql(), bench.scratch / "ready.duckdb"
    shutil.copy(max(bench.archive.private_folder().glob("*.duckdb"), key=os.path.getsize), ready)
    _same_answer(answer, bench.python(SQL_PROGRAM, ready, QUERY))
    ours, peer = medians(
        (bench.time(bench.sql), bench.time(bench.python, SQL_PROGRAM, ready, QUERY))
        for _ in range(21)
    )
    yield Figure("istanbul sql, warm, beside a ready file", ours, peer, 1.5)


def read_json(bench):
    program = SQL_PROGRAM, ":memory:", QUERY_ON_LOGS.format(folder=bench.archive.folder)
    _same_answer(bench.sql(), bench.python(*program))
    ours, peer = medians(
        (bench.time(bench.sql), bench.time(bench.python, *program))
        for _ in range(7 if bench.games <= 10_000 else 1)
    )
    yield Figure("istanbul sql, warm, beside read_json", ours, peer, 8, faster=True)


def _cache_files(bench):
    stats = {path: path.stat() for path in bench.archive.private_folder().glob("cache-*")}
    return {(path, stat.st_mtime_ns, stat.st_size) for path, stat in stats.items()}


def _after(bench, write, *arguments):
    """The seconds of a query after a write and of the same one again, and the bytes written."""
    write(*arguments)
    before = _cache_files(bench)
    times = bench.time(bench.sql), bench.time(bench.sql)
    return *times, sum(size for *_, size in _cache_files(bench) - before)


def _beside_warm(work, rounds, target=None):
    ours, warm, written = medians(rounds)
    return Figure(work, ours, warm, target, remark=f"{written / 1000:.0f} kB written")


def new_turn(bench):
    with bench.game_in_progress() as (game, texts):
        bench.whole_cache()
        rounds = [_after(bench, game.add, text) for text in texts[:15]]
    yield _beside_warm("istanbul sql after one new turn, beside warm", rounds, 1.3)


def evening(bench):
    """Four games are started and played, and eight more are logged. A query follows each write."""
    archive, ids, started, turns, logged = bench.archive, [], [], [], []
    bench.whole_cache()
    at_first = statistics.median(bench.time(bench.sql) for _ in range(7))

    def start(replay):
        ids.append(archive.new(replay.header.ruleset, replay.names).id)

    def log(scores):
        ids.append(bench.istanbul(archive.folder, "log", "Azul", *scores).split()[0])

    try:
        for ruleset in speed_inputs.PLAYED:
            (replay,) = bench.replays(1, ruleset)
            started.append(_after(bench, start, replay))
            game, texts = archive.open(ids[-1]), [line.entry.line.text for line in replay.lines]
            for text in texts[:-3]:
                game.add(text)
            turns += [_after(bench, game.add, text) for text in texts[-3:]]
            logged += [_after(bench, log, ("Ann=54", f"{name}=52")) for name in ("Ben", ruleset)]
        at_last = statistics.median(bench.time(bench.sql) for _ in range(7))
    finally:
        for id in ids:
            archive.path_of(id).unlink()
    yield _beside_warm("an evening: sql after a new game, beside warm", started)
    yield _beside_warm("  after a turn", turns, 1.3)
    yield _beside_warm("  after a logged play", logged)
    yield Figure("  warm at its end, beside warm at its start", at_last, at_first, None)


def search(bench):
    """Always in wall time, since the service is another process that is still running."""
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from served import TOKEN, Process

    def seconds(work, *arguments):
        return timeit(lambda: work(*arguments), number=1)

    def get(path):
        http.request("GET", path, headers={"Authorization": f"Bearer {TOKEN}"})
        return json.loads(http.getresponse().read())

    def query(words):
        wanted = Filter(search=words)
        return list_games(tables, wanted, 50), count_games(tables, wanted)

    with (
        bench.game_in_progress() as (game, texts),
        cache.connect(bench.archive) as tables,
        Process(bench.archive.folder) as service,
        closing(HTTPConnection("127.0.0.1", service.port)) as http,
    ):
        rounds, after_turns = [], []
        for words in ("istanbul", "finished", "bot", "ista", "sim-0") * 12:
            path, (games, total) = f"/api/games?search={words}", query(words)
            answer = get(path)
            assert [each["id"] for each in answer["games"]] == [each.id for each in games]
            assert answer["total"] == total
            rounds.append((seconds(get, path), seconds(query, words) + seconds(get, "/nothing")))
        for text in texts[:15]:
            game.add(text)
            after_turns.append(seconds(get, path))
    ours, peer = medians(rounds)
    yield Figure("a library search through the service", ours, peer, 2)
    yield Figure("  after one new turn", statistics.median(after_turns), peer, None)


@contextmanager
def _watching_memory():
    """A list whose largest item is the most that all child processes held at one time."""
    sizes, done = [0], Event()

    def watch():
        while not done.wait(0.1):
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                sizes.append(sum(child.memory_info().rss for child in children))

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        done.set()
        watcher.join()


def build(bench):
    released, rounds, peak = speed_inputs.released_python(bench.keep), [], 0
    for _ in range(3 if bench.games <= 10_000 else 1):
        shutil.rmtree(bench.archive.private_folder())
        with _watching_memory():  # so that watching slows both alike
            before = bench.time(bench.sql, released)
        shutil.rmtree(bench.archive.private_folder())
        with _watching_memory() as sizes:
            rounds.append((bench.time(bench.sql), before))
        peak = max(peak, *sizes)
    work, remark = f"building the cache, beside {speed_inputs.RELEASE}", f"{peak >> 20} MB"
    yield Figure(work, *medians(rounds), 1.5, faster=True, remark=remark, holds=peak < 10**9)


def _write_and_sync(folder, logs):
    folder.mkdir()
    for name, log in logs.items():
        with (folder / name).open("wb", buffering=0) as file:
            file.write(log)
            os.fsync(file.fileno())
    disk.sync_folder(folder)


def import_(bench):
    formats = {"BG Stats": speed_inputs.bgstats_file, "CSV": speed_inputs.csv_file}
    for name, content in formats.items():
        file, rounds = bench.scratch / "plays", []
        file.write_text(content(bench.plays), encoding="utf-8")
        for round in range(5 if bench.plays <= 5_000 else 1):
            ours, peer = (bench.scratch / f"{name} {round} {side}" for side in ("ours", "peer"))
            importing = bench.time(bench.istanbul, ours, "import", file)
            logs = {path.name: path.read_bytes() for path in ours.glob("*.jsonl")}
            assert len(logs) == bench.plays
            rounds.append((importing, bench.time(_write_and_sync, peer, logs)))
        yield Figure(f"importing {bench.plays:,} plays from {name}", *medians(rounds), 3)


def tui(bench):
    from tui_step import GAMES, measure

    for name, id in GAMES.items():
        for size in (80, 24), (160, 50):
            work = "a TUI step: {}, {}x{}".format(name, *size)
            yield Figure(work, *measure(id, size, bench.clock), 2)


def launch(bench):
    """↓ waits for the look at every log, so its answer shows that the list is up to date."""
    from tui_launch import ONE_LABEL, launch

    from istanbul_tui.palette import DARK

    cursor = rb"48;2;%d;%d;%dm *" % tuple(bytes.fromhex(DARK.primary[1:]))
    library = bench.command(ISTANBUL, "--archive", bench.archive.folder)
    with bench.game_in_progress():
        bench.sql()
        ours, peer = medians(
            (
                bench.time(launch, *library, b"playing", cursor + b"simulated"),
                bench.time(launch, *bench.command(ONE_LABEL), b"launched", b"stepped"),
            )
            for _ in range(11)
        )
    yield Figure("from launch until the library answers a key", ours, peer, 2)


ROWS = {
    "fold": fold,
    "append": append,
    "add": add,
    "sql": sql,
    "read-json": read_json,
    "new-turn": new_turn,
    "evening": evening,
    "search": search,
    "build": build,
    "import": import_,
    "tui": tui,
    "launch": launch,
}
