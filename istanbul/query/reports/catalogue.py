"""The ready reports: which view each reads, in what order, and how it is best drawn."""

from collections.abc import Iterator, Mapping
from functools import cache

from istanbul.engine.tables import SqlReport
from istanbul.errors import NotFoundError
from istanbul.query.projection.schema import contributors
from istanbul.text import fold, suggestion

__all__ = ["REPORTS", "SqlReport", "find"]

_PROVISIONAL = "Provisional means fewer than 5 plays, and no rank."
_SHARES = "wins, win_rate, low, high, fair_rate, verdict"
_GROUP = "ruleset, simulated"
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
              "title, best_score, held_by, played_on, average_score, average_winning_score, "
              "scores, game_id", "scores DESC, title"),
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
              "rank, player, competitive_plays, wins, win_rate, expected_wins, above_expected, "
              "ratio, provisional", "rank, competitive_plays DESC, ratio DESC, player", "ratio",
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
              note="All start at 1500. A play adds 32/(n-1) x the sum of (result - expected "
              f"result) over the opponents. {_PROVISIONAL}"),
    SqlReport("rating-history", "Ratings play by play", "rating_history",
              "play_number, played_on, title, player, rating, change, game_id",
              "play_number, player", shape="history", by_player=True),
    SqlReport("points", "NemeStats' points", "neme_points",
              "player, points, competitive_plays, points_per_play", "points DESC, player", "points",
              by_player=True),
)
_OF_TURNS = (
    SqlReport("seats", "Whether going first helps", "seat_advantage",
              f"{_GROUP}, player_count, seat, games, {_SHARES}", f"{_GROUP}, player_count, seat",
              "win_rate", turn_log=True,
              needs="that were recorded turn by turn, or that say who started"),
    SqlReport("comebacks", "Wins by the gap to the leader at halfway", "comebacks",
              f"{_GROUP}, behind, seats, {_SHARES}, game_id, turn", f"{_GROUP}, behind",
              "win_rate", turn_log=True),
    SqlReport("pace", "Rounds and minutes a game", "pace",
              f"{_GROUP}, player_count, games, rounds, low, high, fewest_rounds, timed_games, "
              "minutes, game_id", f"{_GROUP}, player_count", "rounds", turn_log=True),
    SqlReport("thinking", "Seconds a turn for each player", "thinking_times",
              "ruleset, player, turns, median_seconds, seconds, low, high, longest_seconds, "
              "game_id, turn", "ruleset, seconds DESC", "seconds", by_player=True, turn_log=True),
)
_OF_SHEETS = (
    SqlReport("categories", "What winners do differently in each category", "winning_categories",
              "title, simulated, category, games, winners, others, difference, low, high, verdict",
              "title, simulated, abs(difference) DESC, category", "difference", turn_log=True,
              needs="that are decided, on a pad or a sheet with named rows"),
    SqlReport("bests", "Each player's best in each category", "category_bests",
              "title, simulated, category, player, best_score, average_score, games, played_on, "
              "game_id", "title, simulated, category, best_score DESC, player", by_player=True,
              turn_log=True, needs="that are finished, on a pad or a sheet with named rows"),
    SqlReport("bids", "How often each player makes a bid or a call", "bids_made",
              "title, simulated, bid, player, bids, made, share, low, high",
              "title, simulated, bid, share DESC, player", "share", by_player=True, turn_log=True,
              needs="on a pad with bids, such as wizard, tichu or skat"),
    SqlReport("partnerships", "How two people do in one team", "partnerships",
              f"simulated, player, partner, games, {_SHARES}",
              "simulated, games DESC, win_rate DESC, player, partner", "win_rate", by_player=True,
              turn_log=True, needs="that were decided between teams"),
    SqlReport("rolls", "Each sum's rolls against the odds", "rolls_against_odds",
              "title, simulated, dice, roll, rolls, expected, share, low, high, fair_share, "
              "verdict",
              "title, simulated, dice, roll", "share", turn_log=True,
              note="Even with fair dice, about one sum in twenty is above or below.",
              needs="on a pad with rolls, such as catan"),
)
# fmt: on
_GENERAL = {report.name: report for report in (*_OF_PLAYS, *_OF_TURNS, *_OF_SHEETS)}


class _Catalogue(Mapping[str, SqlReport]):
    """The general reports, then the rulesets' own. Asking for a general one loads no ruleset."""

    def __getitem__(self, name: str) -> SqlReport:
        return _GENERAL.get(name) or _all_reports()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_all_reports())

    def __len__(self) -> int:
        return len(_all_reports())


@cache
def _all_reports() -> dict[str, SqlReport]:
    found = dict(_GENERAL)
    for rules in contributors():
        for report in rules.sql.reports:
            found.setdefault(report.name, report)
    return found


REPORTS: Mapping[str, SqlReport] = _Catalogue()


def find(name: str) -> SqlReport:
    """By its name, or its view's."""
    word = fold(name).strip().replace("_", "-")
    report = REPORTS.get(word) or next(
        (each for each in REPORTS.values() if each.view.replace("_", "-") == word), None
    )
    if report is None:
        hint = suggestion(word, REPORTS) or "; `istanbul stats` lists them"
        raise NotFoundError(f"there is no report '{name}'{hint}")
    return report
