"""Hints, review, drills and the player's record, as data."""
