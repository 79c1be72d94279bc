"""A page to its publication entries, by two taggers.

A quick one reads the whole page and finds the entries. A slower one, with a memory, reads only the stretches around
them and tells their parts. Where both have read, they vote.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extractor.records import SectionKind
from extractor.segment.entries.features import FULL_LINE, SCRAPED_LINES, entry_features
from extractor.segment.entries.path import (
    GAP_BEFORE,
    IN_TITLE,
    OUTSIDE,
    ROLES,
    TITLE,
    TITLE_END,
    TITLE_START,
    VENUE_AFTER,
    VENUE_BEFORE,
    Reading,
    best_roles,
    readings,
)
from extractor.tag.network import Floats, Network, network
from extractor.tag.tokens import COLUMN, LINE, SPACE, Ints, Tokens, section_code

DETAILS = ("other", "date", "editors", "publisher", "volume", "issue", "pages")

_WORTH_A_LOOK = 0.15
_BEFORE, _AFTER = 10, 24  # tokens of context around an entry; volume and pages come after its venue
_LONG_LIST, _NAME = 200, 3  # tokens
_FINDER_SHARE = 0.25
_UNUSUAL, _LISTED = 0.03, 0.5
_PUBLICATIONS = section_code(SectionKind.PUBLICATIONS)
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
    if not (stretches := likely_stretches(chances)):
        return Entries([], chances, details)
    fit = _fit_with_layout(tokens, features)
    found: list[Reading] = []
    tagged = reader.predict([features[first:stop] for first, stop in stretches])
    for (first, stop), heads in zip(stretches, tagged, strict=True):
        votes = (chances[first:stop] + 1e-5) ** _FINDER_SHARE * (heads["role"] + 1e-5) ** (1 - _FINDER_SHARE)
        votes *= fit[first:stop]
        _keep_venues_on_their_line(votes, features[first:stop])
        chances[first:stop] = votes / votes.sum(axis=1, keepdims=True)
        details[first:stop] = heads["detail"].argmax(axis=1)
        found += readings(best_roles(np.log(chances[first:stop])), first)
    return Entries(_with_whole_lists(tokens, found), chances, details)


def _fit_with_layout(tokens: Tokens, features: Ints) -> Floats:
    """Weights against a title that ends in the middle of a phrase, or runs on past the end of a line that is not full.

    Text under a heading of publications is likelier to be an entry. Inline BibTeX repeats the entry above it, and is
    never one itself.
    """
    gaps, fullness = tokens.column("gap_after"), features[:, -1]
    is_word = tokens.column("shape") > _PUNCTUATION_SHAPE
    runs_on = (gaps <= SPACE) & is_word & np.roll(is_word, -1) & ~_is_scraped(features)
    breaks = (gaps >= LINE) & (fullness != FULL_LINE)
    fit = np.ones((len(tokens), len(ROLES)), dtype=np.float32)
    fit[runs_on, TITLE_END] = fit[np.roll(runs_on, 1), TITLE_START] = _UNUSUAL
    fit[breaks, TITLE] = _UNUSUAL
    fit[tokens.column("section") == _PUBLICATIONS, OUTSIDE] = _LISTED
    for record in _BIBTEX.finditer(tokens.text):
        fit[slice(*tokens.covering(*record.span())), OUTSIDE + 1 :] = 1e-12
    return fit


def _keep_venues_on_their_line(votes: Floats, features: Ints) -> None:
    """A venue that follows a title on one line is that title's, and no tag of the next."""
    titles = np.cumsum(votes.argmax(axis=1) == TITLE_END)
    before_line = np.maximum.accumulate(np.where(features[:, COLUMN["gap_before"]] >= LINE, np.roll(titles, 1), 0)[1:])
    after_title = np.flatnonzero((titles[1:] > before_line) & ~_is_scraped(features[1:])) + 1
    votes[after_title, VENUE_AFTER] += votes[after_title, VENUE_BEFORE]
    votes[after_title, VENUE_BEFORE] *= _UNUSUAL
    votes[after_title, OUTSIDE] += votes[after_title, GAP_BEFORE] / 2


def _is_scraped(features: Ints) -> NDArray[np.bool_]:
    scraped: NDArray[np.bool_] = (features[:, -1] == SCRAPED_LINES[0]) | (features[:, -1] == SCRAPED_LINES[1])
    return scraped


def _with_whole_lists(tokens: Tokens, found: list[Reading]) -> list[Reading]:
    """A list of hundreds of authors outlasts the taggers' memory. It starts where its run of names does."""
    kept: list[Reading] = []
    stop = len(tokens)
    for number, reading in reversed(list(enumerate(found))):
        if reading.stop > stop:  # a name that was taken for a title
            continue
        stop = first = reading.first
        # The list's earlier part may have been read as an entry of its own, with a word or two for a title.
        before = found[max(number - 1, 0)]
        is_split = before.stop >= first and not before.venues and before.title[1] - before.title[0] <= _NAME
        length = reading.title[0] - (before.first if is_split else first)
        if reading.authors and reading.authors[0][0] == first and length > _LONG_LIST:
            gaps, words = tokens.column("gap_before"), tokens.words
            while first and gaps[first] < LINE and (words[first - 1][0].isupper() or words[first - 1] in ",.-'"):
                first -= 1
            if words[first:stop].count(",") > (stop - first) / 8:
                reading = reading._replace(first=first, authors=[(first, reading.authors[0][1]), *reading.authors[1:]])
                stop = first
        kept.append(reading)
    return kept[::-1]


def likely_stretches(chances: Floats) -> list[tuple[int, int]]:
    """The ranges of tokens that may hold an entry, with their context."""
    inside = np.flatnonzero(chances[:, OUTSIDE] < 1 - _WORTH_A_LOOK)
    groups = np.split(inside, np.flatnonzero(np.diff(inside) > _BEFORE + _AFTER) + 1)
    return [
        (max(int(group[0]) - _BEFORE, 0), min(int(group[-1]) + _AFTER, len(chances)))
        for group in groups
        if chances[group, IN_TITLE].sum() > 1
    ]
