"""Labelled stretches of tokens to tags and back, in the BILUO scheme: begin, inside, last, unit and outside."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from extractor.tag.network import Floats
from extractor.tag.tokens import Ints

_BEGIN, _INSIDE, _LAST, _UNIT = range(4)
_SETTLED = 0.9


class Tagged(NamedTuple):
    """A half-open range of tokens."""

    kind: str
    first: int
    stop: int
    chance: float = 1.0


def span_labels(kinds: Iterable[str]) -> list[str]:
    return ["O", *(f"{place}-{kind}" for kind in kinds for place in "BILU")]


def encode(spans: Iterable[Tagged], kinds: Sequence[str], count: int) -> Ints:
    """The tags of `count` tokens. Of two spans that overlap, the first wins."""
    tags = np.zeros(count, dtype=np.int32)
    for kind, first, stop, _ in spans:
        if first < stop and not tags[first:stop].any():
            base = 1 + 4 * kinds.index(kind)
            tags[first:stop] = base + _INSIDE
            tags[first], tags[stop - 1] = base + _BEGIN, base + (_LAST if stop - first > 1 else _UNIT)
    return tags


@cache
def _penalties(count: int) -> Floats:
    """Zero where the row's tag may be followed by the column's."""
    kinds, places = np.divmod(np.arange(count) - 1, 4)
    open_after, continues = np.isin(places, (_BEGIN, _INSIDE)), np.isin(places, (_INSIDE, _LAST))
    allowed = np.where(open_after[:, None], continues & (kinds[:, None] == kinds), ~continues)
    return np.where(allowed, 0, -1e6).astype(np.float32)


def _best_path(chances: Floats) -> list[int]:
    """Viterbi, over tokens that no span enters or leaves."""
    penalties = _penalties(chances.shape[1])
    scores = np.log(chances + 1e-9)
    best, steps = penalties[0] + scores[0], []
    for row in scores[1:]:
        reaching = best[:, None] + penalties
        steps.append(reaching.argmax(axis=0))
        best = reaching.max(axis=0) + row
    path = [int((best + penalties[:, 0]).argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]


def decode(chances: Floats, kinds: Sequence[str]) -> list[Tagged]:
    """The likeliest spans. A span's chance is the mean over its tokens that they are of its kind."""
    tags = np.concatenate([[0], chances.argmax(axis=1), [0]])
    broken = np.flatnonzero(_penalties(chances.shape[1])[tags[:-1], tags[1:]])
    if len(broken):
        # The likeliest tags nearly always fit together; search only between the settled tokens around a misfit.
        closes = np.concatenate([chances[:, :1], chances[:, 1 + _LAST :: 4], chances[:, 1 + _UNIT :: 4]], axis=1)
        settled = np.flatnonzero(np.concatenate([[True], closes.max(axis=1) > _SETTLED, [True]]))
        for place in np.unique(settled.searchsorted(broken, "right")):
            low, high = settled[place - 1], min(settled[place], len(chances))
            # A settled token ends a span or is outside, so what follows it starts afresh.
            tags[low + 1 : high + 1] = _best_path(chances[low:high])
    tags = tags[1:-1]
    numbers, places = np.divmod(tags - 1, 4)
    firsts = np.flatnonzero((tags > 0) & ((places == _BEGIN) | (places == _UNIT))).tolist()
    lasts = np.flatnonzero((tags > 0) & (places >= _LAST)).tolist()
    of_kind = chances[np.arange(len(tags))[:, None], 1 + 4 * numbers[:, None] + np.arange(4)].sum(axis=1)
    totals = np.concatenate([[0], np.cumsum(of_kind, dtype=np.float64)]).tolist()
    return [
        Tagged(kinds[numbers[first]], first, last + 1, (totals[last + 1] - totals[first]) / (last + 1 - first))
        for first, last in zip(firsts, lasts, strict=True)
    ]
