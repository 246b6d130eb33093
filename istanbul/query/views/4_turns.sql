-- Each counted game, and simulated ones if stats_simulated is true.
--   decided: Whether it is finished, rated, and has both a winner and a loser
--   expected: Each seat's fair share of the win: winning seats / seats
--   rounds: Rounds played
--   minutes: The stated length, or else the time that turns took
--   by_turn: Whether its seats' turns were recorded one by one
CREATE VIEW studied_games AS
SELECT
    game_id, ruleset, simulated, player_count, rounds, minutes,
    status = 'finished' AND rated AND expected > 0 AND expected < 1 AS decided,
    expected,
    game_id IN (SELECT game_id FROM turns WHERE seat IS NOT NULL) AS by_turn
FROM games JOIN (
    SELECT game_id, count(*) FILTER (won) / count(*) AS expected
    FROM results GROUP BY game_id HAVING bool_or(is_chosen_player(player_id))
) USING (game_id)
WHERE is_chosen(played_on, title_id)
    AND (status = 'finished' OR coalesce(getvariable('stats_incomplete')::BOOLEAN, true))
    AND CASE WHEN simulated THEN getvariable('stats_simulated')::BOOLEAN ELSE counted END;

-- Each counted game that was recorded turn by turn, and simulated ones if stats_simulated is true.
--   like: studied_games
CREATE VIEW logged_games AS
SELECT * EXCLUDE (by_turn) FROM studied_games WHERE by_turn;

-- Each seat of a decided game with a turn log, guests included.
--   won: Whether the seat won
--   like: logged_games
CREATE VIEW logged_seats AS
SELECT game_id, ruleset, simulated, player_count, rounds, expected, seat, player_id, won
FROM logged_games JOIN results USING (game_id)
WHERE decided;

-- How often the first to play wins, and the second and so on, for each number of players. Of a game
-- that says only who started, the first counts, and at a table of two the second too.
--   seat: The place in the order of play, from 1
--   games: Decided games
--   wins: Those that this seat won
--   like: shares
CREATE VIEW seat_advantage AS
WITH starts AS (
    SELECT game_id, min(seat) FILTER (started) AS first_seat, count(*) AS seats
    FROM results GROUP BY game_id
    HAVING count(DISTINCT coalesce('team ' || team, seat::VARCHAR)) FILTER (started) = 1
        AND NOT bool_and(started)
),
in_order AS (
    SELECT ruleset, simulated, player_count, expected, player_id, won,
        CASE
            WHEN by_turn AND first_seat IS NULL THEN seat
            WHEN by_turn OR seats = 2 THEN (seat - first_seat + seats) % seats + 1
            WHEN seat = first_seat THEN 1
        END AS seat
    FROM studied_games JOIN results USING (game_id) LEFT JOIN starts USING (game_id)
    WHERE decided
)
SELECT
    ruleset, simulated, player_count, seat,
    count(*) AS games, count(*) FILTER (won) AS wins, wins / games AS win_rate,
    wilson(wins, games, -1) AS low, wilson(wins, games, 1) AS high,
    avg(expected) AS fair_rate, verdict_of(games, low, high, fair_rate) AS verdict
FROM in_order
WHERE seat IS NOT NULL AND is_chosen_player(player_id)
GROUP BY ruleset, simulated, player_count, seat;

-- Compares the winners' count of each thing with the others', game by game. It takes the name
-- of a table with game_id, seat and thing.
CREATE MACRO winners_against_others(things) AS TABLE
WITH seats AS MATERIALIZED (FROM logged_seats),
counts AS MATERIALIZED (
    SELECT ruleset, game_id, seat, thing, count(*) AS n
    FROM query_table(things) JOIN seats USING (game_id, seat) GROUP BY ALL
),
per_game AS (
    SELECT ruleset, simulated, game_id, thing,
        avg(coalesce(n, 0)) FILTER (won) AS winner,
        avg(coalesce(n, 0)) FILTER (NOT won) AS other
    FROM seats JOIN (SELECT DISTINCT ruleset, thing FROM counts) USING (ruleset)
    LEFT JOIN counts USING (ruleset, game_id, seat, thing)
    GROUP BY ruleset, simulated, game_id, thing
)
SELECT
    ruleset, simulated, thing, count(*) AS games,
    avg(winner) AS winners, avg(other) AS others, avg(winner - other) AS difference,
    mean_bound(winner - other, -1) AS low, mean_bound(winner - other, 1) AS high,
    verdict_of(games, low, high, 0) AS verdict
