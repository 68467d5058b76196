"""A game in progress: dice, the log, the AI and saves."""
