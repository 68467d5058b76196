"""The terminal. The only user of prompt_toolkit, with plain mode beside it."""
