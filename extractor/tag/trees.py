"""Boosted decision trees at run time, in NumPy alone. `scripts/training/trees.py` trains them."""

from functools import cache
from pathlib import Path

import numpy as np

from extractor.tag.lexicon import MODELS
from extractor.tag.network import Floats

_ROWS_AT_ONCE = 2048


class Trees:
    """All nodes stand in one table. A node's children are neighbours, and a leaf leads to itself."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as arrays:
            self._roots, self._columns, self._lefts = (arrays[n].astype(np.intp) for n in ("roots", "columns", "lefts"))
            self._thresholds, self._values, self._depth = arrays["thresholds"], arrays["values"], int(arrays["depth"])

    def chances(self, rows: Floats) -> Floats:
        scores = np.zeros(len(rows), dtype=np.float32)
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            block = rows[start : start + _ROWS_AT_ONCE]
            cells, row_starts = block.ravel(), np.arange(len(block))[:, None] * block.shape[1]
            nodes = self._roots[None, :]
            for _ in range(self._depth):
                goes_right = cells.take(row_starts + self._columns.take(nodes)) > self._thresholds.take(nodes)
                nodes = self._lefts.take(nodes) + goes_right
            scores[start : start + len(block)] = self._values.take(nodes).sum(axis=1)
        return np.asarray(1 / (1 + np.exp(-scores)), dtype=np.float32)


@cache
def trees(name: str) -> Trees:
    """One of the models that ship in the package."""
    return Trees(MODELS / f"{name}.npz")
