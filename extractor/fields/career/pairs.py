"""Pairs of a head (a role or a degree) and a piece that may belong to it, described for the model that judges them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import repeat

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
_FAR = 999
_MOST_NAMES_COMPARED = 12
_MARKS = {",": 0, "，": 0, "、": 0, ";": 1, "；": 1, "(": 2, "（": 2, ")": 3, "）": 3, ":": 4, "：": 4, ".": 5, "。": 6}
_STOP, _FULL_STOP, _AND, _RESPECTIVELY = 5, 6, 7, 8

# The first columns of a pair's features.
PIECE_KIND, LEFTWARD = 0, 1

Places = NDArray[np.intp]
Columns = list[NDArray[np.generic]]


@cache
def _word_classes() -> dict[str, int]:
    listed = (("conjunctions", _AND), ("respectively", _RESPECTIVELY))
    return _MARKS | {word: number for key, number in listed for word in wordlists.words("career", key)}


def _separators(tokens: Tokens, mentions: Sequence[Mention]) -> NDArray[np.int32]:
    """Running counts of marks, line breaks and sentence ends. The last column counts ends of sentences or lines."""
    classes = np.fromiter(map(_word_classes().get, tokens.words, repeat(-1)), dtype=np.int8, count=len(tokens))
    for mention in mentions:
        classes[mention.first : mention.stop] = -1
    gaps, shapes = tokens.column("gap_after"), tokens.column("shape")
    capital_follows = np.roll((shapes >= 12) & (shapes <= 20), -1)
    initial_or_title = np.roll((shapes == 12) | (shapes == 16) | (shapes == 17) | (shapes == 18), 1)
    ends = (classes == _FULL_STOP) | (classes == _STOP) & (gaps >= SPACE) & capital_follows & ~initial_or_title
    breaks = [gaps == WIDE, gaps >= LINE, gaps == BLANK_LINE, ends, ends | (gaps >= LINE)]
    counts = np.zeros((_RESPECTIVELY + 1 + len(breaks), len(tokens) + 1), dtype=np.int32)
    np.vstack([classes == np.arange(_RESPECTIVELY + 1)[:, None], *breaks]).cumsum(axis=1, out=counts[:, 1:])
    return counts.T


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
        tried: dict[int, int] = {}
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
    """For each mention and each column, the nearest chosen mention before and after it; itself where there is none."""
    count = len(chosen)
    everyone = np.arange(count)[:, None]
    before, after = np.full(chosen.shape, -1), np.full(chosen.shape, count)
    before[1:] = np.maximum.accumulate(np.where(chosen, everyone, -1))[:-1]
    after[:-1] = np.minimum.accumulate(np.where(chosen, everyone, count)[::-1])[-2::-1]
    return np.where(before < 0, everyone, before), np.where(after == count, everyone, after)


class _Layout:
    """The mentions as arrays, and what stands between them."""

    def __init__(self, tokens: Tokens, mentions: Sequence[Mention]) -> None:
        self.kinds, self.firsts, self.stops = np.array([(_KINDS.index(m.kind), m.first, m.stop) for m in mentions]).T
        self.chances, self.notes = np.array([m.chance for m in mentions]), np.array([m.notes for m in mentions])
        self.separators = _separators(tokens, mentions)
        self.sections = (tokens.column("section")[self.firsts] + 1) // 2
        self.stated = (self.kinds[:, None] == np.arange(len(_KINDS))) & (self.chances[:, None] > 0)
        self.counts = np.vstack([np.zeros(len(_KINDS)), self.stated.cumsum(0)])
        self.openings = (self.notes[:, OPENING] * self.chances).cumsum()
        self.befores, self.afters = _neighbours(np.column_stack([self.stated, self.kinds <= _KINDS.index("degree")]))

    def own(self, who: Places) -> Columns:
        lengths = self.stops - self.firsts
        return [values[who] for values in (self.chances, self.notes, lengths, self.sections, self.firsts)]

    def passed(self, heads: Places, pieces: Places) -> Columns:
        """The mentions and marks between the two, and whether the head's sentence says "respectively"."""
        low, high, rows = np.minimum(heads, pieces), np.maximum(heads, pieces), np.arange(len(heads))
        mentions, marks = self.counts[high] - self.counts[low + 1], self.separators
        sentences = marks[self.firsts[heads], -1]
        first = marks[:, -1].searchsorted(sentences)
        stop = np.minimum(marks[:, -1].searchsorted(sentences, "right"), len(marks) - 1)
        return [
            mentions,
            mentions[rows, self.kinds[heads]],
            mentions[rows, self.kinds[pieces]],
            marks[self.firsts[high]] - marks[self.stops[low] - 1],
            marks[stop, _RESPECTIVELY] - marks[first, _RESPECTIVELY],
        ]

    def distance(self, one: Places, other: Places) -> Columns:
        """In tokens, in lines and sentences, and in statements that seem to begin on the way."""
        low, high, nobody = np.minimum(one, other), np.maximum(one, other), one == other
        breaks = self.separators[self.firsts[high], -4::2] - self.separators[self.stops[low] - 1, -4::2]
        tokens = np.where(nobody, _FAR, self.firsts[high] - self.stops[low])
        return [tokens, np.where(nobody[:, None], 9, breaks), self.openings[high] - self.openings[low]]

    def turns(self, heads: Places, pieces: Places, blocks: NDArray[np.integer]) -> Columns:
        """The head's and the piece's turn among their like in the head's sentence or section: "respectively"."""
        low, high = blocks.searchsorted(blocks[heads]), blocks.searchsorted(blocks[heads], "right")
        earlier = [self.counts[low, self.kinds[who]] for who in (heads, pieces)]
        turns = [self.counts[who, self.kinds[who]] - base for who, base in zip((heads, pieces), earlier, strict=True)]
        totals = [self.counts[high, self.kinds[who]] - base for who, base in zip((heads, pieces), earlier, strict=True)]
        lead, surplus = turns[0] - turns[1], totals[0] - totals[1]
        return [*turns, *totals, lead, surplus, surplus - lead]

    def nearest_heads(self) -> Places:
        """Each mention's nearest role or degree. Pieces mostly follow their head, so an earlier one is favoured."""
        before, after, everyone = self.befores[:, -1], self.afters[:, -1], np.arange(len(self.kinds))
        back = np.where(before == everyone, _FAR, self.firsts - self.stops[before])
        forth = np.where(after == everyone, _FAR, self.firsts[after] - self.stops + 6)
        return np.where(back <= forth, before, after)


