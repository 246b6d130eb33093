"""What an archive knows of a title: its plays, how it is won, and what its next game takes over."""
