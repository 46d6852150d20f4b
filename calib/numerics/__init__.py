"""Arrays in, arrays out. Nothing here knows about the database."""
