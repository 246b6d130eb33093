"""Corrections to a game's lines."""

import sys
from typing import Annotated

import typer

from istanbul.engine.model import refusals
from istanbul.errors import IstanbulError
from istanbul.game import corrections, log_narration
from istanbul.game.game import Change, Game, Plan, RuleError, Steps
from istanbul.log.records import Redo, Undo
from istanbul_cli import parameters as p
from istanbul_cli.console import say, tell

Line = Annotated[str, typer.Argument(help="A line of notation, in quotes.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the effect, and change nothing.")]
Reseat = Annotated[
    bool,
    typer.Option("--reseat", help="Give the later turns to the players whose turns they now are."),
]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before reseating.")]
Count = Annotated[int, typer.Option("--steps", "-n", min=1, help="How many times.")]


def _report(change: Change) -> None:
    for line in log_narration.consequences(change):
        tell(line)


def _correct(game: Game, plan: Plan, force: bool, dry_run: bool, reseat: bool, yes: bool) -> None:
    seen = game.seq
    change = game.preview(plan)
    if not force and not dry_run and (broken := refusals(change.violations)):
        advice = "If it was played that way, --force keeps it and flags it."
        raise IstanbulError(f"{RuleError(broken)}\n{advice}")
    if reseat and not getattr(change.record, "reseated", ()):
        tell("No later turn goes to another player, so --reseat has nothing to do.")
    if dry_run:
        _report(change)
        tell("This was a dry run: nothing is changed.")
    elif reseat and not yes and sys.stdin.isatty():
        _report(change)
        typer.confirm("Go ahead?", abort=True, err=True)
        game.correct(plan, force=force, expected_seq=seen)
    else:
        _report(game.correct(plan, force=force))


def undo(context: typer.Context, game: p.GameArgument, steps: Count = 1) -> None:
    """Take back the last line or correction."""
    _step(p.open_game(context, game), corrections.undo_steps(steps), "Undone")


def redo(
    context: typer.Context,
    game: p.GameArgument,
    steps: Count = 1,
    branch: Annotated[int, typer.Option(min=1, help="Which branch, as --list numbers them.")] = 1,
    list_branches: Annotated[bool, typer.Option("--list", help="Show the branches.")] = False,
) -> None:
    """Bring back what was undone.

    Nothing undone is ever lost: if you recorded something else, undo that and pick a branch.
    """
    opened = p.open_game(context, game)
    branches = opened.undo_tree.redoable
    if list_branches:
        if (steps, branch) != (1, 1):
            raise typer.BadParameter("--list only shows the branches; leave out -n and --branch")
        for number, text in enumerate(log_narration.describe_records(branches, opened.records), 1):
            say(f"{number}. {text}")
        if not branches:
            tell("There is nothing to redo at this point.")
        return
    _step(opened, corrections.redo_steps(steps, branch), "Redone")
    if len(branches) > 1:
        tell("There were other branches: undo, then `redo --list` and `redo --branch N`.")


def _step(game: Game, plan: Steps, done: str) -> None:
    steps, change = game.step(plan)
    by_id = {record.id: record for record in game.records}
    targets = [by_id[step.target] for step in steps if isinstance(step, Undo | Redo)]
    for text in log_narration.describe_records(targets, game.records):
        tell(f"{done}: {text}")
    _report(change)


def fix(
    context: typer.Context,
    game: p.GameArgument,
    turn: p.TurnArgument,
    line: Line,
    reseat: Reseat = False,
    force: p.Force = False,
    dry_run: DryRun = False,
    yes: Yes = False,
) -> None:
    """Replace one turn, keep the later ones, and say which now break a rule.

    Turn 0 is the setup: give a setup line, "players NAME..." or "set KEY=VALUE".
    """
    p.refuse_unknown_options([game, turn, line])
    plan = corrections.fix(turn, line, reseat)
    _correct(p.open_game(context, game), plan, force, dry_run, reseat, yes)


def insert(
    context: typer.Context,
    game: p.GameArgument,
    turn: p.TurnArgument,
    line: Line,
    reseat: Reseat = False,
    force: p.Force = False,
    dry_run: DryRun = False,
    yes: Yes = False,
) -> None:
    """Put in a turn that was missed. The line becomes that turn."""
    p.refuse_unknown_options([game, turn, line])
    plan = corrections.insert(turn, line, reseat)
    _correct(p.open_game(context, game), plan, force, dry_run, reseat, yes)


def strike(
    context: typer.Context,
    game: p.GameArgument,
    turn: p.TurnArgument,
    reseat: Reseat = False,
    dry_run: DryRun = False,
    yes: Yes = False,
) -> None:
    """Take out a turn that never happened."""
    plan = corrections.strike(turn, reseat)
    _correct(p.open_game(context, game), plan, False, dry_run, reseat, yes)
