"""A page to its publication entries, by two taggers.

A quick one reads the whole page and finds the entries. A slower one, with a memory, reads only the stretches around
them and tells their parts. Where both have read, they vote.
"""

import re
from typing import NamedTuple

import numpy as np

from extractor.segment.entries_features import FULL_LINE, SCRAPED_LINES, entry_features
from extractor.segment.entries_path import (
    IN_TITLE,
    OUTSIDE,
    ROLES,
    TITLE,
    TITLE_END,
    TITLE_START,
    Reading,
    best_roles,
    readings,
)
from extractor.tag.network import Floats, Network, network
from extractor.tag.tokens import LINE, SPACE, Ints, Tokens

DETAILS = ("other", "date", "editors", "publisher", "volume", "issue", "pages")

_WORTH_A_LOOK = 0.15
_BEFORE, _AFTER = 10, 24  # tokens of context around an entry; volume and pages come after its venue
_FINDER_SHARE = 0.25
_UNUSUAL = 0.2
_BIBTEX = re.compile(r"@[A-Za-z]{4,15}\s?\{(?:[^{}@]|\{(?:[^{}@]|\{[^{}@]{0,200}+\}){0,2000}+\}){0,2000}+\}")
_PUNCTUATION_SHAPE = 7


class Entries(NamedTuple):
    readings: list[Reading]
    chances: Floats  # of each role, for each token of the page
    details: Ints  # each token's place in DETAILS


def find_entries(tokens: Tokens, taggers: tuple[Network, Network] | None = None) -> Entries:
    """`taggers` stand in for the two that ship, while those are being trained."""
    details = np.zeros(len(tokens), dtype=np.int32)
    if not len(tokens):
        return Entries([], np.zeros((0, len(ROLES)), dtype=np.float32), details)
    features = entry_features(tokens)
    finder, reader = taggers or (network("entries"), network("citations"))
    chances = finder.predict([features])[0]["role"]
    if not (stretches := _stretches(chances)):
        return Entries([], chances, details)
    fit = _fit_with_layout(tokens, features)
    found: list[Reading] = []
    tagged = reader.predict([features[first:stop] for first, stop in stretches])
    for (first, stop), heads in zip(stretches, tagged, strict=True):
        votes = (chances[first:stop] + 1e-5) ** _FINDER_SHARE * (heads["role"] + 1e-5) ** (1 - _FINDER_SHARE)
        votes *= fit[first:stop]
        chances[first:stop] = votes / votes.sum(axis=1, keepdims=True)
        details[first:stop] = heads["detail"].argmax(axis=1)
        found += readings(best_roles(np.log(chances[first:stop])), first)
    return Entries(found, chances, details)


def _fit_with_layout(tokens: Tokens, features: Ints) -> Floats:
    """Weights against a title that ends in the middle of a phrase, or runs on past the end of a line that is not full.

    Inline BibTeX repeats the entry above it, and is never one itself.
    """
    gaps, fullness = tokens.column("gap_after"), features[:, -1]
    is_word = tokens.column("shape") > _PUNCTUATION_SHAPE
    runs_on = (
        (gaps <= SPACE)
        & is_word
        & np.roll(is_word, -1)
        & (fullness != SCRAPED_LINES[0])
        & (fullness != SCRAPED_LINES[1])
    )
    breaks = (gaps >= LINE) & (fullness != FULL_LINE)
    fit = np.ones((len(tokens), len(ROLES)), dtype=np.float32)
    fit[runs_on, TITLE_END] = fit[np.roll(runs_on, 1), TITLE_START] = _UNUSUAL
    fit[breaks, TITLE] = _UNUSUAL
    for record in _BIBTEX.finditer(tokens.text):
        fit[slice(*tokens.covering(*record.span())), OUTSIDE + 1 :] = 1e-12
    return fit


def _stretches(chances: Floats) -> list[tuple[int, int]]:
    """The ranges of tokens that may hold an entry, with their context."""
    inside = np.flatnonzero(chances[:, OUTSIDE] < 1 - _WORTH_A_LOOK)
    groups = np.split(inside, np.flatnonzero(np.diff(inside) > _BEFORE + _AFTER) + 1)
    return [
        (max(int(group[0]) - _BEFORE, 0), min(int(group[-1]) + _AFTER, len(chances)))
        for group in groups
        if chances[group, IN_TITLE].sum() > 1
    ]
