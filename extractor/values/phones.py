"""Telephone numbers, told from fax numbers and from other runs of digits."""

import re
from functools import cache
from typing import NamedTuple

from extractor import wordlists

_EXTENSION = r"(?:,? ?(?:x|ext\.?) ?\d{1,5}\b)?"
_NUMBER = re.compile(
    rf"[+(\d](?<![\d/.=_-].)(?=[\d ().+-]{{7}})(?:[\d()]|[ .+-](?=[\d(+])|- | -){{6,24}}(?<=\d){_EXTENSION}"
)
_AMERICAN = re.compile(r"(?:\+?1[ .-]?)?(?:\([2-9]\d\d\)[ -]?|[2-9]\d\d[.-])\d{3}[.-]\d{4}")
_LABELLED_AMERICAN = re.compile(r"(?:\(?\+?1\)?[ .-]?)?(?:\([2-9]\d\d\)[ -]?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}(?=[ \d]|$)")
_COUNTRY_CODE = re.compile(r"\(?\+ ?[1-9]")


class FoundPhone(NamedTuple):
    number: str
    start: int
    end: int


@cache
def _label(key: str, before: bool) -> re.Pattern[str]:
    words = "|".join(map(re.escape, wordlists.words("contact", key)))
    filler = r"(?:[\s.:：#/)-]|\(\w+\)|number|no\b|office|work|me at|\[\w*\])*"
    return re.compile(
        rf"(?:(?<![a-z])(?:{words})|\b{words[0]}[.:]){filler}$" if before else rf" ?\((?:{words})\)", re.I
    )


def _is_labelled(key: str, text: str, start: int, end: int) -> bool:
    return bool(_label(key, True).search(text, max(0, start - 24), start) or _label(key, False).match(text, end))


def find_phones(text: str, start: int = 0, end: int | None = None) -> list[FoundPhone]:
    """Numbers as the page writes them. One needs a label, a country code or the American shape."""
    phones = []
    for match in _NUMBER.finditer(text, start, len(text) if end is None else end):
        number = match[0]
        # A scrape runs the number into the next one, such as that of a room.
        if (whole := _LABELLED_AMERICAN.match(number)) and "x" not in number:
            number = whole[0]
        elif not _COUNTRY_CODE.match(number) and (inner := _AMERICAN.search(number)) and inner.start() > 4:
            number = number[inner.start() :]
        first = match.start() + match[0].index(number)
        last = first + len(number)
        if not 7 <= sum(map(str.isdigit, number.partition("x")[0])) <= 15 or number.count("(") != number.count(")"):
            continue
        if _is_labelled("fax_labels", text, first, last):
            continue
        if _COUNTRY_CODE.match(number) or _AMERICAN.match(number) or _is_labelled("phone_labels", text, first, last):
            phones.append(FoundPhone(number, first, last))
    return phones
