"""What the taggers of publications read besides the tokens: the page's habits and each line's neighbours."""

import re
from itertools import repeat

import numpy as np

from extractor.tag.tokens import LINE, Ints, Tokens

_LINE_KINDS = 36
# Recurrence, enclosure, the kinds of this line and of the two on each side, how this line ends,
# and whether it may be wrapped.
EXTRA_COLUMNS = (11, 4, *[_LINE_KINDS + 1] * 5, 6, 7)

FULL_LINE, SCRAPED_LINES = 2, (4, 6)  # values of the last column

_WIDEST_MARGIN, _SCRAPED_LINE = 130, 900  # characters
_TOP = 30  # tokens among which the owner is usually named
_ENCLOSURES = (
    re.compile(r"[(（\[][^()（）\[\]]{1,250}[)）\]]"),
    re.compile(r"[“«「《][^“”«»「」《》]{1,300}[”»」》]|\"(?<![\w.,?]\")[^\"]{8,300}\"|``[^`]{8,300}(?:''|``)"),
)
_MARKS = {",": 1, "，": 1, ";": 1, "、": 1, ".": 2, "。": 2, "．": 2, ")": 3, "]": 3, ":": 4, "!": 4}
_YEAR_SHAPE, _LOWER_SHAPES, _CAPITAL_SHAPES = 1, (8, 11), (12, 20)


def entry_features(tokens: Tokens) -> Ints:
    shapes = tokens.column("shape")
    capitals = (shapes >= _CAPITAL_SHAPES[0]) & (shapes <= _CAPITAL_SHAPES[1])
    extra = np.zeros((len(tokens), len(EXTRA_COLUMNS)), dtype=np.int32)

    # Co-authors recur on a page, and its owner is also named at the top.
    words = tokens.column("word").astype(np.int64) * 4096 + tokens.column("suffix")
    _, firsts, word_of, counts = np.unique(words, return_index=True, return_inverse=True, return_counts=True)
    recurrence = 1 + np.searchsorted((1, 2, 4, 8), counts) + 5 * (firsts < _TOP)
    extra[:, 0] = recurrence[word_of] * (capitals & (shapes != _CAPITAL_SHAPES[0]))

    for kind, pattern in enumerate(_ENCLOSURES, 1):
        edges = tokens.starts.searchsorted([edge for found in pattern.finditer(tokens.text) for edge in found.span()])
        extra[:, 1] += kind * (edges.searchsorted(np.arange(len(tokens)), "right") % 2).astype(np.int32)

    marks = np.frombuffer(bytes(map(_MARKS.get, tokens.words, repeat(0))), dtype=np.uint8)
    starts = np.flatnonzero(tokens.column("gap_before") >= LINE)
    lengths = np.diff(starts, append=len(tokens))
    lower = (shapes >= _LOWER_SHAPES[0]) & (shapes <= _LOWER_SHAPES[1])
    commas, lowers, years = (
        np.add.reduceat(flags.astype(np.int32), starts) for flags in (marks == 1, lower, shapes == _YEAR_SHAPE)
    )
    kinds = 1 + 18 * (years > 0) + 6 * np.searchsorted((4, 24), lengths)
    kinds += 3 * (commas >= 0.13 * lengths) + np.searchsorted((0.1, 0.45), lowers / lengths)
    padded = np.pad(kinds, 2)
    for offset in range(5):
        extra[:, 2 + offset] = np.repeat(padded[offset : offset + len(kinds)], lengths)
    extra[:, 7] = np.repeat(1 + marks[starts + lengths - 1], lengths)
    extra[:, 8] = np.repeat(_fullness(tokens.ends[starts + lengths - 1] - tokens.starts[starts]), lengths)
    return np.hstack([tokens.features, extra])


def _fullness(widths: Ints) -> Ints:
    """For each line: whether the page has a right margin and the line reaches it, or else how long its lines are."""
    ordered = np.sort(widths)
    margin = ordered[len(ordered) * 9 // 10]
    if margin <= _WIDEST_MARGIN and ordered[-1] <= 2 * margin:
        full: Ints = 1 + (widths > 0.75 * margin).astype(np.int32)
        return full
    kinds: Ints = 3 + 2 * (ordered[len(ordered) // 2] < 22) + (widths > _SCRAPED_LINE).astype(np.int32)
    return kinds
