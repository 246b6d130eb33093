"""Game review: win chances, turning points, categories, luck and better moves.

- `summary.review(replay, earlier.earlier_games(archive, replay))` gives a `findings.Review` in a
  fraction of a second. `analysis.full_review` adds what is exact, where a game is solved.
- `outline.sections(review)` and `series.review_series(replay, review)` are what front ends draw.
- `better.better_moves(replay, progress)` yields each `findings.BetterMove`, in some seconds.
  Its what-if is `draft.branch(replay, move.turn - 1)`.
- `chances.chances_of(replay, past)` has the chances alone.
"""
