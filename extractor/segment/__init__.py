"""A Document to sections, and sections to entries."""
