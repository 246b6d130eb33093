"""The program's entry point. It loads only the command that is run."""

import gc
import io
import os
import sys
from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from istanbul import parallel
from istanbul.errors import IstanbulError, explain
from istanbul_cli import completion
from istanbul_cli.console import tell
from istanbul_cli.strict_command import StrictCommand

# Each command's module and function, under its heading in the help.
COMMANDS = {
    "Record": {
        "new": "recording:new",
        "add": "recording:add",
        "record": "screens:record",
        "log": "recording:log",
        "rules": "showing:rules",
        "pads": "pads:pads",
    },
    "Correct": {
        "undo": "correcting:undo",
        "redo": "correcting:redo",
        "fix": "correcting:fix",
        "insert": "correcting:insert",
        "strike": "correcting:strike",
        "note": "annotating:note",
        "finish": "annotating:finish",
        "edit": "annotating:edit",
        "void": "annotating:void",
        "restore": "annotating:restore",
    },
    "Look back": {
        "demo": "screens:demo",
        "list": "querying:list_",
        "show": "showing:show",
        "replay": "screens:replay",
        "review": "reviewing:review",
        "what-if": "recording:what_if",
        "history": "showing:history",
        "stats": "reporting:stats",
        "sql": "querying:sql",
    },
    "Game night": {
        "shelf": "shelf:shelf",
        "challenges": "challenges:challenges",
        "tags": "tags:tags",
        "recap": "recap:recap",
    },
    "Phones": {
        "serve": "serving:serve",
        "share": "serving:share",
    },
    "Archive": {
        "import": "importing:import_",
        "unimport": "importing:unimport",
        "export": "exporting:export",
        "players": "naming:players",
        "titles": "naming:titles",
        "simulate": "simulating:simulate",
        "verify": "upkeep:verify",
        "repair": "upkeep:repair",
    },
}
# Their arguments may start with a minus sign, as a negative score does.
_TAKE_FREE_TEXT = ("add", "fix", "insert", "note")
_INTERRUPTED = 130


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"istanbul {version('istanbul')}")
        raise typer.Exit


def _root(
    context: typer.Context,
    archive: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The folder of logs. Default: ISTANBUL_ARCHIVE, else your data folder.",
        ),
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Record tabletop games, replay them turn by turn, and query them with SQL.

    With no command, it opens your games in the terminal UI.
    """
    context.obj = archive
    if context.invoked_subcommand is None:
        import_module("istanbul_cli.screens").library(context)


def build(only: Collection[str] | None = None) -> typer.Typer:
    """The application with the named commands, or with all of them."""
    app = typer.Typer(
        name="istanbul",
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_root)
    for heading, commands in COMMANDS.items():
        for name, place in commands.items():
            if only is None or name in only:
                module, function = place.split(":")
                command = getattr(import_module(f"istanbul_cli.{module}"), function)
                settings = {"ignore_unknown_options": name in _TAKE_FREE_TEXT}
                app.command(
                    name, cls=StrictCommand, rich_help_panel=heading, context_settings=settings
                )(command)
    return app


def _split_archive_option(arguments: list[str]) -> tuple[list[str], list[str]]:
    """`--archive` belongs before the command, but is welcome anywhere."""
    for index, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument.partition("=")[0] == "--archive":
            end = index + (1 if "=" in argument else 2)
            return arguments[index:end], arguments[:index] + arguments[end:]
    return [], arguments


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit code."""
    if os.environ.get(completion.VARIABLE) == "complete_bash":
        completion.mend_bash_words()
    option, rest = _split_archive_option(arguments)
    if option and _split_archive_option(rest)[0]:
        tell("error: give --archive only once")
        return 2
    if rest[:1] == ["sql"]:
        # A query that opens with a comment would be taken for an option.
        rest = [f" {each}" if each.startswith("-- ") else each for each in rest]
    named = [name for name in rest[:1] if any(name in group for group in COMMANDS.values())]
    opens_library = not rest and completion.VARIABLE not in os.environ
    try:
        app = build(named if named or opens_library else None)
        app(option + rest, prog_name="istanbul", windows_expand_args=False)
    except SystemExit as exit:
        return exit.code if isinstance(exit.code, int) else int(bool(exit.code))
    except (IstanbulError, OSError) as error:
        tell(f"error: {explain(error)}")
        return 1
    except UnicodeEncodeError as error:
        tell(f"error: the name '{error.object[:200]}' is not UTF-8; rename it, and try again")
        return 1
    except MemoryError:
        tell("error: there is not enough memory for this")
        return 1
    except (KeyboardInterrupt, Exception) as error:
        if not _is_ctrl_c(error):
            raise
        return _INTERRUPTED
    return 0


def _is_ctrl_c(error: BaseException | None) -> bool:
    """DuckDB, and Python while it makes a class, raise errors of their own in its place."""
    if isinstance(error, KeyboardInterrupt) or repr(error) == "RuntimeError('Query interrupted')":
        return True
    return error is not None and _is_ctrl_c(error.__cause__ or error.__context__)


def main() -> None:
    # Starting up makes many objects and next to no garbage, and so does reading logs.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    parallel.enabled = True
    code = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # The reader of a pipe has gone; keep Python from complaining of it on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = code or 1
    if code == _INTERRUPTED:
        os._exit(code)  # An orderly end would wait for a query that does not heed interrupts.
    gc.freeze()  # Spares the collection of every module on the way out.
    sys.exit(code)
