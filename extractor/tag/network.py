"""A trained tagger at run time: embeddings, convolutions and a two-way memory, in NumPy alone.

`scripts/training/network.py` is the same network in PyTorch, and writes the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extractor.tag.lexicon import MODELS, lexicon
from extractor.tag.tokens import WORD_COLUMNS, Ints

Floats = NDArray[np.float32]

# A long page goes through in blocks that overlap, so that memory stays flat.
_BLOCK, _OVERLAP = 2048, 96
# Training shows short stretches only. Halving the memory after this many tokens keeps a long list from flooding it.
_FADING = 256


def join(stretches: Sequence[Ints]) -> Ints:
    """Stretches as one stream, each followed by a row of zeros."""
    gap = np.zeros((1, stretches[0].shape[1]), dtype=np.int32)
    return np.concatenate([part for stretch in stretches for part in (stretch, gap)])


def accumulate(keep: Floats, values: Floats) -> None:
    """Along the second axis, in place and in order: values[t] += keep[t] * values[t - 1].

    Joining neighbours halves the sequence, so this takes a few dozen NumPy calls and not two for each token.
    """
    if values.shape[1] > 1:
        odd = values[:, 1::2]
        odd += keep[:, 1::2] * values[:, :-1:2]
        accumulate(keep[:, 1::2] * keep[:, :-1:2], odd)
        values[:, 2::2] += keep[:, 2::2] * values[:, 1:-1:2]


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            settings = json.loads(arrays["settings"].tobytes())
            self._weights = {name: arrays[name].astype(np.float32) for name in arrays if name != "settings"}
        self.heads: dict[str, list[str]] = settings["heads"]
        self._layers: list[int] = settings["layers"]
        for name in [name for name in self._weights if name.startswith(("forgetting_bias", "adding_bias"))]:
            matrix = name.replace("_bias", "")
            self._weights[matrix] = np.concatenate([self._weights[matrix], self._weights.pop(name)], axis=1)
        self._offsets = np.cumsum([0, *settings["columns"][:-1]])

    def predict(self, stretches: Sequence[Ints]) -> list[dict[str, Floats]]:
        """For each stretch of token features and each head, every token's probability of each label."""
        if not stretches:
            return []
        heads = self.predict_joined(stretches)
        bounds = pairwise(np.cumsum([0, *(len(stretch) + 1 for stretch in stretches)]))
        return [{head: chances[low : high - 1] for head, chances in heads.items()} for low, high in bounds]

    def predict_joined(self, stretches: Sequence[Ints]) -> dict[str, Floats]:
        """The same, with a row for each row of `join(stretches)`."""
        stream = join(stretches)
        blocks = []
        for start in range(0, len(stream), _BLOCK):
            early = min(start, _OVERLAP)
            block = stream[start - early : start + _BLOCK + _OVERLAP]
            blocks.append(self._scores(block)[early : early + _BLOCK])
        # With a row for each label, sums over labels run along whole rows, which NumPy does far quicker.
        scores = np.concatenate(blocks).T.copy()
        edges = pairwise(np.cumsum([0, *map(len, self.heads.values())]))
        return {head: _softmax(scores[low:high]).T for head, (low, high) in zip(self.heads, edges, strict=True)}

    def _scores(self, features: Ints) -> Floats:
        weights, rows, words = self._weights, (features[:, 1:] + self._offsets).T.copy(), len(WORD_COLUMNS)
        inputs = [lexicon().vectors(features[:, 0]), self._embed(rows[:words]), self._embed(rows[words:])]
        state: Floats = np.concatenate(inputs, axis=1) @ weights["input"]
        state += weights["input_bias"]
        for number, dilation in enumerate(self._layers):
            state += self._convolve(state, number, dilation) if dilation else self._remember(state, number)
        scores: Floats = state @ weights["output"] + weights["output_bias"]
        return scores

    def _embed(self, columns: NDArray[np.intp]) -> Floats:
        table = self._weights["embeddings"]
        total: Floats = table.take(columns[0], axis=0)
        for column in columns[1:]:
            total += table.take(column, axis=0)
        return total

    def _convolve(self, state: Floats, number: int, dilation: int) -> Floats:
        left, middle, right = self._weights[f"kernel{number}"]
        mixed: Floats = state @ middle
        mixed += self._weights[f"bias{number}"]
        mixed[dilation:] += state[:-dilation] @ left
        mixed[:-dilation] += state[dilation:] @ right
        return np.maximum(mixed, _zeros(mixed.shape[1])[: len(mixed)], out=mixed)

    def _remember(self, state: Floats, number: int) -> Floats:
        """A running average in each direction. Each token says what to add to it, and how much of it to keep.

        Unlike an LSTM's, these gates do not depend on the memory (as in a minGRU), so all are worked out at once.
        """
        weights, (count, width) = self._weights, state.shape
        # A column of ones brings in the biases, which is quicker than adding them row by row.
        both_ways = np.empty((2, count, width + 1), dtype=np.float32)
        both_ways[0, :, :width], both_ways[1, ::-1, :width], both_ways[..., width] = state, state, 1
        # The two directions share each token's row, so that `accumulate` meets half as many rows.
        keep, added = np.empty((2, count, 2, weights[f"leaving{number}"].shape[1]), dtype=np.float32)
        np.matmul(both_ways, weights[f"forgetting{number}"], out=keep.swapaxes(0, 1))
        np.matmul(both_ways, weights[f"adding{number}"], out=added.swapaxes(0, 1))
        with np.errstate(over="ignore", under="ignore"):  # to divide by infinity is to forget all
            np.exp(keep, out=keep)
            keep += 1
            np.divide(1, keep, out=keep)
            added -= keep * added
            keep[_FADING::_FADING] /= 2
            accumulate(keep.reshape(1, count, -1), added.reshape(1, count, -1))
        mixed: Floats = added[:, 0] @ weights[f"leaving{number}"][0]
        mixed += (added[:, 1] @ weights[f"leaving{number}"][1])[::-1]
        return mixed


@cache
def _zeros(width: int) -> Floats:
    """NumPy takes the maximum with an array several times quicker than with a number."""
    return np.zeros((_BLOCK + 2 * _OVERLAP, width), dtype=np.float32)


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=0))
    chances: Floats = raised / raised.sum(axis=0)
    return chances


@cache
def network(name: str) -> Network:
    """One of the taggers that ship in the package."""
    return Network(MODELS / f"{name}.npz")
