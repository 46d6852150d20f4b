"""Files and race databases, read into the input tables."""
