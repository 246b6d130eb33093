"""SQL over the archive, from a DuckDB cache that keeps itself up to date."""
