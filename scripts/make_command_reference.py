"""Write docs/commands.md from the help: `python scripts/make_command_reference.py`."""

from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path
from typing import Any

import typer

from istanbul_cli.main import COMMANDS, build

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
_OPENING = """\
# Commands

<!-- Written by scripts/make_command_reference.py. -->

Every command takes `--help`, and `--archive DIR` for a folder of logs other than
[the default](archive.md). `istanbul` alone opens the [terminal UI](tui.md). Data goes to stdout and
messages to stderr. The exit code is 0 for done, 1 for refused or failed, and 2 for wrong usage.

`istanbul --install-completion` sets up Tab completion in bash, zsh, fish or PowerShell, for
commands, options, rulesets, game ids, titles, players, places, roles and expansions.

At a terminal, tables fit its width, and long output goes through `PAGER`; set that to nothing to
turn paging off. In a pipe or a file every table is whole, with one line for each row."""


def commands() -> dict[str, Any]:
    found: dict[str, Any] = typer.main.get_command(build()).commands  # type: ignore[attr-defined]
    return found


def is_option(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "option")


def _spelling(parameter: Any) -> str:
    choices = "|".join(map(str, getattr(parameter.type, "choices", ())))
    if not is_option(parameter):
        name = (parameter.metavar or choices or parameter.name.upper()).removesuffix("...")
        name = name[1:-1] if name.startswith("[") and name.endswith("]") else name
        return (name if parameter.required else f"[{name}]") + "..." * (parameter.nargs < 0)
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    kind = "N" if parameter.type.name.startswith("int") else "TEXT"
    return names if parameter.is_flag else f"{names} {parameter.metavar or choices or kind}"


def _section(name: str, command: Any) -> Iterator[str]:
    shown = [each for each in command.params if not getattr(each, "hidden", False)]
    usage = " ".join(["istanbul", name, *(_spelling(p) for p in shown if not is_option(p))])
    yield f"### {name}"
    yield f"`{usage}`"
    yield cleandoc(command.help)
    if shown:
        rows = [(f"`{_spelling(each)}`", each.help or "") for each in shown]
        lines = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
        yield "| parameter | meaning |\n|---|---|\n" + "\n".join(f"| {line} |" for line in lines)


def generate() -> str:
    parts, known = [_OPENING], commands()
    for heading, names in COMMANDS.items():
        parts.append(f"## {heading}")
        parts += [part for name in names for part in _section(name, known[name])]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(generate(), encoding="utf-8", newline="\n")
