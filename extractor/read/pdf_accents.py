"""Puts each accent that a PDF draws by itself on the letter below it. In the text, it may come many words later."""

import ctypes
import re
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]

from extractor.read.accents import COMBINING, accented

TAKEN = "\x01"  # stands where an accent was, so that each character keeps its index
_ACCENT = re.compile(f"[{''.join(COMBINING)}]")
_NEAREST_FIRST = [step * side for step in range(1, 150) for side in (1, -1)]
_MOST_MISSES = 200  # on a page


def place_accents(characters: str, text_page: Any) -> str:
    if not _ACCENT.search(characters):
        return characters
    placed, misses = list(characters), 0
    for accent in _ACCENT.finditer(characters):
        index = accent.start()
        below = _letter_under(index, characters, text_page)
        if below is not None and len(letter := accented(placed[below], accent[0])) == 1:
            placed[below], placed[index] = letter, TAKEN
            _close_up(placed, index, text_page)
        elif (misses := misses + 1) > _MOST_MISSES:
            break
    return "".join(placed)


def _box(text_page: Any, index: int) -> tuple[float, float, float, float]:
    """Left, right, bottom and top."""
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    raw.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
    return left.value, right.value, bottom.value, top.value


def _letter_under(accent: int, characters: str, text_page: Any) -> int | None:
    left, right, bottom, top = _box(text_page, accent)
    x, y, hangs = (left + right) / 2, (bottom + top) / 2, characters[accent] in "¸˛"
    for step in _NEAREST_FIRST:
        index = accent + step
        if 0 <= index < len(characters) and characters[index].isalpha() and characters[index] not in COMBINING:
            left, right, bottom, top = _box(text_page, index)
            rise = (bottom - y if hangs else y - top) / max(top - bottom, 0.1)
            if left <= x <= right + 0.3 and -0.4 < rise < 0.7:
                return index
    return None


def _close_up(placed: list[str], index: int, text_page: Any) -> None:
    """PDFium sees a space on either side of an accent that is out of its place, even within a word."""
    before = index - 1 - (placed[index - 1] == " ")
    after = index + 1 + (placed[index + 1 : index + 2] == [" "])
    if before < 0 or after >= len(placed) or placed[before] in " \r\n,;" or placed[after].isspace():
        return
    first, second = raw.FS_RECTF(), raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(text_page, before, first)
    raw.FPDFText_GetLooseCharBox(text_page, after, second)
    if abs(second.left - first.right) < 0.12 * abs(first.top - first.bottom):
        placed[before + 1 : after] = TAKEN * (after - before - 1)
