"""A PDF's link annotations, given to the words that they cover."""

import ctypes
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]

from extractor.document import Mark
from extractor.read.pdf_layout import Word

_MOST_LINKS = 1000  # on a page
_MOST_WORDS = 200  # under a link
_LONGEST_URL = 2000


def with_links(words: list[Word], pdf: Any, page: Any) -> list[Word]:
    """A link on an icon, which covers no word, goes to the edge of the nearest word on its line."""
    links = list(_annotations(pdf, page))
    if not links or not words:
        return words
    order = sorted(range(len(words)), key=lambda index: words[index].baseline)
    baselines = [words[index].baseline for index in order]
    for url, left, right, top, bottom in links:
        first = min(bisect_left(baselines, top + 1), len(order) - 1)
        line = order[first : min(bisect_right(baselines, bottom + 1), first + _MOST_WORDS)]
        covered = [index for index in line if min(right, words[index].right) - max(left, words[index].left) > 2]
        for index in covered:
            words[index] = _linked(words[index], 0, len(words[index].text), url)
        if not covered:
            index = min(line or [order[first]], key=lambda index: abs(words[index].right - left))
            edge = len(words[index].text) if words[index].left < left else 0
            words[index] = _linked(words[index], edge, edge, url)
    return words


def _linked(word: Word, start: int, end: int, url: str) -> Word:
    return word._replace(links=(*word.links[:7], Mark("link", start, end, url=url)))


def _annotations(pdf: Any, page: Any) -> Iterator[tuple[str, float, float, float, float]]:
    """Each target, and its left, right, top and bottom as a Word's are measured."""
    position, link, box = ctypes.c_int(0), raw.FPDF_LINK(), raw.FS_RECTF()
    url = ctypes.create_string_buffer(_LONGEST_URL)
    for _ in range(_MOST_LINKS):
        if not raw.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
            return
        action = raw.FPDFLink_GetAction(link)
        if (
            action
            and 1 < raw.FPDFAction_GetURIPath(pdf, action, url, len(url)) <= len(url)
            and raw.FPDFLink_GetAnnotRect(link, box)
        ):
            left, right = sorted((box.left, box.right))
            top, bottom = sorted((-box.top, -box.bottom))
            yield url.value.decode("utf-8", "replace").strip(), left, right, top, bottom
