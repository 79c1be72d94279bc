"""Text to an annotated spaCy `Doc`: tokens, their features, the network, and decoding."""
