"""A chase as its player sees it."""
