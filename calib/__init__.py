"""Calibrated probabilities and expected values for horse-racing models."""
