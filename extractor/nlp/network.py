"""The network: one encoder over the page's tokens, and heads for tags, for whose page it is, and for links.

The wiring is written once. `Operations` does the arithmetic: in NumPy at run time, and in PyTorch in training.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from extractor.nlp.features import EDGE, KEY, LEARNT, LINE, PIECE_SIZES, PIECES, PLACE_FEATURES, WORD_FEATURES, Features
from extractor.nlp.lexicon import Floats, lexicon
from extractor.nlp.pairs import MENTION_FEATURES, PAIR_FEATURES, Candidates
from extractor.nlp.scheme import KINDS
from extractor.nlp.tokens import Flags, Ints

Array = Any  # of either library

_LONGEST_SEGMENT, _TOP_OF_PAGE = 16, 700  # tokens
_LINE_LAYERS = ("convolution1", "memory", "convolution1", "memory")
_MENTION_LAYERS = ("convolution1", "memory", "convolution1")


class Operations(Protocol):
    """A weight is asked for by name. Sizes matter only in training, which makes each weight at its first use."""

    def array(self, values: Floats) -> Array: ...
    def linear(self, name: str, values: Array, size: int) -> Array: ...
    def embed(self, name: str, rows: Ints, count: int, size: int) -> Array:
        """For each row of numbers under `count`, the sum of their vectors."""

    def convolve(self, name: str, values: Array, dilation: int) -> Array: ...
    def remember(self, gates: Array, values: Array, opens: Flags) -> Array:
        """Running averages, forward in the first half of the columns and backward in the second, afresh at `opens`."""

    def normalize(self, values: Array) -> Array: ...
    def relu(self, values: Array) -> Array: ...
    def take(self, values: Array, rows: Ints) -> Array: ...
    def join(self, parts: Sequence[Array]) -> Array: ...
    def mean(self, values: Array, firsts: Ints) -> Array:
        """Of each run of rows."""

    def share(self, scores: Array, groups: Ints) -> Array:
        """A column: each score's softmax within its group, where choosing none scores 0."""

    def drop(self, values: Array) -> Array: ...


def _offsets(sizes: Mapping[str, int]) -> Ints:
    return np.cumsum([0, *sizes.values()])[:-1]


def _indicators(values: Ints, sizes: Mapping[str, int]) -> Floats:
    """From a row for each feature, a column for each value of each."""
    count, width = values.shape[1], sum(sizes.values())
    table = np.zeros(count * width, dtype=np.float32)
    table[values + _offsets(sizes)[:, None] + np.arange(0, count * width, width)] = 1
    return table.reshape(count, width)


