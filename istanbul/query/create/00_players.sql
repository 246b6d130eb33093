CREATE TABLE players (player_id VARCHAR, player VARCHAR, games BIGINT);
COMMENT ON TABLE players IS 'Each person who has a seat in some game.';
COMMENT ON COLUMN players.player_id IS 'The permanent id';
COMMENT ON COLUMN players.player IS 'The name that every table uses';
COMMENT ON COLUMN players.games IS 'The number of games in which they have a seat';
