-- Each seat's chance of winning after each turn, as the review gives it. Partners each have their
-- team's. It is computed when a query names it.
--   turn: The turn's number; 0 is the setup
--   chance: From 0 to 1
--   round: The turn's round; 0 for the setup and for categories at the end
--   earlier_games: How many of your games it was learned from; NULL if it is a ruleset's model's
CREATE VIEW win_chances AS
SELECT
    '' AS game_id, 0::BIGINT AS turn, 0::BIGINT AS seat, '' AS player,
    0::DOUBLE AS chance, 0::BIGINT AS round, 0::BIGINT AS earlier_games
WHERE error('name win_chances in the query itself, or in Python use connect(reviews=True)');

-- Each roll or draw that the review can judge. It is computed when a query names it.
--   seat: The seat whose turn it was
--   luck: What it did to that seat's chance of winning, less the mean over all its outcomes
--   what: The event in words
CREATE VIEW luck AS
SELECT
    '' AS game_id, 0::BIGINT AS turn, 0::BIGINT AS seat, '' AS player,
    0::DOUBLE AS luck, '' AS what
WHERE error('name luck in the query itself, or in Python use connect(reviews=True)');

-- The turns that moved a game's chances most, or without chances, those that changed the lead.
-- It is computed when a query names it.
--   seat: The seat that it is about; for a team, one of its seats
--   team: That seat's team, if it has one
--   change: What it did to that seat's chance; NULL for a change of the lead
CREATE VIEW turning_points AS
SELECT
    '' AS game_id, 0::BIGINT AS turn, 0::BIGINT AS round, 0::BIGINT AS seat, '' AS player,
    '' AS team, 0::DOUBLE AS change
WHERE error('name turning_points in the query itself, or in Python use connect(reviews=True)');

-- Each seat of a winning side that was behind at the end of some round. It is computed when a
-- query names it.
--   team: The seat's team, if it has one
--   turn: The last turn of that round
--   round: The round after which it was furthest behind
--   deficit: How far it was behind the leader then
--   lowest_chance: Its lowest chance in the whole game; NULL if the game has no chances
CREATE VIEW game_comebacks AS
SELECT
    '' AS game_id, 0::BIGINT AS seat, '' AS player, '' AS team, 0::BIGINT AS turn,
    0::BIGINT AS round, 0::DOUBLE AS deficit, 0::DOUBLE AS lowest_chance
WHERE error('name game_comebacks in the query itself, or in Python use connect(reviews=True)');
