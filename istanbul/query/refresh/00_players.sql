DELETE FROM players;
-- The first spelling wins, unless it was typed in haste, all in one case.
INSERT INTO players
SELECT
    player_id,
    first(name_at_table ORDER BY
        name_at_table IN (lower(name_at_table), upper(name_at_table)), created_at, game_id),
    count(DISTINCT game_id)
FROM results JOIN games USING (game_id)
WHERE player_id IS NOT NULL
GROUP BY player_id
ORDER BY player_id;
