"""What the shell offers for Tab."""

import os
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import typer

from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.errors import IstanbulError
from istanbul.text import bare

if TYPE_CHECKING:
    from istanbul.query.completion import Kind


class _Offer(str):
    """Typer drops what does not start with the typed letters, in their case and without escapes."""

    __slots__ = ()

    def startswith(self, *_: Any) -> bool:
        return True


def _archive(context: typer.Context) -> Archive:
    # Completion runs no callback, so the option has not been put anywhere yet.
    return Archive(context.find_root().params.get("archive"))


def _bash_words() -> list[str]:
    """The words up to the cursor as they were typed, if the shell is bash. It splits at = too."""
    if os.environ.get("_ISTANBUL_COMPLETE") != "complete_bash":
        return []
    words = os.environ.get("COMP_WORDS", "").split("\n")
    return words[: int(os.environ.get("COMP_CWORD", 0)) + 1]


def _offers(names: Iterable[str], typed: str, before: str = "") -> list[str]:
    """Bash inserts an offer as it is, so outside quotes it needs its own escapes."""
    found = [before + name for name in names if bare(name).startswith(bare(typed))]
    if (words := _bash_words()) and not words[-1].startswith(("'", '"')):
        found = [re.sub(r"([^\w,.+/@-])", r"\\\1", name) for name in found]
    elif words:
        quote = words[-1][0]
        signs = "[']" if quote == "'" else '["$`!\\\\]'
        found = [re.sub(signs, rf"{quote}\\\g<0>{quote}", name) for name in found]
    return [_Offer(name) for name in found if name.isprintable()]


def _known(context: typer.Context, kind: "Kind", title: str = "") -> list[str]:
    from istanbul.query import cache, completion

    archive = _archive(context)
    try:
        found = cache.run(archive, lambda c: completion.known(c, archive.folder, kind, title))
    except (IstanbulError, OSError):
        return []
    return list(dict.fromkeys(each.name for each in found))


def _of_the_title(context: typer.Context, kind: "Kind") -> list[str]:
    return _known(context, kind, context.params.get("title") or "")


def games(context: typer.Context, incomplete: str) -> list[str]:
    return [id for id in ("last", *sorted(_archive(context).logs())) if id.startswith(incomplete)]


def players(context: typer.Context, incomplete: str) -> list[str]:
    """Also after the = or the comma of a list, as in Red=Ann,Ben."""
    words = _bash_words()
    if "--role" in words[-4:-2] and "=" in words[-2:]:
        return _offers(_of_the_title(context, "role"), incomplete.lstrip("="))
    start = max(incomplete.rfind("="), incomplete.rfind(",")) + 1
    before = "" if incomplete == "=" else incomplete[:start]
    return _offers(_known(context, "person"), incomplete[start:], before)


def roles(context: typer.Context, incomplete: str) -> list[str]:
    name, equals, role = incomplete.rpartition("=")
    if not equals:
        return players(context, incomplete)
    return _offers(_of_the_title(context, "role"), role, name + equals)


def titles(context: typer.Context, incomplete: str) -> list[str]:
    return _offers(_known(context, "title"), incomplete)


def places(context: typer.Context, incomplete: str) -> list[str]:
    return _offers(_known(context, "place"), incomplete)


def expansions(context: typer.Context, incomplete: str) -> list[str]:
    return _offers(_of_the_title(context, "expansion"), incomplete)


def rulesets(context: typer.Context, incomplete: str) -> list[str]:
    from istanbul.rulesets.pads import files

    names = {*registry.installed(), *files.at_hand(_archive(context).folder)}
    return sorted(name for name in names if name.startswith(incomplete))
