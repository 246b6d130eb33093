-- Each word that was played in Scrabble and not withdrawn.
--   round: The round, from 1
--   seat: The player's seat
--   word: The whole word, in capitals
--   score: Its points, with cross words and the bingo
--   bingo: Whether it used seven tiles, if known
--   tiles_used: The number of tiles laid, if known
--   letters: Those tiles, with ? for a blank
--   spelled: The word with each blank in lower case
--   square: Where it starts: 8E is across, E8 down
--   cross_words: The other words that it made, with spaces between
--   rack: The rack before it, if that was noted
CREATE VIEW words AS
SELECT
    game_id, turn, round, seat, player, player_id, upper(word) AS word, points AS score, bingo,
    tiles AS tiles_used, letters, word AS spelled, square, cross_words, rack
FROM scrabble_moves
ANTI JOIN (SELECT game_id, turn FROM scrabble_moves WHERE kind = 'withdrawn') USING (game_id, turn)
WHERE word IS NOT NULL;

-- Each player's turns and bingos in each counted game of Scrabble.
--   turns: Turns taken
--   points: Points from them, without withdrawn plays, bonuses, penalties and last racks
--   best_turn: The most points in one turn
--   bingos: Plays of seven tiles that stood; NULL if a play of 50 or more may have been one
CREATE VIEW scrabble_seats AS
WITH taken AS (
    SELECT game_id, seat, player_id, player,
        CASE WHEN withdrawn THEN 0 ELSE points END AS made,
        CASE WHEN withdrawn OR kind IN ('passed', 'exchanged') THEN false
            ELSE coalesce(bingo, CASE WHEN points < 50 THEN false END) END AS is_bingo
    FROM scrabble_moves LEFT JOIN (
        SELECT DISTINCT game_id, turn, true AS withdrawn FROM scrabble_moves WHERE kind = 'withdrawn'
    ) USING (game_id, turn)
    WHERE kind IN ('played', 'scored', 'passed', 'exchanged')
)
SELECT
    game_id, simulated, player_id, player, count(*) AS turns, sum(made) AS points,
    max(made) AS best_turn,
    CASE WHEN count(is_bingo) = count(*) THEN count(*) FILTER (is_bingo) END AS bingos
FROM taken JOIN logged_games USING (game_id)
WHERE player_id IS NOT NULL AND is_chosen_player(player_id)
GROUP BY game_id, simulated, seat, player_id, player;

-- The words of counted games of Scrabble, with their days.
--   played_on: The day of the game
--   like: words
CREATE VIEW best_words AS
SELECT games.simulated, word, score, bingo, player_id, player, played_on, game_id, turn
FROM words JOIN logged_games USING (game_id) JOIN games USING (game_id)
WHERE is_chosen_player(player_id);

-- Each player's points a turn at Scrabble.
--   games: Games played
--   points_a_turn: The mean points of a turn
--   like: scrabble_seats
CREATE VIEW points_a_turn AS
SELECT
    simulated, player_id, min(player) AS player, count(*) AS games, sum(turns) AS turns,
    sum(points) / sum(turns) AS points_a_turn, max(best_turn) AS best_turn
FROM scrabble_seats
GROUP BY simulated, player_id;

-- Each player's bingos a game at Scrabble, in finished games in which they can be told.
--   games: Such games
--   bingos: Plays of seven tiles that stood
--   bingos_a_game: Their mean
--   most: The most in one game
CREATE VIEW bingos AS
SELECT
    simulated, player_id, min(player) AS player, count(*) AS games, sum(bingos) AS bingos,
    avg(bingos) AS bingos_a_game, max(bingos) AS most
FROM scrabble_seats
WHERE bingos IS NOT NULL AND game_id IN (SELECT game_id FROM games WHERE status = 'finished')
GROUP BY simulated, player_id;
