"""Owned and wished-for titles, tags and challenges, in a log of the archive's own."""
