"""Stories and saves, seen from outside a chase."""
