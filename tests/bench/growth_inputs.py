"""Inputs of any size. Each function fills an empty archive's folder."""

from contextlib import suppress
from datetime import date, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random

from msgspec.structs import replace

from istanbul.archive import Archive
from istanbul.errors import NotationError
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


def write_long_pad(folder, rounds):
    draft = Archive(folder).draft("hearts", [*"ABCD"], id="long", options={"target": 10**6})
    _write_lines(folder, draft, islice(cycle(["points: 2 14 7 3", "points: 13 1 4 8"]), rounds))


def write_overworked_pad(folder, line):
    """A pad of the slowest formulas that we know, with new numbers in each line, to its limit."""
    loops = "for i in range(8) for j in range(8) for k in range(8)"
    (folder / "pads" / "mine.toml").write_text(
        'name = "M"\nplayers = 5\nfields = ["a"]\n[running]\nkept = { start = 0, next = "a" }\n'
        f'[bonuses]\nx = "sum(sum(digits(kept * 999999999)) {loops}) + sum(everyone.kept)"'
    )
    draft = Archive(folder).draft("mine", [*"ABCDE"], id="overworked")
    with suppress(NotationError):  # Past the limit, nothing can be adjusted.
        for number in range(1, 1000):
            draft.add(line.format(number))
    (folder / "overworked.jsonl").write_bytes(draft.encode())


def write_long_scrabble(folder, turns):
    draft = Archive(folder).draft("scrabble", ["Ann", "Ben"], id="long")
    _write_lines(folder, draft, (str(10 + turn % 30) for turn in range(turns)))


def _write_lines(folder, draft, lines):
    for line in lines:
        draft.add(line)
    (folder / "long.jsonl").write_bytes(draft.encode())


def write_many_games(folder, games, sample="dice-2"):
    header, *records = Game(LOGS / f"sample-{sample}.jsonl").records
    if header.details.played_on is None:
        header = replace(header, details=replace(header.details, played_on=date(2000, 1, 1)))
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


def write_namesakes(folder, plays):
    """Everybody is called Chris: some with an account, and several without one at each table."""
    tables = ([f"chris{n}", f"guest{n // 2}", "", ""] for n in range(plays))
    _write_bgg(folder, Random(1), [("Azul", [("Chris", a) for a in table]) for table in tables])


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
