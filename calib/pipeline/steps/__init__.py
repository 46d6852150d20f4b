"""The steps of a run. `flows/run.py` has their order."""
