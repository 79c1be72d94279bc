"""Labelled stretches of tokens to tags and back, in the BILUO scheme: begin, inside, last, unit and outside."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from extractor.nlp.lexicon import Floats
from extractor.nlp.tokens import Ints

_BEGIN, _INSIDE, _LAST, _UNIT = range(4)
_SETTLED = 0.97


class Decoded(NamedTuple):
    """Half-open ranges of tokens, as arrays."""

    kinds: Ints
    firsts: Ints
    stops: Ints
    chances: Floats  # the mean, over its tokens, that they are of its kind
    sharpness: Floats  # the chance of its least likely tag: that it starts and ends just here


def tag_count(kinds: int) -> int:
    return 1 + 4 * kinds


def encode(spans: Iterable[tuple[int, int, int]], count: int) -> Ints:
    """The tags of `count` tokens, from each span's kind, first and stop. Of two spans that overlap, the first wins."""
    tags = np.zeros(count, dtype=np.intp)
    for kind, first, stop in spans:
        if first < stop and not tags[first:stop].any():
            base = 1 + 4 * kind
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


def decode(chances: Floats) -> Decoded:
    """The likeliest spans, from each token's chance of each tag."""
    tags = np.concatenate([[0], chances.argmax(axis=1), [0]])
    broken = np.flatnonzero(_penalties(chances.shape[1])[tags[:-1], tags[1:]])
    if len(broken):
        # The likeliest tags nearly always fit together; search only between the settled tokens around a misfit.
        best = chances[np.arange(len(chances)), tags[1:-1]]
        closes = ((tags[1:-1] - 1) % 4 >= _LAST) & (best > _SETTLED)
        settled = np.flatnonzero(np.concatenate([[True], closes, [True]]))
        for place in np.unique(settled.searchsorted(broken, "right")):
            low, high = settled[place - 1], min(settled[place], len(chances))
            # A settled token ends a span or is outside, so what follows it starts afresh.
            tags[low + 1 : high + 1] = _best_path(chances[low:high])
    inside = np.flatnonzero(tags[1:-1])
    tags = tags[inside + 1]
    kinds, places = np.divmod(tags - 1, 4)
    opens, closes = np.flatnonzero((places == _BEGIN) | (places == _UNIT)), np.flatnonzero(places >= _LAST)
    of_kind = chances[inside[:, None], 1 + 4 * kinds[:, None] + np.arange(4)].sum(axis=1)
    means = np.add.reduceat(of_kind, opens) / (closes + 1 - opens)
    return Decoded(
        kinds[opens], inside[opens], inside[closes] + 1, means, np.minimum.reduceat(chances[inside, tags], opens)
    )
