"""A play as a form shows it: what a new one starts from, logging it, and editing it later."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from istanbul import limits
from istanbul.archive import Archive
from istanbul.engine import registry
from istanbul.engine.options import documented_options, resolve_options
from istanbul.engine.registry import PLAIN_SHEET
from istanbul.errors import IstanbulError
from istanbul.game import edits, results, seating
from istanbul.game.draft import Draft
from istanbul.game.game import Game, Plan
from istanbul.game.replay import Replay
from istanbul.log import records as r
from istanbul.log.details import Count, Details
from istanbul.text import name_key, one_line, printable
from istanbul.titles import how_won

Name = Annotated[str, Meta(max_length=limits.IMPORTED_NAME_CHARACTERS)]
_LONGEST_BREAK = timedelta(hours=8)


class Person(Struct, frozen=True, forbid_unknown_fields=True):
    """Somebody at the table. A `score` may be a sum. Unless somebody has `won`, scores decide."""

    name: Name
    score: Name = ""
    team: Name = ""
    role: Name = ""
    started: bool = False
    won: bool = False


class Play(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """`players` are in seat order. A null way of winning is left to the title's last play.

    `all_won` is the outcome of a cooperative game, and null if it has none.
    """

    title: Name
    players: Annotated[tuple[Person, ...], Meta(max_length=limits.SEATS)] = ()
    played_on: date | None = None
    location: Name = ""
    minutes: Count | None = None
    lowest_wins: bool | None = None
    cooperative: bool | None = None
    all_won: bool | None = None
    expansions: Annotated[tuple[Name, ...], Meta(max_length=limits.SEATS)] = ()
    comments: Annotated[str, Meta(max_length=limits.NOTE_CHARACTERS)] = ""


def play_of(replay: Replay) -> Play:
    """What has been declared about a game. Scores and winners that its turns give are left out."""
    details = replay.details
    cooperative = replay.rules.scoring(replay.state).cooperative
    outcomes = [seat.won for seat in details.seats if seat.won is not None]
    return Play(
        title=details.title.name,
        players=tuple(
            Person(
                seat.name,
                seat.score or "",
                seat.team or "",
                seat.role or "",
                seat.started,
                bool(seat.won) and not cooperative,
            )
            for seat in details.seats
        ),
        played_on=details.played_on,
        location=details.location or "",
        minutes=details.minutes,
        lowest_wins=details.options.get("lowest_wins"),
        cooperative=details.options.get("cooperative"),
        all_won=any(outcomes) if cooperative and outcomes else None,
        expansions=tuple(each.name for each in details.expansions),
        comments=details.comments or "",
    )


def again(replay: Replay) -> Play:
    """The same title with the same people, teams and expansions, today."""
    last = play_of(replay)
    # BG Stats puts everybody in a cooperative game on one team.
    has_sides = len({each.team for each in last.players}) > 1
    return replace(
        last,
        players=tuple(Person(each.name, team=each.team * has_sides) for each in last.players),
        played_on=date.today(),
        minutes=None,
        all_won=None,
        comments="",
    )


def chosen_options(replay: Replay) -> dict[str, str]:
    """The documented options that are not at their defaults, as they would be typed."""
    chosen = {}
    for name, default, _ in documented_options(replay.rules):
        value = replay.details.options.get(name)
        text = {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
        if isinstance(value, int | str) and text != default and name not in _ways(play_of(replay)):
            chosen[name] = text
    return chosen


def defaults(archive: Archive, title: str = "") -> Play:
    """The ways and expansions of this title's last play, and the people and place of tonight's.

    Before tonight's first play they are those of the title's last, or else of the last of all.
    A title that was never played has the ways of its pad.
    """
    plays, play, own = archive.plays(), Play(title=title, played_on=date.today()), None
    if name_key(title):
        own = plays.last(title)
        ways = plays.how_won(title) if own else how_won.on_pad(title, archive.folder)
        play = replace(
            play,
            lowest_wins=ways.get("lowest_wins", False),
            cooperative=ways.get("cooperative", False),
            expansions=play_of(own.replay).expansions if own else (),
        )
    if (last := plays.last()) is None:
        return play
    if own and not _is_tonights(last.replay):
        last = own
    latest = again(last.replay)
    people = tuple(Person(each.name) for each in latest.players)
    if own and sorted(own.replay.names) == sorted(last.replay.names):
        people = again(own.replay).players
    return replace(play, players=people, location=latest.location)


def _is_tonights(replay: Replay) -> bool:
    """An evening may go on past midnight."""
    day, started = replay.details.played_on, replay.header.at.astimezone()
    is_recent = datetime.now().astimezone() - started < _LONGEST_BREAK
    return day == date.today() or (is_recent and day == started.date())


def proposed(archive: Archive, title: str = "", like: str | None = None) -> Play:
    """What a form opens with: a title, the game `like` once more, or else the last play's title."""
    last = archive.open(like) if like else None if title else archive.plays().last()
    play = defaults(archive, last.replay.details.title.name if last else title)
    if last and like:
        same = again(last.replay)
        play = replace(play, players=same.players, expansions=same.expansions)
    return replace(play, lowest_wins=bool(play.lowest_wins), cooperative=bool(play.cooperative))


def previewed(play: Play) -> Replay:
    """The play as it would be logged. It looks at no archive, and so is quick."""
    rules = registry.load(PLAIN_SHEET)
    seats = seating.typed_seats(rules, _typed_names(play.players))
    declared = seating.Declared(fields_by_seat=dict(enumerate(_seat_fields(play), 1)))
    options = resolve_options(rules, _ways(play), len(seats), Path())
    title = seating.typed_title(play.title)
    details = Details(title, declared.applied_to(seats), options, status="finished")
    return Draft(PLAIN_SHEET, details).replay


