"""Saves, the record and solved tables, on disk."""
