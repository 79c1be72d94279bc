"""A short cut for the many dates with nothing around them that the grammar could use: "(2019)", "in May 2019. Next"."""

import re
from functools import cache, lru_cache

from extractor.values.date_words import any_word, months, word_set
from extractor.wordlists import by_language

_REACH = 28
_BEFORE_A_NAME = ("dr", "prof", "mr", "mrs", "ms")
_ROMAN_NUMERALS = ("ii", "iii", "iv", "vi", "vii", "viii", "ix", "xi", "xii")
_WORD = re.compile(r"[(\[]?(?:[A-Za-z]+[A-Z]|[A-Za-z][a-z]+)")
_END_OF_A_PART = re.compile(r".*(?:[)\"”][.,]|\d{3},|\d{4}\.|[a-zA-Z]\))|[•,.]")
# What the piece of text before a date is, where it is no month's number.
_QUIET, _TELLING, _IN = 0, -1, -2


@cache
def _quiet_after() -> re.Pattern[str]:
    attached = any_word("to", "and", "present", "open_ended", "expected", "seasons", "counted", "year_words")
    postposed = any_word("since_after", "starting_after", "until_after")
    month = "|".join(sorted({month[:3].title() for month in months() if month.isascii()}))
    street = "|".join(word.title() for word in word_set("streets"))
    word = rf"(?=[A-Za-z])(?!{attached}|{postposed})"
    plain_word = rf"{word}(?!(?i:{month})|(?:\S{{1,20}} ){{1,2}}(?:{street}))"
    after_a_mark = rf"[\[•\"“]|\(?{word}"
    return re.compile(
        rf"\)|[.,;:]?\s{{0,12}}+\Z|\.\s{{1,12}}+(?:{after_a_mark})|(?!, (?:\d\d?\w* )?\w+(?: \d\d?)?(?:\)| ?:))"
        rf"(?:[,;:]\s|\n)\s{{0,12}}+(?:\d|{after_a_mark})"
        rf"| (?:\[|\({word}|{plain_word}[A-Za-z]++(?![^\W_]))"
    )


@cache
def _telling_words() -> frozenset[str]:
    keys = {key for table in by_language("dates").values() for key in table}
    listed = {word for phrase in word_set(*keys) for word in phrase.split()}
    return frozenset({*listed, *months(), *_BEFORE_A_NAME, *_ROMAN_NUMERALS})


@lru_cache(maxsize=8192)
def _read_piece(piece: str) -> int:
    if _END_OF_A_PART.fullmatch(piece):
        return _QUIET
    word = piece[:-1] if piece.endswith((",", ".")) else piece
    if not _WORD.fullmatch(word):
        return _TELLING
    if (lower := word.lower()) == "in":
        return _IN
    if lower in months() and lower not in word_set("doubtful_months"):
        return months()[lower]
    return _TELLING if lower.lstrip("([") in _telling_words() else _QUIET


def read_plain_date(text: str, start: int, end: int, floor: int, ceiling: int) -> tuple[int, int] | None:
    """Where the date of the year from `start` to `end` begins, and its month or 0; None if it needs the grammar."""
    if start - floor < 2 or text[start - 1] not in " (" or not _quiet_after().match(text, end, ceiling):
        return None
    if text[start - 1] == "(":
        return start, 0
    pieces = text[max(floor, start - _REACH) : start - 1].replace("\n", " ").split(" ")
    meaning, month = _read_piece(last := pieces.pop()), 0
    if meaning > 0 and pieces:
        start, month = start - 1 - len(last), meaning
        meaning = _read_piece(pieces.pop())
    if meaning == _IN and pieces:
        meaning = _read_piece(pieces.pop())
    return (start, month) if meaning == _QUIET else None
