"""Judging, reasons, drills and ratings, as data."""
