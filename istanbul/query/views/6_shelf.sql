-- Each counted play's title, and each expansion that it used.
--   is_expansion: Whether it was used as an expansion
--   like: counted_plays
CREATE VIEW title_uses AS
WITH p AS MATERIALIZED (FROM counted_plays WHERE plays > 0)
SELECT game_id, title_id, played_on, play_number, plays, false AS is_expansion FROM p
UNION ALL
SELECT game_id, e.title_id, played_on, play_number, plays, true
FROM p JOIN expansions AS e USING (game_id)
WHERE e.title_id <> p.title_id;

-- Each title that is owned or wished for.
--   owned: Whether a copy is owned
--   wished: Whether it is wished for, wanted or on order
--   min_players: The fewest players, if known
--   max_players: The most players, if known
--   min_minutes: The shortest time on the box, if known
--   minutes: The longest time on the box, if known
--   expansion: Whether it needs another game to be played
--   plays: Counted plays of it, or with it as an expansion
--   last_played: The date of the latest of those
--   tags: Its tags
CREATE VIEW shelf AS
SELECT
    coalesce(t.title, s.title) AS title, owned, min_players, max_players, minutes,
    coalesce(u.plays, 0) AS plays, u.last_played, wished, min_minutes, expansion,
    coalesce(g.tags, []) AS tags, title_id
FROM shelf_titles AS s
LEFT JOIN titles AS t USING (title_id)
LEFT JOIN (
    SELECT title_id, sum(plays)::BIGINT AS plays, max(played_on) AS last_played
    FROM title_uses GROUP BY title_id
) AS u USING (title_id)
LEFT JOIN (
    SELECT id AS title_id, list_sort(list(tag)) AS tags
    FROM taggings WHERE kind = 'title' GROUP BY id
) AS g USING (title_id)
WHERE owned OR wished;

-- Each player's running totals after each of their plays with a tag: a league or a campaign.
--   tag: The tag's name
--   step: Counts the tag's plays from 1
--   won: Whether they won this play
--   plays: Their plays so far
--   wins: Their wins so far, cooperative ones included
--   points: So far, 1 for each opponent that they finished ahead of, and a half for each level
--   score: The sum of their scores so far
CREATE VIEW tag_history AS
WITH tagged AS (
    SELECT tag, game_id, row_number() OVER (PARTITION BY tag ORDER BY play_number) AS step
    FROM counted_plays JOIN taggings AS t ON t.kind = 'play' AND t.id = game_id
    WHERE plays > 0
),
earned AS (SELECT game_id, player_id, sum(outcome) AS points FROM pairings GROUP BY ALL)
SELECT
    tag, step, game_id, played_on, title, player, player_id, won,
    count(*) OVER so_far AS plays,
    count(*) FILTER (won) OVER so_far AS wins,
    coalesce(sum(e.points) OVER so_far, 0) AS points,
    sum(s.score) OVER so_far AS score
FROM tagged JOIN counted_seats AS s USING (game_id) LEFT JOIN earned AS e USING (game_id, player_id)
WINDOW so_far AS (PARTITION BY tag, player_id ORDER BY step);

-- Each tag's standings now.
--   rank: By points, and then by wins
--   like: tag_history
CREATE VIEW tag_standings AS
SELECT
    tag, rank() OVER (PARTITION BY tag ORDER BY points DESC, wins DESC) AS rank,
    player, player_id, plays, wins, points, score
FROM (FROM tag_history QUALIFY step = max(step) OVER (PARTITION BY tag, player_id));

-- Each use of a title that counts for a challenge. An expansion counts only if it is listed.
--   challenge_id: The challenge's permanent id
CREATE VIEW challenge_plays AS
WITH uses AS (
    SELECT *, first(played_on) OVER (PARTITION BY title_id ORDER BY play_number) AS first_played
    FROM title_uses
),
tables AS (
    SELECT game_id, list(player_id) AS seated, count(*) AS seats
    FROM results WHERE NOT npc GROUP BY game_id
)
SELECT challenge_id, game_id, title_id, played_on, plays
FROM challenges AS c, (FROM uses LEFT JOIN tables USING (game_id)) AS u
WHERE goal <> 'other'
    AND (since IS NULL OR played_on >= since) AND (until IS NULL OR played_on <= until)
    AND NOT list_contains(without_game_ids, game_id)
    AND NOT list_contains(without_title_ids, title_id)
    AND (NOT only_new OR since IS NULL OR first_played >= since)
    AND (len(player_ids) = 0 OR CASE company
        WHEN 'any' THEN list_has_any(seated, player_ids)
        ELSE list_has_all(seated, player_ids) AND (company = 'all' OR seats = len(player_ids))
    END)
    AND CASE WHEN list_contains(title_ids, title_id) THEN goal = 'titles' OR NOT is_expansion
        ELSE NOT only_listed AND NOT is_expansion AND (NOT only_owned
            OR title_id IN (SELECT title_id FROM shelf_titles WHERE owned AND NOT expansion))
    END;

-- The titles of each challenge of titles: those that it lists, and then the most played.
--   challenge_id: The challenge's permanent id
--   counting: The plays that count: at most as many as the challenge asks of a title
CREATE VIEW challenge_titles AS
WITH candidates AS (
    SELECT challenge_id, title_id, sum(plays)::BIGINT AS plays FROM (
        SELECT challenge_id, title_id, plays FROM challenge_plays
        UNION ALL SELECT challenge_id, unnest(title_ids), 0 FROM challenges
        UNION ALL SELECT challenge_id, title_id, 0 FROM challenges, shelf_titles
        WHERE amount = 0 AND only_owned AND NOT only_listed AND owned AND NOT expansion
            AND NOT list_contains(without_title_ids, title_id)
    ) GROUP BY ALL
)
SELECT
    challenge_id, coalesce(t.title, s.title, title_id) AS title, title_id, plays,
    least(plays, times) AS counting
FROM candidates JOIN challenges USING (challenge_id)
LEFT JOIN titles AS t USING (title_id) LEFT JOIN shelf_titles AS s USING (title_id)
WHERE goal = 'titles'
QUALIFY amount = 0 OR amount >= row_number() OVER (
    PARTITION BY challenge_id ORDER BY list_contains(title_ids, title_id) DESC, plays DESC, title_id
);

-- How each challenge stands.
--   challenge: The challenge's name
--   challenge_id: The challenge's permanent id
--   done: The plays or days that count; NULL for a challenge that we cannot follow
--   needed: The plays or days that it takes
--   completed: Whether it is achieved
CREATE VIEW challenge_progress AS
SELECT
    challenge, challenge_id,
    CASE goal
        WHEN 'titles' THEN coalesce(t.counting, 0)
        WHEN 'plays' THEN least(coalesce(p.plays, 0), amount)
        WHEN 'days' THEN coalesce(p.days, 0)
    END::BIGINT AS done,
    CASE goal
        WHEN 'titles' THEN coalesce(nullif(amount, 0), t.titles, 0) * times
        WHEN 'plays' THEN amount
        WHEN 'days' THEN until - since + 1
    END::BIGINT AS needed,
    done >= needed AND needed > 0 AS completed
FROM challenges
LEFT JOIN (
    SELECT challenge_id, sum(counting) AS counting, count(*) AS titles
    FROM challenge_titles GROUP BY ALL
) AS t USING (challenge_id)
LEFT JOIN (
    SELECT challenge_id, sum(plays) AS plays, count(DISTINCT played_on) AS days
    FROM challenge_plays GROUP BY ALL
) AS p USING (challenge_id);
