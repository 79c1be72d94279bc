"""A trained tagger at run time: embeddings, convolutions and a two-way LSTM, in NumPy alone.

`scripts/training/network.py` is the same network in PyTorch, and writes the weights.
"""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import isqrt
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extractor.tag.lexicon import MODELS, lexicon
from extractor.tag.tokens import WORD_COLUMNS, Ints

Floats = NDArray[np.float32]

# A long page goes through in blocks that overlap, so that memory stays flat.
_BLOCK, _OVERLAP = 2048, 96
# A step of the LSTM costs about the same for one row as for many, so the text is cut into rows that run side by side.
# Each starts some tokens early, to gather its context.
_RUN_UP = 16


def join(stretches: Sequence[Ints]) -> Ints:
    """Stretches as one stream, each followed by a row of zeros."""
    gap = np.zeros((1, stretches[0].shape[1]), dtype=np.int32)
    return np.concatenate([part for stretch in stretches for part in (stretch, gap)])


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            settings = json.loads(arrays["settings"].tobytes())
            self._weights = {name: arrays[name].astype(np.float32) for name in arrays if name != "settings"}
        self.heads: dict[str, list[str]] = settings["heads"]
        self._layers: list[int] = settings["layers"]
        for number in (number for number, dilation in enumerate(self._layers) if not dilation):
            # The gates are saved as arguments of tanh, and tanh(x) = 2 / (1 + exp(-2x)) - 1.
            for name in ("entering", "recurrent", "bias"):
                self._weights[f"{name}{number}"] *= -2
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
        """The LSTM. One exp serves all gates (in, forget, out, candidate): each is held as one over its sigmoid."""
        entering, recurrent = self._weights[f"entering{number}"], self._weights[f"recurrent{number}"]
        count, size = len(state), recurrent.shape[1]
        # Short rows take fewer steps, but repeat more of the work; the best length grows with the text.
        row = max(_RUN_UP, isqrt(count * _RUN_UP // 5))
        row, run_up = (count, 0) if count <= row + _RUN_UP else (row, _RUN_UP)
        rows = -(-count // row)
        # Before the text the gates' input is zero, which keeps the memory empty.
        gates_in = np.zeros((2, run_up + rows * row, 4 * size), dtype=np.float32)
        for way, ordered in enumerate((state, state[::-1].copy())):
            filled = np.matmul(ordered, entering[way], out=gates_in[way, run_up : run_up + count])
            filled += self._weights[f"bias{number}"][way]
        hidden, memory = np.zeros((2, 2, rows, size), dtype=np.float32)
        sums, gates = np.empty((2, rows, 4 * size), dtype=np.float32), np.empty((4, 2, rows, size), dtype=np.float32)
        # Views and constants are made once: at this size a NumPy call costs more than its arithmetic.
        by_gate = sums.reshape(2, rows, 4, size).transpose(2, 0, 1, 3)
        one, two = np.array(1, np.float32), np.array(2, np.float32)
        let_in, keep, let_out, candidate = gates
        outputs = np.empty((2, rows, row, size), dtype=np.float32)
        with np.errstate(over="ignore", under="ignore"):  # to divide by infinity is to close a gate
            for step in range(run_up + row):
                np.matmul(hidden, recurrent, out=sums)
                sums += gates_in[:, step : step + rows * row : row]
                np.exp(sums, out=sums)
                np.add(by_gate, one, out=gates)
                np.divide(two, candidate, out=candidate)
                candidate -= one
                candidate /= let_in
                memory /= keep
                memory += candidate
                np.tanh(memory, out=hidden)
                hidden /= let_out
                if step >= run_up:
                    outputs[:, :, step - run_up] = hidden
        forward, backward = outputs.reshape(2, -1, size)[:, :count]
        mixed: Floats = np.hstack([forward, backward[::-1]]) @ self._weights[f"leaving{number}"]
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
