"""Putting patterns to work: testing them on other data, recommending, and finding their rows."""
