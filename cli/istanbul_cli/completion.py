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

VARIABLE = "_ISTANBUL_COMPLETE"


class _Offer(str):
    """Typer drops what does not start with the typed letters, in their case and without escapes."""

    __slots__ = ()

    def startswith(self, *_: Any) -> bool:
        return True


def _archive(context: typer.Context) -> Archive:
    # Completion runs no callback, so the option has not been put anywhere yet.
    return Archive(context.find_root().params.get("archive"))


def mend_bash_words() -> None:
    """Bash splits NAME=VALUE into three words, which Typer would take for three arguments."""
    words = os.environ.get("COMP_WORDS", "").split("\n")
    if len(words) > 1:
        typed = "\n".join(words[: int(os.environ.get("COMP_CWORD", 0)) + 1])
        joined = re.sub(r"\n=(\n|$)", "=", typed)
        os.environ.update(COMP_WORDS=joined, COMP_CWORD=str(joined.count("\n")))


def _offers(names: Iterable[str], typed: str, before: str = "") -> list[str]:
    wanted = bare(typed)
    found = [before + name for name in names if bare(name).startswith(wanted)]
    if os.environ.get(VARIABLE) == "complete_bash":
        word = os.environ["COMP_WORDS"].rpartition("\n")[2]
        found = [_for_bash(name, word, before) for name in found]
    return [_Offer(name) for name in found if name.isprintable()]


def _for_bash(offer: str, word: str, before: str) -> str:
    """Bash puts an offer in as it is, after the word's open quote or else after its last =."""
    if (quote := word[:1]) in ("'", '"'):
        signs = "'" if quote == "'" else r'["$`!\\]'
        return re.sub(signs, lambda sign: f"{quote}\\{sign[0]}{quote}", offer)
    return re.sub(r"[^\w,.+/@-]", r"\\\g<0>", offer[before.rfind("=") + 1 :])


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
    start = max(incomplete.rfind("="), incomplete.rfind(",")) + 1
    return _offers(_known(context, "person"), incomplete[start:], incomplete[:start])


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
