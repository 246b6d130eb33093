CREATE TABLE players (
    player_id VARCHAR, player VARCHAR, games BIGINT, last_played DATE, other_names VARCHAR[]
);
COMMENT ON TABLE players IS 'Each person who has a seat in some game.';
COMMENT ON COLUMN players.player_id IS 'The permanent id';
COMMENT ON COLUMN players.player IS 'The name that every table uses';
COMMENT ON COLUMN players.games IS 'The number of games in which they have a seat';
COMMENT ON COLUMN players.last_played IS 'The date of their latest game';
COMMENT ON COLUMN players.other_names IS 'Other names that they were recorded under';

CREATE TABLE titles (
    title_id VARCHAR, title VARCHAR, games BIGINT, last_played DATE, other_names VARCHAR[]
);
COMMENT ON TABLE titles IS 'Each title or expansion of some game.';
COMMENT ON COLUMN titles.title_id IS 'The permanent id';
COMMENT ON COLUMN titles.title IS 'The name that every table uses';
COMMENT ON COLUMN titles.games IS 'The number of games of it, or with it';
COMMENT ON COLUMN titles.last_played IS 'The date of its latest game';
COMMENT ON COLUMN titles.other_names IS 'Other names that it was recorded under';

-- What the archive's own log makes of the ids that it touches.
CREATE TABLE cache.renames (kind VARCHAR, recorded_id VARCHAR, id VARCHAR, name VARCHAR);

-- The rows of counted.sql.
CREATE TABLE cache.names (
    kind VARCHAR, id VARCHAR, name VARCHAR, games BIGINT, last_played DATE, other_names VARCHAR[]
);
