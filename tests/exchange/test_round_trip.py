"""What goes out comes back the same, in every format that can be read again."""

from datetime import date, time
from itertools import count

from hypothesis import given, note, settings
from hypothesis import strategies as st

from effort import EFFORT
from faults.scenarios import succeed
from istanbul.archive import Archive
from istanbul.exchange import formats
from istanbul.exchange.exporting import export
from istanbul.exchange.outgoing import Catalogue
from istanbul.game import timing
from istanbul.game.draft import Draft
from istanbul.game.seating import typed_title
from istanbul.log.details import Details, Seat
from istanbul.points import evaluate
from istanbul.text import name_key, one_line, printable

# GCG holds only Scrabble, and test_gcg.py takes it round.
FORMATS = [
    name for name, each in formats.FORMATS.items() if each.endings and each.reader and name != "gcg"
]
AWKWARD = [
    *("'=1+1", "=A1", "''-5", "'", "-", "---", "@home", "+1", "1830", "007", "1.0", "1e5", "nan"),
    *("Total", "N/A", "null", "true", "Anonymous player", "unknown", "Ann (2)", "Team 1", "team"),
    *('say "hi"', "“so”", "a;b", "Smith, Jo", "a|b", "<b>&amp;", "]]>", "?>", "a\\u0041", "#1"),
    *("Zoë", "Zoe\u0308", "علی", "太郎", "🎲", "Result: fun", "1. x", "> q", "```", "a／b"),
    "Simulated: bots played this game.",
]
SCORES = [
    *("0", "-0", "5", "-3", "20+16", "49-46", "-5+3", "21,7", "1.234", "1,234", "0.00001", "10.0"),
    *("0.000000000001", "999999999999999", "2x3", "86+", "lots", "-", "=1+1", "1e-05", "۵"),
]
letters = st.text(st.characters(exclude_categories=["Cs", "Cn", "Co"]), max_size=6)
words = (st.sampled_from(AWKWARD) | letters).map(one_line).filter(name_key)
paragraphs = st.lists(
    st.sampled_from([*AWKWARD, " ", "\n", "\n\n", "\nRuleset: x\nPlayers: y"]) | letters, max_size=4
).map(lambda parts: printable("".join(parts)) or None)


def maybe(strategy):
    return st.none() | strategy


@st.composite
def seats(draw, name):
    score = draw(maybe(st.sampled_from(SCORES)))
    return Seat(
        None if draw(st.integers(0, 4)) == 4 else name_key(name),
        name,
        team=draw(maybe(st.sampled_from(["1", "0", "1.0", 'A; "b"']))),
        role=draw(maybe(words)),
        score=score,
        points=evaluate(score or ""),
        rank=draw(maybe(st.integers(1, 3))),
        won=draw(maybe(st.booleans())),
        started=draw(st.booleans()),
        first_play=draw(st.booleans()),
        npc=draw(st.booleans()),
    )


@st.composite
def games(draw):
    names = draw(st.lists(words, max_size=4, unique_by=name_key))
    details = Details(
        title=typed_title(draw(words)),
        seats=tuple(draw(seats(name)) for name in names),
        options={"lowest_wins": draw(st.booleans()), "cooperative": draw(st.booleans())},
        played_on=draw(maybe(st.dates(date(1900, 1, 1), date(2026, 1, 1)))),
        started_at=draw(maybe(st.sampled_from([time(0), time(19, 30), time(23, 59, 59)]))),
        location=draw(maybe(words)),
        minutes=draw(maybe(st.sampled_from([0, 1, 90, 100_000]))),
        rounds=draw(maybe(st.integers(0, 3))),
        quantity=draw(st.sampled_from([1, 0, 3])),
        status=draw(st.sampled_from(["finished", "finished", "abandoned", None])),
        counted=draw(st.booleans()),
        rated=draw(st.booleans()),
        variant=draw(maybe(words)),
        comments=draw(paragraphs),
        expansions=tuple(map(typed_title, draw(st.lists(words, max_size=2, unique_by=name_key)))),
    )
    id = draw(st.sampled_from([None, "friday", "007", "1.0"]))
    draft = Draft("scores", details, id=id, simulated=draw(st.booleans()))
    if names and draw(st.booleans()):
        draft.add(" ".join(draw(st.sampled_from(["0.00001", "7", "-2"])) for _ in names))
    return draft


def values(archive):
    """Each game as the tables show it, from the logs alone, since a cache is slow to build."""
    found, catalogue = [], Catalogue(archive)
    for id in archive.logs():
        replay = archive.open(id).replay
        details = catalogue.completed(replay.details)
        facts = {name: getattr(details, name) for name in details.__struct_fields__}
        facts |= {
            "title": (details.title.id, details.title.name),
            "expansions": [(each.id, each.name) for each in details.expansions],
            "options": replay.rules.scoring(replay.state),
            "status": replay.status,
            "simulated": replay.header.simulated,
            "rounds": timing.rounds(replay) or None,
            "seats": [
                (s.player, s.name, s.team, s.role, s.started, s.first_play, s.npc, result)
                for s, result in zip(details.seats, replay.standings, strict=True)
            ],
            "scores": [
                seat.score or (None if result.score is None else f"{result.score:.5f}")
                for seat, result in zip(details.seats, replay.standings, strict=True)
                if not replay.lines
            ],
        }
        found.append(facts)
    return found


def test_any_game_comes_back_the_same_and_only_once(tmp_path):
    numbers = count()

    @settings(max_examples=25 * EFFORT)
    @given(games())
    def check(draft):
        note((draft.replay.details, draft.replay.id))
        folder = tmp_path / str(next(numbers))
        ours, mixed = Archive(folder / "ours"), Archive(folder / "mixed")
        ours.store(draft)
        (expected,) = values(ours)
        for format in FORMATS:
            file, theirs = folder / f"{format}.dat", Archive(folder / format)
            file.write_bytes(export(ours, format).data)
            assert ": 1 new, 0 updated, 0 unchanged, 0 skipped" in succeed(
                theirs.folder, "import", file
            )
            (found,) = values(theirs)
            if draft.replay.lines:
                found["scores"] = []
            assert found == expected, format
            assert ": 0 new, 0 updated, 1 unchanged" in succeed(ours.folder, "import", file), format
            succeed(mixed.folder, "import", file)
        assert len(mixed.logs()) == 1
        assert not (ours.folder / "sources").exists()

    check()
