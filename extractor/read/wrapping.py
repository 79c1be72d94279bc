"""Joins lines that were broken only because they were full: by lynx, a mail program or a PDF's margin."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from extractor.read.cues import (
    BULLET,
    CJK,
    borders_names,
    ends_open,
    is_compound_part,
    joint,
    leaves_bracket_open,
    starts_lower,
)
from extractor.read.draft import Draft, Edit

_NARROWEST, _WIDEST = 50, 180
_GAP = re.compile(r"\S(?: {3,}+|\t++)(?=\S)")
_LABEL = re.compile(r"[^\W\d][\w.-]*+(?: [\w.-]++){0,2}: |\[[^\W\d][^\]]{0,30}+\]")
_DATE_FIRST = re.compile(r"[(\[]?(?:[^\W\d]{3,9}\.? |\d\d?[/.])?(?:19|20)\d\d(?:[:\]]|\s*+[-–—~]|[/.年]\d| [A-Z ])")
_INITIAL = re.compile(r"(?:^|[ .-])[A-Z]\.$")
_ENTRY_START = re.compile(r"[A-Z][a-z]?\.[A-Z]|“|[^:,.]{1,60}+: ")  # a degree, a quoted title, a long label
_WORD = re.compile(r"[^\W\d]++(?:-[^\W\d]++)*+")
_SPLIT_ADDRESS = re.compile(r"(?:https?:|www\.|doi\.org|\b10\.\d{4})\S*+(?<=[/_=:-])$|\b10\.$|/doi\.$")
_FULL = 0.8  # of the usual width, where letters are not all one width


class Line(NamedTuple):
    start: int  # of the words
    indent: int
    words: str
    width: int  # in columns, with the indent


class Wrapping(NamedTuple):
    width: int
    exact: bool  # a word was moved down when, and only when, it did not fit


def split_lines(text: str) -> list[Line]:
    lines, start = [], 0
    for line in text.split("\n"):
        words = line.strip()
        indent = len(line) - len(line.lstrip())
        lines.append(Line(start + indent, indent, words, indent + _columns(words)))
        start += len(line) + 1
    return lines


def _columns(words: str) -> int:
    return len(words) if words.isascii() else len(words) + len(CJK.findall(words))


def may_be_wrapped(text: str, longest: int) -> bool:
    """A quick test that most unwrapped pages fail: a paragraph of theirs is one long line."""
    lengths = list(map(len, text.split("\n")))
    return len(lengths) > 2 and sum(length for length in lengths if length > longest) <= len(text) / 50


def find_wrapping(lines: list[Line]) -> Wrapping | None:
    """Judged by the breaks that fall in the middle of a sentence."""
    broken = [
        (line, following)
        for line, following in pairwise(lines)
        if line.width >= _NARROWEST - 15
        and following.words
        and line.words[-1:] not in ".:"
        and (ends_open(line.words) or (starts_lower(following.words) and following.words.count(" ") > 1))
    ]
    if len(broken) < 2:
        return None
    widths = sorted(line.width for line, _ in broken)
    widest, usual = widths[-1], widths[len(widths) // 2]
    prose = _prose_widths(lines)
    if not _NARROWEST <= usual <= _WIDEST or sum(width > 1.25 * usual for width in prose) > len(prose) / 12:
        return None
    widest = max((width for width in prose if width <= widest + 3), default=widest)
    exact = sum(_was_full(line, following, widest) for line, following in broken) >= 0.9 * len(broken)
    if exact and sum(width > widest for width in prose) <= len(prose) / 50:
        return Wrapping(widest, exact=len(broken) > 2)
    return Wrapping(usual, exact=False) if len(broken) > 3 else None


def widest_prose(lines: list[Line]) -> int:
    """The width of a printed page that has too few broken sentences to tell it."""
    widths = sorted(_prose_widths(lines))
    return max(80, widths[len(widths) * 9 // 10] if widths else 0)


def _prose_widths(lines: list[Line]) -> list[int]:
    return [
        line.width for line in lines if line.words.count(" ") > 3 and not ("   " in line.words or "\t" in line.words)
    ]


def _was_full(line: Line, following: Line, width: int) -> bool:
    return line.width + 1 + _columns(following.words.partition(" ")[0]) > width


def unwrap(draft: Draft, lines: list[Line], wrapping: Wrapping) -> None:
    draft.apply(_joins(draft.text, lines, wrapping))


def _joins(text: str, lines: list[Line], wrapping: Wrapping) -> Iterator[Edit]:
    spellings: Counter[str] | None = None
    joined, so_far = False, ""
    for line, following in pairwise(lines):
        so_far = f"{so_far[-200:]} {line.words}" if joined else line.words
        joined = bool(line.words and following.words) and _runs_on(line, following, so_far, joined, wrapping)
        if not joined:
            continue
        left, right = line.words, following.words
        end, between = line.start + len(left), joint(left, right)
        if left[-1] in "-–" and left[-2:-1].isalnum():
            between = " " if right.startswith(("and ", "or ", "und ")) else ""
            if not between and left[-1] == "-" and left[-2].isalpha() and right[0].isalpha():
                spellings = Counter(_WORD.findall(text.lower())) if spellings is None else spellings
                end -= _is_hyphenated(left, right, spellings)
        elif _SPLIT_ADDRESS.search(left.rpartition(" ")[2][-300:]) and not (wrapping.exact and " " in left):
            between = ""
        yield end, following.start, between


def _is_hyphenated(left: str, right: str, spellings: Counter[str]) -> bool:
    """The hyphen is the typesetter's, not the word's. The page's other uses of the word decide, if it has any."""
    last_word = left.rpartition(" ")[2][-100:]
    heads, tail = _WORD.findall(last_word), _WORD.match(right)
    if not heads or not tail or "/" in last_word or "@" in last_word:
        return False
    head, rest = heads[-1].lower(), tail[0].lower()
    if spellings[head + rest] != spellings[f"{head}-{rest}"]:
        return spellings[head + rest] > spellings[f"{head}-{rest}"]
    if (right[0].isupper() != left[-2].isupper()) or "-" in head or "-" in rest:
        return False
    return not (is_compound_part(head, rest) or (spellings[head] > 1 and spellings[rest] > 1 and len(rest) > 3))


