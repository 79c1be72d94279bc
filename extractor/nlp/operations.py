"""The network's arithmetic in NumPy. `scripts/training/operations.py` is the same in PyTorch."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from extractor.nlp.lexicon import Floats
from extractor.nlp.tokens import Flags, Ints

# A memory must fade, so that a list longer than any seen in training cannot flood it.
MOST_KEPT = 0.99
EPSILON = 1e-5


def accumulate(keep: Floats, values: Floats) -> None:
    """In place and in order: values[t] += keep[t] * values[t - 1].

    Joining neighbours halves the sequence, so this takes a few dozen NumPy calls and not two for each token.
    """
    if len(values) > 1:
        odd = values[1::2]
        odd += keep[1::2] * values[:-1:2]
        accumulate(keep[1::2] * keep[:-1:2], odd)
        values[2::2] += keep[2::2] * values[1:-1:2]


def turned(values: Floats) -> Floats:
    """With the second half of the columns upside down."""
    half = values.shape[1] // 2
    return np.concatenate([values[:, :half], values[::-1, half:]], axis=1)


def forget(turned_keep: Floats, opens: Flags) -> None:
    """Let no memory cross from one page to the next, in either direction."""
    later, half = np.flatnonzero(opens[1:]) + 1, turned_keep.shape[1] // 2
    turned_keep[later, :half] = turned_keep[len(opens) - later, half:] = 0


@cache
def _ones(size: int) -> Floats:
    return np.ones(size, dtype=np.float32)


class NumPyOperations:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def array(self, values: Floats) -> Floats:
        return values

    def linear(self, name: str, values: Floats, size: int) -> Floats:
        result: Floats = values @ self._weights[name]
        result += self._weights[f"{name}.bias"]
        return result

    def embed(self, name: str, rows: Ints, count: int, size: int) -> Floats:
        total: Floats = _ones(rows.shape[1]) @ self._weights[name].take(rows, axis=0)
        return total

    def convolve(self, name: str, values: Floats, dilation: int) -> Floats:
        left, middle, right = self._weights[name].reshape(3, values.shape[1], -1)
        mixed: Floats = values @ middle
        mixed += self._weights[f"{name}.bias"]
        mixed[dilation:] += values[:-dilation] @ left
        mixed[:-dilation] += values[dilation:] @ right
        return mixed

    def remember(self, gates: Floats, values: Floats, opens: Flags) -> Floats:
        """Unlike an LSTM's, these gates do not depend on the memory (as in a minGRU), so all are worked out at once."""
        keep, added = turned(gates), turned(values)
        with np.errstate(over="ignore", under="ignore"):  # to divide by infinity is to forget all
            np.exp(keep, out=keep)
            keep += 1
            np.divide(MOST_KEPT, keep, out=keep)
            added -= keep * added
            forget(keep, opens)
            accumulate(keep, added)
        return turned(added)

    def normalize(self, values: Floats) -> Floats:
        scales = 1 / np.sqrt(np.einsum("ij,ij->i", values, values) / values.shape[1] + EPSILON)
        result: Floats = values * scales[:, None]
        return result

    def relu(self, values: Floats) -> Floats:
        return np.maximum(values, 0, out=values)

    def take(self, values: Floats, rows: Ints) -> Floats:
        return values.take(rows, axis=0)

    def join(self, parts: Sequence[Floats]) -> Floats:
        return np.concatenate(parts, axis=1)

    def mean(self, values: Floats, firsts: Ints) -> Floats:
        sizes = (np.append(firsts[1:], len(values)) - firsts).astype(np.float32)
        result: Floats = np.add.reduceat(values, firsts) / sizes[:, None]
        return result

    def share(self, scores: Floats, groups: Ints) -> Floats:
        odds = np.exp(np.minimum(scores[:, 0], 30))
        return (odds / (1 + np.bincount(groups, odds)[groups])).astype(np.float32)[:, None]

    def drop(self, values: Floats) -> Floats:
        return values
