"""One module or package for each screen. None imports another, or the app."""
