-- Whether a game's date and title are among those that the variables choose.
CREATE MACRO is_chosen(day, title_id) AS
(getvariable('stats_since') IS NULL OR day >= getvariable('stats_since')::DATE)
AND (getvariable('stats_until') IS NULL OR day <= getvariable('stats_until')::DATE)
AND (getvariable('stats_titles') IS NULL
    OR list_contains(getvariable('stats_titles')::VARCHAR[], title_id));

-- Whether a player is the chosen one, or nobody is chosen.
CREATE MACRO is_chosen_player(player_id) AS
getvariable('stats_player') IS NULL OR player_id = getvariable('stats_player')::VARCHAR;

-- Whether so few plays are too few for a ranking: fewer than 5.
CREATE MACRO is_provisional(plays) AS plays < 5;

-- Whether two seats of a play are on different sides.
CREATE MACRO are_opponents(seat, team, their_seat, their_team) AS
seat <> their_seat AND (team IS NULL OR team IS DISTINCT FROM their_team);

-- 1 if a seat was ahead of an opponent, 0.5 if level, 0 if behind; NULL if that is not known.
CREATE MACRO outcome_of(won, place, their_won, their_place) AS
CASE WHEN won <> their_won THEN won::DOUBLE ELSE (sign(their_place - place) + 1) / 2 END;

-- The largest h such that h of a list's counts are at least h.
CREATE MACRO h_of(counts) AS
coalesce(len(list_filter(list_reverse_sort(counts), lambda n, i: n >= i)), 0);

-- An end of the 95% Wilson interval of a share: the lower for side -1, the upper for 1.
CREATE MACRO wilson(hits, n, side) AS
CASE WHEN n > 0 THEN least(1, greatest(0,
    (hits + 1.96 ** 2 / 2 + side * 1.96 * sqrt(hits * (n - hits) / n + 1.96 ** 2 / 4))
    / (n + 1.96 ** 2)
)) END;

-- Student's t for a 95% interval: exact up to 4 degrees of freedom, then by its series.
CREATE MACRO t_95(df) AS
CASE
    WHEN df > 4 THEN 1.95996 + 2.3723 / df + 2.8225 / df ** 2 + 2.5558 / df ** 3 + 1.59 / df ** 4
    WHEN df > 0 THEN [12.7062, 4.3027, 3.1824, 2.7764][df]::DOUBLE
END;

-- An aggregate: an end of the 95% interval of a mean. NULL for fewer than two values.
CREATE MACRO mean_bound(x, side) AS
avg(x) + side * t_95(count(x) - 1) * stddev_samp(x) / sqrt(count(x));

-- What an interval says about a baseline: above, below, or unclear if it holds the baseline.
CREATE MACRO verdict_of(n, low, high, baseline) AS
CASE
    WHEN is_provisional(n) THEN 'too few'
    WHEN low > baseline THEN 'above'
    WHEN high < baseline THEN 'below'
    ELSE 'unclear'
END;

-- The chance of a chi-squared value of x or more, by the series of the incomplete gamma function.
CREATE MACRO chi_squared_p(x, df) AS
CASE WHEN x <= 0 THEN 1 WHEN x > 300 THEN 0 ELSE greatest(0, 1 - list_sum(list_transform(
    range(400), lambda k: exp((df / 2 + k) * ln(x / 2) - x / 2 - lgamma(df / 2 + k + 1))
))) END;
