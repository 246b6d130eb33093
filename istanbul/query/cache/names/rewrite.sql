UPDATE games AS t SET title = o.name, title_id = o.id
FROM outdated AS o WHERE o.kind = 'title' AND o.position = 0 AND t.game_id = o.game_id;

DELETE FROM expansions WHERE game_id IN (SELECT game_id FROM outdated WHERE kind = 'title');

UPDATE cache.mentions AS t SET shown_id = o.id, shown_name = o.name
FROM outdated AS o WHERE t.game_id = o.game_id AND t.kind = o.kind AND t.position = o.position;

INSERT INTO expansions
SELECT DISTINCT game_id, shown_name, shown_id
FROM cache.mentions SEMI JOIN (FROM outdated WHERE kind = 'title') USING (game_id)
WHERE kind = 'title' AND position > 0 AND NOT voided;

UPDATE cache.listing AS t SET
    title = m.title,
    players = list_transform(t.players, lambda name, seat: coalesce(m.names[seat], name)),
    player_ids = list_transform(t.player_ids, lambda id, seat: m.ids[seat])
FROM (
    SELECT
        game_id,
        any_value(shown_name) FILTER (position = 0) AS title,
        map_from_entries(list((position, shown_name)) FILTER (kind = 'player')) AS names,
        map_from_entries(list((position, shown_id)) FILTER (kind = 'player')) AS ids
    FROM cache.mentions SEMI JOIN outdated USING (game_id)
    GROUP BY game_id
) AS m
WHERE t.game_id = m.game_id;
