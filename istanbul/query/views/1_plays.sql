-- Each game that counts in statistics: begun, and not voided, ignored, simulated or a what-if.
--   play_number: Orders the games by date, time of day, and then entry
--   plays: How many plays the record stands for
--   minutes: The length of the whole record
--   kind: competitive, cooperative or solo; NULL unless it is finished, rated and has a result
--   expected: Each seat's fair share of a competitive win: winning seats / seats
--   finished: Whether it was played to the end
--   is_new: Whether it is the title's first play, in the period or before it
CREATE VIEW counted_plays AS
WITH tables AS (
    SELECT
        game_id,
        count(*) AS seats,
        count(DISTINCT coalesce('team ' || team, seat::VARCHAR)) FILTER (NOT npc) AS sides,
        count(*) FILTER (won) AS winners,
        count(won) > 0 AS has_result,
        bool_or(is_chosen_player(player_id)) AS has_player
    FROM results
    GROUP BY game_id
),
ever AS (
    SELECT
        game_id, title, title_id, played_on,
        row_number() OVER (
            ORDER BY played_on NULLS FIRST, started_at NULLS FIRST, created_at, game_id
        ) AS play_number,
        quantity AS plays,
        minutes,
        CASE
            WHEN NOT (status = 'finished' AND rated AND quantity > 0) THEN NULL
            WHEN has_result IS NOT TRUE THEN NULL
            WHEN player_count < 2 THEN 'solo'
            WHEN cooperative OR sides < 2 THEN 'cooperative'
            ELSE 'competitive'
        END AS kind,
        CASE WHEN kind = 'competitive' THEN winners / seats END AS expected,
        status = 'finished' AS finished,
        location, player_count, lowest_wins
    FROM games LEFT JOIN tables USING (game_id)
    WHERE begun AND counted AND NOT simulated
        AND (status = 'finished' OR coalesce(getvariable('stats_incomplete')::BOOLEAN, true))
        AND coalesce(has_player, getvariable('stats_player') IS NULL)
)
SELECT * FROM (
    SELECT *, coalesce(
        play_number = min(play_number) FILTER (plays > 0) OVER (PARTITION BY title_id), false
    ) AS is_new
    FROM ever
)
WHERE is_chosen(played_on, title_id);

-- Each named person's seat in a counted play. Guests and non-players have none.
--   won: Whether they won; NULL unless the play has a kind
--   score: Their score, if the game was finished and it is a number
--   like: counted_plays
CREATE VIEW counted_seats AS
SELECT
    game_id, player, player_id, seat, team, place,
    CASE WHEN kind IS NOT NULL THEN won END AS won,
    CASE WHEN finished THEN score END AS score,
    p.* EXCLUDE (game_id, is_new)
FROM counted_plays AS p JOIN results USING (game_id)
WHERE player_id IS NOT NULL AND NOT npc AND plays > 0
-- An import can seat two people together after they were merged.
QUALIFY row_number() OVER (PARTITION BY game_id, player_id ORDER BY results.won DESC, seat) = 1;

-- Each ordered pair of opponents in a competitive play. Team-mates are no pair.
--   outcome: 1 if the player was ahead, 0.5 level, 0 behind; NULL for losers in no known order
--   like: counted_plays
CREATE VIEW pairings AS
WITH seats AS MATERIALIZED (FROM counted_seats WHERE kind = 'competitive')
SELECT
    me.game_id, me.play_number, me.player, me.player_id,
    other.player AS opponent, other.player_id AS opponent_id,
    outcome_of(me.won, me.place, other.won, other.place) AS outcome
FROM seats AS me JOIN seats AS other USING (game_id)
WHERE are_opponents(me.seat, me.team, other.seat, other.team);

-- Each title's counted plays. Expansions are titles too if stats_expansions is true.
--   first_played: The date of its first play in the period
--   last_played: The date of its last play in the period
--   is_new: Whether it had never been played before the period
CREATE VIEW title_plays AS
WITH p AS MATERIALIZED (FROM counted_plays),
uses AS (
    SELECT title, title_id, plays, minutes, played_on, is_new FROM p
    UNION ALL
    SELECT expansion, e.title_id, plays, NULL, played_on, false
    FROM p JOIN expansions AS e USING (game_id)
    WHERE getvariable('stats_expansions')::BOOLEAN AND e.title_id <> p.title_id
)
SELECT
    min(title) AS title, title_id,
    sum(plays)::BIGINT AS plays,
    sum(minutes) / 60 AS hours,
    min(played_on) AS first_played,
    max(played_on) AS last_played,
    bool_or(is_new) AS is_new
FROM uses
GROUP BY title_id;
