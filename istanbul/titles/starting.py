"""What a new game takes over from its title's earlier plays, and what to tell the user of that."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from istanbul.engine import registry
from istanbul.engine.parts import Settings
from istanbul.engine.protocol import AnyRuleset
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.log.details import Seat, Title
from istanbul.titles import how_won
from istanbul.titles.cards import WAYS, Card
from istanbul.titles.last_sheet import last_sheet
from istanbul.titles.plays import Plays


@dataclass
class Start:
    """`notices` and `other_ways` become those of the `Draft`."""

    title: Title
    settings: Settings
    notices: list[str] = field(default_factory=list)
    other_ways: dict[str, bool] = field(default_factory=dict)


def rules_and_title(plays: Plays, name: str, title: str | None) -> tuple[AnyRuleset, str]:
    """A title that has no pad, and was last kept on a plain sheet, stands for such a sheet."""
    try:
        rules = registry.find(name, plays.folder)
    except registry.MissingRulesetError:
        last = plays.last(name) if title is None and name.strip() else None
        if last is None or last.replay.rules.name != PLAIN_SHEET:
            raise
        return last.replay.rules, last.replay.details.title.name
    return rules, rules.title if title is None else title


def start(
    plays: Plays,
    rules: AnyRuleset,
    title: Title,
    seats: Sequence[Seat],
    settings: Settings,
    is_over: bool,
) -> Start:
    """What the user has said in `settings` stays."""
    is_sheet = rules.name == PLAIN_SHEET
    # Sheets without a title have nothing to do with each other.
    if is_sheet and title.name == rules.title:
        return Start(title, settings)
    new = Start(plays.title(title.name, rules), dict(settings))
    earlier = plays.with_id(new.title.id)
    wants_rows = is_sheet and not is_over and "rows" not in settings
    if wants_rows and (sheet := last_sheet(plays.folder, earlier)):
        new.settings["rows"] = sheet.rows
        new.notices += sheet.notices(title.name)
    if earlier:
        _inherit_ways(new, earlier, rules, seats)
    elif is_sheet and settings.keys().isdisjoint(WAYS):
        _point_out_ways_of_pad(new, plays.folder)
    return new


def _point_out_ways_of_pad(new: Start, archive: Path) -> None:
    """A title's first play has no earlier one to go by, but there may be a pad that knows."""
    if ways := how_won.on_pad(new.title.name, archive):
        new.notices.append(f"On the pad for {new.title.name}, {how_won.in_words(ways)}.")
        new.other_ways = ways


def _inherit_ways(
    new: Start, earlier: Sequence[Card], rules: AnyRuleset, seats: Sequence[Seat]
) -> None:
    unsaid = set(rules.options.__struct_fields__) - set(new.settings)
    ways = {name: True for name in how_won.remembered(earlier) if name in unsaid}
    if how_won.are_rivals(seats) and ways.pop("cooperative", False):
        new.notices.append(f"{new.title.name} was cooperative last time, but this game has sides.")
    if ways:
        new.settings |= ways
        new.notices.append(f"As in the last play of {new.title.name}, {how_won.in_words(ways)}.")
        new.other_ways = dict.fromkeys(ways, False)
