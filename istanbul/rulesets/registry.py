"""Finding rulesets by name, and the codecs for their events."""

from functools import cache, reduce
from importlib import import_module
from operator import or_
from typing import Any

import msgspec

from istanbul.errors import NotFoundError
from istanbul.rulesets.common import COMMON_EVENTS
from istanbul.rulesets.model import Event
from istanbul.rulesets.protocol import AnyRuleset, Ruleset
from istanbul.rulesets.tables import Row
from istanbul.text import listing, suggestion

GROUP = "istanbul.rulesets"
# These have entry points too, but reading those costs a third of a short command's time.
BUILT_IN = ("board", "dice", "lite", "scores")


class MissingRulesetError(NotFoundError):
    """A ruleset that is not installed, or does not load."""


def installed() -> dict[str, str]:
    """The name of every ruleset and the version of its package. Nothing is imported."""
    from importlib.metadata import entry_points

    found = {
        point.name: point.dist.version if point.dist else "" for point in entry_points(group=GROUP)
    }
    return dict(sorted((dict.fromkeys(BUILT_IN, "") | found).items()))


@cache
def load(name: str) -> AnyRuleset:
    if name in BUILT_IN:
        rules: AnyRuleset = import_module(f"{GROUP}.{name}").RULES
        return rules
    from importlib.metadata import entry_points

    for point in entry_points(group=GROUP, name=name):
        try:
            rules = point.load()
        except Exception as error:
            raise MissingRulesetError(f"the ruleset '{name}' does not load: {error}") from error
        if not isinstance(rules, Ruleset) or rules.name != name:
            raise MissingRulesetError(f"{point.value} is not a Ruleset named '{name}'")
        for row in rules.tables:
            # Otherwise its table could collide with one of ours, now or in a later release.
            if row.__module__ != Row.__module__ and not row.table.startswith(f"{name}_"):
                raise MissingRulesetError(f"the table '{row.table}' must be named '{name}_…'")
        return rules
    names = list(installed())
    hint = suggestion(name, names) or f"; installed are {listing(names)}"
    raise MissingRulesetError(f"the ruleset '{name}' is not installed{hint}")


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
