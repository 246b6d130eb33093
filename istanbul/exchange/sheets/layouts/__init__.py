"""Where a sheet keeps its players: a module for each family of layouts."""
