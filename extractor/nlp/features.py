"""The numbers that the network reads for each token: its word, and its place in the page."""

import re
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np

from extractor import wordlists
from extractor.document import Document, Region
from extractor.nlp.lexicon import WORD_START, lexicon, word_key
from extractor.nlp.tokens import Flags, Ints, Tokens, tokenize
from extractor.nlp.usage import Usage, usage_of
from extractor.records import SectionKind
from extractor.values.dates import FoundDate
from extractor.values.names import fold_name

CUES = ("role", "degree", "organization", "unit", "advisor", "current", "former", "venue", "honour", "title")
SHAPES = (
    *("year", "digit", "digits2", "digits3", "digits4", "digits5", "sign"),
    *("lower1", "lower2", "lower3", "lower4", "upper1", "upper2", "upper3", "upper4", "upper5"),
    *("title2", "title3", "title4", "mixed", "uncased"),
    *(f"{script}_{place}" for script in ("han", "hiragana", "katakana", "hangul") for place in ("first", "later")),
)
_SHAPE = {shape: number for number, shape in enumerate(SHAPES)}
# What stands between two tokens.
GAPS = TOUCHING, SPACE, WIDE, LINE, BLANK_LINE, EDGE = range(6)

_LINE_LENGTHS, _PLACES, _PLACES_IN_LINE = (2, 4, 7, 12, 20, 35, 70, 200), (4, 12, 30, 80, 200, 600), (1, 3, 8, 20)
_RECURRENCES, _USAGE_LEVELS = (1, 2, 4, 8), 7
_SECTIONS = {kind: number for number, kind in enumerate(SectionKind)}
_MARKS = ("heading", "bold", "italic", "link")
_PAIR_FLAGS = 16

# Each feature, with the number of values that it takes.
WORD_FEATURES = {
    "spelling": 12_000,
    "prefix": 1_500,
    "suffix": 2_500,
    "shape": len(SHAPES),
    **{f"usage_{use}": _USAGE_LEVELS for use in Usage._fields},
}
PLACE_FEATURES = {
    "gap_before": len(GAPS),
    "gap_after": len(GAPS),
    "indent": 6,
    "line_length": len(_LINE_LENGTHS) + 1,
    "line_fullness": 4,
    "place_in_line": len(_PLACES_IN_LINE) + 1,
    "place_in_page": len(_PLACES) + 1,
    "section": len(_SECTIONS) + 1,
    "section_heading": 2,
    **dict.fromkeys(_MARKS, 2),
    "date": 7,
    "cue": 2 * len(CUES) + 1,
    "registered_with_previous": _PAIR_FLAGS,
    "registered_with_next": _PAIR_FLAGS,
    "recurrence": len(_RECURRENCES) + 2,
    "also_at_top": 2,
    "also_in_title": 2,
    "also_in_mailbox": 2,
    "enclosure": 4,
}
PLACE = {name: number for number, name in enumerate(PLACE_FEATURES)}

# A word's row holds its key in the lexicon, its pieces and their sizes, and then WORD_FEATURES.
_PIECES = 3
KEY, PIECES, PIECE_SIZES, LEARNT = (
    0,
    slice(1, 1 + _PIECES),
    slice(1 + _PIECES, 1 + 2 * _PIECES),
    slice(1 + 2 * _PIECES, None),
)
WORD = {name: number for number, name in enumerate(WORD_FEATURES, LEARNT.start)}
_pack = struct.Struct(f"={LEARNT.start + len(WORD_FEATURES)}I").pack

_LONGEST_WORD, _TOP, _WIDEST_MARGIN, _SCRAPED_LINE = 40, 30, 130, 900
_OPENS_PIECE, _CONTINUES_PIECE = "^", "+"
_ENCLOSURES = (
    re.compile(r"[(（\[][^()（）\[\]]{1,250}[)）\]]"),
    re.compile(r"[“«「《][^“”«»「」《》]{1,300}[”»」》]|\"(?<![\w.,?]\")[^\"]{8,300}\"|``[^`]{8,300}(?:''|``)"),
)