def won_by_scores(replay: Replay) -> bool:
    """Whether the scores alone would give the same winners."""
    unmarked = [replace(seat, won=None, rank=None) for seat in replay.details.seats]
    by_scores = results.decide(replay.rules, replay.state, unmarked)
    return [each.won for each in by_scores] == [each.won for each in replay.standings]


def finished(archive: Archive, play: Play, id: str | None = None) -> Draft:
    """A play that is over, for `Archive.store`. Its `notices` are for the user."""
    return _draft(archive, play, PLAIN_SHEET, _ways(play), id, status="finished")


def started(
    archive: Archive,
    play: Play,
    ruleset: str,
    options: Mapping[str, Any] | None = None,
    id: str | None = None,
) -> Draft:
    """A game to be recorded as it goes. Only a plain sheet takes its ways from the play."""
    ways = _ways(play) if ruleset == PLAIN_SHEET else {}
    if play.played_on == date.today():
        # Left out, it is today's too, and the time of day is kept with it.
        play = replace(play, played_on=None)
    return _draft(archive, play, ruleset, ways | dict(options or {}), id)


def _draft(
    archive: Archive,
    play: Play,
    ruleset: str,
    options: Mapping[str, Any],
    id: str | None,
    **details: Any,
) -> Draft:
    seats = {
        seat: {name: value for name, value in fields.items() if value is not None}
        for seat, fields in enumerate(_seat_fields(play), 1)
    }
    return archive.draft(
        ruleset,
        _typed_names(play.players),
        id=id,
        title=play.title,
        options=options,
        declared=seating.Declared(fields_by_seat=seats),
        **_details(play) | details,
    )


def revised(play: Play) -> Plan:
    """The edit that makes a game as the form says. Only what differs is written."""

    def plan(game: Game) -> r.Record:
        old = play_of(game.replay)
        fields = _differences(_details(old), _details(play))
        if one_line(play.title) != old.title:
            fields["title"] = seating.typed_title(play.title, game.replay.people)
        names = _typed_names(play.players)
        is_reseated = names != _typed_names(old.players)
        before = [{}] * len(names) if is_reseated else _seat_fields(old)
        changes = map(_differences, before, _seat_fields(play))
        seats = {seat: changed for seat, changed in enumerate(changes, 1) if changed}
        for changed in seats.values() if is_reseated else ():
            _keep_only_what_can_be_declared(changed, game.replay)
        ways = _differences(_ways(old), _ways(play))
        settings = {name: ways[name] for name in ways.keys() & game.replay.details.options.keys()}
        if settings or _results(old) != _results(play):
            # A source's ranks would outrank the mended scores.
            ranked = any(seat.rank is not None for seat in game.replay.details.seats)
            for seat in range(1, len(names) + 1) if ranked else ():
                seats.setdefault(seat, {})["rank"] = None
        if not (fields or is_reseated or seats or settings):
            raise IstanbulError("nothing was changed")
        return edits.edit(
            fields,
            players=names if is_reseated else (),
            settings=settings,
            declared=seating.Declared(fields_by_seat=seats),
        )(game)

    return plan


def _results(play: Play) -> list[tuple[str, bool]]:
    return [(each.score, each.won) for each in play.players]


def _keep_only_what_can_be_declared(fields: dict[str, Any], replay: Replay) -> None:
    """An empty score or team is no wish to clear one that comes from the turns or the rules."""
    if replay.lines and fields["score"] is None:
        del fields["score"], fields["points"]
    if replay.rules.setup.teams and fields["team"] is None:
        del fields["team"]


def _differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    changed = {name: value for name, value in new.items() if name not in old or old[name] != value}
    # A score's text and its number go together.
    return changed | {"points": new["points"]} if "score" in changed else changed


def _typed_names(people: Sequence[Person]) -> list[str]:
    """Anonymous seats are shown with a number, which must not become a person's name."""
    guests = {f"Guest {number}" for number in range(2, len(people) + 1)}
    has_guest = any(each.name == "Guest" for each in people)
    return ["Guest" if has_guest and each.name in guests else each.name for each in people]


def _ways(play: Play) -> dict[str, bool]:
    cooperative = play.cooperative
    if cooperative is None and play.all_won is not None:
        cooperative = True
    ways = {"lowest_wins": play.lowest_wins, "cooperative": cooperative}
    return {name: value for name, value in ways.items() if value is not None}


def _details(play: Play) -> dict[str, Any]:
    return {
        "played_on": play.played_on,
        "location": one_line(play.location) or None,
        "minutes": play.minutes,
        "comments": printable(play.comments.strip()) or None,
        "expansions": tuple(seating.typed_title(name) for name in play.expansions if name.strip()),
    }


def _seat_fields(play: Play) -> list[dict[str, Any]]:
    winning_teams = {each.team for each in play.players if each.won} - {""}

    def won(person: Person) -> bool | None:
        if play.all_won is not None and play.cooperative is not False:
            return play.all_won
        if not any(each.won for each in play.players):
            return None
        return person.won or person.team in winning_teams

    return [
        seating.score_fields(person.score)
        | {
            "team": one_line(person.team) or None,
            "role": one_line(person.role) or None,
            "started": person.started,
            "won": won(person),
        }
        for person in play.players
    ]
