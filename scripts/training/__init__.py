"""Training of the models in extractor/data/models."""
