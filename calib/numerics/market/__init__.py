"""What the odds say, what a model adds to them, and how they move before the off."""
