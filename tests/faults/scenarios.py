"""Runs of commands to interrupt, and what must be true of the archive afterwards.

A scenario is first run undisturbed, which gives the archive's content after each command. A
disturbed run must leave every game as it was before the interrupted command or as it is after
it, and the remaining commands must then reach the same end.
"""

import io
import shutil
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from istanbul.analysis.simulation import Simulation
from istanbul.archive import Archive
from istanbul.errors import UnreadableLogError
from istanbul.people import writing
from istanbul.people.book import LOG as NAMES_LOG
from istanbul.people.events import Renamed
from istanbul.rulesets.pads import files
from istanbul.shelf.book import shelf_in
from istanbul_cli.main import run
from tabletop import DICE_OPENING

QUERY = """
SELECT game_id, title, counted, turns, seat, player, score, won
FROM games JOIN results USING (game_id) ORDER BY ALL
"""
# These do many things, each whole or not at all, and are finished by running them again.
RESUMABLE = ("import", "repair", "sql")


def command(folder, *arguments):
    """The exit code, output and messages of a command."""
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with redirect_stdout(out), redirect_stderr(io.StringIO()) as err:
        code = run(["--archive", str(folder), *map(str, arguments)])
    return code, out.buffer.getvalue().decode(), err.getvalue()


def succeed(folder, *arguments):
    code, out, err = command(folder, *arguments)
    assert code == 0, f"{arguments}: {err}"
    return out


def content(folder):
    """What each log says, without the ids and times that differ from run to run."""
    archive = Archive(folder)
    names = archive.names()
    found = {"names.log": names.problem or sorted(names.players.changes())}
    shelf = shelf_in(folder)
    tagged = {key: sorted(tag.on) for key, tag in shelf.tags.items()}
    goals = [(each.name, each.count) for each in shelf.challenges.values()]
    found["shelf.log"] = shelf.problem or [shelf.boxes, tagged, goals]
    for id, log in archive.logs().items():
        try:
            replay = archive.open_listed(Path(log.path), as_recorded=True).replay
        except UnreadableLogError:
            found[id] = Path(log.path).read_bytes()
            continue
        lines = [(line.entry.line.text, line.move) for line in replay.lines]
        found[id] = lines, replay.details, replay.notes_by_turn, replay.history.voided
        found[id] += (replay.recorded,)
    return found


def _table(archive, id="g", turns=3):
    game = archive.new("dice", ["Ann", "Ben", "Cy"], id=id)
    for line in DICE_OPENING[:turns]:
        game.add(line)
    return game


def appends(archive, inputs):
    with _table(archive).path.open("ab") as log:
        log.write(b'{"type":"add","seq":5,"id":"to')
    return [
        *(("add", "last", line) for line in DICE_OPENING[3:5]),
        ("log", "Azul", "Ann=54", "Ben=52", "--id", "azul", "--date", "2024-01-05"),
        ("add", "g", DICE_OPENING[5]),
    ]


def corrections(archive, inputs):
    _table(archive, turns=6)
    return [
        ("fix", "g", "1", "roll lllll; lira"),
        ("strike", "g", "2"),
        ("undo", "g"),
        ("redo", "g"),
        ("insert", "g", "2", DICE_OPENING[1], "--force"),
        ("note", "g", "a close one"),
        ("edit", "g", "--location", "Home"),
        ("finish", "g", "--winner", "Ann"),
        ("void", "g"),
    ]


def imports(archive, inputs):
    rows = [f"2024-01-0{n},Azul,Ann,{n}0,Ben,25" for n in range(1, 4)]
    heading = "date,game,player 1,score 1,player 2,score 2"
    (inputs / "plays.csv").write_text("\n".join([heading, *rows]))
    start = "Istanbul game text\nRuleset: dice\nPlayers: Ann, Ben, Cy\n\n"
    lines = [f"{number}. {line}\n" for number, line in enumerate(DICE_OPENING, 1)]
    (inputs / "begun.txt").write_text(start + "".join(lines[:3]))
    (inputs / "continued.txt").write_text(start + "".join(lines[:5]))
    return [("import", inputs / name) for name in ("plays.csv", "begun.txt", "continued.txt")]


def merges(archive, inputs):
    succeed(archive.folder, "log", "Azul", "Ann=1", "Ben=2", "--id", "one")
    succeed(archive.folder, "log", "Azul", "Anne=1", "Benny=2", "--id", "two")
    return [
        ("players", "merge", "Benny", "Ben"),
        ("players", "rename", "Anne", "Anna"),
        ("players", "undo"),
    ]


def shelving(archive, inputs):
    _table(archive)
    (inputs / "collection.csv").write_text(
        "objectname,objectid,own\nAzul,230802,1\nCoup,131357,1\n"
    )
    return [
        ("import", inputs / "collection.csv"),
        ("tags", "add", "League", "g"),
        ("shelf", "undo"),
        ("unimport", "collection.csv", "--yes"),
    ]


