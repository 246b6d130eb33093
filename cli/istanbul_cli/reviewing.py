"""The review of one game: where it was won, and whether it was luck."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from istanbul.analysis.full_review import full_review
from istanbul.analysis.review.earlier import earlier_games
from istanbul.analysis.review.findings import Review
from istanbul.game.at_turn import game_at
from istanbul.game.replay import Replay
from istanbul_cli import parameters as p
from istanbul_cli import plain, plain_review, terminal
from istanbul_cli.console import deliver, progress_bar, say, say_json, tell


def review(
    context: typer.Context,
    game: p.GameArgument,
    as_json: p.AsJson = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one page to send to the group.")
    ] = None,
    moves: Annotated[
        bool | None,
        typer.Option(
            "--moves/--no-moves",
            help="Look for better moves, which takes some seconds. "
            "Default: for --html, and for text on a terminal.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Show where a game was won: chances, turning points, categories, luck and better moves."""
    if as_json and str(html) == "-":
        raise typer.BadParameter("--json and --html - both write to stdout; give --html a file")
    opened = p.open_game(context, game)
    replay, as_text = opened.replay, not as_json and html is None
    past = earlier_games(p.archive_of(context), replay)
    with progress_bar("Working out the best play, once") as progress:
        found = full_review(replay, past, progress)
    width = min(terminal.columns(), 100)
    if as_text:
        say(plain.heading(game_at(replay, opened.seq)))
        say("\n".join(plain_review.overview(replay, found, width)))
        sys.stdout.flush()
    if moves and found.basis != "model":
        tell(f"{replay.details.title.name} has no model of its moves, so --moves adds none.")
    if moves is None:
        moves = html is not None or (as_text and sys.stdout.isatty())
    if moves and found.basis == "model":
        found = _with_better_moves(replay, found)
    if html is not None:
        from istanbul.analysis.review.page import page

        deliver(p.archive_of(context), page(replay, found).encode(), html)
        if str(html) != "-":
            tell(f"Wrote {html}.")
    if as_json:
        say_json(found)
    if as_text and found.basis == "model":
        say("\n".join(plain_review.better_moves(found, game, width)))


def _with_better_moves(replay: Replay, found: Review) -> Review:
    from istanbul.analysis.review.better import better_moves

    with progress_bar("Looking for better moves") as progress:
        return replace(found, better_moves=list(better_moves(replay, progress)))
