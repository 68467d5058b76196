"""Blocks, the vocabulary of every screen, and how they are laid out in lines."""
