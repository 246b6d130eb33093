-- Only the mentions whose rows have another id or name than the one in force need any work.
CREATE OR REPLACE TEMP TABLE outdated AS
SELECT m.game_id, m.kind, m.position, n.id, n.name
FROM cache.mentions AS m LEFT JOIN cache.renames AS r USING (kind, recorded_id)
JOIN cache.names AS n ON n.kind = m.kind AND n.id = coalesce(r.id, m.recorded_id)
WHERE n.id <> m.shown_id OR n.name <> m.shown_name;
