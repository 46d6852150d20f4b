"""Scoring each period from earlier days only, and then learning from it."""
