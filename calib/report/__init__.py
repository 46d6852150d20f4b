"""The HTML report, its plots, and the same figures for a user's own arrays."""
