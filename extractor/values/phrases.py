"""The words that surround citations, from the `papers` word lists, as patterns."""

import re
from functools import cache

from extractor.wordlists import words

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Chinese and Japanese put no space between words, so only other letters can continue a word.
_LETTER = rf"[^\W\d_{CJK}]"


def any_of(*keys: str) -> str:
    """A pattern for any phrase of these lists, the longest first, never as part of a longer word."""
    phrases = sorted({phrase for key in keys for phrase in words("papers", key)}, key=lambda p: (-len(p), p))
    choices = "|".join(re.escape(phrase).replace(r"\ ", r"\s{1,9}") for phrase in phrases)
    return rf"(?<!{_LETTER})(?:{choices})(?:(?<!{_LETTER})|(?!{_LETTER}))"


@cache
def pattern_of(*keys: str) -> re.Pattern[str]:
    return re.compile(any_of(*keys), re.IGNORECASE)


@cache
def set_of(key: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in words("papers", key))
