"""The words around dates, in every language at once."""

import re
from functools import cache

from extractor.values.choices import in_any_case
from extractor.wordlists import by_language, words

LETTER = r"[^\W\d_\u2e80-\uffff]"  # of a script that puts spaces between words
# The same, but quicker to compile: `re` visits every character of a range.
_ONE_LETTER = r"[^\W\d_](?<=[\0-\u2e7f\U00010000-\U0010ffff])"
_STARTS_WITH_LETTER = re.compile(_ONE_LETTER)


@cache
def word_set(*keys: str) -> frozenset[str]:
    return frozenset(word for key in keys for word in words("dates", key))


def any_word(*keys: str) -> str:
    """A pattern for any whole word of these lists, in any case, the longest first."""
    spaced = list(filter(_STARTS_WITH_LETTER.match, word_set(*keys)))
    unspaced = word_set(*keys).difference(spaced)
    return rf"(?-i:(?<!{_ONE_LETTER}){in_any_case(spaced, _escape)}(?!{_ONE_LETTER})|{in_any_case(unspaced)})"


def _escape(word: str) -> str:
    return re.escape(word).replace("'", "['’]")


@cache
def months(key: str = "months") -> dict[str, int]:
    """The number of each spelling in lower case, also as `str.lower` leaves the Turkish "MAYIS" and "EKİM"."""
    return {
        variant: number
        for table in by_language("dates").values()
        for number, spellings in enumerate(table.get(key, ()), 1)
        for spelling in spellings.split()
        for variant in (spelling, spelling.replace("ı", "i"), spelling.replace("i", "İ").lower())
    }


@cache
def eras() -> dict[str, int]:
    """The first year of each Japanese era, by the first character of its name or its Latin initial."""
    return {name[0]: int(year) for name, year in map(str.split, words("dates", "eras"))}
