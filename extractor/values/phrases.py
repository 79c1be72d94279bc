"""The words that surround citations, from the `papers` word lists, as patterns."""

import re
import string
from functools import cache

from extractor.wordlists import words

CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# Chinese and Japanese put no space between words, so only other letters can continue a word.
_LETTER = rf"[^\W\d_{CJK}]"
_WORD = re.compile(rf"{_LETTER}+|[{CJK}&]")
_ASCII_LETTERS = bytes(ord(chr(byte).lower()) if chr(byte) in string.ascii_letters + "&" else 32 for byte in range(256))


def any_of(*keys: str) -> str:
    """A pattern for any phrase of these lists, the longest first, never as part of a longer word."""
    phrases = sorted({phrase for key in keys for phrase in words("papers", key)}, key=lambda p: (-len(p), p))
    choices = "|".join(re.escape(phrase).replace(r"\ ", r"\s{1,9}") for phrase in phrases)
    # Most places in a text fail at this first class, which is far quicker than trying each choice.
    firsts = re.escape("".join(sorted({phrase[0] for phrase in phrases})))
    return rf"(?=[{firsts}])(?<!{_LETTER})(?:{choices})(?:(?<!{_LETTER})|(?!{_LETTER}))"


@cache
def pattern_of(*keys: str) -> re.Pattern[str]:
    return re.compile(any_of(*keys), re.IGNORECASE)


@cache
def set_of(key: str) -> frozenset[str]:
    return frozenset(word.casefold() for word in words("papers", key))


def words_of(text: str) -> list[str]:
    """Lower-case words, without numbers and punctuation."""
    if text.isascii():
        return text.encode().translate(_ASCII_LETTERS).decode().replace("&", " & ").split()
    return _WORD.findall(text.casefold())


@cache
def _by_first_word(keys: tuple[str, ...]) -> dict[str, list[tuple[list[str], str]]]:
    phrases: dict[str, list[tuple[list[str], str]]] = {}
    for key in keys:
        for phrase in map(words_of, words("papers", key)):
            phrases.setdefault(phrase[0], []).append((phrase, key))
    return phrases


def lists_in(text: str, keys: tuple[str, ...]) -> set[str]:
    """Which of these lists have a phrase in the text. Much quicker than a pattern for each."""
    phrases, found = _by_first_word(keys), words_of(text)
    if phrases.keys().isdisjoint(found):
        return set()
    return {
        key
        for place, word in enumerate(found)
        if word in phrases
        for phrase, key in phrases[word]
        if found[place : place + len(phrase)] == phrase
    }
