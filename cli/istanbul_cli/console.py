"""Output. Data goes to stdout and messages to stderr, and neither can steer the terminal."""

import re
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.output import write_output
from istanbul.text import printable, width, wrapped


def say(text: str) -> None:
    print(printable(text))


def tell(text: str, end: str = "\n") -> None:
    # A line with a `command` in it stays whole, to be copied.
    if sys.stderr.isatty() and end and "`" not in text:
        text = flowed(text, shutil.get_terminal_size().columns)
    print(printable(text), end=end, file=sys.stderr, flush=True)


def flowed(text: str, cells: int) -> str:
    """Long lines broken between words, with their indent kept."""
    lines = []
    for line in printable(text).split("\n"):
        indent = " " * min(len(line) - len(line.lstrip()), cells // 2)
        lines += [line] if width(line) <= cells else wrapped(line, cells, indent, indent)
    return "\n".join(lines)


def escape_json(text: str) -> str:
    """JSON with the control characters that it may hold raw written as escapes."""
    unsafe = "[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
    return re.sub(unsafe, lambda match: f"\\u{ord(match[0]):04x}", text)


def say_json(value: object) -> None:
    import msgspec

    print(escape_json(msgspec.json.format(msgspec.json.encode(value)).decode()))


def deliver(archive: Archive, data: bytes, output: Path | None, binary: bool = False) -> None:
    """Write data to a file, whole or not at all, or else to stdout, exactly if it is a pipe."""
    if output is not None and str(output) != "-":
        write_output(archive, output, data)
    elif not sys.stdout.isatty():
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    elif binary:
        raise IstanbulError("this format is not text; name a file with --output")
    else:
        sys.stdout.write(printable(data.decode()))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A function that takes how much is done and the total. A terminal shows that as a bar."""
    with ExitStack() as stack:
        bars: list[tuple[Any, int]] = []

        def report(done: int, total: int) -> None:
            if not bars and done < total and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

                title = TextColumn("{task.description}", markup=False)
                columns = (title, BarColumn(), MofNCompleteColumn())
                bar = Progress(*columns, console=Console(stderr=True), transient=True)
                bars.append((stack.enter_context(bar), bar.add_task(printable(label))))
            for bar, task in bars:
                bar.update(task, completed=done, total=total)

        yield report