@dataclass(frozen=True)
class Features:
    words: Ints  # a row for each distinct word
    word_of: Ints  # each token's row in `words`
    places: Ints  # a row for each of PLACE_FEATURES, and a column for each token

    def __getitem__(self, name: str) -> Ints:
        column: Ints = self.places[PLACE[name]] if name in PLACE else self.words[self.word_of, WORD[name]]
        return column


def has_shape(shapes: Ints, first: str, last: str) -> Flags:
    return (shapes >= _SHAPE[first]) & (shapes <= _SHAPE[last])


def describe(
    document: Document, regions: Sequence[Region], tokens: Tokens, dates: Sequence[FoundDate], mailboxes: str
) -> Features:
    """For a page that has tokens."""
    spellings = _spellings(tokens)
    rows = {spelling: row for row, spelling in enumerate(dict.fromkeys(spellings))}
    words = np.frombuffer(b"".join(map(_word_row, rows)), dtype=np.uint32).reshape(len(rows), -1).astype(np.intp)
    word_of = np.fromiter(map(rows.__getitem__, spellings), dtype=np.intp, count=len(tokens))
    features = Features(words, word_of, np.zeros((len(PLACE), len(tokens)), dtype=np.int8))
    _describe_lines(features, tokens)
    _describe_stretches(features, tokens, document, regions, dates)
    _describe_phrases(features, tokens)
    _describe_echoes(features, list(rows), document.title or "", mailboxes)
    return features


def _spellings(tokens: Tokens) -> list[str]:
    """The words. A character of an unspaced script comes with the piece of its run that holds it."""
    if not tokens.unspaced.any():
        return tokens.words
    spellings, places = tokens.words.copy(), np.flatnonzero(tokens.unspaced)
    longest_piece, text, piece, end = lexicon().longest_piece, tokens.text, "", 0
    for place, start in zip(places.tolist(), tokens.starts[places].tolist(), strict=True):
        if opens := start >= end:
            end = longest_piece(text, start)[1]
            piece = text[start:end]
        spellings[place] += (_OPENS_PIECE if opens else _CONTINUES_PIECE) + piece
    return spellings


def _shape(word: str) -> str:
    size = len(word)
    if word.isdecimal():
        return "year" if size == 4 and "1900" <= word < "2100" else f"digits{min(size, 5)}" if size > 1 else "digit"
    if not word[0].isalpha():
        return "sign"
    if word.islower():
        return f"lower{min(size, 4)}"
    if word.isupper():
        return f"upper{min(size, 5)}"
    if word.istitle() and size > 1:
        return f"title{min(size, 4)}"
    return "mixed" if word.lower() != word else "uncased"


def _script(character: str) -> str:
    if "\u3040" <= character <= "\u30ff":
        return "hiragana" if character < "\u30a0" else "katakana"
    return "hangul" if "\uac00" <= character <= "\ud7af" else "han"


@lru_cache(maxsize=60_000)
def _word_row(spelling: str) -> bytes:
    """Packed, since NumPy reads bytes far quicker than tuples. A hash of 0 stands for a word hidden in training."""
    longest_piece, rows, sizes = lexicon().longest_piece, [0] * _PIECES, [0] * _PIECES
    if spelling[1:2] in (_OPENS_PIECE, _CONTINUES_PIECE):
        lower, whole = spelling[0], spelling[2:]
        shape = f"{_script(lower)}_{'first' if spelling[1] == _OPENS_PIECE else 'later'}"
        rows[:2], sizes[:2] = (longest_piece(whole, 0)[0], longest_piece(lower, 0)[0]), (2, 1)
    else:
        word = spelling[:_LONGEST_WORD]
        # Digits are never told apart, so no weight can hold a year, a phone number or a house number.
        lower = whole = "0" * len(word) if word.isdecimal() else word.lower()
        shape, marked, start = _shape(word), WORD_START + lower, 0
        for number in range(_PIECES if word[0].isalpha() else 0):
            if start < len(marked):
                rows[number], end = longest_piece(marked, start)
                sizes[number], start = end - start, end
    return _pack(
        word_key(lower),
        *rows,
        *sizes,
        1 + word_key(whole) % (WORD_FEATURES["spelling"] - 1),
        1 + word_key(lower[:3]) % (WORD_FEATURES["prefix"] - 1),
        1 + word_key(lower[-3:]) % (WORD_FEATURES["suffix"] - 1),
        _SHAPE[shape],
        *_capped(usage_of(lower if lower.isascii() else fold_name(lower))),
    )


