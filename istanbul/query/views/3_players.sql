-- Each player's wins against what chance would give. A shared win is a whole win for each.
--   rank: By ratio, among those who are not provisional
--   wins: Wins in competitive plays
--   win_rate: wins / competitive_plays
--   low: The lower end of the win rate's 95% interval
--   high: The upper end of that interval
--   above_expected: wins - expected_wins
--   ratio: wins / expected_wins; 1 is par
--   provisional: Whether there are fewer than 5 competitive plays
--   cooperative_plays: Decided cooperative plays
--   cooperative_wins: Wins in those
--   solo_plays: Decided solo plays
--   solo_wins: Wins in those
CREATE VIEW win_rates AS
SELECT
    CASE WHEN NOT provisional THEN
        rank() OVER (PARTITION BY provisional ORDER BY round(ratio, 9) DESC)
    END AS rank,
    *
FROM (
    SELECT
        min(player) AS player, player_id,
        sum(plays)::BIGINT AS plays,
        count(*) FILTER (kind = 'competitive') AS competitive_plays,
        count(*) FILTER (kind = 'competitive' AND won) AS wins,
        wins / nullif(competitive_plays, 0) AS win_rate,
        wilson(wins, competitive_plays, -1) AS low,
        wilson(wins, competitive_plays, 1) AS high,
        -- Rounded, since the last digits of a sum depend on the order in which threads add.
        round(sum(expected), 9) AS expected_wins,
        wins - expected_wins AS above_expected,
        wins / nullif(expected_wins, 0) AS ratio,
        is_provisional(competitive_plays) AS provisional,
        count(*) FILTER (kind = 'cooperative') AS cooperative_plays,
        count(*) FILTER (kind = 'cooperative' AND won) AS cooperative_wins,
        count(*) FILTER (kind = 'solo') AS solo_plays,
        count(*) FILTER (kind = 'solo' AND won) AS solo_wins,
        sum(minutes) / 60 AS hours
    FROM counted_seats
    GROUP BY player_id
);

-- Each player's record at each title.
--   decided_plays: Plays of any kind with a result
--   wins: Wins in those
--   win_rate: wins / decided_plays
--   best_score: Their highest, or lowest if that wins in their latest game of it
--   average_score: The mean of their scores
--   last_played: The date of their latest play of it
CREATE VIEW player_titles AS
SELECT
    min(player) AS player, player_id, min(title) AS title, title_id,
    sum(plays)::BIGINT AS plays,
    count(kind) AS decided_plays,
    count(*) FILTER (won) AS wins,
    wins / nullif(decided_plays, 0) AS win_rate,
    round(sum(expected), 9) AS expected_wins,
    CASE WHEN arg_max(lowest_wins, play_number)
        THEN min(score) FILTER (lowest_wins) ELSE max(score) FILTER (NOT lowest_wins)
    END AS best_score,
    avg(score) AS average_score,
    sum(minutes) / 60 AS hours,
    max(played_on) AS last_played
FROM counted_seats
GROUP BY player_id, title_id;

-- How each player has placed against each opponent, whoever won the play.
--   meetings: Competitive plays on different sides
--   ahead: Those in which the player placed strictly ahead
--   behind: Those in which the opponent did
--   level: Those in which they shared a place
--   share_ahead: ahead / (ahead + behind)
CREATE VIEW head_to_head AS
SELECT
    min(player) AS player, player_id, min(opponent) AS opponent, opponent_id,
    count(*) AS meetings,
    count(*) FILTER (outcome = 1) AS ahead,
    count(*) FILTER (outcome = 0) AS behind,
    count(*) FILTER (outcome = 0.5) AS level,
    ahead / nullif(ahead + behind, 0) AS share_ahead
FROM pairings
GROUP BY player_id, opponent_id;

-- Each player's nemesis: of the opponents who were ahead at least 3 times and more often than
-- behind, the one with the highest whole percentage, then the most times ahead, then by name.
--   nemesis: The opponent's name
--   nemesis_id: The opponent's permanent id
--   percent: behind / (ahead + behind), cut to a whole percent
--   like: head_to_head
CREATE VIEW nemeses AS
SELECT
    player, player_id, opponent AS nemesis, opponent_id AS nemesis_id, behind, ahead,
    100 * behind // (ahead + behind) AS percent
FROM head_to_head
WHERE behind >= 3 AND behind > ahead
QUALIFY row_number() OVER (
    PARTITION BY player_id ORDER BY percent DESC, behind DESC, opponent, opponent_id
) = 1;

