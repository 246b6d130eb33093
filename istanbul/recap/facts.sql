-- The queries behind a recap. Each starts with its name, and all but the first read the tables
-- that `period` and `seats` make.

-- name: nights
-- A play that starts before five belongs to the evening before, if there was one.
WITH p AS MATERIALIZED (
    SELECT game_id, p.played_on, coalesce(started_at, TIME '12:00') AS started_at
    FROM counted_plays AS p JOIN games USING (game_id)
    WHERE p.played_on IS NOT NULL AND plays > 0
)
SELECT game_id, played_on, played_on - (
    started_at > TIME '00:00' AND started_at < TIME '05:00'
    AND played_on - 1 IN (SELECT played_on FROM p WHERE started_at >= TIME '17:00')
)::INTEGER AS night
FROM p;

-- name: period
-- Every counted play up to the period's last. Those of the period are `chosen`.
CREATE OR REPLACE TEMP TABLE recap_plays AS
SELECT * FROM (
    SELECT *, game_id IN (SELECT unnest($games::VARCHAR[])) AS chosen
    FROM counted_plays WHERE plays > 0
)
QUALIFY play_number <= max(play_number) FILTER (chosen) OVER ();

-- name: seats
-- Their seats, guests' too. A higher `merit` is a better score. Where the best score did not win,
-- the title is probably scored otherwise than the log says, and so no score is `praised`.
CREATE OR REPLACE TEMP TABLE recap_seats AS
SELECT
    game_id, title, title_id, played_on, play_number, plays, chosen, kind, lowest_wins,
    seat, player_id, coalesce(player, name_at_table) AS name, place, npc,
    CASE WHEN finished THEN won END AS won,
    CASE WHEN finished THEN score END AS score,
    CASE WHEN finished THEN CASE WHEN lowest_wins THEN -score ELSE score END END AS merit,
    coalesce('team ' || team, seat::VARCHAR) AS side,
    kind IS DISTINCT FROM 'competitive' OR max(merit) OVER (PARTITION BY game_id)
        = max(merit) FILTER (results.won) OVER (PARTITION BY game_id) AS praised
FROM recap_plays JOIN results USING (game_id);

-- name: totals
SELECT
    sum(plays) FILTER (chosen) AS plays,
    count(DISTINCT title_id) FILTER (chosen) AS titles,
    count(DISTINCT played_on) FILTER (chosen) AS days,
    sum(minutes) FILTER (chosen) AS minutes,
    bool_and(minutes IS NOT NULL) FILTER (chosen) AS all_timed,
    list(DISTINCT location ORDER BY location) FILTER (chosen AND location IS NOT NULL) AS places,
    coalesce(sum(plays) FILTER (NOT chosen), 0) AS earlier_plays,
    min(played_on) AS first_day,
    (SELECT count(DISTINCT player_id) FROM recap_seats WHERE chosen AND NOT npc) AS people
FROM recap_plays;

-- name: results
SELECT game_id, p.title, plays, p.minutes, status, cooperative, kind, seats
FROM recap_plays AS p JOIN games USING (game_id) LEFT JOIN (
    SELECT game_id, list({'name': name, 'side': side, 'score': score, 'won': won, 'npc': npc}
        ORDER BY won DESC NULLS LAST, place NULLS LAST, merit DESC NULLS LAST, seat) AS seats
    FROM recap_seats WHERE chosen GROUP BY game_id
) USING (game_id)
WHERE chosen ORDER BY play_number;

-- name: people
SELECT
    player_id, min(name) AS name, sum(plays) AS plays,
    count(*) FILTER (won AND kind IS NOT NULL) AS wins
FROM recap_seats WHERE chosen AND player_id IS NOT NULL AND NOT npc
GROUP BY player_id ORDER BY wins DESC, 3 DESC, 2;

-- name: ratings
SELECT player_id, played_on, rating, change
FROM rating_history SEMI JOIN (FROM recap_plays WHERE chosen) USING (game_id)
ORDER BY play_number;

