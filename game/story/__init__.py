"""Events to prose, and typed words to commands."""