-- Each title's champion: the most wins, then the most decided plays, with at least one win.
-- The holder keeps the title in a full tie; any other full tie leaves it empty.
--   wins: Their wins in decided plays of any kind
--   decided_plays: Their plays with a result
CREATE VIEW champions AS
WITH tallies AS (
    SELECT title, title_id, player, player_id, play_number,
        (count(*) FILTER (won) OVER theirs) AS wins,
        count(*) OVER theirs AS decided_plays,
        wins * 10 ** 7 + decided_plays AS merit
    FROM counted_seats
    WHERE kind IS NOT NULL
    WINDOW theirs AS (PARTITION BY title_id, player_id ORDER BY play_number)
),
race AS MATERIALIZED (
    SELECT *,
        max(merit) OVER (PARTITION BY title_id ORDER BY play_number) AS best,
        count(*) OVER (PARTITION BY title_id, merit ORDER BY play_number) AS reached_by
    FROM tallies
),
last_sole_leaders AS (
    SELECT title_id, arg_max(player_id, play_number) AS holder, max(play_number) AS since
    FROM race
    WHERE merit = best AND reached_by = 1 AND wins > 0
    GROUP BY title_id
),
reigns AS (
    SELECT *, max(merit) FILTER (player_id = holder)
        OVER (PARTITION BY title_id ORDER BY play_number) = best AS still_level
    FROM race JOIN last_sole_leaders USING (title_id)
    WHERE play_number >= since
)
SELECT
    min(title) AS title, title_id,
    min(player) FILTER (player_id = holder) AS player,
    holder AS player_id,
    max(wins) FILTER (player_id = holder) AS wins,
    max(decided_plays) FILTER (player_id = holder) AS decided_plays
FROM reigns
GROUP BY title_id, holder
HAVING bool_and(still_level);

-- Each player's runs of wins in their own competitive plays. Sitting out breaks no run.
--   longest_streak: The most wins in a row
--   current_streak: The wins in a row up to their latest play
--   game_id: The game that ended their longest run, the latest if there are several
CREATE VIEW streaks AS
WITH runs AS (
    SELECT player, player_id, losses, count(*) FILTER (won) AS wins, count(*) AS plays,
        arg_max(game_id, play_number) FILTER (won) AS game_id
    FROM (
        SELECT *, count(*) FILTER (NOT won)
            OVER (PARTITION BY player_id ORDER BY play_number) AS losses
        FROM counted_seats WHERE kind = 'competitive'
    )
    GROUP BY player, player_id, losses
)
SELECT
    player, player_id,
    sum(plays)::BIGINT AS competitive_plays,
    max(wins) AS longest_streak,
    arg_max(wins, losses) AS current_streak,
    first(game_id ORDER BY wins DESC, losses DESC) AS game_id
FROM runs
GROUP BY player, player_id;

-- Each player's Elo rating after each competitive play. All start at 1500, and a play changes it
-- by 32 / (n - 1) times the sum of outcome - expectation over the opponents, for n named seats.
--   rating: The rating after the play
--   change: What the play did to it
--   like: counted_plays
CREATE VIEW rating_history AS
WITH RECURSIVE
seats AS MATERIALIZED (
    SELECT *, lag(step, 1, 0) OVER (PARTITION BY player_id ORDER BY step) AS previous
    FROM (
        SELECT game_id, played_on, title, title_id, play_number, player, player_id,
            seat, team, won, place, dense_rank() OVER (ORDER BY play_number) AS step
        FROM (
            FROM counted_seats WHERE kind = 'competitive'
            QUALIFY count(*) OVER (PARTITION BY game_id) > 1
        )
    )
),
-- One round of the recursion for each play. Its seats wait in the keyed table too, under no
-- player, so that a round makes only look-ups by key: a join would scan `seats` every time. Seats
-- are paired within the round, so that only one play's pairs are ever in memory.
elo (player_id, step, rating, change, seated) USING KEY (player_id, step) AS (
    FROM (
        SELECT DISTINCT player_id, 0::BIGINT, 1500::DOUBLE, 0::DOUBLE, NULL FROM seats
        UNION ALL
        SELECT '', step, NULL, NULL,
            list(struct_pack(player_id, previous, seat, team, won, place))
        FROM seats GROUP BY step
    )
    UNION ALL
    SELECT me.player_id, step, me.rating + coalesce(change, 0), change, NULL FROM (
        SELECT step, me, 32 / (len(everyone) - 1) * list_sum(list_transform(everyone, lambda other:
            CASE WHEN are_opponents(me.seat, me.team, other.seat, other.team) THEN
                outcome_of(me.won, me.place, other.won, other.place)
                - 1 / (1 + 10 ** ((other.rating - me.rating) / 400))
            END
        )) AS change
        FROM (
            SELECT step, everyone, unnest(everyone) AS me FROM (
                SELECT s.step, list(struct_pack(s.player_id, rating, seat, team, won, place))
                    AS everyone
                FROM (
                    SELECT step, unnest(seated, recursive := true)
                    FROM (
                        -- A constant '' would not be planned as part of the key.
                        SELECT left(min(player_id), 0) AS player_id, min(step) + 1 AS step FROM elo
                    ) JOIN recurring.elo AS play USING (player_id, step)
                ) AS s
                JOIN recurring.elo AS before
                    ON before.player_id = s.player_id AND before.step = s.previous
                GROUP BY s.step
            )
        )
    )
)
SELECT game_id, played_on, title, title_id, play_number, player, player_id, rating, change
FROM seats JOIN elo USING (player_id, step)
WHERE change IS NOT NULL;

