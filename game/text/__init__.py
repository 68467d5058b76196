"""Safe text, grammar, lists and numbers. It knows nothing of chases."""
