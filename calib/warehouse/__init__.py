"""The DuckDB file: running SQL on it, its format, and publishing to it."""
