"""A game in progress: dice, the log, seats and the AI."""
