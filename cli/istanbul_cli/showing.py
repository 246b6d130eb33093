"""Looking at one game or one ruleset, without the terminal UI."""

from typing import Annotated

import typer

from istanbul.engine import registry
from istanbul.engine.core_events import examples_of
from istanbul.engine.options import documented_options
from istanbul.game import log_narration
from istanbul.game.at_turn import game_at
from istanbul_cli import completion, plain
from istanbul_cli import parameters as p
from istanbul_cli.console import say_json, tell
from istanbul_cli.terminal import page, prose, say_table, table


def show(
    context: typer.Context, game: p.GameArgument, turn: p.AtTurn = None, as_json: p.AsJson = False
) -> None:
    """Print a game's position."""
    opened = p.open_game(context, game)
    shown = game_at(opened.replay, opened.seq, turn)
    if as_json:
        say_json(shown)
    else:
        page(prose("\n".join(plain.show(opened.replay, shown))))


def history(context: typer.Context, game: p.GameArgument) -> None:
    """Print everything that was written to a game's log, corrections and undone lines too."""
    opened = p.open_game(context, game)
    rows = [
        [str(record.seq), f"{record.at.astimezone():%Y-%m-%d %H:%M:%S}", text, "undone" * undone]
        for record, text, undone in log_narration.history(opened)
    ]
    say_table(["record", "written", "what", ""], rows, right=[True])


def rules(
    context: typer.Context,
    ruleset: Annotated[
        str | None, typer.Argument(help="A ruleset or a pad.", autocompletion=completion.rulesets)
    ] = None,
) -> None:
    """List the rulesets, or show the notation and options of one."""
    if ruleset is None:
        rows = [
            [each.name, each.title, f"{each.seats[0]} to {each.seats[-1]}"]
            for each in registry.loadable()
        ]
        say_table(["ruleset", "game", "players"], rows)
        tell("`istanbul pads` lists the other titles that can be scored.")
        return
    chosen = registry.find(ruleset.lower(), p.archive_of(context).folder)
    examples = examples_of(chosen)
    parts = [chosen.title, table(["line", "meaning"], examples.items()), prose(chosen.about)]
    if options := documented_options(chosen):
        parts.append(table(["option for --set", "default", "meaning"], options))
    page("\n\n".join(filter(None, parts)))
