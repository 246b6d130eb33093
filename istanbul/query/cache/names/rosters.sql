DELETE FROM players;
INSERT INTO players
SELECT * EXCLUDE (kind) FROM cache.names WHERE kind = 'player' AND games > 0 ORDER BY id;

DELETE FROM titles;
INSERT INTO titles
SELECT * EXCLUDE (kind) FROM cache.names WHERE kind = 'title' AND games > 0 ORDER BY id;
