"""The words around dates, in every language at once."""

from collections.abc import Iterable
from functools import cache, lru_cache

import regex

from extractor.wordlists import by_language, words

LETTER = r"[^\W\d_\u2e80-\uffff]"  # of a script that puts spaces between words
_CYRILLIC_LANGUAGES = ("ru", "uk", "bg")
_LATIN_LANGUAGES = ("nl", "sv", "da", "pl", "cs", "tr", "fi", "id", "ro")


@cache
def word_set(*keys: str) -> frozenset[str]:
    return frozenset(word for key in keys for word in words("dates", key))


def any_word(*keys: str) -> str:
    """A pattern for any whole word of these lists, the longest first."""
    spaced = [word for word in word_set(*keys) if regex.match(LETTER, word)]
    unspaced = word_set(*keys).difference(spaced)
    return rf"(?:(?<!{LETTER})(?:{_choice(spaced)})(?!{LETTER})|{_choice(unspaced)})"


def _choice(options: Iterable[str]) -> str:
    ordered = sorted(options, key=lambda word: (-len(word), word))
    return "|".join(regex.escape(word, literal_spaces=True).replace("'", "['’]") for word in ordered) or "(?!)"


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
