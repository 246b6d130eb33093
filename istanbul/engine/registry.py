"""Finding rulesets by name, and the codecs for their events.

This is the one file of the engine that imports rulesets, and it does so only on use.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from typing import Any

import msgspec

from istanbul.engine.core_events import COMMON_EVENTS
from istanbul.engine.model import Event
from istanbul.engine.protocol import AnyRuleset, Ruleset
from istanbul.engine.tables import FILLED_COLUMNS
from istanbul.engine.view_files import view_blocks
from istanbul.errors import IstanbulError, NotFoundError
from istanbul.text import listing, suggestion

GROUP = "istanbul.rulesets"
PLAIN_SHEET = "scores"
"""The ruleset that keeps any title without rules of its own."""
_on_trial: dict[str, AnyRuleset] = {}


class MissingRulesetError(NotFoundError):
    """A ruleset that is not installed, or does not load."""


def built_in() -> dict[str, str]:
    """The module of each of our own rulesets.

    They have entry points too, but reading those costs a third of a short command's time.
    """
    from istanbul.rulesets.built_in import MODULES

    return MODULES


def installed() -> dict[str, str]:
    """The name of every ruleset and the version of its package. Nothing is imported."""
    folders = filter(Path.exists, map(Path, sys.path))
    return dict(_installed(tuple((folder, folder.stat().st_mtime_ns) for folder in folders)))


@lru_cache(maxsize=1)
def _installed(_folders: object) -> dict[str, str]:
    """Reading every package's entry points is slow, and an install changes its folder's time."""
    from importlib.metadata import entry_points

    found = {
        point.name: point.dist.version if point.dist else "" for point in entry_points(group=GROUP)
    }
    return dict(sorted((dict.fromkeys(built_in(), "") | found).items()))


def load(name: str, definition: str | None = None) -> AnyRuleset:
    """The ruleset of a game: an installed one, or the one that its copy of a pad defines."""
    if tried := _on_trial.get(name):
        return tried
    if definition is None:
        return _load_installed(name)
    from istanbul.rulesets.pads.ruleset import ruleset_of

    try:
        return ruleset_of(name, definition)
    except IstanbulError as error:
        raise MissingRulesetError(f"the log's copy of its pad cannot be used: {error}") from None


def find(name: str, archive: Path | None = None) -> AnyRuleset:
    """The ruleset for a new game: an installed one, or else a pad, by its id or its title."""
    if name in _on_trial or name in built_in() or name in installed():
        return load(name)
    from istanbul.rulesets.pads import files

    if file := files.find(name, archive):
        return file.ruleset()
    hint = suggestion(name, [*installed(), *files.names(archive)])
    raise MissingRulesetError(
        f"there is no pad or ruleset '{name}'{hint or '.'} `istanbul pads` lists the pads, and "
        "`istanbul new scores PLAYER… --title TITLE` keeps any other title on a plain sheet"
    )


@contextmanager
def on_trial(rules: AnyRuleset) -> Iterator[None]:
    """Meanwhile its name stands for this ruleset, installed or not. This is for checks of it."""
    if rules.name not in built_in():
        _require_usable(rules)
    outer = dict(_on_trial)
    _on_trial[rules.name] = rules
    try:
        yield
    finally:
        _on_trial.clear()
        _on_trial.update(outer)


@cache
def _load_installed(name: str) -> AnyRuleset:
    if module := built_in().get(name):
        rules: AnyRuleset = import_module(module).RULES
        return rules
    from importlib.metadata import entry_points

    for point in entry_points(group=GROUP, name=name):
        try:
            rules = point.load()
        except Exception as error:
            raise MissingRulesetError(f"the ruleset '{name}' does not load: {error}") from error
        if not isinstance(rules, Ruleset) or rules.name != name:
            raise MissingRulesetError(f"{point.value} is not a Ruleset named '{name}'")
        _require_usable(rules)
        return rules
    names = list(installed())
    hint = suggestion(name, names) or f"; installed are {listing(names)}"
    raise MissingRulesetError(f"the ruleset '{name}' is not installed{hint}")


def _require_usable(rules: AnyRuleset) -> None:
    if rules.definition is not None:
        return
    if fault := next(_faults(rules), None):
        raise MissingRulesetError(f"the ruleset '{rules.name}' cannot be used: {fault}")


def _faults(rules: AnyRuleset) -> Iterator[str]:
    """Names that would collide with the core's, now or in a later release."""
    if not re.fullmatch("[a-z][a-z0-9_-]*", rules.name):
        yield "its name must be lower-case letters, digits, '-' and '_'"
    kinds: list[type[Event]] = [*COMMON_EVENTS, *rules.events]
    tags = [str(kind.__struct_config__.tag) for kind in kinds]
    for tag in tags[len(COMMON_EVENTS) :]:
        if tags.count(tag) > 1 or tag.startswith("core."):
            yield f"the event tag '{tag}' is taken"
    prefix = f"{rules.name.replace('-', '_')}_"
    for row in (row for row in rules.sql.tables if not row.__module__.startswith(f"{GROUP}.")):
        if not getattr(row, "table", "").startswith(prefix):
            yield f"the table of {row.__name__} must be named '{prefix}…'"
        for field in row.__struct_fields__:
            if field in FILLED_COLUMNS:
                yield f"{row.__name__} has the field '{field}', a column that the cache fills"
    yield from _faults_of_statistics(rules, prefix)


def _faults_of_statistics(rules: AnyRuleset, prefix: str) -> Iterator[str]:
    names = [("column", each.name) for each in rules.sql.turn_columns]
    for path in rules.sql.views:
        try:
            blocks = view_blocks(path)
        except (OSError, ValueError) as error:
            yield f"its views cannot be read: {error}"
            return
        if not blocks:
            yield f"{path} has no 'CREATE VIEW name AS …;' that starts a line and ends one"
        names += [(kind.lower(), name) for _, _, kind, name in blocks]
    for kind, name in names:
        if not name.startswith(prefix):
            yield f"the {kind} '{name}' must be named '{prefix}…'"
    start = prefix.replace("_", "-")
    for report in rules.sql.reports:
        if not re.fullmatch(f"{start}[a-z0-9-]+", report.name):
            yield f"the report '{report.name}' must be named '{start}…', in lower case"


def loadable() -> list[AnyRuleset]:
    """Every ruleset that works. One that does not is reported with the games that need it."""
    rulesets = []
    for name in installed():
        try:
            rulesets.append(load(name))
        except MissingRulesetError:
            continue
    return rulesets


def events_type(rules: AnyRuleset) -> Any:
    """The type of a line's events."""
    return tuple[reduce(or_, rules.events + COMMON_EVENTS), ...]  # type: ignore[misc]


@cache
def event_decoder(rules: AnyRuleset) -> "msgspec.json.Decoder[tuple[Event, ...]]":
    return msgspec.json.Decoder(events_type(rules))
