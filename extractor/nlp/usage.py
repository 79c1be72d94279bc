"""What is known of a capitalised word: how often it is a given name, a family name, or something else."""

from bisect import bisect_left
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from extractor.nlp.lexicon import MODELS, word_key
from extractor.segment.headings import vocabulary
from extractor.values.names import fold_name, name_words

USAGE_FILE = "usage.npz"


class Usage(NamedTuple):
    """On how many pages or references a word was seen in each use, on a scale where a step is three times as many."""

    lower: int = 0
    capital: int = 0
    given: int = 0
    family: int = 0
    organization: int = 0
    # Judged from the word's vector: from 1 (surely no name) to 5 (surely one), or 0 for a word that has none.
    personal: int = 0


class Word(NamedTuple):
    """`kind` is I (initial), P (particle), T (title), S (suffix), X (no name) or N (maybe one)."""

    folded: str
    kind: str
    usage: Usage


@cache
def _usages() -> tuple[memoryview, bytes]:
    """Sorted keys, and a row of bytes for each. Words are kept as hashes, so the file holds no text."""
    with np.load(MODELS / USAGE_FILE) as arrays:
        return np.cumsum(arrays["steps"], dtype=np.uint32).data, arrays["usages"].T.tobytes()


@lru_cache(maxsize=8192)
def _usage(row: bytes) -> Usage:
    return Usage(*row)


def usage_of(folded: str) -> Usage:
    keys, rows = _usages()
    key, width = word_key(folded), len(Usage._fields)
    row = bisect_left(keys, key)
    return _usage(rows[row * width : (row + 1) * width] if row < len(keys) and keys[row] == key else b"")


def _is_no_name(folded: str, usage: Usage) -> bool:
    as_name = max(usage.given, usage.family)
    if as_name < 2 and len(folded) > 3 and folded in vocabulary().all_words:
        return True
    if not as_name:
        return (usage.lower >= 2 or usage.capital >= 4 or usage.personal == 1) and usage.personal < 5
    if usage.personal == 1 and as_name < 2 and usage.lower >= 2:
        return True
    return usage.lower - as_name >= 3 or usage.capital - as_name >= 4


def _kind(text: str, folded: str, usage: Usage) -> str:
    if len(folded) == 1 or (len(folded) == 3 and folded[1] == "-"):
        return "I"
    if text[0].islower():
        return "P"
    if folded in name_words("titles") and folded not in ("phil", "nat", "pol"):
        return "T"
    if folded in name_words("suffixes"):
        return "S"
    if folded in name_words("credentials") and (not text.istitle() or not max(usage.given, usage.family)):
        return "X"
    if folded in name_words("families_first") or folded in name_words("particles"):
        return "X" if folded in ("he", "long") else "N"
    return "X" if _is_no_name(folded, usage) else "N"


@lru_cache(maxsize=4096)
def read_word(text: str) -> Word:
    folded = fold_name(text).replace(".", "")
    usage = usage_of(folded)
    if "-" in folded and not any(usage):
        parts = [usage_of(part) for part in folded.split("-")]
        usage = Usage(
            *(min(column) if index < 2 else max(column) for index, column in enumerate(zip(*parts, strict=True)))
        )
    return Word(folded, _kind(text, folded, usage), usage)