@lru_cache(maxsize=8192)
def _capped(usage: Usage) -> tuple[int, ...]:
    return tuple(min(level, _USAGE_LEVELS - 1) for level in usage)


def _describe_lines(features: Features, tokens: Tokens) -> None:
    starts, ends, count = tokens.starts, tokens.ends, len(tokens)
    breaks = np.flatnonzero(tokens.points == ord("\n"))
    lines = breaks.searchsorted(starts)
    skipped, spaces = lines[1:] - lines[:-1], starts[1:] - ends[:-1]
    wide = (spaces > 2) | (tokens.points[starts[1:] - 1] == ord("\t"))
    gaps = np.where(skipped > 0, LINE + (skipped > 1), np.where(wide, WIDE, spaces > 0))
    features["gap_before"][0] = features["gap_after"][-1] = EDGE
    features["gap_before"][1:] = features["gap_after"][:-1] = gaps

    firsts = np.flatnonzero(features["gap_before"] >= LINE)
    lengths = np.append(firsts[1:], count) - firsts
    indents = starts[firsts] - np.append(0, breaks + 1)[lines[firsts]]
    steps = np.sign(indents - np.append(0, indents[:-1]))
    features["indent"][:] = np.repeat(1 + steps + 3 * (indents > 0), lengths)
    features["line_length"][:] = np.repeat(np.searchsorted(_LINE_LENGTHS, lengths), lengths)
    features["line_fullness"][:] = np.repeat(_fullness(ends[firsts + lengths - 1] - starts[firsts]), lengths)
    everyone = np.arange(count)
    features["place_in_line"][:] = np.searchsorted(_PLACES_IN_LINE, everyone - np.repeat(firsts, lengths), "right")
    features["place_in_page"][:] = np.searchsorted(_PLACES, everyone)


