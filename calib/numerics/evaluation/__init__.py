"""Judging probabilities against results."""
