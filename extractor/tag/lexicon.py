"""What is known of words before any page is seen: pretrained vectors, and the word pairs of registered names."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from extractor.wordlists import DATA

MODELS = DATA / "models"

Hashes = NDArray[np.uint64]


def word_keys(hashes: Hashes) -> NDArray[np.uint32]:
    return hashes.astype(np.uint32)


def pair_keys(hashes: Hashes) -> NDArray[np.uint32]:
    """A key for each word with the next."""
    return (hashes[:-1] * np.uint64(1_000_003) + hashes[1:]).astype(np.uint32)


def _rows(known: NDArray[np.uint32], keys: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Each key's place among the sorted known ones, counted from 1; 0 for an unknown key."""
    order, places = keys.argsort(), np.empty(len(keys), dtype=np.intp)
    places[order] = np.minimum(known.searchsorted(keys[order]), len(known) - 1)  # keys in order are found far sooner
    return np.where(known[places] == keys, places + 1, 0)


class Lexicon:
    """Words are kept as hashes of their lower case alone, so the file holds no text."""

    def __init__(self) -> None:
        with np.load(MODELS / "lexicon.npz") as arrays:
            self._words, self._pairs = arrays["words"], arrays["pairs"]
            self._pair_flags, self._packed, levels = arrays["pair_flags"], arrays["vectors"], arrays["levels"]
        # A byte holds two dimensions, each as one of 16 levels.
        self._unpacked = np.stack([np.repeat(levels, 16), np.tile(levels, 16)], axis=1).astype(np.float32)
        self.width: int = 2 * self._packed.shape[1]

    def rows(self, hashes: Hashes) -> NDArray[np.intp]:
        return _rows(self._words, word_keys(hashes))

    def vectors(self, rows: NDArray[np.integer]) -> NDArray[np.float32]:
        vectors: NDArray[np.float32] = self._unpacked.take(self._packed[rows], axis=0).reshape(len(rows), self.width)
        vectors[rows == 0] = 0
        return vectors

    def pair_flags(self, hashes: Hashes) -> NDArray[np.uint8]:
        """For each word with the next, bits: in a registered name (1), at its start (2) or end (4); a place (8)."""
        flags: NDArray[np.uint8] = self._pair_flags[_rows(self._pairs, pair_keys(hashes))]
        return flags


@cache
def lexicon() -> Lexicon:
    return Lexicon()
