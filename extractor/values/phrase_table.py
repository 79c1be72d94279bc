"""Looking up the phrases of a word list in a short text, whatever their case, accents and punctuation."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")

_ACCENT = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "ı": "i", "đ": "d", "æ": "ae", "œ": "oe"})


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", bare)


def split_words(text: str) -> list[str]:
    """The words without their accents. Each Chinese or Japanese character is a word."""
    return _WORD.findall(unaccented(text))


class Phrase(NamedTuple, Generic[Meaning]):
    text: str  # as written, less spaces and punctuation
    meaning: Meaning


class PhraseTable(Generic[Meaning]):
    """Words are joined before they are compared, so "Ph. D." is "PhD" and "post-doc" is "postdoc"."""

    def __init__(self, entries: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings = {"".join(split_words(phrase)).casefold(): meaning for phrase, meaning in entries}
        self._beginnings = {key[:length] for key in self._meanings for length in range(1, len(key) + 1)}

    def find(self, text: str) -> Iterator[Phrase[Meaning]]:
        """From left to right, the longest phrase at each place."""
        words = split_words(text)
        start = 0
        while start < len(words):
            key, best, end = "", None, start + 1
            for index in range(start, len(words)):
                key += words[index].casefold()
                if key not in self._beginnings:
                    break
                if key in self._meanings:
                    best, end = key, index + 1
            if best:
                yield Phrase("".join(words[start:end]), self._meanings[best])
            start = end
