"""Pairs of a head (a role or a degree) and a piece that may belong to it, described for the model that judges them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from extractor import wordlists
from extractor.fields.career.mentions import CURRENT, DATE_SIDE, HEAD_SIDE, OPENING, ORGANIZATION_SIDE, Mention
from extractor.tag.career import KINDS
from extractor.tag.network import Floats
from extractor.tag.tokens import BLANK_LINE, LINE, SPACE, WIDE, Tokens
from extractor.values.wording import key_words, same_organization

_KINDS = (*KINDS, "date")
# For each kind of piece: how many to try before and after a head, and within how many tokens.
_TRIED = {
    "organization": (3, 5, 400),
    "date": (2, 3, 70),
    "unit": (2, 3, 45),
    "field": (1, 3, 40),
    "place": (1, 2, 45),
    "advisor": (2, 5, 90),
    "thesis": (1, 1, 90),
}
_CHIEF_ORGANIZATIONS = 3
_MOST_NAMES_COMPARED = 12
_MARKS = {",": 0, "，": 0, "、": 0, ";": 1, "；": 1, "(": 2, "（": 2, ")": 3, "）": 3, ":": 4, "：": 4, ".": 5, "。": 6}
_STOP, _FULL_STOP, _AND, _RESPECTIVELY = 5, 6, 7, 8

# The first columns of a pair's features.
PIECE_KIND, LEFTWARD = 0, 1

Places = NDArray[np.intp]


@cache
def _word_classes() -> dict[str, int]:
    listed = (("conjunctions", _AND), ("respectively", _RESPECTIVELY))
    return _MARKS | {word: number for key, number in listed for word in wordlists.words("career", key)}


def _separators(tokens: Tokens, mentions: Sequence[Mention]) -> NDArray[np.int32]:
    """Running counts of marks, line breaks and sentence ends. The last column counts ends of sentences or lines."""
    known = _word_classes()
    classes = np.array([known.get(word, -1) for word in tokens.words])
    for mention in mentions:
        classes[mention.first : mention.stop] = -1
    gaps, shapes = tokens.column("gap_after"), tokens.column("shape")
    capital_follows = np.roll((shapes >= 12) & (shapes <= 20), -1)
    initial_or_title = np.roll((shapes == 12) | (shapes == 16) | (shapes == 17) | (shapes == 18), 1)
    ends = (classes == _FULL_STOP) | (classes == _STOP) & (gaps >= SPACE) & capital_follows & ~initial_or_title
    breaks = [gaps == WIDE, gaps >= LINE, gaps == BLANK_LINE, ends, ends | (gaps >= LINE)]
    counts = np.column_stack([classes[:, None] == np.arange(_RESPECTIVELY + 1), *breaks]).cumsum(axis=0, dtype=np.int32)
    return np.vstack([np.zeros_like(counts[:1]), counts])


def _standing(mentions: Sequence[Mention], emails: Sequence[str]) -> tuple[list[int], Floats]:
    """Each organization's group of spellings; and how the group stands on the page."""
    spellings = Counter(mention.text for mention in mentions if mention.kind == "organization")
    names: list[str] = []
    groups = {}
    for text, _ in spellings.most_common():
        same = (number for number, name in enumerate(names[:_MOST_NAMES_COMPARED]) if same_organization(name, text))
        groups[text] = next(same, len(names))
        names += [text] * (groups[text] == len(names))
    numbers = [groups[mention.text] if mention.kind == "organization" else -1 for mention in mentions]
    sizes = Counter(number for number in numbers if number >= 0)
    order = {number: place for place, number in enumerate(sizes)}
    hosts = {label for email in emails[:3] for label in email.partition("@")[2].split(".")[:-1]}
    mailed = {
        groups[text] for text in groups for host in hosts if host in key_words(text) or same_organization(host, text)
    }
    most = max(sizes.values(), default=1)
    rows = [(sizes[n], sizes[n] / most, order[n], n in mailed, len(sizes)) if n >= 0 else (0,) * 5 for n in numbers]
    return numbers, np.array(rows, dtype=np.float32)


def _candidates(mentions: Sequence[Mention], groups: list[int]) -> Iterator[tuple[int, int, int]]:
    """A head, a piece, and how many pieces of that kind are nearer on the same side."""
    of_kind, of_group = defaultdict(list), defaultdict(list)
    for number, mention in enumerate(mentions):
        of_kind[mention.kind].append(number)
        if groups[number] >= 0:
            of_group[groups[number]].append(number)
    chief = [*sorted(of_group.values(), key=len, reverse=True)[:_CHIEF_ORGANIZATIONS], of_kind["organization"][:1]]
    for number, head in enumerate(mentions):
        if not head.is_head:
            continue
        tried = {}
        for kind, (before, after, reach) in _TRIED.items():
            if kind == head.kind or (kind in ("field", "thesis") and head.kind != "degree"):
                continue
            pieces, place = of_kind[kind], bisect_left(of_kind[kind], number)
            for side in (pieces[max(0, place - before) : place][::-1], pieces[place : place + after]):
                tried |= {p: rank for rank, p in enumerate(side) if abs(mentions[p].first - head.first) <= reach}
        if head.kind != "organization":
            for pieces in filter(None, chief):
                tried.setdefault(pieces[max(0, bisect_left(pieces, number) - 1)], 9)
        yield from ((number, piece, rank) for piece, rank in tried.items())


