-- Each seat's chance of winning after each turn, by the review's model, which is fitted on bots.
-- It is computed when a query names it.
--   turn: The turn's number; 0 is the setup
--   chance: From 0 to 1
CREATE VIEW win_chances AS
SELECT
    '' AS game_id, 0::BIGINT AS turn, 0::BIGINT AS seat, '' AS player,
    0::DOUBLE AS chance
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
