"""Training of the career tagger, of the step that ties its entities together, and of their confidence."""
