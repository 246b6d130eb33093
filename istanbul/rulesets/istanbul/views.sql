-- Each place that a player went to or sent their family member to, and in the dice game each action that they took.
--   choice: The place or the action
CREATE VIEW choices AS
SELECT game_id, turn, round, seat, place AS choice FROM visits
UNION ALL
SELECT game_id, turn, round, seat, action FROM dice_actions;

-- How often each first turn led to a win.
--   opening: The choices of a seat's turn in round 1, in alphabetical order
--   seats: Seats that opened so
--   wins: Those that won
--   like: shares
CREATE VIEW openings AS
SELECT
    ruleset, simulated, opening,
    count(*) AS seats, count(*) FILTER (won) AS wins, wins / seats AS win_rate,
    wilson(wins, seats, -1) AS low, wilson(wins, seats, 1) AS high,
    avg(expected) AS fair_rate, verdict_of(seats, low, high, fair_rate) AS verdict
FROM logged_seats JOIN (
    SELECT game_id, seat, string_agg(choice, ' + ' ORDER BY choice) AS opening
    FROM choices WHERE round = 1 GROUP BY game_id, seat
) USING (game_id, seat)
WHERE is_chosen_player(player_id)
GROUP BY ruleset, simulated, opening;

-- Where winners go: how often a game they make each choice, beside the other players.
--   choice: The place, or the action in the dice game
--   like: differences
CREATE VIEW winning_choices AS
WITH made AS (SELECT game_id, seat, choice AS thing FROM choices)
SELECT * RENAME (thing AS choice) FROM winners_against_others('made');

-- Where winners' rubies come from: rubies a game from each source, beside the other players.
--   source: Where the ruby came from
--   like: differences
CREATE VIEW ruby_sources AS
WITH gained AS (SELECT game_id, seat, source AS thing FROM rubies)
SELECT * RENAME (thing AS source) FROM winners_against_others('gained');

-- What a ruby costs at each source that asks a price.
--   source: Where the ruby came from
--   rubies: Rubies bought there
--   price: The mean price, adding lira and goods
--   low: The lower end of the mean price's 95% interval
--   high: The upper end of that interval
--   lira: The mean lira in the price
--   goods: The mean goods in the price
--   assumed: How many of the prices are our assumption, not seen or printed
CREATE VIEW ruby_costs AS
SELECT
    ruleset, simulated, r.source, count(*) AS rubies, avg(r.price) AS price,
    mean_bound(r.price, -1) AS low, mean_bound(r.price, 1) AS high,
    avg(r.lira) AS lira, avg(r.goods) AS goods, count(*) FILTER (r.assumed) AS assumed
FROM rubies AS r JOIN logged_games USING (game_id)
WHERE r.price IS NOT NULL AND is_chosen_player(player_id)
GROUP BY ruleset, simulated, r.source;

-- How often each face of a die, or each total of two numbered dice, came up. Single numbered dice
-- are left out: they are entered only where one might be turned, which is no fair sample.
--   dice: symbols for the dice game's, totals for pairs of numbered dice
--   face: The face or the total
--   position: The order of the faces
--   throws: How many were seen in all
--   seen: How many showed this
--   share: seen / throws
--   low: The lower end of the share's 95% interval
--   high: The upper end of that interval
--   fair_share: The share with fair dice
CREATE VIEW dice_faces AS
WITH thrown AS MATERIALIZED (
    SELECT simulated, faces, total FROM rolls JOIN logged_games USING (game_id)
    WHERE is_chosen_player(player_id)
),
fair (dice, face, position, fair_share) AS (
    SELECT 'symbols', ['red', 'yellow', 'green', 'blue', 'lira', 'card'][n], n, 1 / 6
    FROM range(1, 7) AS faces (n)
    UNION ALL SELECT 'totals', n::VARCHAR, n, (6 - abs(n - 7)) / 36 FROM range(2, 13) AS sums (n)
),
counts AS MATERIALIZED (
    SELECT simulated, dice, face, count(*) AS seen
    FROM (
        SELECT simulated, false AS is_total, unnest(faces) AS face FROM thrown
        UNION ALL
        SELECT simulated, true, total::VARCHAR FROM thrown WHERE coalesce(len(faces), 2) = 2
    ) JOIN fair USING (face)
    WHERE is_total = (dice = 'totals')
    GROUP BY ALL
)
SELECT *, seen / throws AS share, wilson(seen, throws, -1) AS low, wilson(seen, throws, 1) AS high
FROM (
    SELECT dice, simulated, face, position, throws, coalesce(seen, 0) AS seen, fair_share
    FROM (SELECT simulated, dice, sum(seen)::BIGINT AS throws FROM counts GROUP BY ALL)
    JOIN fair USING (dice) LEFT JOIN counts USING (simulated, dice, face)
);

-- Whether the dice are fair, by Pearson's chi-squared test.
--   chi_squared: The sum of (seen - expected)² / expected
--   p_value: How often fair dice would look at least this uneven
--   verdict: too few if a face is due under 5 times; suspect if p is under 0.01; or looks fair
--   like: dice_faces
CREATE VIEW dice_fairness AS
SELECT
    dice, simulated, throws, chi_squared, chi_squared_p(chi_squared, faces - 1) AS p_value,
    CASE WHEN rarest < 5 THEN 'too few' WHEN p_value < 0.01 THEN 'suspect' ELSE 'looks fair' END
        AS verdict
FROM (
    SELECT dice, simulated, throws, count(*) AS faces, round(min(throws * fair_share), 9) AS rarest,
        sum((seen - throws * fair_share) ** 2 / (throws * fair_share)) AS chi_squared
    FROM dice_faces
    GROUP BY dice, simulated, throws
);
