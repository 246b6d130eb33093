"""One game: folding its log, looking into it, and the write path."""