class Network:
    def __init__(self, operations: Operations, layers: Sequence[str], width: int) -> None:
        self.do, self.layers, self.width = operations, layers, width

    def encode(self, features: Features, opens: Flags) -> Array:
        """A state for each token. `opens` marks the first of each page."""
        do, words = self.do, features.words
        known = do.array(lexicon().vectors(words[:, KEY], words[:, PIECES], words[:, PIECE_SIZES]))
        learnt = do.embed("spellings", words[:, LEARNT] + _offsets(WORD_FEATURES), sum(WORD_FEATURES.values()), 48)
        state = do.take(do.linear("words", do.drop(do.join([known, learnt])), self.width), features.word_of)
        state = do.drop(state + do.linear("places", do.array(_indicators(features.places, PLACE_FEATURES)), self.width))
        for number, layer in enumerate(self.layers):
            if layer == "lines":
                state = state + self._read_lines(f"tokens{number}", state, features["gap_before"], opens)
            else:
                state = state + self._layer(f"tokens{number}", layer, state, opens)
        return do.normalize(state)

    def _layer(self, name: str, layer: str, state: Array, opens: Flags) -> Array:
        do = self.do
        state = do.normalize(state)
        if layer == "memory":
            mixed = do.remember(
                do.linear(f"{name}.gates", state, self.width), do.linear(f"{name}.in", state, self.width), opens
            )
        else:
            mixed = do.relu(do.convolve(f"{name}.in", state, int(layer.removeprefix("convolution"))))
        return do.linear(f"{name}.out", do.drop(mixed), self.width)

    def _stack(self, name: str, layers: Sequence[str], state: Array, opens: Flags) -> Array:
        for number, layer in enumerate(layers):
            state = state + self._layer(f"{name}{number}", layer, state, opens)
        return self.do.normalize(state)

    def _read_lines(self, name: str, state: Array, gaps: Ints, opens: Flags) -> Array:
        """The same layers over whole lines, which see ten times as far: a list's heading, and its other entries."""
        do, everyone = self.do, np.arange(len(gaps))
        line_starts = np.maximum.accumulate(np.where((gaps >= LINE) | opens, everyone, 0))
        starts_segment = (everyone - line_starts) % _LONGEST_SEGMENT == 0
        firsts = np.flatnonzero(starts_segment)
        lines = do.linear(
            f"{name}.in", do.normalize(do.join([do.mean(state, firsts), do.take(state, firsts)])), self.width
        )
        lines = self._stack(f"{name}.lines", _LINE_LAYERS, lines, opens[firsts])
        return do.take(do.linear(f"{name}.out", do.drop(lines), self.width), starts_segment.cumsum() - 1)

    def tags(self, layer: str, state: Array, count: int) -> Array:
        return self.do.linear(f"head.{layer}", state, count)

    def whose(self, state: Array, gaps: Ints, count: int) -> Array:
        """A row for each page."""
        do, everyone = self.do, np.arange(len(gaps))
        places = everyone - np.maximum.accumulate(np.where(gaps == EDGE, everyone, 0))
        top = np.flatnonzero(places < _TOP_OF_PAGE)
        signs, firsts = (
            do.relu(do.linear("whose.signs", do.take(state, top), self.width // 2)),
            np.flatnonzero(places[top] == 0),
        )
        page = do.join([do.normalize(do.mean(signs, firsts)), do.take(state, top[firsts])])
        return do.linear("head.whose", do.relu(do.linear("whose.in", do.drop(page), self.width // 2)), count)

    def mentions(self, state: Array, candidates: Candidates) -> Array:
        """A state for each mention, which has seen the mentions around it."""
        do = self.do
        described = do.array(_indicators(candidates.mention_features, MENTION_FEATURES))
        edges = do.drop(do.join([do.take(state, candidates.firsts), do.take(state, candidates.lasts)]))
        mentions = do.linear("mentions.in", edges, self.width) + do.linear("mentions.described", described, self.width)
        return self._stack("mentions", _MENTION_LAYERS, mentions, candidates.opens)

    def traits(self, mentions: Array, count: int) -> Array:
        return self.do.linear("head.traits", self.do.drop(mentions), count)

    def links(self, mentions: Array, candidates: Candidates, count: int) -> tuple[Array, Array]:
        """Each pair's score alone, and then its scores in the light of its rivals for the anchor and the piece."""
        do, anchors, pieces, size = self.do, candidates.anchors, candidates.pieces, 96
        mentions = do.drop(mentions)
        ours = do.take(do.linear("links.anchor", mentions, size), anchors)
        theirs = do.take(do.linear("links.piece", mentions, size), pieces)
        described = do.linear("links.described", do.array(_indicators(candidates.pair_features, PAIR_FEATURES)), size)
        pairs = do.relu(do.linear("links.in", do.relu(ours + theirs + described) + ours * theirs / 2, size))
        alone = do.linear("head.alone", pairs, 1)
        kinds = candidates.mention_features[0]
        is_organization = kinds[anchors] == KINDS.index("organization")
        rivals = [
            do.share(alone, groups) for groups in (anchors * len(KINDS) + kinds[pieces], 2 * pieces + is_organization)
        ]
        contest = do.relu(
            do.linear("links.again", pairs, size // 2) + do.linear("links.rivals", do.join(rivals), size // 2)
        )
        return alone, do.linear("head.links", contest, count) + alone * do.array(np.eye(1, count, dtype=np.float32))
