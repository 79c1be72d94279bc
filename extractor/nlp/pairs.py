"""Pairs of an anchor and a piece that may belong to it, described for the network."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from extractor.nlp.annotation import Mention
from extractor.nlp.features import BLANK_LINE, LINE, SPACE, WIDE, has_shape
from extractor.nlp.page import Page
from extractor.nlp.scheme import CAREER_KINDS, DATE, KIND, KINDS, LAYERS, REACH
from extractor.nlp.tokens import Flags, Ints
from extractor.values.wording import key_words

_DISTANCES, _COUNTS = (0, 1, 2, 3, 5, 8, 12, 18, 28, 45, 80, 200), (0, 1, 2, 3, 5, 10)
_SIGNS = {",": 1, "，": 1, "、": 1, ";": 2, "；": 2, "(": 3, "（": 3, ")": 4, "）": 4, ".": 5, "。": 6}
_COMMA, _SEMICOLON, _OPENING, _CLOSING, _STOP, _FULL_STOP = range(1, 7)
_SEPARATORS = (
    "commas",
    "semicolons",
    "openings",
    "closings",
    "wide_gaps",
    "lines",
    "blank_lines",
    "sentences",
    "sections",
)
_PASSED = ("heads", "like_anchor", "like_piece", "organizations", "dates")
_DATE_REACH, _CHIEF_ORGANIZATIONS, _TURNS = 70, 3, 5

MENTION_FEATURES = {
    "kind": len(KINDS),
    "tokens_since_previous": len(_DISTANCES) + 1,
    "lines_since_previous": len(_COUNTS) + 1,
    "recurrence": len(_COUNTS) + 1,
    "date_form": 7,
}
PAIR_FEATURES = {
    "anchor_kind": len(KINDS),
    "piece_kind_and_side": 2 * len(KINDS),
    "tokens_between": len(_DISTANCES) + 1,
    **{f"{name}_between": len(_COUNTS) + 1 for name in (*_SEPARATORS, *_PASSED)},
    # In "a B.S. and a Ph.D. in 2001 and 2006", each piece goes with the anchor that has the same turn.
    "difference_of_turns": _TURNS,
    "difference_of_counts": _TURNS,
}

_HEADS = [KIND[kind] for kind in ("role", "degree", "title")]
# For each kind of anchor, a row for each piece that it tries: the piece's kind, its step from the anchor, the reach.
_TRIALS = {
    KIND[anchor]: np.array(
        [(KIND[kind], step, reach) for kind, (before, after, reach) in pieces.items() for step in range(-before, after)]
    ).T
    for anchor, pieces in REACH.items()
}


@dataclass(frozen=True)
class Candidates:
    """The career's mentions in page order, then the papers'; and pairs of them, by their places."""

    firsts: Ints
    lasts: Ints
    opens: Flags  # the first mention of a career, or of papers
    mention_features: Ints  # a row for each feature
    anchors: Ints
    pieces: Ints
    pair_features: Ints


def linkable(page: Page, mentions: Iterable[Mention]) -> list[Mention]:
    """The mentions that can be linked, with the dates near the career's, in the order of `Candidates`."""
    career, papers = list[Mention](), list[Mention]()
    for mention in mentions:
        if mention.kind in LAYERS["career"]:
            career.append(mention)
        elif mention.kind not in LAYERS["person"]:
            papers.append(mention)
    near = np.zeros(len(page.tokens) + 1, dtype=bool)
    for mention in career:
        near[max(mention.first - _DATE_REACH, 0) : mention.stop + _DATE_REACH] = True
    dates = (page.tokens.covering(date.start, date.end) for date in page.dates) if career else ()
    career += [Mention(DATE, first, stop) for first, stop in dates if near[first] and first < stop]
    return [*sorted(career, key=_place), *sorted(papers, key=_place)]


def _place(mention: Mention) -> int:
    return mention.first


def _separators(page: Page, firsts: Ints, stops: Ints) -> Ints:
    """For each of _SEPARATORS, how many come before each token. Signs inside mentions part nothing."""
    features, count = page.features, len(page.tokens)
    signs = np.fromiter(map(_SIGNS.get, page.tokens.words, repeat(0)), dtype=np.int8, count=count)
    signs[(np.bincount(firsts, minlength=count + 1) - np.bincount(stops, minlength=count + 1)).cumsum()[:-1] > 0] = 0
    gaps, shapes, sections = features["gap_after"], features["shape"], features["section"]
    ends = signs == _FULL_STOP
    short_word = has_shape(shapes[:-2], "upper1", "upper1") | has_shape(shapes[:-2], "title2", "title3")
    ends[1:-1] |= (
        (signs[1:-1] == _STOP) & (gaps[1:-1] >= SPACE) & has_shape(shapes[2:], "upper1", "mixed") & ~short_word
    )
    found = [signs == sign for sign in (_COMMA, _SEMICOLON, _OPENING, _CLOSING)]
    found += [gaps == WIDE, gaps >= LINE, gaps == BLANK_LINE, ends, np.append(sections[1:] != sections[:-1], False)]
    counts = np.zeros((len(found), count + 1), dtype=np.intp)
    np.cumsum(found, axis=1, out=counts[:, 1:])
    return counts


