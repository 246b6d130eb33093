"""Pictures of what `istanbul.presentation` works out. None of them knows a game."""
