"""The spaCy pipeline and the trained taggers."""