def pads_and_files(archive, inputs):
    """A game on a pad that has changed since, a GCG file that grows, and a sheet with a recipe."""
    pad = files.require("wizard", None).text()
    draft = Simulation("wizard", ["random"] * 3, 1, definition=f"{pad}\n# older").empty("w")
    archive.path_of("w").write_bytes(draft.encode())
    gcg = "#player1 a Ann\n#player2 b Ben\n>a: EIQRTUZ 8E QUIZ +44 44\n"
    (inputs / "begun.gcg").write_text(gcg)
    (inputs / "continued.gcg").write_text(f"{gcg}>b: ?AELMOP H8 .eAL +12 12\n")
    (inputs / "sheet.csv").write_text("a,b,c\n2024-01-05,3,1\n2024-01-06,2,4\n")
    columns = 'a = "date"\nb = "score of Ann"\nc = "score of Ben"'
    (inputs / "recipe.toml").write_text(f'title = "Go"\n[columns]\n{columns}')
    return [
        ("add", "w", "bid: 1 0 0"),
        ("pads", "update", "w"),
        ("add", "w", "tricks: 1 0 0"),
        *(("import", inputs / name) for name in ("begun.gcg", "continued.gcg")),
        ("import", inputs / "sheet.csv", "--recipe", inputs / "recipe.toml"),
    ]


def two_continuations(game):
    """The shared start of a log, and the lines that each of two machines added."""
    shared = game.path.read_bytes()
    game.add("roll lllll; lira")
    theirs = game.path.read_bytes()[len(shared) :]
    game.path.write_bytes(shared)
    game.add("pass")
    game.add("pass")
    return shared, game.path.read_bytes()[len(shared) :], theirs


def repairs(archive, inputs):
    path = _table(archive, "rot").path
    path.write_bytes(path.read_bytes().replace(b"double rr", b"double rs"))
    game = _table(archive, "git")
    shared, ours, theirs = two_continuations(game)
    game.path.write_bytes(shared + b"<<<<<<< a\n" + ours + b"=======\n" + theirs + b">>>>>>> b\n")
    shared, _, theirs = two_continuations(_table(archive, "fork"))
    (archive.folder / "fork (conflicted copy).jsonl").write_bytes(shared + theirs)
    game = _table(archive, "behind")
    shared, ours, _ = two_continuations(game)
    game.path.write_bytes(shared)
    (archive.folder / "behind 2.jsonl").write_bytes(shared + ours)
    for name, new in (("Ann", "Anna"), ("Ben", "Benjamin")):
        NAMES_LOG.append(
            archive.folder, writing.record_of(Renamed("player", name.lower(), name, new))
        )
        if name == "Ann":
            (archive.folder / "names.log").rename(archive.folder / "names 2.log")
    return [("repair",)]


def cache_updates(archive, inputs):
    _table(archive)
    # The second and third query lay the new turns over the cache file.
    turns = [step for line in DICE_OPENING[3:5] for step in (("add", "g", line), ("sql", QUERY))]
    return [("sql", QUERY), *turns]


@dataclass
class Scenario:
    """`arrange` fills an archive and gives the commands. All files are made under `root`."""

    arrange: Callable
    root: Path

    def __post_init__(self):
        self.name = self.arrange.__name__
        self.folder, self._start = self.root / "archive", self.root / "start"
        self.root.mkdir(parents=True, exist_ok=True)
        self._start.mkdir()
        self.commands = self.arrange(Archive(self._start), self.root)
        self.stages, self.rows = [], None

    def reset(self, cold=False):
        """Back to the start. The cache stays as the last run left it, unless `cold`."""
        if cold:
            shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(exist_ok=True)
        for path in filter(Path.is_file, self.folder.iterdir()):
            path.unlink()
        for path in filter(Path.is_file, self._start.iterdir()):
            shutil.copyfile(path, self.folder / path.name)

    def rehearse(self, query):
        """The content before each command and at the end, and with `query` the rows at the end."""
        self.reset()
        stages = [content(self.folder)]
        for arguments in self.commands:
            succeed(self.folder, *arguments)
            stages.append(content(self.folder))
        return stages, succeed(self.folder, "sql", QUERY) if query else None

    def check(self, acknowledged):
        """Check the archive after so many commands succeeded, and take it to the end."""
        found, rest = content(self.folder), self.commands[acknowledged:]
        before, after = self.stages[acknowledged], self.stages[acknowledged + bool(rest)]
        if rest and rest[0][0] in RESUMABLE:
            for id in found.keys() | before.keys():
                assert _is_between(before.get(id), found.get(id), after.get(id)), f"{id} is wrong"
        else:
            assert found in (before, after), "a command is lost, or half there"
            rest = rest if found == before else rest[1:]
        for arguments in rest:
            succeed(self.folder, *arguments)
        assert content(self.folder) == self.stages[-1], "the remaining commands end elsewhere"
        succeed(self.folder, "verify")
        if self.rows is not None:
            assert succeed(self.folder, "sql", QUERY) == self.rows, "the cache is wrong"


def _is_between(before, found, after):
    if found in (before, after):
        return True
    # A game that an import continues grows by whole lines.
    if not all(isinstance(each, tuple) for each in (before, found, after)):
        return False
    lines = found[0]
    return len(lines) >= len(before[0]) and after[0][: len(lines)] == lines


ALL = (appends, corrections, imports, merges, shelving, pads_and_files, repairs, cache_updates)
