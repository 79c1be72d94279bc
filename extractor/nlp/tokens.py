"""Splitting text into tokens: runs of letters or of digits, and single other characters."""

import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from extractor.document import Span

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

_SPACE, _OTHER, _UNSPACED, _DIGIT, _LOWER, _UPPER = range(6)
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC ITERATION", "HALFWIDTH KATAKANA")


@dataclass(frozen=True)
class Tokens:
    """White space makes no token."""

    text: str
    points: NDArray[np.uint32]  # the text's code points
    starts: Ints
    ends: Ints
    words: list[str]
    unspaced: Flags  # a character of Chinese, Japanese or Korean

    def __len__(self) -> int:
        return len(self.words)

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that a stretch of text touches, as a half-open range."""
        starts, ends = self._edges
        return bisect_right(ends, start), bisect_left(starts, end)

    def span(self, first: int, stop: int) -> Span:
        """The text of a non-empty, half-open range of tokens."""
        starts, ends = self._edges
        return Span(starts[first], ends[stop - 1])

    @cached_property
    def _edges(self) -> tuple[list[int], list[int]]:
        """As lists, which are quicker than arrays to search and index one at a time."""
        return self.starts.tolist(), self.ends.tolist()


@lru_cache(maxsize=20_000)
def _class_of(point: int) -> int:
    character = chr(point)
    if character.isspace():
        return _SPACE
    if character.isdecimal():
        return _DIGIT
    if unicodedata.category(character)[0] not in "LM":
        return _OTHER
    if point >= 0x1100 and unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS):
        return _UNSPACED
    return _UPPER if character.isupper() else _LOWER


_ASCII_CLASSES = np.array([_class_of(point) for point in range(128)], dtype=np.uint8)


def _glued(classes: NDArray[np.uint8]) -> Ints:
    """Where a scraper has joined two blocks, as in "UniversityProfessor", but not inside "NeurIPS"."""
    lower = np.concatenate([np.zeros(5, dtype=bool), classes == _LOWER, np.zeros(3, dtype=bool)])
    capitals = np.flatnonzero((classes == _UPPER) & lower[4:-4])
    around = lower[capitals[:, None] + np.arange(9)]
    glued: Ints = capitals[around[:, 2:5].all(axis=1) & (around[:, :2].all(axis=1) | around[:, 6:].all(axis=1))]
    return glued


def tokenize(text: str) -> Tokens:
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    classes = _ASCII_CLASSES.take(points, mode="clip")
    if not text.isascii():
        others = np.flatnonzero(points > 127)
        distinct, which = np.unique(points[others], return_inverse=True)
        classes[others] = np.array([_class_of(point) for point in distinct.tolist()], dtype=np.uint8)[which]
    runs = np.minimum(classes, _LOWER)
    edges = np.ones(len(points) + 1, dtype=bool)
    edges[1:-1] = (runs[1:] != runs[:-1]) | (runs[1:] < _DIGIT)
    edges[_glued(classes)] = True
    printed = classes != _SPACE
    starts, ends = np.flatnonzero(edges[:-1] & printed), np.flatnonzero(edges[1:] & printed) + 1
    words = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    return Tokens(text, points, starts, ends, words, classes[starts] == _UNSPACED)
