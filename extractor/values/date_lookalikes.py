"""Numbers that only look like years: phones, rooms, courses, addresses, pages, money and identifiers."""

import re
from functools import cache

import regex

from extractor.values.date_points import Point
from extractor.values.date_words import LETTER, word_set

_IN_A_LONGER_NUMBER = r"\d{3}[-.–]|\d[-.]\d\d[-.]|(?<!\d)\d{3}\)? ?[-. ]\d{3} |\+\d[\d ()-]{0,14}|\d:|(?<![-–\d])\d+,"
_PAGE_OF_VOLUME = r"\d\) ?: ?|(?<!\d)\d{1,3} ?: |\d[.,] (?:[-–—] )?[СS]\. ?"
_IN_A_CODE = r"[#$€£¥№=_@〒]|[$€£#] |\p{Lu}{2}(?<![AF]Y)-?|(?<!\p{L})(?!\p{Han})\p{L}"
_IN_AN_ADDRESS = r"(?:://|www\.|\b10\.\d{4,5}/|arXiv:)[^\s,;()]{0,80}"
_BEFORE = regex.compile(rf"(?r){_IN_A_LONGER_NUMBER}|{_PAGE_OF_VOLUME}|{_IN_A_CODE}")
_PAGES_BEFORE = regex.compile(r"(?r)(?<![\d(+-])(\d{3})[-–](\d{3}) ")
_ADDRESS_BEFORE = regex.compile(rf"(?r){_IN_AN_ADDRESS}")
_LABEL_BEFORE = regex.compile(rf"(?r)(?P<word>{LETTER}{{1,12}}|[\u3000-\u9fff\uac00-\ud7af]{{2}})(?P<gap>\.?[:：]? ?)")
_SUBJECT_OF_DEGREE = regex.compile(r"(?r)(?:\bin|\bof|Ph\.?D\.?|\b[BM]\.?[SA]c?\.?),? ")
_AFTER = re.compile(
    r"[-–](?!(?:19|20)\d\d(?!\d))\d{3}|\.(?!(?:19|20)\d\d)\d{3}|,\d{3}(?!\d)|[%+@_]|['’]?s\b|[A-Z]\b(?!\.)|\.(?:pdf|html?)\b"
    r"| \d{4} \d{3}\b"
)
_WORDS_AFTER = re.compile(r" ?([\u3000-\u9fff])|([\uac00-\ud7af])| ([a-zа-яłóż]+)|(?: (?:[A-Z][a-z]+|[NSEW]\.?)){1,3}")


def is_lookalike(text: str, point: Point, floor: int) -> bool:
    """`floor` is the end of the date before, which is no part of this number."""
    start = point.start
    before = text[start - 1 : start]
    if before and before not in " \n(" and _ADDRESS_BEFORE.match(text, 0, start):
        return True
    if not point.bare:
        return before == "-" and text[start].isdigit() and text[max(floor, start - 4) : start - 1][-3:].isdigit()
    if _AFTER.match(text, point.end) or _counts_something(text, point.end):
        return True
    if text.endswith(", ", floor, start):
        return False
    if (pages := _PAGES_BEFORE.match(text, floor, start)) and 0 < int(pages[2]) - int(pages[1]) < 40:
        return False  # and no telephone number
    return bool(_BEFORE.match(text, floor, start)) or _has_label(text, start, floor)


def _has_label(text: str, start: int, floor: int) -> bool:
    label = _LABEL_BEFORE.match(text, floor, start)
    if not label:
        return False
    word = label["word"].lower()
    if word in word_set("course_codes"):
        is_code = label["gap"] == " " and (label["word"].isupper() or word == "math")
        return is_code and not _SUBJECT_OF_DEGREE.match(text, floor, label.start())
    if label["word"] in word_set("page_marks"):
        return "." in label["gap"] and not text.endswith(".", 0, label.start())
    return word in word_set("number_labels")


@cache
def _streets() -> frozenset[str]:
    return frozenset(word.title() for word in word_set("streets"))


def _counts_something(text: str, end: int) -> bool:
    after = _WORDS_AFTER.match(text, end)
    if not after:
        return False
    if counted := after[1] or after[2] or after[3]:
        return counted in word_set("counted")
    return not _streets().isdisjoint(after[0].split()[1:])
