"""Between the tables and the numerics."""
