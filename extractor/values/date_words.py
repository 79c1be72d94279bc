"""The words around dates, in every language at once."""

import re
from functools import cache, lru_cache

import regex

from extractor.values.choices import in_any_case
from extractor.wordlists import by_language, words

LETTER = r"[^\W\d_\u2e80-\uffff]"  # of a script that puts spaces between words
# The same, but quicker to compile: `re` visits every character of a range.
_ONE_LETTER = r"[^\W\d_](?<=[\0-\u2e7f\U00010000-\U0010ffff])"
_STARTS_WITH_LETTER = re.compile(_ONE_LETTER)
_CYRILLIC_LANGUAGES = ("ru", "uk", "bg")
_LATIN_LANGUAGES = ("nl", "sv", "da", "pl", "cs", "tr", "fi", "id", "ro")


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
def months() -> dict[str, int]:
    return {
        spelling: number
        for table in by_language("dates").values()
        for number, spellings in enumerate(table.get("months", ()), 1)
        for spelling in spellings.split()
    }


@cache
def eras() -> dict[str, int]:
    """The first year of each Japanese era."""
    return {name: int(year) for name, year in map(str.split, words("dates", "eras"))}


@lru_cache(maxsize=4096)
def foreign_month(word: str) -> int | None:
    """The month that a word names in a language for which we have no list."""
    from dateparser.date import DateDataParser

    languages: tuple[str, ...] = _LATIN_LANGUAGES
    if regex.match(r"\p{Cyrillic}", word):
        languages = _CYRILLIC_LANGUAGES
    elif regex.match(r"\p{Greek}", word):
        languages = ("el",)
    for language in languages:
        # Strict parsing keeps today's date out of the answer.
        parser = DateDataParser(languages=[language], settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
        parsed = parser.get_date_data(f"15 {word} 2000").date_obj
        if parsed and (parsed.year, parsed.day) == (2000, 15):
            return int(parsed.month)
    return None
