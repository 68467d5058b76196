"""Arguments and wiring, with a small module for each command."""
