"""A first pad for a title, made from the last sheet that was kept for it."""

from pathlib import Path

import msgspec

from istanbul import limits
from istanbul.archive import Archive
from istanbul.errors import ConflictError, IstanbulError
from istanbul.game.replay import Replay
from istanbul.log import disk
from istanbul.rulesets.pads import files
from istanbul.rulesets.pads.compiling import compiled
from istanbul.rulesets.pads.mistakes import PadError
from istanbul.rulesets.pads.pad import as_name
from istanbul.rulesets.scores.sheet import Labelled
from istanbul.text import clean_name, plural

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
# bid = {{ min = 0, max = "round" }}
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
    last = archive.last_play(title, lambda game: bool(_labels(game.replay)))
    id = shipped.id if shipped else _id_for(archive, title)
    if (existing := files.at_hand(archive.folder).get(id)) and not existing.is_shipped:
        raise ConflictError(
            f"there is already a pad {existing.path}; edit that, or delete it first"
        )
    if last:
        origin = f"the rows of game {last.id}"
        text = _text(archive, id, title, _labels(last.replay), last.replay)
    elif shipped:
        origin, text = "the pad that ships with istanbul", shipped.text() + "\n"
    else:
        origin, text = (
            "an outline, as no sheet of this title has named rows",
            _text(archive, id, title),
        )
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
        id = "".join(filter(lambda letter: letter.isalnum() or letter == "-", f"my-{id}")).strip(
            "-"
        )
    return f"my-{id}" if id in registry.installed() else id


def _labels(replay: Replay) -> list[str]:
    events = (event for line in replay.lines for event in line.move.events)
    return [event.label for event in events if isinstance(event, Labelled)]


def _quoted(text: str) -> str:
    return msgspec.json.encode(text).decode()


def _text(
    archive: Archive,
    id: str,
    title: str,
    labels: list[str] | None = None,
    last: Replay | None = None,
) -> str:
    known = dict.fromkeys((name for name, holds in archive.how_won(title).items() if holds), "true")
    if last and (bgg := last.details.title.ids.get("bgg", "")).isdecimal() and len(bgg) < 10:
        known["bgg"] = str(int(bgg))
    facts = [f"{key} = {value}" for key, value in known.items()]
    facts += [f"# {key} = {value}" for key, value in _UNUSED_FACTS.items() if key not in known]
    names = _usable(labels or ["first thing", "second thing"])
    repeats = len(labels or ()) // len(names)
    if repeats > 1 and labels == [*dict.fromkeys(labels or ())] * repeats:
        heading = (
            f"# Asked in every round. Last time there were {plural(repeats, 'round')}.\nfields"
        )
    else:
        heading = "# Asked once, at the end, and added up.\ncategories"
    rows = "".join(f"    {_quoted(name)},\n" for name in names)
    return _GUIDE.format(
        id=id, name=_quoted(title), facts="\n".join(facts), rows=f"{heading} = [\n{rows}]"
    )


def _usable(labels: list[str]) -> list[str]:
    """Each label once. One that has a meaning in formulas, such as 'total', gains a word."""
    usable: dict[str, str] = {}
    for label in dict.fromkeys(label[: limits.NAME_CHARACTERS // 2] for label in labels):
        try:
            compiled("", f'name = "-"\ncategories = [{_quoted(label)}]')
        except PadError:
            label = f"{label} points"
        usable.setdefault(as_name(label), label)
    return [*usable.values()][: limits.PAD_NAMES // 2]
