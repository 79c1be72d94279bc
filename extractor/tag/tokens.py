"""A page's tokens, each with the numbers that the taggers read: its word, and its place in the layout."""

import struct
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, LENGTH, LOWER
from spacy.tokens import Doc

from extractor.document import Document, Region, Span
from extractor.records import SectionKind
from extractor.tag.language import CUES, pipeline
from extractor.tag.lexicon import lexicon
from extractor.values.dates import FoundDate, find_dates

Ints = NDArray[np.int32]

_IS_SPACE = np.array([chr(point).isspace() for point in range(0x3002)])  # the last space is U+3000
_SECTIONS = {kind: number for number, kind in enumerate(SectionKind, 1)}
_MARKS = {"heading": 1, "bold": 2, "italic": 4, "link": 8}
_LINE_LENGTHS = (2, 4, 7, 12, 20, 35, 70, 200)
_PLACES = (4, 12, 30, 80, 200, 600)

# The columns of `Tokens.features` after the first, which is the word's row in the lexicon, with their sizes.
# Every column keeps 0 for "nothing", which also separates the stretches that are tagged together.
WORD_COLUMNS = {"word": 12_000, "prefix": 1_500, "suffix": 2_500, "shape": 24}
_WORDS, _PREFIXES, _SUFFIXES, _ = WORD_COLUMNS.values()
_pack = struct.Struct("=4i").pack
LAYOUT_COLUMNS = {
    "gap_before": 7,
    "gap_after": 7,
    "indent": 7,
    "line_length": len(_LINE_LENGTHS) + 2,
    "place": len(_PLACES) + 2,
    "section": 2 * len(_SECTIONS) + 1,
    "mark": 16,
    "date": 7,
    "cue": 2 * len(CUES) + 1,
    "pair_before": 16,
    "pair_after": 16,
}
COLUMNS = WORD_COLUMNS | LAYOUT_COLUMNS
COLUMN = {name: number for number, name in enumerate(COLUMNS, 1)}

# What stands between two tokens.
TOUCHING, SPACE, WIDE, LINE, BLANK_LINE, EDGE = range(1, 7)


