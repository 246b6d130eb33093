"""Each way in which input can grow, and the commands that it can make slower.

An input's commands run in order on one archive. In them, {n} is the size and {dir} the archive's
folder. A line may start with `screen:` or `service:` to say how it is run, and end with `< FILE`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import growth_inputs as inputs

from istanbul.query.reports.catalogue import REPORTS
from istanbul_cli.main import COMMANDS


@dataclass(frozen=True)
class Input:
    """`size` is the larger of the two. `by_pairs` are commands whose job grows with its square."""

    size: int
    write: Callable
    commands: list[str]
    by_pairs: tuple[str, ...] = ()


def _out_and_in(format, games=""):
    return [
        f"export {games} --format {format} -o {{dir}}/out.{format}",
        f"import {{dir}}/out.{format} --archive {{dir}}/{format}",
    ]


def _stats(turn_log):
    return [f"stats {name}" for name, each in REPORTS.items() if each.turn_log == turn_log]


_READ_A_GAME = [
    "show long",
    "replay long --plain",
    "history long",
    "review long --no-moves",
    "sql 'SELECT count(*) FROM turns'",
    *_out_and_in("text", "long"),
    "strike long 3",
]
_IMPORT = "import {dir}/plays.xml"
_OF_PAIRS = ("stats ratings", "stats head-to-head", "stats nemesis")

# The slowest come first, so that the cores finish together.
INPUTS = {
    "plays": Input(4000, inputs.write_plays, [
        _IMPORT,
        "list",
        *_stats(turn_log=False),
        "players", "players duplicates", "players rename Ann Anna",
        "titles", "titles duplicates",
        "log Azul Anna=1 Ben=2 --id g", "new scores Anna Ben --title Azul", "show last",
        "titles rename Azul Tiles",
        "share g --url http://127.0.0.1:8421", "rules scores", "pads", "pads new Azul",
        "demo --keep",
        "screen:", "service: serve --port 0 /api/games",
    ]),
    "shelf": Input(4000, inputs.write_collection, [
        _IMPORT, "import {dir}/collection.csv", "shelf", "shelf --players 3 --minutes 60",
        "shelf edit 'Title 1' --minutes 30", "tags add League --since 1900-01-01",
        "recap", "recap 2000 --html {dir}/year.html",
        "tags show League", "challenges add 10x10 --since 1900-01-01 --until 2100-01-01",
        *(line for each in ("collection-xml", "bgstats") for line in _out_and_in(each)),
    ]),
    "exchange": Input(3000, inputs.write_plays, [
        _IMPORT,
        *(line for each in ("text", "csv", "bgstats", "bgg") for line in _out_and_in(each)),
        "import {dir}/out.bgstats",
        "export -o {dir}/all.duckdb", "export --format parquet -o {dir}/tables",
        "verify", "repair", "unimport {dir}/plays.xml --yes",
    ]),
    "long-scores": Input(5000, partial(inputs.write_long_game, ruleset="scores", corrected=True), [
        *_READ_A_GAME,
        "review long --html {dir}/review.html",
        "screen: record long", "service: serve --port 0 /api/games/long",
        "add long '1 2 3'", "note long hello", "fix long 2 '7 8 9'",
        "insert long 2 '1 2 3'", "what-if long --turn 3", "edit long --place Home", "finish long",
        "void long", "restore long", "verify",
    ]),
    "long-pad": Input(2500, inputs.write_long_pad, [
        *_READ_A_GAME, "sql 'SELECT count(*) FROM entries'",
        "review long --html {dir}/review.html", "screen: record long",
        "add long 'points: 2 14 7 3'", "fix long 2 'points: 26 0 0 0'",
        *_out_and_in("bgstats", "long"),
    ]),
    "long-scrabble": Input(3000, inputs.write_long_scrabble, [
        *_READ_A_GAME, *_out_and_in("gcg", "long"), "add long 24",
    ]),
    "pad-games": Input(600, partial(inputs.write_many_games, sample="tichu-4"), [
        "list", "stats categories", "stats bids", "stats partnerships", "review g1",
        "new tichu A B C D", "log Tichu A=1 B=2", "recap", *_out_and_in("bgstats"),
        *_out_and_in("text"),
    ]),
    "namesakes": Input(3000, inputs.write_namesakes, [
        _IMPORT, "players", "players duplicates", "log Azul Chris=1 Ann=2", *_out_and_in("bgg"),
    ]),
    "games": Input(1000, inputs.write_many_games, [
        "sql 'SELECT count(*) FROM turns'", *_stats(turn_log=True), "verify", "export",
    ]),
    "long-dice": Input(3000, partial(inputs.write_long_game, ruleset="dice"), _READ_A_GAME),
    "long-board": Input(3000, partial(inputs.write_long_game, ruleset="board"), [
        *_READ_A_GAME, "screen: replay long",
    ]),
    "many-tiles": Input(
        5000, partial(inputs.write_long_game, ruleset="dice", corrected=True, tiles=True),
        ["show long"],
    ),
    "seats": Input(200, inputs.write_crowded_plays, [
        _IMPORT, "list", *_OF_PAIRS, "stats points", "stats champions", "export --format bgstats",
    ], by_pairs=_OF_PAIRS),
    "lines": Input(2000, inputs.write_lines, [
        "new scores Ann Ben Cy --id g", "add g < lines.txt", "undo g -n {n}", "redo g -n {n}",
    ]),
    "counts": Input(100, lambda folder, size: None, [
        "simulate lite --games {n} --seed 1",
        *(
            f"sql 'SELECT range, md5(range::TEXT) FROM range({{n}}000)' --format {each}"
            for each in ("table", "csv", "json", "markdown", "parquet")
        ),
    ]),
}  # fmt: skip


def uncovered():
    """The commands that no input has."""
    lines = [line for each in INPUTS.values() for line in each.commands]
    run = {word for line in lines for word in line.split()[: 1 + line.split()[0].endswith(":")]}
    return sorted({name for group in COMMANDS.values() for name in group} - run)