def _spellings(page: Page, mentions: Sequence[Mention]) -> dict[int, tuple[str, ...]]:
    text, span = page.tokens.text, page.tokens.span
    return {
        number: key_words(text[slice(*span(mention.first, mention.stop))])
        for number, mention in enumerate(mentions)
        if mention.kind == "organization"
    }


def _pairs(kinds: Ints, firsts: Ints, stops: Ints, chief: Ints) -> tuple[Ints, Ints]:
    """Each anchor with the nearest pieces of each kind, and a role or degree with the page's chief organizations."""
    count = len(kinds)
    by_kind = np.argsort(kinds, kind="stable")
    keys, found = kinds[by_kind] * count + by_kind, []
    for kind, (wanted, steps, reach) in _TRIALS.items():
        anchors = np.flatnonzero(kinds == kind)[:, None]
        places = keys.searchsorted(wanted * count + anchors) + steps
        pieces = by_kind.take(places, mode="clip")
        apart = np.maximum(firsts[pieces] - stops[anchors], firsts[anchors] - stops[pieces])
        found.append((anchors * count + pieces)[(kinds[pieces] == wanted) & (apart <= reach)])
        if "organization" in REACH[KINDS[kind]]:
            found.append((anchors * count + chief).ravel())
    anchors, pieces = np.divmod(np.unique(np.concatenate(found)), count)
    return anchors, pieces


def describe_candidates(page: Page, mentions: Sequence[Mention]) -> Candidates:
    """`mentions` are from `linkable`, and there is at least one."""
    kinds, firsts, stops = np.array([(KIND[mention.kind], mention.first, mention.stop) for mention in mentions]).T
    separators, spellings = _separators(page, firsts, stops), _spellings(page, mentions)
    uses, earliest = Counter(spellings.values()), {spelling: number for number, spelling in reversed(spellings.items())}
    chief = [*list(spellings)[:2], *(earliest[spelling] for spelling, _ in uses.most_common(_CHIEF_ORGANIZATIONS))]
    anchors, pieces = _pairs(kinds, firsts, stops, np.array(chief, dtype=np.intp))

    is_paper = kinds >= len(CAREER_KINDS)
    opens = np.append(True, is_paper[1:] != is_paper[:-1])
    previous = np.where(opens, 0, np.append(0, stops[:-1] - 1))
    lines = separators[_SEPARATORS.index("lines")]
    recurrence = np.zeros(len(kinds), dtype=np.intp)
    recurrence[list(spellings)] = [uses[spelling] for spelling in spellings.values()]
    mention_features = [
        kinds,
        np.searchsorted(_DISTANCES, firsts - previous - 1),
        np.searchsorted(_COUNTS, lines[firsts] - lines[previous]),
        np.searchsorted(_COUNTS, recurrence),
        page.features["date"][firsts] * (kinds == KIND[DATE]),
    ]

    low, high = np.minimum(anchors, pieces), np.maximum(anchors, pieces)
    before = np.zeros((len(kinds) + 1, len(KINDS)), dtype=np.int32)
    np.cumsum(kinds[:, None] == np.arange(len(KINDS)), axis=0, out=before[1:])
    passed, rows = before[high] - before[low + 1], np.arange(len(anchors))
    counts = [
        *(separators[:, firsts[high]] - separators[:, stops[low] - 1]),
        passed[:, _HEADS].sum(axis=1),
        passed[rows, kinds[anchors]],
        passed[rows, kinds[pieces]],
        passed[:, KIND["organization"]],
        passed[:, KIND[DATE]],
    ]
    sentences = (lines + separators[_SEPARATORS.index("sentences")])[firsts] + is_paper * 2 * len(lines)
    opening, closing = sentences.searchsorted(sentences[anchors]), sentences.searchsorted(sentences[anchors], "right")
    turns, totals = (
        [before[who if upto is None else upto, kinds[who]] - before[opening, kinds[who]] for who in (anchors, pieces)]
        for upto in (None, closing)
    )
    pair_features = [
        kinds[anchors],
        2 * kinds[pieces] + (pieces < anchors),
        np.searchsorted(_DISTANCES, firsts[high] - stops[low]),
        *np.searchsorted(_COUNTS, counts),
        *(np.minimum(np.maximum(ours - theirs + _TURNS // 2, 0), _TURNS - 1) for ours, theirs in (turns, totals)),
    ]
    return Candidates(firsts, stops - 1, opens, np.array(mention_features), anchors, pieces, np.array(pair_features))
