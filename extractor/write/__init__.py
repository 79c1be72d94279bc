"""Profiles to files, one module a format."""
