"""A first pad for a title, made from the last sheet that was kept for it."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from istanbul import limits
from istanbul.archive import Archive
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import ConflictError, IstanbulError
from istanbul.log import disk
from istanbul.rulesets.pads import files
from istanbul.rulesets.pads.compiling import compiled
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.rulesets.pads.pad import as_name
from istanbul.text import clean_name, name_key
from istanbul.titles import how_won
from istanbul.titles.cards import Card
from istanbul.titles.last_sheet import last_sheet

_GUIDE = """\
# A pad says how one title is scored. A line that starts with # is only a remark.
# After a change, run `istanbul pads check {id}`. The manual's page is docs/writing-pads.md.

name = {name}
{facts}

{rows}

# If the rows need more than adding up, delete the list above and use a section like this:
#
# [categories]
# cards = 1                      # each counts 1
# cities = 3                     # you write how many, and each counts 3
# coins = "coins // 3"           # a formula: 1 for every 3
# stock = {{ points = 0 }}         # written down, but worth nothing, as for a tie-break
#
# What is written down in every round goes under [fields]:
#
# [fields]
# bid = {{ min = 0, max = "round", made = "tricks == bid" }}
# tricks = {{ min = 0, max = "round" }}
#
# [score]
# points = "10 + tricks if tricks == bid else 0"
"""
_UNUSED_FACTS = {
    "players": "[2, 4]",
    "lowest_wins": "true",
    "cooperative": "true",
    "teams": "2",
    "ties": '["stock"]',
}


def start_pad(archive: Archive, title: str) -> tuple[Path, str]:
    """Write the file. The result is its path, and what it was made from."""
    title = clean_name(title, "a title")
    shipped = files.find(title, None)
    plays = archive.plays().of(title)
    last = last_sheet(archive.folder, plays)
    if shipped and last and name_key(shipped.definition().name) != name_key(title):
        shipped = None  # Its other names may be other editions, which keep that pad.
    id = shipped.id if shipped else _id_for(archive, title)
    if (existing := files.at_hand(archive.folder).get(id)) and not existing.is_shipped:
        raise ConflictError(
            f"there is already a pad {existing.path}; edit that, or delete it first"
        )
    if last:
        origin = f"the rows of game {last.replay.id}"
        text = _text(id, title, plays, _rows_as_last_time(last.rows))
    elif shipped:
        origin, text = "the pad that ships with istanbul", shipped.text() + "\n"
    elif any(play.ruleset == PLAIN_SHEET and play.lines for play in plays):
        origin = "plain rounds, as on the last sheet of this title"
        text = _text(id, title, plays, _listed("Asked in every round.", "fields", ["points"]))
    else:
        origin = "an outline, as no sheet of this title has named rows"
        text = _text(id, title, plays, _rows_as_last_time(["first thing", "second thing"]))
    path = archive.folder / files.FOLDER / f"{id}{files.SUFFIX}"
    path.parent.mkdir(parents=True, exist_ok=True)
    disk.write_whole(path, text.encode())
    return path, origin


def _id_for(archive: Archive, title: str) -> str:
    from istanbul.engine import registry

    id = files.id_for(title).encode()[:60].decode(errors="ignore").strip("-")
    try:
        archive.path_of(id)
    except IstanbulError:
        usable = (letter for letter in f"my-{id}" if letter.isalnum() or letter == "-")
        id = "".join(usable).strip("-")
    return f"my-{id}" if id in registry.installed() else id


def _quoted(text: str) -> str:
    return msgspec.json.encode(text).decode()


def _text(id: str, title: str, plays: Sequence[Card], rows: str) -> str:
    known = dict.fromkeys(how_won.remembered(plays), "true")
    numbers = (play.bgg for play in plays if play.bgg.isdecimal() and len(play.bgg) < 10)
    if bgg := next(numbers, None):
        known["bgg"] = str(int(bgg))
    facts = [f"{key} = {value}" for key, value in known.items()]
    facts += [f"# {key} = {value}" for key, value in _UNUSED_FACTS.items() if key not in known]
    return _GUIDE.format(id=id, name=_quoted(title), facts="\n".join(facts), rows=rows)


def _rows_as_last_time(labels: Sequence[str]) -> str:
    names = _usable(labels)
    repeats = len(labels) // len(names)
    if repeats > 1 and [*labels] == [*dict.fromkeys(labels)] * repeats:
        remark = f"Asked in every round. `rounds = {repeats}` would end the game as last time."
        return _listed(remark, "fields", names)
    return _listed("Asked once, at the end, and added up.", "categories", names)


def _listed(remark: str, key: str, names: Sequence[str]) -> str:
    rows = "".join(f"    {_quoted(name)},\n" for name in names)
    return f"# {remark}\n{key} = [\n{rows}]"


def _usable(labels: Sequence[str]) -> list[str]:
    """Each label once. One that has a meaning in formulas, such as 'total', gains a word."""
    usable: dict[str, str] = {}
    typable = (label.replace(":", ",").replace(";", ",") for label in labels)
    for label in dict.fromkeys(label[: limits.NAME_CHARACTERS // 2] for label in typable):
        try:
            compiled("", f'name = "-"\ncategories = [{_quoted(label)}]')
        except PadError:
            label = f"{label} points"
        usable.setdefault(as_name(label), label)
    return [*usable.values()][: limits.PAD_NAMES // 2]
