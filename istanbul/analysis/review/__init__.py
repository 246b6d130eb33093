"""Game review: win chances, turning points, luck and better moves.

- `summary.review(replay)` gives a `findings.Review`, in a fraction of a second.
- `better.better_moves(replay, progress)` yields each `findings.BetterMove`, in some seconds.
  Its what-if is `draft.branch(replay, move.turn - 1)` with `move.line` added.
- `model.model_of(rules)` is None without a model; its `chances(state)` judges one position.
"""
