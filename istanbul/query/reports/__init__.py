"""The ready reports: which there are, which plays they cover, and how people read them."""
