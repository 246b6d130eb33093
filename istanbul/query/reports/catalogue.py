"""The ready reports: which view each reads, in what order, and how it is best drawn."""

from dataclasses import dataclass, replace
from typing import Literal

from istanbul.errors import NotFoundError
from istanbul.text import fold, suggestion


@dataclass(frozen=True)
class SqlReport:
    """`bar` is a column to draw as a bar, or with `low` and `high` beside it as an interval.

    A chosen player picks the rows of a report that is `by_player`, and otherwise the plays.
    """

    name: str
    about: str
    view: str
    columns: str
    order: str = ""
    bar: str = ""
    shape: Literal["rows", "record", "history"] = "rows"
    by_player: bool = False
    note: str = ""
    turn_log: bool = False
    needs: str = "that were recorded turn by turn"
    counts_expansions: bool = False

    def with_ids(self) -> "SqlReport":
        """The report with the ids of its players and titles too."""
        ids = [
            f"{name}_id"
            for name in ("player", "opponent", "title")
            if name in self.columns.split(", ")
        ]
        return replace(self, columns=", ".join([self.columns, *ids]))


_INTERVALS = "low and high bound a 95% interval."
_PROVISIONAL = "Provisional means fewer than 5 plays, and no rank."
_SHARES = "wins, win_rate, low, high, fair_rate, verdict"
_DIFFERENCES = "games, winners, others, difference, low, high, verdict"
_SPANS = "period, plays, titles, new_titles, players, days, hours, h_index, most_played"

# fmt: off
_OF_PLAYS = (
    SqlReport("summary", "Plays, titles, H-index and hours", "summary", "*", shape="record",
           counts_expansions=True),
    SqlReport("review", "The highlights of a month or year", "highlights",
           "highlight, name, amount, unit, game_id", "position", counts_expansions=True),
    SqlReport("months", "Each month's totals", "months", _SPANS, "period", "plays"),
    SqlReport("years", "Each year's totals", "years", _SPANS, "period", "plays"),
    SqlReport("titles", "The most played titles", "title_plays",
           "title, plays, hours, first_played, last_played", "plays DESC, title", "plays",
           counts_expansions=True),
    SqlReport("records", "Best and average scores for each title", "title_records",
           "title, best_score, held_by, played_on, average_score, average_winning_score, scores, "
           "game_id", "scores DESC, title"),
    SqlReport("h-index", "The H-index, and the plays to the next", "h_index", "*", shape="record",
           counts_expansions=True),
    SqlReport("dimes", "Fives, dimes, quarters and dollars", "milestones",
           "milestone, band, in_band, at_least", "threshold", "in_band", counts_expansions=True,
           note="in_band counts a title once; at_least counts it at every milestone it passed."),
    SqlReport("10x10", "Ten titles ten times in a year", "ten_by_ten",
           "year, title, plays, counting, progress", "year DESC, plays DESC, title", "counting",
           note="progress is the year's total, out of 100."),
    SqlReport("days", "Runs of consecutive days with a play", "day_streaks", "*",
           "days DESC, first_day DESC", "days"),
    SqlReport("wins", "Win rates against what chance would give", "win_rates",
           "rank, player, competitive_plays, wins, win_rate, expected_wins, above_expected, ratio, "
           "provisional", "rank, competitive_plays DESC, ratio DESC, player", "ratio",
           by_player=True, note=f"ratio is wins / expected wins, so 1 is par. {_PROVISIONAL}"),
    SqlReport("players", "Plays and hours, with co-op and solo apart", "win_rates",
           "player, plays, hours, cooperative_plays, cooperative_wins, solo_plays, solo_wins",
           "plays DESC, player", "plays", by_player=True),
    SqlReport("player-titles", "Each player's wins and scores at each title", "player_titles",
           "player, title, plays, wins, win_rate, best_score, average_score, hours",
           "plays DESC, player, title", "plays", by_player=True),
    SqlReport("head-to-head", "Who places ahead of whom", "head_to_head",
           "player, opponent, meetings, ahead, behind, level, share_ahead",
           "meetings DESC, player, opponent", "share_ahead", by_player=True),
    SqlReport("nemesis", "Each player's hardest opponent", "nemeses",
           "player, nemesis, behind, ahead, percent", "player", by_player=True,
           note="A nemesis was ahead at least 3 times, and more often than behind."),
    SqlReport("champions", "Who has won each title most", "champions",
           "title, player, wins, decided_plays", "wins DESC, title", "wins", by_player=True),
    SqlReport("streaks", "Wins in a row", "streaks",
           "player, longest_streak, current_streak, competitive_plays, game_id",
           "longest_streak DESC, current_streak DESC, player", "longest_streak", by_player=True),
    SqlReport("ratings", "Elo ratings", "ratings",
           "rank, player, rating, peak, rated_plays, provisional",
           "rank, rating DESC, player", by_player=True,
           note="All start at 1500. A play adds 32/(n-1) x the sum of (result - expected result) "
           f"over the opponents. {_PROVISIONAL}"),
    SqlReport("rating-history", "Ratings play by play", "rating_history",
           "play_number, played_on, title, player, rating, change, game_id", "play_number, player",
           shape="history", by_player=True),
    SqlReport("points", "NemeStats' points", "neme_points",
           "player, points, competitive_plays, points_per_play", "points DESC, player", "points",
           by_player=True),
)


