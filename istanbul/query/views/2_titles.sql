-- The H-index: the largest h such that h titles each have at least h plays. One row.
--   plays_needed: The fewest further plays that would raise it by one
--   progress: h + 1 - plays_needed / (2h + 1)
--   player_h_index: The same for fellow players instead of titles
CREATE VIEW h_index AS
WITH shelf AS (SELECT list_reverse_sort(coalesce(list(plays), [])) AS counts FROM title_plays),
fellows AS (
    SELECT sum(plays) AS plays FROM counted_seats
    WHERE player_id IS DISTINCT FROM getvariable('stats_player')::VARCHAR
    GROUP BY player_id
),
level AS (SELECT counts, h_of(counts) AS h FROM shelf)
SELECT
    h AS h_index,
    list_sum(list_transform(
        range(1, h + 2), lambda i: greatest(0, h + 1 - coalesce(counts[i], 0))
    ))::BIGINT AS plays_needed,
    h + 1 - plays_needed / (2 * h + 1) AS progress,
    (SELECT h_of(list(plays)) FROM fellows) AS player_h_index
FROM level;

-- Fives, dimes, quarters, half-dollars and dollars, by both conventions.
--   milestone: Its name
--   threshold: The plays that it takes
--   band: The plays of the titles in in_band, such as 5-9
--   in_band: Titles that have reached this milestone and not the next
--   at_least: Titles that have reached this milestone, such as all with 5+ plays
CREATE VIEW milestones AS
SELECT
    milestone, threshold,
    threshold || coalesce('-' || (next - 1), '+') AS band,
    count(plays) FILTER (next IS NULL OR plays < next) AS in_band,
    count(plays) AS at_least
FROM (VALUES
    ('fives', 5, 10), ('dimes', 10, 25), ('quarters', 25, 50),
    ('half-dollars', 50, 100), ('dollars', 100, NULL)
) AS levels (milestone, threshold, next)
LEFT JOIN title_plays ON plays >= threshold
GROUP BY milestone, threshold, next;

-- The 10x10 challenge: each year's ten most played titles, each counting up to ten plays.
--   year: The calendar year
--   counting: The plays that count: at most 10
--   progress: The year's total, out of 100
CREATE VIEW ten_by_ten AS
SELECT *, least(plays, 10) AS counting,
    (sum(least(plays, 10)) OVER (PARTITION BY year))::BIGINT AS progress
FROM (
    SELECT year(played_on) AS year, min(title) AS title, title_id, sum(plays)::BIGINT AS plays
    FROM counted_plays
    WHERE played_on IS NOT NULL AND plays > 0
    GROUP BY year, title_id
    QUALIFY row_number() OVER (PARTITION BY year ORDER BY sum(plays) DESC, title_id) <= 10
);

-- Each run of consecutive calendar days with a counted play.
--   first_day: Its first day
--   last_day: Its last day
--   days: Its length
CREATE VIEW day_streaks AS
SELECT min(played_on) AS first_day, max(played_on) AS last_day, count(*) AS days
FROM (
    SELECT played_on, played_on - (row_number() OVER (ORDER BY played_on))::INTEGER AS run
    FROM (SELECT DISTINCT played_on FROM counted_plays WHERE plays > 0 AND played_on IS NOT NULL)
)
GROUP BY run;

-- The totals of each span of time, where the span is a date format such as '%Y'.
CREATE MACRO totals_by(span) AS TABLE
WITH p AS MATERIALIZED (
    SELECT *, strftime(played_on, span) AS period FROM counted_plays WHERE period IS NOT NULL
),
shelves AS (
    SELECT period, count(*) AS titles, h_of(list(plays)) AS h_index,
        first(title ORDER BY plays DESC, title) AS most_played
    FROM (SELECT period, min(title) AS title, sum(plays) AS plays FROM p GROUP BY period, title_id)
    GROUP BY period
),
people AS (
    SELECT strftime(played_on, span) AS period, count(DISTINCT player_id) AS players
    FROM counted_seats GROUP BY ALL
)
SELECT
    period, sum(plays)::BIGINT AS plays, titles, count(*) FILTER (is_new) AS new_titles,
    coalesce(players, 0) AS players, count(DISTINCT played_on) FILTER (plays > 0) AS days,
    sum(minutes) / 60 AS hours, h_index, most_played
FROM p JOIN shelves USING (period) LEFT JOIN people USING (period)
GROUP BY period, titles, players, h_index, most_played;

-- Each month with a counted play.
--   period: The month, as 2024-01
CREATE VIEW months AS FROM totals_by('%Y-%m');

-- Each year with a counted play.
--   period: The year
CREATE VIEW years AS FROM totals_by('%Y');

-- The totals of the period. One row.
--   first_played: The date of the first play
--   last_played: The date of the last play
--   longest_day_streak: The most consecutive days with a play
--   with_incomplete: Whether unfinished and abandoned games are counted as plays
--   with_expansions: Whether expansions are counted as titles
CREATE VIEW summary AS
WITH shelf AS (
    SELECT
        count(*) AS titles,
        h_of(list(plays)) AS h_index,
        count(*) FILTER (is_new) AS new_titles,
        first(title ORDER BY plays DESC, title) AS most_played,
        min(first_played) AS first_played,
        max(last_played) AS last_played,
        sum(hours) AS hours
    FROM title_plays
),
runs AS (SELECT sum(days)::BIGINT AS days, max(days) AS longest FROM day_streaks)
SELECT
    (SELECT coalesce(sum(plays), 0)::BIGINT FROM counted_plays) AS plays,
    titles, h_index,
    (SELECT count(DISTINCT player_id) FROM counted_seats) AS players,
    coalesce(days, 0) AS days,
    hours, new_titles, most_played, first_played, last_played,
    coalesce(longest, 0) AS longest_day_streak,
    coalesce(getvariable('stats_incomplete')::BOOLEAN, true) AS with_incomplete,
    coalesce(getvariable('stats_expansions')::BOOLEAN, false) AS with_expansions
FROM shelf, runs;

-- Each title's score records, from finished games. A blank or a text is no score.
--   scores: How many scores there are, guests' included
--   best_score: The highest, or the lowest if that wins in the title's latest game
--   held_by: Who first scored it
--   game_id: The game in which it was first scored
--   played_on: The date of that game
--   average_score: The mean of all scores
--   average_winning_score: The mean of the winners' scores
--   worst_winning_score: The worst score that has won
CREATE VIEW title_records AS
WITH scored AS (
    SELECT
        title, title_id, game_id, played_on, play_number, seat, score, won, lowest_wins,
        coalesce(player, name_at_table) AS name,
        CASE WHEN lowest_wins THEN -score ELSE score END AS merit
    FROM counted_plays JOIN results USING (game_id)
    WHERE finished AND plays > 0 AND score IS NOT NULL AND NOT npc AND is_chosen_player(player_id)
    QUALIFY lowest_wins = arg_max(lowest_wins, play_number) OVER (PARTITION BY title_id)
)
SELECT
    min(title) AS title, title_id,
    count(*) AS scores,
    arg_max(score, merit) AS best_score,
    first(name ORDER BY merit DESC, play_number, seat) AS held_by,
    first(game_id ORDER BY merit DESC, play_number) AS game_id,
    first(played_on ORDER BY merit DESC, play_number) AS played_on,
    avg(score) AS average_score,
    avg(score) FILTER (won) AS average_winning_score,
    arg_min(score, merit) FILTER (won) AS worst_winning_score,
    any_value(lowest_wins) AS lowest_wins
FROM scored
GROUP BY title_id;
