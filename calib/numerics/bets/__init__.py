"""Expected values and stakes, with a module for each bet type."""
