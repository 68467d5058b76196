"""What the author's tools work out about a scenario."""
