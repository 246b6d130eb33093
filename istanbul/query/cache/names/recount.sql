DELETE FROM cache.names;
INSERT INTO cache.names
SELECT kind, id, name, games, last_played,
    list_sort(list_filter(spellings, lambda spelling: lower(spelling) <> lower(name)))
FROM (
    SELECT
        kind,
        id,
        -- The first spelling wins, unless it was typed in haste, all in one case.
        coalesce(any_value(given_name), first(recorded_name ORDER BY
            voided, recorded_name IN (lower(recorded_name), upper(recorded_name)),
            created_at, game_id)) AS name,
        count(DISTINCT game_id) FILTER (NOT voided) AS games,
        max(played_on) FILTER (NOT voided) AS last_played,
        list(DISTINCT recorded_name) AS spellings
    FROM cache.named
    GROUP BY kind, id
);

DELETE FROM players;
INSERT INTO players
SELECT * EXCLUDE (kind) FROM cache.names WHERE kind = 'player' AND games > 0 ORDER BY id;

DELETE FROM titles;
INSERT INTO titles
SELECT * EXCLUDE (kind) FROM cache.names WHERE kind = 'title' AND games > 0 ORDER BY id;
