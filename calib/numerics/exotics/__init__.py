"""Quinella, wide, exacta, trio and trifecta, as data for the one `Pool`."""
