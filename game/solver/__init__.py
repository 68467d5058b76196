"""The exact value of every position and choice. The only user of numpy."""
