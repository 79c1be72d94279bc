"""Pages and records of a fixed layout, read by rules."""
