"""The commands that open the terminal UI."""

import gc
import sys
import tempfile
from threading import Timer
from typing import Annotated, Any

import typer

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.game.game import Game
from istanbul.samples import copy_samples
from istanbul_cli import completion
from istanbul_cli import parameters as p
from istanbul_cli.console import say, tell
from istanbul_cli.terminal import page, prose

_START_SECONDS = 2


def _put_off_collecting() -> None:
    """What is made while starting lives to the end, so searching it for garbage is time lost."""

    def resume() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    timer = Timer(_START_SECONDS, resume)
    timer.daemon = True
    timer.start()


def _run(archive: Archive, instead: str, **opening: Any) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise IstanbulError(f"this needs a terminal; without one, use `istanbul {instead}`")
    _put_off_collecting()
    from istanbul_tui.app import IstanbulApp

    app = IstanbulApp(archive, **opening)
    app.run()
    raise typer.Exit(app.return_code or 0)


def _as_text(game: Game, turn: int | None) -> str:
    from istanbul_cli import plain

    return "\n".join(plain.replay_text(game.replay, game.seq, turn))


def library(context: typer.Context) -> None:
    _run(p.archive_of(context), "list")


def demo(
    context: typer.Context,
    keep: Annotated[
        bool, typer.Option("--keep", help="Copy the samples into the archive instead, for `sql`.")
    ] = False,
) -> None:
    """Open the terminal UI on a throwaway copy of some simulated games.

    Without a terminal, it prints one of them.
    """
    if keep:
        copy_samples(p.archive_of(context))
        tell(f"The samples are in {p.archive_of(context).folder}, marked as simulated.")
        return
    with tempfile.TemporaryDirectory(prefix="istanbul-demo-", ignore_cleanup_errors=True) as folder:
        archive = Archive(folder)
        copy_samples(archive)
        if sys.stdin.isatty() and sys.stdout.isatty():
            _run(archive, "list")
        say(_as_text(archive.open("sample-dice-3"), None))
        tell("In a terminal, `istanbul demo` opens all the samples to step through.")


def record(
    context: typer.Context,
    game: Annotated[
        str | None,
        typer.Argument(
            help="The game to go on with. Default: a new one.", autocompletion=completion.games
        ),
    ] = None,
) -> None:
    """Record a game in the terminal UI."""
    opened = None if game is None else p.open_game(context, game)
    _run(p.archive_of(context), "add", game=opened, recording=True)


def replay(
    context: typer.Context,
    game: p.GameArgument,
    turn: p.AtTurn = None,
    as_text: Annotated[bool, typer.Option("--plain", help="Print it turn by turn.")] = False,
) -> None:
    """Step through a game in the terminal UI, or print it."""
    opened = p.open_game(context, game)
    opened.replay.state_at(turn or 0)
    if as_text or not sys.stdout.isatty():
        page(prose(_as_text(opened, turn)))
        return
    _run(p.archive_of(context), "replay --plain", game=opened, turn=turn or 0)
