"""The shelf, a challenge and a league as a person sees them."""

from datetime import date

from msgspec import Struct

from istanbul.points import written
from istanbul.text import listing, plural

_LONGEST_NAMES = 16


class ShelfEntry(Struct, frozen=True):
    """A row of the view `shelf`. `new_to` are those of tonight's people who have not played it.

    `ruleset` is the pad or ruleset on which a game of it starts.
    """

    title: str
    owned: bool
    min_players: int | None
    max_players: int | None
    minutes: int | None
    plays: int
    last_played: date | None
    wished: bool
    min_minutes: int | None
    expansion: bool
    tags: list[str]
    title_id: str
    new_to: list[str]
    ruleset: str = ""

    @property
    def name(self) -> str:
        return f"+ {self.title}" if self.expansion else self.title

    @property
    def players_text(self) -> str:
        return _span(self.min_players, self.max_players)

    @property
    def minutes_text(self) -> str:
        return _span(self.min_minutes, self.minutes)

    @property
    def last_text(self) -> str:
        return str(self.last_played or "undated") if self.plays else "never"

    def cells(self, people: int) -> list[str]:
        numbers = (self.players_text, self.minutes_text, str(self.plays))
        return [self.name, *numbers, self.last_text, self.new_to_text(people)]

    def new_to_text(self, people: int) -> str:
        """Short enough for a column."""
        if len(self.new_to) == people > 1:
            return "everyone"
        names = ", ".join(self.new_to)
        if len(names) <= _LONGEST_NAMES:
            return names
        return f"{len(self.new_to)} of {people}" if people > 1 else f"{names[:15]}…"


def _span(least: int | None, most: int | None) -> str:
    if least and most and least != most:
        return f"{least}-{most}"
    return str(most or (least and f"{least}+") or "")


class Picks(Struct, frozen=True):
    """What fits. `unsure` are the titles that might, but lack a player count or a length."""

    summary: str
    people: list[str]
    entries: list[ShelfEntry]
    unsure: list[str]


class ChallengeTitle(Struct, frozen=True):
    title: str
    plays: int
    counting: int


class ChallengeProgress(Struct, frozen=True):
    """`done` and `needed` are null for a challenge that we cannot follow.

    `state` is completed, ended, upcoming, running or unknown.
    """

    name: str
    id: str
    goal: str
    since: date | None
    until: date | None
    times: int
    done: int | None
    needed: int | None
    state: str
    titles: list[ChallengeTitle]

    @property
    def score_text(self) -> str:
        return "?" if self.done is None else f"{self.done}/{self.needed}"

    @property
    def period_text(self) -> str:
        since, until = self.since, self.until
        if since and until:
            is_year = (since, until) == (date(since.year, 1, 1), date(since.year, 12, 31))
            return str(since.year) if is_year else f"{since} to {until}"
        return f"from {since}" if since else f"until {until}" if until else "any time"


class TagUse(Struct, frozen=True):
    name: str
    kind: str
    uses: int


class LeagueRow(Struct, frozen=True):
    """`points` are 1 for each opponent beaten and a half for each draw; `score` adds up scores."""

    rank: int
    player: str
    plays: int
    wins: int
    points: float
    score: float | None


class LeagueGame(Struct, frozen=True):
    """A play of a league, and who led with how many points after it."""

    game_id: str
    played_on: date | None
    title: str
    winners: list[str]
    is_lost: bool
    leaders: list[str]
    points: float

    @property
    def lead_text(self) -> str:
        return f"{listing(self.leaders)} {written(self.points)}" if self.points else ""


class League(Struct, frozen=True):
    """The plays that share a tag."""

    name: str
    standings: list[LeagueRow]
    games: list[LeagueGame]

    @property
    def summary(self) -> str:
        told = f"{self.name}: {plural(len(self.games), 'play')}"
        if any(each.points for each in self.standings):
            return told
        won = sum(bool(each.winners) for each in self.games)
        return f"{told}, {won} won and {sum(each.is_lost for each in self.games)} lost"

    @property
    def table(self) -> tuple[list[str], list[list[str]]]:
        """The standings' header and rows."""
        rows = []
        for each in self.standings:
            score = "" if each.score is None else written(round(each.score, 6))
            numbers = (str(each.plays), str(each.wins), written(each.points), score)
            rows.append([f"{each.rank}. {each.player}", *numbers])
        return ["player", "plays", "wins", "points", "score"], rows
