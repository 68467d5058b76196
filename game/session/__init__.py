"""A line in, a screen out. There is no console, thread or blocking here."""