-- name: records
-- The last record that each title saw broken. Equalling one breaks none.
WITH bests AS (
    SELECT game_id, title, title_id, lowest_wins, play_number, played_on, chosen, score, merit,
        praised, list(name ORDER BY seat) AS holders
    FROM (
        FROM recap_seats WHERE merit IS NOT NULL AND NOT npc
        QUALIFY merit = max(merit) OVER (PARTITION BY game_id)
    )
    GROUP BY ALL
),
counted AS (
    SELECT *, count(*) OVER earlier AS earlier_plays, max(merit) OVER earlier AS to_beat
    FROM bests WINDOW earlier AS (
        PARTITION BY title_id, lowest_wins ORDER BY play_number
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
),
records AS (
    SELECT *, lag(score) OVER line AS old_score, lag(holders) OVER line AS old_holders,
        lag(played_on) OVER line AS old_day
    FROM (FROM counted WHERE to_beat IS NULL OR merit > to_beat)
    WINDOW line AS (PARTITION BY title_id, lowest_wins ORDER BY play_number)
)
FROM records WHERE chosen AND earlier_plays > 0
QUALIFY play_number = max(play_number) OVER (PARTITION BY title_id) AND praised
ORDER BY earlier_plays DESC, play_number;

-- name: personal_bests
-- Better than each of at least three earlier scores of one's own.
FROM (
    SELECT *, count(*) OVER earlier AS earlier_plays, max(merit) OVER earlier AS to_beat,
        arg_max(score, merit) OVER earlier AS old_score
    FROM recap_seats WHERE merit IS NOT NULL AND player_id IS NOT NULL AND NOT npc
    WINDOW earlier AS (
        PARTITION BY player_id, title_id, lowest_wins ORDER BY play_number
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
)
WHERE chosen AND praised AND earlier_plays >= 3 AND merit > to_beat
QUALIFY play_number = max(play_number) OVER (PARTITION BY player_id, title_id)
ORDER BY earlier_plays DESC, play_number, seat;

-- name: titles
SELECT
    min(title) AS title, sum(plays) FILTER (chosen) AS period_plays,
    coalesce(sum(plays) FILTER (NOT chosen), 0) AS earlier_plays,
    max(played_on) FILTER (NOT chosen) AS last_before, min(played_on) FILTER (chosen) AS first_day,
    arg_min(game_id, play_number) FILTER (chosen) AS game_id
FROM recap_plays GROUP BY title_id HAVING bool_or(chosen)
ORDER BY period_plays DESC, min(play_number) FILTER (chosen);

-- name: debuts
-- Each person's first play of a title, where it falls in the period.
SELECT
    name, title, game_id,
    NOT bool_or(NOT chosen) OVER (PARTITION BY player_id) AS is_newcomer,
    title_id IN (SELECT title_id FROM recap_plays WHERE NOT chosen) AS was_played,
    chosen AND play_number = min(play_number) OVER (PARTITION BY player_id, title_id) AS is_debut
FROM recap_seats WHERE player_id IS NOT NULL AND NOT npc
QUALIFY is_debut ORDER BY play_number, seat;

-- name: first_wins
-- A first win at a title, after at least one decided play without.
SELECT name, title, game_id, row_number() OVER theirs AS attempt
FROM recap_seats WHERE kind IS NOT NULL AND player_id IS NOT NULL AND NOT npc
WINDOW theirs AS (PARTITION BY player_id, title_id ORDER BY play_number)
QUALIFY chosen AND won AND attempt > 1 AND count(*) FILTER (won) OVER theirs = 1
ORDER BY attempt DESC, play_number, seat;

-- name: streaks
-- Runs of wins in one's own competitive plays, with the loss that ended each.
WITH seats AS (
    SELECT *, count(*) FILTER (won IS NOT TRUE) OVER (
        PARTITION BY player_id ORDER BY play_number ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    ) AS run
    FROM recap_seats WHERE kind = 'competitive' AND player_id IS NOT NULL AND NOT npc
)
SELECT
    min(name) AS name, count(*) FILTER (won) AS wins,
    count(*) FILTER (won AND chosen) AS period_wins,
    any_value(title) FILTER (won IS NOT TRUE) AS ended_at, arg_max(game_id, play_number) AS game_id
FROM seats GROUP BY player_id, run HAVING bool_or(chosen) AND wins >= 3
ORDER BY wins DESC, max(play_number), 1;

-- name: margins
-- How far the winners were ahead of the next side, where each side has one score.
WITH sides AS (
    SELECT game_id, title, played_on, play_number, list(name ORDER BY seat) AS names,
        bool_or(won) AS won, max(score) AS score, max(merit) AS merit, min(seat) AS seat,
        count(DISTINCT score) AS scores
    FROM recap_seats WHERE chosen AND kind = 'competitive' AND NOT npc
    GROUP BY game_id, title, played_on, play_number, side
)
SELECT
    *, lead(names) OVER ranked AS next_names, lead(score) OVER ranked AS next_score,
    lead(won) OVER ranked AS next_won, round(merit - lead(merit) OVER ranked, 6) AS margin
FROM sides WINDOW ranked AS (PARTITION BY game_id ORDER BY won DESC, merit DESC, seat)
QUALIFY row_number() OVER ranked = 1 AND won AND margin >= 0
    AND bool_and(scores = 1) OVER (PARTITION BY game_id)
    AND bool_or(score <> 0) OVER (PARTITION BY game_id)
ORDER BY margin, abs(score) DESC, play_number;

-- name: with_turns
SELECT game_id, p.title, p.played_on, (
    SELECT min(label) FROM scores AS s
    WHERE s.game_id = p.game_id AND s.turn = 1 AND ruleset = 'scores'
) AS first_label
FROM recap_plays AS p JOIN games USING (game_id)
WHERE chosen AND kind = 'competitive' AND turns > 1 ORDER BY play_number;

-- name: days
SELECT played_on, sum(plays) AS plays FROM recap_plays WHERE chosen
GROUP BY played_on ORDER BY played_on;

-- name: longest
SELECT game_id, title, minutes, played_on FROM recap_plays
WHERE chosen AND plays = 1 AND minutes > 0 ORDER BY minutes DESC, play_number LIMIT 1;

-- name: leagues
SELECT DISTINCT tag FROM taggings AS t JOIN recap_plays ON t.kind = 'play' AND id = game_id
WHERE chosen ORDER BY tag;