def _fullness(widths: Ints) -> Ints:
    """For each line: whether it reaches the page's right margin or, where there is none, is a whole scrape."""
    ordered = np.sort(widths)
    margin = ordered[len(ordered) * 9 // 10]
    has_margin = margin <= _WIDEST_MARGIN and ordered[-1] <= 2 * margin
    fullness: Ints = (widths > 0.75 * margin).astype(np.intp) if has_margin else 2 + (widths > _SCRAPED_LINE)
    return fullness


def _paint(column: Ints, first: int, stop: int, kind: int) -> None:
    """Give a stretch its kind, counted from 1, with its first token told from the rest."""
    if first < stop:
        column[first:stop] = 2 * kind
        column[first] = 2 * kind - 1


def _inside(tokens: Tokens, edges: list[int]) -> Ints:
    """1 for each token in one of these stretches, given as start, end, start, end."""
    places, size = tokens.starts.searchsorted(edges), len(tokens) + 1
    depth = (np.bincount(places[::2], minlength=size) - np.bincount(places[1::2], minlength=size)).cumsum()
    inside: Ints = np.minimum(depth[:-1], 1)
    return inside


def _describe_stretches(
    features: Features, tokens: Tokens, document: Document, regions: Sequence[Region], dates: Sequence[FoundDate]
) -> None:
    for region in regions:
        features["section"][slice(*tokens.covering(region.start, region.end))] = 1 + _SECTIONS[region.kind]
    features["section_heading"][:] = _inside(
        tokens, [edge for region in regions for edge in (region.start, region.body)]
    )
    for kind in _MARKS if document.marks else ():
        features[kind][:] = _inside(
            tokens, [edge for mark in document.marks if mark.kind == kind for edge in mark[1:3]]
        )
    column = features["date"]
    for date in dates:
        _paint(column, *tokens.covering(date.start, date.end), 1 if date.lone else 2 + date.ongoing)
    for number, pattern in enumerate(_ENCLOSURES, 1):
        edges = [edge for found in pattern.finditer(tokens.text) for edge in found.span()]
        features["enclosure"][:] += number * _inside(tokens, edges)


def cue_lists() -> dict[str, list[str]]:
    return {cue: wordlists.words("cues", cue) for cue in CUES}


@cache
def _cue_phrases() -> tuple[dict[tuple[int, ...], int], Ints]:
    """Each listed phrase as its words' keys, with its cue, and each beginning of one with 0; and their first keys."""
    listed = [(number, phrase.lower()) for number, phrases in enumerate(cue_lists().values(), 1) for phrase in phrases]
    tokens = tokenize("\n".join(phrase for _, phrase in listed))
    keys = [word_key(word) for word in tokens.words]
    edges = tokens.starts.searchsorted([0, *accumulate(len(phrase) + 1 for _, phrase in listed)]).tolist()
    whole = {tuple(keys[first:stop]): cue for (cue, _), first, stop in zip(listed, edges, edges[1:], strict=False)}
    beginnings = {phrase[:size]: 0 for phrase in whole for size in range(1, len(phrase))}
    return beginnings | whole, np.unique([phrase[0] for phrase in whole if phrase])


def _describe_phrases(features: Features, tokens: Tokens) -> None:
    keys = features.words[features.word_of, KEY]
    features["registered_with_previous"][1:] = features["registered_with_next"][:-1] = lexicon().pair_flags(keys)
    (phrases, openers), listed, column, taken = _cue_phrases(), keys.tolist(), features["cue"], 0
    opens = openers.take(openers.searchsorted(features.words[:, KEY]), mode="clip") == features.words[:, KEY]
    for first in np.flatnonzero(opens[features.word_of]).tolist():
        stop = first + 1
        while stop <= len(tokens) and (cue := phrases.get(tuple(listed[first:stop]))) is not None:
            if cue and stop > taken:
                _paint(column, first, stop, cue)
                taken = stop
            stop += 1


def _describe_echoes(features: Features, spellings: list[str], title: str, mailboxes: str) -> None:
    """Co-authors recur on a page. Its owner is also named at the top, in its title and in an address."""
    keys, shapes, word_of = features.words[:, KEY], features.words[:, WORD["shape"]], features.word_of
    may_name = has_shape(shapes, "upper2", SHAPES[-1])
    distinct, caseless = np.unique(keys, return_inverse=True)
    counts = np.bincount(caseless[word_of], minlength=len(distinct))[caseless]
    features["recurrence"][:] = ((1 + np.searchsorted(_RECURRENCES, counts)) * may_name)[word_of]
    at_top = np.bincount(caseless[word_of[:_TOP]], minlength=len(distinct))[caseless] > 0
    features["also_at_top"][:] = (at_top & may_name)[word_of]
    if title:
        titled = np.array([word_key(word.lower()) for word in tokenize(title[:200]).words], dtype=np.intp)
        features["also_in_title"][:] = ((keys[:, None] == titled).any(axis=1) & may_name)[word_of]
    if mailboxes:
        mailed = np.zeros(len(keys), dtype=bool)
        rows = np.flatnonzero(may_name).tolist()
        mailed[[row for row in rows if spellings[row][:6].lower() in mailboxes]] = True
        features["also_in_mailbox"][:] = mailed[word_of]