@dataclass(frozen=True)
class Tokens:
    """White space makes no token: it is the `gap_before` of the next."""

    text: str
    doc: Doc
    words: list[str]
    starts: Ints
    ends: Ints
    features: Ints
    dates: list[FoundDate]
    places: NDArray[np.intp]  # each token's index in `doc`

    def __len__(self) -> int:
        return len(self.words)

    def column(self, name: str) -> Ints:
        return self.features[:, COLUMN[name]]

    def covering(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that a stretch of text touches, as a half-open range."""
        starts, ends = self._edges
        return bisect_right(ends, start), bisect_left(starts, end)

    def span(self, first: int, stop: int) -> Span:
        """The text of a non-empty, half-open range of tokens."""
        starts, ends = self._edges
        return Span(starts[first], ends[stop - 1])

    @cached_property
    def _edges(self) -> tuple[list[int], list[int]]:
        """As lists, which are quicker than arrays to search and index one at a time."""
        return self.starts.tolist(), self.ends.tolist()


def tokenize(document: Document, regions: Sequence[Region] = ()) -> Tokens:
    text = document.text
    language = pipeline()
    # spaCy stores words as UTF-8, which has no lone surrogates; "?" keeps the offsets.
    doc = language.nlp.tokenizer(text.encode("utf-8", "replace").decode())
    table = np.asarray(doc.to_array([IDX, LENGTH, LOWER]), dtype=np.uint64).reshape(-1, 3)
    points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype=np.uint32)
    kept = ~_IS_SPACE.take(points[table[:, 0]], mode="clip")
    starts = table[kept, 0].astype(np.int32)
    ends = starts + table[kept, 1].astype(np.int32)
    words = [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    features = np.zeros((len(words), 1 + len(COLUMNS)), dtype=np.int32)
    tokens = Tokens(text, doc, words, starts, ends, features, find_dates(text), np.flatnonzero(kept))
    if words:
        _describe_words(tokens, table[kept, 2])
        _describe_lines(tokens, points)
        _describe_stretches(tokens, document, regions)
        before, cues = np.concatenate([[0], np.cumsum(kept)]).tolist(), tokens.column("cue")
        for cue, first, stop in sorted(language.cues(doc), key=lambda match: match[2] - match[1]):
            _paint(cues, before[first], before[stop], language.cue_numbers[cue])
    return tokens


def section_code(kind: SectionKind) -> int:
    """The value of the column "section" in such a section's body. Its heading has one less."""
    return 2 * _SECTIONS[kind]


def _paint(column: Ints, first: int, stop: int, kind: int) -> None:
    """Give a stretch its kind, counted from 1, with its first token told from the rest."""
    if first < stop:
        column[first:stop] = 2 * kind
        column[first] = 2 * kind - 1


def _shape(word: str) -> int:
    size = len(word)
    if word.isdigit():
        return 1 if size == 4 and "1900" <= word < "2100" else 1 + min(size, 5)
    if not word[0].isalpha():
        return 7
    if word.islower():
        return 7 + min(size, 4)
    if word.isupper():
        return 11 + min(size, 5)
    if word.istitle():
        return 15 + min(size, 4)
    if word.lower() != word:
        return 20
    return 21 if "\u3040" <= word[0] <= "\u309f" else 22 if "\u30a0" <= word[0] <= "\u30ff" else 23


@lru_cache(maxsize=50_000)
def _word_features(word: str) -> bytes:
    """The word's columns, packed, since NumPy reads bytes far quicker than tuples."""
    # Digits are never told apart, so no weight can hold a year, a phone number or a house number.
    lower = "0" * len(word) if word.isdigit() else word.lower()
    whole, prefix, suffix = (
        crc32(lower.encode("utf-8", "replace")),
        crc32(lower[:3].encode("utf-8", "replace")),
        crc32(lower[-3:].encode("utf-8", "replace")),
    )
    return _pack(1 + whole % (_WORDS - 1), 1 + prefix % (_PREFIXES - 1), 1 + suffix % (_SUFFIXES - 1), _shape(word))


def _describe_words(tokens: Tokens, hashes: NDArray[np.uint64]) -> None:
    tokens.features[:, 0] = lexicon().rows(hashes)
    packed = b"".join([_word_features(word[:40]) for word in tokens.words])
    tokens.features[:, 1 : 1 + len(WORD_COLUMNS)] = np.frombuffer(packed, dtype=np.int32).reshape(len(tokens), -1)
    tokens.column("pair_before")[1:] = tokens.column("pair_after")[:-1] = lexicon().pair_flags(hashes)


def _describe_lines(tokens: Tokens, points: NDArray[np.uint32]) -> None:
    breaks = np.flatnonzero(points == ord("\n"))
    lines = breaks.searchsorted(tokens.starts)
    skipped = np.diff(lines)
    spaces = tokens.starts[1:] - tokens.ends[:-1]
    wide = (spaces > 2) | (points[tokens.starts[1:] - 1] == ord("\t"))
    gaps = np.select([skipped > 1, skipped == 1, wide, spaces > 0], [BLANK_LINE, LINE, WIDE, SPACE], TOUCHING)
    tokens.column("gap_before")[:] = np.concatenate([[EDGE], gaps])
    tokens.column("gap_after")[:] = np.concatenate([gaps, [EDGE]])

    firsts = np.flatnonzero(tokens.column("gap_before") >= LINE)
    lengths = np.diff(firsts, append=len(tokens))
    indents = tokens.starts[firsts] - np.concatenate([[0], breaks + 1])[lines[firsts]]
    steps = np.sign(np.diff(indents, prepend=0))
    tokens.column("indent")[:] = np.repeat(2 + steps + 3 * (indents > 0), lengths)
    tokens.column("line_length")[:] = np.repeat(1 + np.searchsorted(_LINE_LENGTHS, lengths), lengths)
    tokens.column("place")[:] = 1 + np.searchsorted(_PLACES, np.arange(len(tokens)))


def _describe_stretches(tokens: Tokens, document: Document, regions: Iterable[Region]) -> None:
    for region in regions:
        tokens.column("section")[slice(*tokens.covering(region.start, region.end))] = section_code(region.kind)
        if region.body > region.start:
            tokens.column("section")[slice(*tokens.covering(region.start, region.body))] -= 1
    for mark in document.marks:
        if mark.kind in _MARKS:
            tokens.column("mark")[slice(*tokens.covering(mark.start, mark.end))] |= _MARKS[mark.kind]
    for date in tokens.dates:
        _paint(tokens.column("date"), *tokens.covering(date.start, date.end), 1 if date.lone else 2 + date.ongoing)
