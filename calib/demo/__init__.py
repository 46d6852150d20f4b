"""Synthetic races and models, for the demo, the tests and the benchmark."""