def describe_pairs(tokens: Tokens, mentions: Sequence[Mention], emails: Sequence[str]) -> tuple[Places, Floats]:
    """The pairs as rows of (head, piece), numbered as in `mentions`, and a row of features for each."""
    groups, standing = _standing(mentions, emails)
    found = np.array(list(_candidates(mentions, groups)), dtype=np.intp).reshape(-1, 3)
    if not len(found):
        return found[:, :2], np.zeros((0, 0), dtype=np.float32)
    heads, pieces, ranks = found.T
    layout, leftward = _Layout(tokens, mentions), pieces < heads
    kinds, notes, nearest = layout.kinds, layout.notes, layout.nearest_heads()[pieces]
    # The piece's other suitor, on its far side; and the head's other choice of that kind, on the head's far side.
    rival_head = np.where(leftward, layout.befores[pieces, -1], layout.afters[pieces, -1])
    rival_piece = np.where(leftward, layout.afters[heads, kinds[pieces]], layout.befores[heads, kinds[pieces]])
    wordings: dict[str, int] = {}
    wording = np.array([wordings.setdefault(mention.text.lower(), len(wordings)) for mention in mentions])
    side = np.where(kinds[pieces] == _KINDS.index("date"), DATE_SIDE, ORGANIZATION_SIDE) + 2 - leftward
    columns = [
        kinds[pieces],
        leftward,
        ranks,
        kinds[heads],
        *layout.own(heads),
        *layout.own(pieces),
        standing[pieces],
        *layout.passed(heads, pieces),
        notes[heads, side],
        notes[pieces, HEAD_SIDE + leftward] + notes[pieces, HEAD_SIDE + 2],
        *layout.distance(heads, pieces),
        *layout.distance(pieces, rival_head),
        *layout.distance(heads, rival_piece),
        *layout.turns(heads, pieces, layout.separators[layout.firsts, -1]),
        *layout.turns(heads, pieces, np.cumsum(np.diff(layout.sections, prepend=0) != 0)),
        kinds[nearest],
        wording[nearest] == wording[heads],
        notes[nearest, CURRENT],
        np.abs(notes[nearest, CURRENT] - notes[heads, CURRENT]),
        np.abs(layout.firsts[nearest] - layout.firsts[pieces]),
        np.array([(1 + m.date.lone + 2 * m.date.ongoing) if m.date else 0 for m in mentions])[pieces],
    ]
    return found[:, :2], np.column_stack(columns).astype(np.float32)
