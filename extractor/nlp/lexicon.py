"""What is known of words before any page is seen: pretrained vectors, and the word pairs of registered names."""

from functools import cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from extractor.nlp.tokens import Ints
from extractor.wordlists import DATA

MODELS = DATA / "models"
WORD_START = "▁"
LONGEST_PIECE = 16

Floats = NDArray[np.float32]


def word_key(lower: str) -> int:
    return crc32(lower.encode("utf-8", "replace"))


def pair_keys(word_keys: Ints) -> NDArray[np.uint32]:
    """A key for each word with the next."""
    return (word_keys[:-1] * 1_000_003 + word_keys[1:]).astype(np.uint32)


class Lexicon:
    """Whole words have English vectors. Pieces of words have vectors that are alike across languages."""

    def __init__(self) -> None:
        with np.load(MODELS / "lexicon.npz") as arrays:
            self.digest = bytes(arrays["digest"]).hex()
            self._words, self._pairs, self._pair_flags = arrays["words"], arrays["pairs"], arrays["pair_flags"]
            self._english, self._multilingual, levels = arrays["english"], arrays["multilingual"], arrays["levels"]
            pieces = arrays["pieces"].tobytes().decode().split("\n")
        self._pieces = dict(zip(pieces, range(1, len(pieces) + 1), strict=True))
        # A byte holds two dimensions, each as one of 16 levels.
        self._unpacked = np.stack([np.repeat(levels, 16), np.tile(levels, 16)], axis=1).astype(np.float32)
        self.width: int = 2 * (self._english.shape[1] + self._multilingual.shape[1])

    def longest_piece(self, text: str, start: int) -> tuple[int, int]:
        """The row and the end of the longest piece that starts there; row 0 for an unknown character."""
        for end in range(min(len(text), start + LONGEST_PIECE), start, -1):
            if row := self._pieces.get(text[start:end]):
                return row, end
        return 0, start + 1

    def vectors(self, word_keys: Ints, pieces: Ints, sizes: Ints) -> Floats:
        """Each word's English vector, beside the mean of its pieces' by their sizes."""
        rows = _rows(self._words, word_keys.astype(np.uint32))
        english = self._unpack(self._english, rows)
        english[rows == 0] = 0
        shares = (sizes * (pieces > 0) / np.maximum(sizes.sum(axis=1, keepdims=True), 1)).astype(np.float32)
        multilingual = self._unpack(self._multilingual, pieces[:, 0]) * shares[:, :1]
        for column in range(1, pieces.shape[1]):
            longer = np.flatnonzero(pieces[:, column])
            multilingual[longer] += (
                self._unpack(self._multilingual, pieces[longer, column]) * shares[longer, column, None]
            )
        return np.hstack([english, multilingual])

    def _unpack(self, table: NDArray[np.uint8], rows: Ints) -> Floats:
        vectors: Floats = self._unpacked.take(table[rows], axis=0).reshape(len(rows), 2 * table.shape[1])
        return vectors

    def pair_flags(self, word_keys: Ints) -> NDArray[np.uint8]:
        """For each word with the next, bits: in a registered name (1), at its start (2) or end (4); a place (8)."""
        flags: NDArray[np.uint8] = self._pair_flags[_rows(self._pairs, pair_keys(word_keys))]
        return flags


def _rows(known: NDArray[np.uint32], keys: NDArray[np.uint32]) -> Ints:
    """Each key's place among the sorted known ones, counted from 1; 0 for an unknown key."""
    order, places = keys.argsort(), np.empty(len(keys), dtype=np.intp)
    places[order] = np.minimum(known.searchsorted(keys[order]), len(known) - 1)  # keys in order are found far sooner
    return np.where(known[places] == keys, places + 1, 0)


@cache
def lexicon() -> Lexicon:
    return Lexicon()
