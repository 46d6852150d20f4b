"""Noticing predictions that cannot be taken at face value."""
