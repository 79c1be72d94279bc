"""Entries to mentions of facts."""
