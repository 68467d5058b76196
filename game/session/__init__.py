"""A line in, a screen out. There is no console or thread here."""
