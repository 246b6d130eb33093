"""What to play, from the shelf."""