def _runs_on(line: Line, following: Line, so_far: str, continued: bool, wrapping: Wrapping) -> bool:
    """`so_far` ends with `line`, which is `continued` if it was itself joined to the one before."""
    left, right = line.words, following.words
    if wrapping.exact:
        full = _was_full(line, following, wrapping.width)
    else:
        full = line.width + min(12, len(right.partition(" ")[0])) >= _FULL * wrapping.width
    if not full and (wrapping.exact or not _in_narrow_column(line, following)):
        return False
    bullet = None if continued else BULLET.match(left)
    gaps = list(_GAP.finditer(left, bullet.end() if bullet else 0))
    if len(gaps) > 1 or _GAP.search(right):
        return wrapping.exact and starts_lower(right)
    # Text that follows a date or a label in a column of its own goes on below itself.
    column = line.indent + (gaps[0].end() if gaps else bullet.end() if bullet else 0)
    if gaps and not wrapping.exact and (gaps[0].end() > len(left) / 2 or following.indent < line.indent + 2):
        return False
    step = following.indent - line.indent
    aligned = abs(following.indent - column) <= (0 if wrapping.exact else 2)
    hanging = not continued and step > (0 if wrapping.exact or bullet else 1)
    sure = ends_open(left) or (left[-1] == "-" and left[-2:-1].isalpha()) or leaves_bracket_open(so_far)
    if BULLET.match(right):
        # A dash or a number may fall at the start of a line by chance, but then it is not in the margin.
        return aligned and (continued or hanging) and right[0] in "–—-(0123456789" and (sure or wrapping.exact)
    if step < (-2 if continued else -8):
        return False
    if sure or starts_lower(right):
        return True
    if not (aligned or hanging or step == 0 or (wrapping.exact and not continued and step < 0)):
        return False
    if _LABEL.match(right) and (not wrapping.exact or not left[-1].isalpha() or _LABEL.match(so_far)):
        return False
    if left[-1] in ",;，、" or _INITIAL.search(left[-3:]):
        return not (_DATE_FIRST.match(right) and left[-1] == ";")
    if (_DATE_FIRST.match(right) and not hanging) or borders_names(so_far, right):
        return False
    return wrapping.exact or _likely_runs_on(line, following, continued, hanging, wrapping)


def _in_narrow_column(line: Line, following: Line) -> bool:
    return (
        min(len(line.words), 2 * len(following.words)) >= 28
        and 0 <= following.indent - line.indent <= 4
        and line.words[-1] not in ".:)"
        and (ends_open(line.words) or (starts_lower(following.words) and not line.words.istitle()))
    )


def _likely_runs_on(line: Line, following: Line, continued: bool, hanging: bool, wrapping: Wrapping) -> bool:
    """Where words say nothing: a full line with the next one hanging below it, or one that stops in mid-sentence."""
    if line.width + len(following.words.partition(" ")[0]) < 0.93 * wrapping.width:
        return False
    if hanging or (continued and following.indent >= max(2, line.indent)):
        return True
    if _ENTRY_START.match(following.words) or (not continued and BULLET.match(line.words)):
        return False
    return line.words[-1].isalpha()
