"""Joins the capitals that printing set apart: "M I R A  O K A F O R" and, in small capitals, "M IRA O KAFOR"."""

import re
from collections.abc import Iterator

from extractor.read.draft import Draft, Edit

_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ſΑ-ΩА-Я]"
_SUSPECT = re.compile(rf"\n[ \t]*+({_CAPITAL}{{1,2}}\.? {_CAPITAL}[^\na-z]{{2,120}}+)(?![^\n])")
_SMALL_CAPITALS = re.compile(rf"(?<![^ -]){_CAPITAL}( ){_CAPITAL}{{2,}}+")
_BETWEEN_SMALL_CAPITALS = re.compile(rf"(?:[ ,&-]|AND|OF|IN|{_CAPITAL}\.)*+")
_FEWEST_SPACED = 5


def is_letter_spaced(pieces: list[str]) -> bool:
    """Kerning keeps a few pairs, such as "AT", together."""
    alone = sum(len(piece) == 1 and piece.isalpha() for piece in pieces)
    return alone >= max(_FEWEST_SPACED, 0.6 * len(pieces)) and max(map(len, pieces)) <= 4


def join_spaced_capitals(draft: Draft) -> None:
    draft.apply(_joins(draft.text))


def _joins(text: str) -> Iterator[Edit]:
    lines = [(line.start(1) - 1, line[1]) for line in _SUSPECT.finditer("\n" + text) if line[1].isupper()]
    small = {start: list(_SMALL_CAPITALS.finditer(line)) for start, line in lines if _is_in_small_capitals(line)}
    for start, line in lines:
        # One such word alone may be an initial and a name, unless the page's other headings are set like it.
        if start in small and (len(small[start]) > 1 or len(small) > 2):
            yield from ((start + word.start(1), start + word.end(1), "") for word in small[start])
        elif is_letter_spaced(line.split()):
            yield from ((start + space.start(), start + space.end(), new) for space, new in _closed_spaces(line))


def _closed_spaces(line: str) -> Iterator[tuple[re.Match[str], str]]:
    for space in re.finditer(r"(?<=\S)[ \t]++(?=\S)", line):
        beside = line[space.start() - 1] + line[space.end()]
        yield space, "" if space[0] == " " and "&" not in beside and beside[0] not in ".," else " "


def _is_in_small_capitals(line: str) -> bool:
    rest, words = _SMALL_CAPITALS.subn("", line)
    return bool(words and _BETWEEN_SMALL_CAPITALS.fullmatch(rest))