def _of_turns(
    name: str, about: str, view: str, columns: str, order: str, bar: str, note: str = ""
) -> SqlReport:
    group = "dice, simulated" if view.startswith("dice") else "ruleset, simulated"
    note = f"{note} {_INTERVALS if 'low' in columns else ''}".strip()
    order = ", ".join(filter(None, (group, order)))
    return SqlReport(name, about, view, f"{group}, {columns}", order, bar, note=note, turn_log=True)


_OF_TURNS = (
    replace(_of_turns("seats", "Whether going first helps", "seat_advantage",
                      f"player_count, seat, games, {_SHARES}", "player_count, seat", "win_rate"),
            needs="that were recorded turn by turn, or that say who started"),
    _of_turns("openings", "Which first turns win", "openings", f"opening, seats, {_SHARES}",
              "seats DESC, opening", "win_rate"),
    _of_turns("places", "Where winners go, and which actions they take", "winning_choices",
              f"choice, {_DIFFERENCES}", "difference DESC, choice", "difference",
              "Times a game."),
    _of_turns("rubies", "Where winners' rubies come from", "ruby_sources",
              f"source, {_DIFFERENCES}", "winners DESC, source", "difference", "Rubies a game."),
    _of_turns("ruby-cost", "What a ruby costs", "ruby_costs",
              "source, rubies, price, low, high, lira, goods, assumed", "price, source", "price"),
    _of_turns("comebacks", "Wins by the gap to the leader at halfway", "comebacks",
              f"behind, seats, {_SHARES}, game_id, turn", "behind", "win_rate"),
    _of_turns("pace", "Rounds and minutes a game", "pace",
              "player_count, games, rounds, low, high, fewest_rounds, timed_games, minutes, "
              "game_id", "player_count", "rounds"),
    SqlReport("thinking", "Seconds a turn for each player", "thinking_times",
           "ruleset, player, turns, median_seconds, seconds, low, high, longest_seconds, game_id, "
           "turn", "ruleset, seconds DESC", "seconds", by_player=True, note=_INTERVALS,
           turn_log=True),
    _of_turns("dice", "Whether the dice are fair", "dice_fairness",
              "throws, chi_squared, p_value, verdict", "", "",
              "p_value is how often fair dice would look at least this uneven."),
    _of_turns("faces", "How often each face came up", "dice_faces",
              "face, throws, seen, share, low, high, fair_share", "position", "share"),
)
# fmt: on

REPORTS = {report.name: report for report in (*_OF_PLAYS, *_OF_TURNS)}


def find(name: str) -> SqlReport:
    """By its name, or its view's."""
    word = fold(name).strip().replace("_", "-")
    by_view = (each for each in REPORTS.values() if each.view.replace("_", "-") == word)
    report = REPORTS.get(word) or next(by_view, None)
    if report is None:
        hint = suggestion(word, REPORTS) or "; `istanbul stats` lists them"
        raise NotFoundError(f"there is no report '{name}'{hint}")
    return report