FROM per_game
GROUP BY ruleset, simulated, thing;

-- Comebacks: how often a seat wins, by how far it trailed after half of the rounds.
-- It covers games that were recorded turn by turn, or on a pad in rounds.
--   behind: How far the seat's score was from the leader's at halfway
--   seats: Seats that stood so
--   wins: Those that won
--   game_id: One game that was won from there
--   turn: That game's halfway turn
--   like: shares
CREATE VIEW comebacks AS
WITH by_turn AS (
    SELECT s.*, coalesce(arg_max(t.score, t.turn), 0) AS score, max(t.turn) AS turn
    FROM logged_seats AS s
    JOIN turns AS t ON t.game_id = s.game_id AND t.seat = s.seat AND t.round <= s.rounds // 2
    GROUP BY ALL
),
by_round AS (
    SELECT
        g.game_id, ruleset, simulated, player_count, rounds, expected, r.seat, r.player_id, won,
        coalesce(sum(points), 0) AS score, max(s.turn) AS turn
    FROM studied_games AS g JOIN results AS r USING (game_id)
    LEFT JOIN scores AS s ON s.game_id = g.game_id AND s.seat = r.seat AND s.round <= rounds // 2
    -- Plain sheets are of any title, and their rows may be categories.
    WHERE decided AND NOT g.by_turn AND ruleset <> 'scores' AND rounds > 1
    GROUP BY ALL
),
halfway AS (
    SELECT h.* REPLACE (CASE WHEN lowest_wins THEN -score ELSE score END AS score)
    FROM (FROM by_turn UNION ALL BY NAME FROM by_round) AS h JOIN games USING (game_id)
),
gaps AS (
    SELECT *, (max(score) OVER game - score)::BIGINT AS behind, max(turn) OVER game AS middle
    FROM halfway WINDOW game AS (PARTITION BY game_id)
)
SELECT
    ruleset, simulated, behind,
    count(*) AS seats, count(*) FILTER (won) AS wins, wins / seats AS win_rate,
    wilson(wins, seats, -1) AS low, wilson(wins, seats, 1) AS high,
    avg(expected) AS fair_rate, verdict_of(seats, low, high, fair_rate) AS verdict,
    min(game_id) FILTER (won) AS game_id, arg_min(middle, game_id) FILTER (won) AS turn
FROM gaps
WHERE is_chosen_player(player_id)
GROUP BY ruleset, simulated, behind;

-- How long games take, for each number of players.
--   games: Decided games
--   rounds: Their mean number of rounds
--   low: The lower end of that mean's 95% interval
--   high: The upper end of that interval
--   fewest_rounds: The rounds of the shortest
--   game_id: The shortest
--   timed_games: Those with a length in minutes
--   minutes: Their median length
CREATE VIEW pace AS
SELECT
    ruleset, simulated, player_count, count(*) AS games, avg(g.rounds) AS rounds,
    mean_bound(g.rounds, -1) AS low, mean_bound(g.rounds, 1) AS high,
    min(g.rounds) AS fewest_rounds, first(g.game_id ORDER BY g.rounds, g.game_id) AS game_id,
    count(g.minutes) AS timed_games, median(g.minutes) AS minutes
FROM logged_games AS g
WHERE decided
GROUP BY ruleset, simulated, player_count;

-- How long each player takes over a turn, by when the turns were entered.
--   turns: Turns whose length is known
--   median_seconds: Their median length
--   seconds: Their mean length
--   low: The lower end of the mean's 95% interval
--   high: The upper end of that interval
--   longest_seconds: The length of the longest
--   game_id: The game of the longest
--   turn: The longest turn
CREATE VIEW thinking_times AS
SELECT
    ruleset, player, player_id, count(*) AS turns,
    median(t.seconds) AS median_seconds, avg(t.seconds) AS seconds,
    mean_bound(t.seconds, -1) AS low, mean_bound(t.seconds, 1) AS high,
    max(t.seconds) AS longest_seconds,
    first(t.game_id ORDER BY t.seconds DESC, t.game_id, t.turn) AS game_id,
    first(t.turn ORDER BY t.seconds DESC, t.game_id, t.turn) AS turn
FROM turns AS t JOIN logged_games USING (game_id)
WHERE t.seconds IS NOT NULL AND player_id IS NOT NULL
GROUP BY ruleset, player, player_id;
