"""Typed words to a command or a move."""
