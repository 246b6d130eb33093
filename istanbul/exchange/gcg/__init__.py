"""GCG, the file format of Scrabble programs: one game, move by move."""
