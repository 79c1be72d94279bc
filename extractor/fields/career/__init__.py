"""Affiliations and degrees: tagged entities are tied into statements, and statements merged into entries."""
