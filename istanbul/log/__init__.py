"""Records, checksums, locking, recovery and corrections. This layer knows no game."""
