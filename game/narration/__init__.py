"""Events to prose."""
