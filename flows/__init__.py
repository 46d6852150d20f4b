"""Prefect wiring."""
