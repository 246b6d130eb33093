-- Each seat's points in each category of a finished game, on a pad or a sheet. A seat that has
-- other rows, but none in a category that somebody scored in, has 0 there.
--   category: The rows' label, whatever its case. A mere number is a round, and no category
--   points: The seat's points in it, over all rounds
--   won: Whether the seat won; NULL unless the game has both a winner and a loser
CREATE VIEW category_points AS
WITH cells AS MATERIALIZED (
    SELECT game_id, seat, lower(label) AS key, min(label) AS label, sum(points) AS points
    FROM scores SEMI JOIN studied_games USING (game_id)
    GROUP BY game_id, seat, key
),
categories AS (
    SELECT game_id, key, min(label) AS label FROM cells
    WHERE regexp_matches(key, '\pL') AND key <> 'adjustment'
    GROUP BY game_id, key
)
SELECT
    game_id, title, title_id, g.simulated, played_on, lowest_wins, seat, player, player_id,
    min(c.label) OVER (PARTITION BY title_id, key) AS category,
    coalesce(points, 0) AS points,
    CASE WHEN decided THEN won END AS won
FROM categories AS c
JOIN games AS g USING (game_id)
JOIN studied_games USING (game_id)
JOIN results USING (game_id)
JOIN (SELECT DISTINCT game_id, seat FROM cells) USING (game_id, seat)
LEFT JOIN cells USING (game_id, seat, key)
WHERE status = 'finished' AND quantity > 0;

-- What winners do differently: their points in each category of a title against the others'.
--   category: The category
--   games: Decided games in which somebody has a row in it
--   like: differences
CREATE VIEW winning_categories AS
WITH per_game AS (
    SELECT title, title_id, simulated, category, game_id,
        avg(points) FILTER (won) AS winner, avg(points) FILTER (NOT won) AS other
    FROM category_points GROUP BY ALL
)
SELECT
    title, title_id, simulated, category, count(*) AS games,
    avg(winner) AS winners, avg(other) AS others, avg(winner - other) AS difference,
    mean_bound(winner - other, -1) AS low, mean_bound(winner - other, 1) AS high,
    verdict_of(games, low, high, 0) AS verdict
FROM per_game
WHERE winner IS NOT NULL AND other IS NOT NULL
GROUP BY title, title_id, simulated, category;

-- Each player's best in each category of a title: the most points, or the fewest where those win.
--   category: The category
--   best_score: The best points in one game
--   average_score: The mean points in a game
--   games: Finished games that have the category
--   game_id: The first game with the best
--   played_on: The date of that game
CREATE VIEW category_bests AS
SELECT
    title, title_id, simulated, category, player, player_id,
    first(points ORDER BY standing) AS best_score, avg(points) AS average_score,
    count(*) AS games,
    first(game_id ORDER BY standing) AS game_id, first(played_on ORDER BY standing) AS played_on
FROM (
    SELECT *, row_number() OVER (
        ORDER BY CASE WHEN lowest_wins THEN points ELSE -points END, played_on, game_id
    ) AS standing
    FROM category_points WHERE player_id IS NOT NULL
)
GROUP BY title, title_id, simulated, category, player, player_id;

-- How often each player makes a bid or a call, for the fields of a pad that say when it is `made`.
--   bid: The field's name
--   bids: Those in rounds that are closed
--   made: Those that were made
--   share: made / bids
--   low: The lower end of the share's 95% interval
--   high: The upper end of that interval
CREATE VIEW bids_made AS
SELECT
    title, title_id, simulated, field AS bid, player, player_id,
    count(*) AS bids, count(*) FILTER (e.made) AS made, avg(e.made::INT) AS share,
    wilson(sum(e.made::INT), bids, -1) AS low, wilson(sum(e.made::INT), bids, 1) AS high
FROM entries AS e JOIN games USING (game_id) SEMI JOIN studied_games USING (game_id)
WHERE e.made IS NOT NULL AND player_id IS NOT NULL
GROUP BY title, title_id, simulated, field, player, player_id;

-- How two people do when they are in one team against others. Each pair stands in both orders.
--   partner: The team-mate's name
--   partner_id: The team-mate's permanent id
--   games: Decided games in one team
--   wins: Those that the player won
--   like: shares
CREATE VIEW partnerships AS
WITH seats AS MATERIALIZED (
    SELECT DISTINCT game_id, s.simulated, expected, team, player, player_id, won
    FROM studied_games AS s JOIN games USING (game_id) JOIN results USING (game_id)
    WHERE decided AND quantity > 0 AND NOT cooperative
        AND team IS NOT NULL AND player_id IS NOT NULL AND NOT npc
)
SELECT
    me.simulated, me.player, me.player_id, mate.player AS partner, mate.player_id AS partner_id,
    count(*) AS games, count(*) FILTER (me.won) AS wins, wins / games AS win_rate,
    wilson(wins, games, -1) AS low, wilson(wins, games, 1) AS high,
    avg(me.expected) AS fair_rate, verdict_of(games, low, high, fair_rate) AS verdict
FROM seats AS me JOIN seats AS mate USING (game_id, team)
WHERE me.player_id <> mate.player_id
GROUP BY me.simulated, me.player, me.player_id, mate.player, mate.player_id;

-- How often each sum was rolled, against the odds, for the fields of a pad that have `dice`.
--   dice: How many six-sided dice are added up
--   roll: The sum
--   rolls: How often it came up
--   expected: How often fair dice would give it in so many rolls
--   share: Its share of all rolls
--   low: The lower end of the share's 95% interval
--   high: The upper end of that interval
--   fair_share: Its chance with fair dice
--   verdict: above or below that chance; unclear; or too few, under 5 rolls in all
CREATE VIEW rolls_against_odds AS
WITH RECURSIVE odds AS (
    SELECT 0 AS dice, 0::BIGINT AS roll, 1::DOUBLE AS fair_share
    UNION ALL
    SELECT dice + 1, roll + face, sum(fair_share) / 6
    FROM odds, range(1, 7) AS faces (face) WHERE dice < 10 GROUP BY ALL
),
seen AS (
    SELECT title, title_id, simulated, dice, value AS roll, count(*) AS rolls
    FROM entries JOIN games USING (game_id) SEMI JOIN studied_games USING (game_id)
    WHERE value BETWEEN dice AND 6 * dice AND value = floor(value) AND is_chosen_player(player_id)
    GROUP BY ALL
),
counts AS (
    SELECT title, title_id, simulated, dice, odds.roll, coalesce(rolls, 0) AS rolls, n, fair_share
    FROM (SELECT title, title_id, simulated, dice, sum(rolls) AS n FROM seen GROUP BY ALL)
    JOIN odds USING (dice) LEFT JOIN seen USING (title, title_id, simulated, dice, roll)
)
SELECT
    title, title_id, simulated, dice, roll, rolls, n * fair_share AS expected, rolls / n AS share,
    wilson(rolls, n, -1) AS low, wilson(rolls, n, 1) AS high, fair_share,
    verdict_of(n, low, high, fair_share) AS verdict
FROM counts;
