"""The facts of a period that are worth a sentence."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from typing import Any

from istanbul.analysis.review.summary import review
from istanbul.archive import Archive
from istanbul.errors import IstanbulError
from istanbul.points import written
from istanbul.presentation.recap import Claim, ClaimGroup
from istanbul.recap.facts import Fact, Facts
from istanbul.rulesets.scores.course import is_surely_a_round
from istanbul.text import listing

_MOST_CLAIMS = 5
_MOST_CLAIMS_OF_A_NIGHT = 12
_MOST_NAMES = 5
_MILESTONES = (10, 25, 50, 100, 250, 500, 1000, 2500, 5000)
_LONG_ABSENCE_DAYS = 365
# The only scored game of a night is the closest only if it was close: within this share.
_CLOSE = 0.05


def number(score: float) -> str:
    return written(round(score, 6))


def day_text(day: date, year: bool = True) -> str:
    return f"{day.day} {day:%B} {day.year}" if year else f"{day.day} {day:%B}"


def duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (rest, "min")) if count)


def _nth(count: int) -> str:
    ending = "th" if count % 100 // 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(count % 10, "th")
    return f"{count}{ending}"


def _some(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMES + 1:
        return listing([*names[:_MOST_NAMES], f"{len(names) - _MOST_NAMES} more"])
    return listing(names)


class Claims:
    """`totals` and `titles` are the rows of the queries of those names."""

    def __init__(
        self, archive: Archive, facts: Facts, is_night: bool, totals: Fact, titles: list[Fact]
    ) -> None:
        self._archive, self._facts, self._is_night = archive, facts, is_night
        self._totals, self._titles = totals, titles

    def sections(self) -> list[ClaimGroup]:
        found = [
            ("highlights", "Highlights", () if self._is_night else self._highlights()),
            ("records", "Records broken", self._records()),
            ("closest", "Closest game", self._closest()),
            ("comeback", "Biggest comeback", self._comeback()),
            # Where the log begins, everything would be a first.
            ("firsts", "Firsts", self._firsts() if self._totals.earlier_plays else ()),
            ("streaks", "Streaks", self._streaks()),
            ("milestones", "Milestones", self._milestones()),
        ]
        most = _MOST_CLAIMS_OF_A_NIGHT if self._is_night else _MOST_CLAIMS
        groups = [ClaimGroup(key, title, list(each)[:most]) for key, title, each in found]
        return [each for each in groups if each.claims]

    def _on(self, day: date) -> str:
        return "" if self._is_night else f" on {day_text(day, year=False)}"

    def _highlights(self) -> Iterator[Claim]:
        days = self._facts("days")
        most = max(each.plays for each in days)
        if len(days) > 1 and most > 1:
            busiest = [day_text(each.played_on, year=False) for each in days if each.plays == most]
            were = "day was" if len(busiest) == 1 else "days were"
            yield Claim(f"The busiest {were} {_some(busiest)}, with {most} plays.")
        for game in self._facts("longest") if self._totals.plays > 1 else ():
            told = f"{game.title}{self._on(game.played_on)}: {duration(game.minutes)}"
            yield Claim(f"The longest game on the clock was {told}.", game.game_id)

    def _records(self) -> Iterator[Claim]:
        records = self._facts("records")
        for each in records:
            whose = f"by {_some(each.old_holders)}" * (each.old_holders != each.holders)
            when = f"on {day_text(each.old_day)}" if each.old_day else ""
            when = "the same day" if each.old_day == each.played_on else when
            origin = ", set " + " ".join(filter(None, (whose, when))) if whose or when else ""
            yield Claim(
                f"{_some(each.holders)} scored {number(each.score)} at {each.title}"
                f"{self._on(each.played_on)}.",
                each.game_id,
                f"The {'lowest' if each.lowest_wins else 'highest'} in {each.earlier_plays + 1} "
                f"scored plays. The record was {number(each.old_score)}{origin}.",
            )
        told = {(each.title_id, name) for each in records for name in each.holders}
        for each in self._facts("personal_bests") if self._is_night else ():
            if (each.title_id, each.name) not in told:
                yield Claim(
                    f"{each.name} scored {number(each.score)} at {each.title}.",
                    each.game_id,
                    f"A personal best. It was {number(each.old_score)}.",
                )

    def _closest(self) -> Iterator[Claim]:
        margins = self._facts("margins")
        for each in margins[:1]:
            if len(margins) == 1 and each.margin > _CLOSE * abs(each.score):
                return
            winners, others, score = _some(each.names), _some(each.next_names), number(each.score)
            if each.margin:
                told = f"beat {others} by {number(each.margin)}"
            elif each.next_won:
                told = f"shared the win with {others}"
            else:
                told = f"beat {others} on level scores"
            yield Claim(
                f"{winners} {told} at {each.title}{self._on(each.played_on)}.",
                each.game_id,
                f"It ended {score} to {number(each.next_score)}.",
            )

    def _comeback(self) -> Iterator[Claim]:
        """The rows of `game_comebacks`, which would review the whole archive for these few."""
        found = []
        for game in self._facts("with_turns"):
            if game.first_label and not is_surely_a_round(game.first_label):
                continue
            with suppress(IstanbulError):
                replay = self._archive.open(game.game_id).replay
                found += [(each, game) for each in [review(replay).comeback] if each]
        for most, game in sorted(found, key=lambda pair: -pair[0].deficit)[:1]:
            yield Claim(
                f"{most.side} won {game.title} from {number(most.deficit)} behind"
                f"{self._on(game.played_on)}.",
                game.game_id,
                f"That was the gap after round {most.round}.",
            )

    def _firsts(self) -> Iterator[Claim]:
        debuts = self._facts("debuts")
        new = [each for each in self._titles if not each.earlier_plays]
        names, game = _some([each.title for each in new]), new[0].game_id if len(new) == 1 else None
        if len(new) > _MOST_NAMES + 1:
            told = f"{len(new)} titles came to the table for the first time."
            yield Claim(told, None, f"{names}.")
        elif new:
            yield Claim(f"{names} came to the table for the first time.", game)
        newcomers = list(dict.fromkeys(each.name for each in debuts if each.is_newcomer))
        if len(newcomers) > _MOST_NAMES + 1:
            told = f"{len(newcomers)} people joined for the first time."
            yield Claim(told, None, f"{_some(newcomers)}.")
        elif newcomers:
            yield Claim(f"{_some(newcomers)} joined for the first time.")
        for (title, game, attempt), people in _names_by(self._facts("first_wins"), "attempt"):
            if self._is_night or attempt > 3:
                told = f"{_some(people)} won {title} for the first time."
                yield Claim(told, game, f"It was their {_nth(attempt)} attempt.")
        tried = (each for each in debuts if each.was_played and not each.is_newcomer)
        for (title, game), people in _names_by(tried) if self._is_night else ():
            yield Claim(f"{_some(people)} played {title} for the first time.", game)

    def _streaks(self) -> Iterator[Claim]:
        runs = self._facts("streaks")
        if not self._is_night:
            longest: dict[str, Fact] = {}
            for run in sorted(runs, key=lambda run: -run.period_wins):
                longest.setdefault(run.name, run)
            for run in list(longest.values())[:3]:
                if run.period_wins >= 3:
                    yield Claim(f"{run.name} won {run.period_wins} in a row.", run.game_id)
            return
        for run in runs:
            if run.ended_at is None:
                yield Claim(f"{run.name} has won {run.wins} in a row.", run.game_id)
            else:
                told = f"{run.name}'s run of {run.wins} wins ended at {run.ended_at}."
                yield Claim(told, run.game_id)

    def _milestones(self) -> Iterator[Claim]:
        def passed(earlier: int, plays: int) -> int:
            return max((n for n in _MILESTONES if earlier < n <= earlier + plays), default=0)

        totals = self._totals
        if totals.earlier_plays and (count := passed(totals.earlier_plays, totals.plays)) >= 100:
            yield Claim(f"The log reached its {_nth(count)} play.")
        reached = defaultdict(list)
        for each in self._titles:
            reached[passed(each.earlier_plays, each.period_plays)].append(each.title)
        for count in sorted(filter(None, reached), reverse=True):
            yield Claim(f"{_some(reached[count])} reached {count} plays.")
        for each in self._titles if self._is_night else ():
            away = (each.first_day - (each.last_before or each.first_day)).days
            if away >= _LONG_ABSENCE_DAYS:
                months = round(away / 30.44)
                span = f"{months} months" if months < 24 else f"{months // 12} years"
                yield Claim(f"{each.title} came back after {span}.", each.game_id)


def _names_by(facts: Iterable[Fact], *more: str) -> Iterable[tuple[tuple[Any, ...], list[str]]]:
    """The names of those who did the same in the same game."""
    groups = defaultdict(list)
    for each in facts:
        groups[each.title, each.game_id, *(getattr(each, key) for key in more)].append(each.name)
    return groups.items()
