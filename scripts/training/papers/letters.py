"""Finding a labelled value in a page, whatever became of its spaces, case, accents and punctuation."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from extractor.document import Span


@cache
def _fold(character: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", character).casefold() if c.isalnum())


def letters_of(text: str) -> str:
    return "".join(map(_fold, text))


class Letters:
    def __init__(self, text: str) -> None:
        self.text, self._letters = text, letters_of(text)
        self._places = [place for place, character in enumerate(text) for _ in _fold(character)]

    def find(self, value: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
        wanted = letters_of(value)
        low = bisect_left(self._places, start)
        high = len(self._places) if end is None else bisect_left(self._places, end)
        while wanted and (low := self._letters.find(wanted, low, high)) >= 0:
            span = Span(self._places[low], self._places[low + len(wanted) - 1] + 1)
            if len(wanted) > 12 or not (self._inside_word(span.start) or self._inside_word(span.end)):
                yield span
            low += 1

    def count(self, start: int, end: int) -> int:
        """How many letters and digits stand between two places."""
        return bisect_left(self._places, end) - bisect_left(self._places, start)

    def _inside_word(self, place: int) -> bool:
        pair = self.text[max(place - 1, 0) : place + 1]
        return len(pair) == 2 and pair.isascii() and pair.isalpha() and not (pair[0].islower() and pair[1].isupper())
