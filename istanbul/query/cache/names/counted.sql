-- The name in force of each id, also of those that only voided games have.
SELECT kind, id, name, games, last_played,
    list_sort(list_filter(spellings, lambda spelling: lower(spelling) <> lower(name)))
        AS other_names
FROM (
    SELECT
        kind,
        coalesce(r.id, recorded_id) AS id,
        -- The first spelling wins, unless it was typed in haste, all in one case.
        coalesce(any_value(r.name), first(recorded_name ORDER BY
            voided, recorded_name IN (lower(recorded_name), upper(recorded_name)),
            created_at, game_id)) AS name,
        count(DISTINCT game_id) FILTER (NOT voided) AS games,
        max(played_on) FILTER (NOT voided) AS last_played,
        list(DISTINCT recorded_name) AS spellings
    FROM cache.mentions LEFT JOIN cache.renames AS r USING (kind, recorded_id)
    GROUP BY ALL
)