-- Each player's Elo rating now.
--   rank: By rating, among those who are not provisional
--   rating: The rating after their latest play
--   peak: Their highest rating after any play
--   rated_plays: The plays that it rests on
--   provisional: Whether those are fewer than 5
CREATE VIEW ratings AS
SELECT
    CASE WHEN NOT provisional THEN
        rank() OVER (PARTITION BY provisional ORDER BY round(rating, 6) DESC)
    END AS rank,
    *
FROM (
    SELECT
        player, player_id, arg_max(rating, play_number) AS rating, max(rating) AS peak,
        count(*) AS rated_plays, is_provisional(rated_plays) AS provisional
    FROM rating_history
    GROUP BY player, player_id
);

-- NemeStats' points, without its bonuses. A competitive play has 10 for each seat, shared by the
-- weights 1, 2, 3, 5, 8... from last place up. Level seats and unordered losers share equally.
--   points: Their total; each play's share is rounded up if its fraction is above 0.1
--   points_per_play: points / competitive_plays
CREATE VIEW neme_points AS
WITH ordered AS (
    SELECT game_id, seat, won, place, count(*) OVER (PARTITION BY game_id) AS seats,
        row_number() OVER (PARTITION BY game_id ORDER BY won, place DESC NULLS FIRST) AS up
    FROM results SEMI JOIN (FROM counted_plays WHERE kind = 'competitive') USING (game_id)
),
weighted AS (SELECT *, round(((1 + sqrt(5)) / 2) ** (up + 1) / sqrt(5)) AS weight FROM ordered),
shares AS (
    SELECT game_id, seat, 10 * seats * avg(weight) OVER (PARTITION BY game_id, won, place)
        / sum(weight) OVER (PARTITION BY game_id) AS share
    FROM weighted
)
SELECT
    player, player_id, count(*) AS competitive_plays,
    sum(ceil(round(share - 0.1, 9)))::BIGINT AS points,
    points / competitive_plays AS points_per_play
FROM counted_seats JOIN shares USING (game_id, seat)
GROUP BY player, player_id;

-- The highlights of the period: a month or year in review.
--   position: The order in which to read them
--   highlight: What is singled out
--   name: The title, player, place or day that holds it; the first by name in a tie
--   amount: How many
--   unit: Of what
--   game_id: The game, where it is a single one
CREATE VIEW highlights AS
WITH p AS MATERIALIZED (FROM counted_plays WHERE plays > 0),
t AS MATERIALIZED (FROM title_plays),
w AS MATERIALIZED (FROM win_rates WHERE is_chosen_player(player_id)),
candidates (position, highlight, name, amount, unit, game_id) AS (
    SELECT 1, 'played', NULL, sum(plays), 'plays', NULL FROM p
    UNION ALL SELECT 2, 'variety', NULL, count(*), 'titles', NULL FROM t
    UNION ALL SELECT 3, 'new to the table', NULL, count(*), 'titles', NULL FROM t WHERE is_new
    UNION ALL SELECT 4, 'at the table', NULL, round(sum(hours)), 'hours', NULL FROM t
    UNION ALL SELECT 5, 'most played', title, plays, 'plays', NULL FROM t
    UNION ALL SELECT 6, 'most played new title', title, plays, 'plays', NULL FROM t WHERE is_new
    UNION ALL SELECT 7, 'most present', player, plays, 'plays', NULL FROM w
    UNION ALL SELECT 8, 'most wins', player, wins, 'wins', NULL FROM w
    UNION ALL SELECT 9, 'longest win streak', player, longest_streak, 'wins', game_id
        FROM streaks WHERE is_chosen_player(player_id)
    UNION ALL SELECT 10, 'busiest day', played_on::VARCHAR, sum(plays), 'plays', NULL
        FROM p WHERE played_on IS NOT NULL GROUP BY played_on
    UNION ALL SELECT 11, 'longest run of days', first_day::VARCHAR, days, 'days', NULL
        FROM day_streaks
    UNION ALL SELECT 12, 'longest game', title, minutes, 'minutes', game_id FROM p WHERE plays = 1
    UNION ALL SELECT 13, 'favourite place', location, sum(plays), 'plays', NULL
        FROM p WHERE location IS NOT NULL GROUP BY location
)
SELECT * REPLACE (amount::BIGINT AS amount)
FROM candidates
WHERE amount > 0
QUALIFY row_number() OVER (PARTITION BY position ORDER BY amount DESC, name, game_id) = 1;
