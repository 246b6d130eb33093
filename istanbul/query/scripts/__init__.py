"""SQL that a user wrote: its parameters, the files that it writes, and running it."""