def _neighbours(chosen: NDArray[np.bool_]) -> tuple[Places, Places]:
    """For each mention, the nearest chosen one before it and after it; itself where there is none."""
    places, everyone = np.flatnonzero(chosen), np.arange(len(chosen))
    padded = np.concatenate([[-1], places, [-1]])
    before, after = padded[places.searchsorted(everyone)], padded[places.searchsorted(everyone, "right") + 1]
    return np.where(before < 0, everyone, before), np.where(after < 0, everyone, after)


def describe_pairs(tokens: Tokens, mentions: Sequence[Mention], emails: Sequence[str]) -> tuple[Places, Floats]:
    """The pairs as rows of (head, piece), numbered as in `mentions`, and a row of features for each."""
    groups, standing = _standing(mentions, emails)
    found = np.array(list(_candidates(mentions, groups)), dtype=np.intp).reshape(-1, 3)
    if not len(found):
        return found[:, :2], np.zeros((0, 0), dtype=np.float32)
    heads, pieces, ranks = found.T
    kinds, firsts, stops = np.array([(_KINDS.index(m.kind), m.first, m.stop) for m in mentions]).T
    chances, notes = np.array([m.chance for m in mentions]), np.stack([m.notes for m in mentions])
    separators, sections = _separators(tokens, mentions), tokens.column("section")[firsts]
    sections = (sections + 1) // 2
    counts = np.vstack(
        [np.zeros(len(_KINDS)), ((kinds[:, None] == np.arange(len(_KINDS))) & (chances[:, None] > 0)).cumsum(0)]
    )
    openings = (notes[:, OPENING] * (chances > 0) * chances).cumsum()
    rows, leftward = np.arange(len(heads)), pieces < heads

    def between(one: Places, other: Places) -> list[NDArray[np.generic]]:
        low, high = np.minimum(one, other), np.maximum(one, other)
        lines = separators[firsts[high], -4:] - separators[stops[low] - 1, -4:]
        distance = np.where(one == other, 999, firsts[high] - stops[low])
        return [distance, np.where((one == other)[:, None], 9, lines[:, [0, 2]]), openings[high] - openings[low]]

    def within(blocks: NDArray[np.integer]) -> list[NDArray[np.generic]]:
        """The head's and the piece's turn among their like in the head's sentence or section: "respectively"."""
        low, high = blocks.searchsorted(blocks[heads]), blocks.searchsorted(blocks[heads], "right")
        turns = [counts[who, kinds[who]] - counts[low, kinds[who]] for who in (heads, pieces)]
        totals = [counts[high, kinds[who]] - counts[low, kinds[who]] for who in (heads, pieces)]
        return [
            *turns,
            *totals,
            turns[0] - turns[1],
            totals[0] - totals[1],
            totals[0] - totals[1] - turns[0] + turns[1],
        ]

    low, high = np.minimum(heads, pieces), np.maximum(heads, pieces)
    passed = counts[high] - counts[low + 1]
    sentences = separators[firsts, -1]
    sentence_edges = [
        separators[:, -1].searchsorted(sentences[heads], side).clip(0, len(tokens)) for side in ("left", "right")
    ]  # type: ignore[call-overload]
    head_before, head_after = _neighbours(kinds <= 1)
    # The piece's other suitor, on its far side; and the head's other choice of that kind, on the head's far side.
    rival_head = np.where(leftward, head_before[pieces], head_after[pieces])
    of_kind = np.array([_neighbours((kinds == kind) & (chances > 0)) for kind in range(len(_KINDS))])
    rival_piece = of_kind[kinds[pieces], leftward.astype(int), heads]
    nearest = np.where(
        np.where(head_before == np.arange(len(kinds)), 999, firsts - stops[head_before])
        <= np.where(head_after == np.arange(len(kinds)), 999, firsts[head_after] - stops + 6),
        head_before,
        head_after,
    )[pieces]
    wordings = {m.text.lower(): number for number, m in enumerate(mentions)}
    wording = np.array([wordings[m.text.lower()] for m in mentions])
    side = np.where(kinds[pieces] == _KINDS.index("date"), DATE_SIDE, ORGANIZATION_SIDE) + 2 - leftward
    columns = [
        kinds[pieces],
        leftward,
        ranks,
        kinds[heads],
        *(values[who] for who in (heads, pieces) for values in (chances, notes, stops - firsts, sections, firsts)),
        standing[pieces],
        passed,
        passed[rows, kinds[heads]],
        passed[rows, kinds[pieces]],
        separators[firsts[high]] - separators[stops[low] - 1],
        separators[sentence_edges[1], _RESPECTIVELY] - separators[sentence_edges[0], _RESPECTIVELY],
        notes[heads, side],
        notes[pieces, HEAD_SIDE + leftward] + notes[pieces, HEAD_SIDE + 2],
        *between(heads, pieces),
        *between(pieces, rival_head),
        *between(heads, rival_piece),
        *within(sentences),
        *within(np.cumsum(np.diff(sections, prepend=0) != 0)),
        kinds[nearest],
        wording[nearest] == wording[heads],
        notes[nearest, CURRENT],
        np.abs(notes[nearest, CURRENT] - notes[heads, CURRENT]),
        np.abs(firsts[nearest] - firsts[pieces]),
        np.array([(1 + (m.date.lone) + 2 * m.date.ongoing) if m.date else 0 for m in mentions])[pieces],
    ]
    return found[:, :2], np.column_stack(columns).astype(np.float32)
