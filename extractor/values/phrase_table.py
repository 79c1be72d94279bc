"""Looking up the phrases of a word list in a short text, whatever their case, accents and punctuation."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from extractor.values.folding import unaccented

Meaning = TypeVar("Meaning")

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")


def split_words(text: str) -> list[str]:
    """The words without their accents. Each Chinese, Japanese or Korean character is a word."""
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
