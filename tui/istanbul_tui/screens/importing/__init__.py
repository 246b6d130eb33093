"""Bringing a file in: `plays` shows what would come, and `sheet` adds the questions."""
