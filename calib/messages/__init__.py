"""The words for the codes that the numerics and the tables use."""
