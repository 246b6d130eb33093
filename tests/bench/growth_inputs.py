"""Inputs of any size. Each function fills an empty archive's folder."""

from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from istanbul.game.game import Game
from istanbul.log import codec
from istanbul.log import records as r

LOGS = Path(__file__).parent.parent.parent / "logs"


def write_long_game(folder, lines, ruleset, corrected=False, tiles=False):
    """A sample's turns over and over. `corrected` gives each a note and a correction."""
    header, *records = Game(min(LOGS.glob(f"sample-{ruleset}-*.jsonl"))).records
    turns = [each.line for each in records if isinstance(each, r.Add) and not each.line.aside]
    if ruleset == "dice" and not tiles:
        turns = [line for line in turns if b'"tile' not in bytes(line.events)]
    endless = {key: value for key, value in header.details.options.items() if key != "rounds"}
    header = replace(header, details=replace(header.details, options=endless))
    log, last = [replace(header, game="long")], None
    for number, line in enumerate(islice(cycle(turns), lines)):
        inserted = corrected and number % 2
        log.append(codec.stamp(r.Insert(before=last, line=line) if inserted else r.Add(line=line)))
        last = log[-1].id
        if corrected:
            log += [r.Note(target=last, text="a note"), r.Fix(target=last, line=line)]
    if corrected:
        notes = [codec.stamp(r.Note(target=None, text="undone")) for _ in range(lines)]
        log += [*notes, *(r.Undo(target=note.id) for note in reversed(notes))]
    (folder / "long.jsonl").write_bytes(codec.chain(log))


def write_many_games(folder, games):
    header, *records = Game(LOGS / "sample-dice-2.jsonl").records
    for number in range(games):
        log = codec.chain([replace(header, game=f"g{number}", simulated=False), *records])
        (folder / f"g{number}.jsonl").write_bytes(log)


def write_lines(folder, lines):
    (folder / "lines.txt").write_text("1 2 3\n" * lines)


def write_plays(folder, plays):
    """People, titles and days grow with the plays, and so do the accounts that share one name."""
    random = Random(1)
    people, titles = (_names(random, max(4, plays // share)) for share in (5, 10))

    def seats(number):
        return [(name, "") for name in random.sample(people, 3)] + [("Chris", f"chris{number}")]

    _write_bgg(folder, random, [(random.choice(titles), seats(n)) for n in range(plays)])


def write_crowded_plays(folder, seats):
    seated = [(f"P{number}", "") for number in range(seats)]
    _write_bgg(folder, Random(1), [("Werewolf", seated)] * 100)


def _names(random, count):
    syllables = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
    names = {"".join(random.choices(syllables, k=4)).title() for _ in range(count)}
    return ["Ann", *sorted(names)]


def _write_bgg(folder, random, plays):
    lines = ['<plays username="ann">']
    for number, (title, seats) in enumerate(plays):
        day = date(2000, 1, 1) + timedelta(number // 2)
        lines += [f'<play id="{number + 1}" date="{day}"><item name="{title}"/><players>']
        scores = [random.randrange(100) for _ in seats]
        lines += [
            f'<player name="{name}" username="{account}" score="{score}" '
            f'win="{int(score == max(scores))}"/>'
            for (name, account), score in zip(seats, scores, strict=True)
        ]
        lines += ["</players></play>"]
    (folder / "plays.xml").write_text("\n".join([*lines, "</plays>"]))


def write_collection(folder, size):
    """Plays, and as many titles on the shelf."""
    write_plays(folder, size)
    rows = [f"Title {n},{n + 1},{n + 1},1,2,{2 + n % 5},{15 * (1 + n % 8)}" for n in range(size)]
    header = "objectname,objectid,collid,own,minplayers,maxplayers,playingtime"
    (folder / "collection.csv").write_text("\n".join([header, *rows]))
