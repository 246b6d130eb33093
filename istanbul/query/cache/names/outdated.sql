-- Only the mentions whose rows have another id or name than the one in force need any work.
CREATE OR REPLACE TEMP TABLE outdated AS
SELECT m.game_id, m.kind, m.position, id, n.name
FROM cache.named AS m JOIN cache.names AS n USING (kind, id)
WHERE id <> m.shown_id OR n.name <> m.shown_name;
