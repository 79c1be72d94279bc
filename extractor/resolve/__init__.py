"""Mentions to one Profile."""
