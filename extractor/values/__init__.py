"""A string to a value, knowing nothing of pages."""
