"""Joins the lines that a scraper made of one, by breaking at every link and every change of type."""

import re
from collections.abc import Iterator
from itertools import islice

from extractor.read.cues import BULLET, ends_open, joint, leaves_bracket_open, starts_lower
from extractor.read.draft import Draft, Edit

# No writer starts a line with a comma or a full stop.
_STRAY_MARK = re.compile(r"\n(?:[,;)，。、）]|\.(?![\w.]))")
_STOPS_SHORT = re.compile(r"\n(?:(?<= of.)|(?<= at.)|(?<= by.)|(?<= the.)|(?<= and.)|(?<=\(.)|[,.] )", re.DOTALL)
_DATE = r"(?:[^\W\d]{3,9}\.? |\d\d?[/.])?(?:19|20)\d\d(?:[/.]\d\d?){0,2}"
_DATE_LABEL = re.compile(rf"{_DATE} ?:|\[{_DATE}\]:?")
_RANGE_START = re.compile(r"\d ?(?:--?|[–—~〜～])$")
_RANGE_END = re.compile(rf"[-–—] ?{_DATE}$")
_DATED_NEWS = re.compile(r"\([^\W\d]{3,9}\.? \d{4}\) ?(?:$|\w)")
_CLOSING = re.compile(r"[,;:)\]”，。、；：）」》]|\.(?![\w.])|[\"'’][,.]|['’]s ")
_FOOTNOTE = re.compile(r"[*†‡§¶#∗✉]{1,3}(?:$|[,.;]| and )|(?:st|nd|rd|th)$")
_SEPARATORS = frozenset("/|·–—-&")


def is_fragmented(text: str) -> bool:
    strays = len(list(islice(_STRAY_MARK.finditer(text), 20)))
    return strays >= 20 or strays >= max(2, text.count("\n") / 100)


def is_lightly_fragmented(text: str) -> bool:
    """No blank line, and sentences that stop where a link would begin."""
    return "\n\n" not in text and len(list(islice(_STOPS_SHORT.finditer(text), 2))) == 2


def join_fragments(draft: Draft, *, fragmented: bool = True) -> None:
    """In a text that is not `fragmented`, only a sentence that plainly goes on is joined."""
    draft.apply(_joins(draft.text, fragmented))


def _joins(text: str, fragmented: bool) -> Iterator[Edit]:
    following = left_end = 0
    left = last_line = ""
    for line in text.split("\n"):
        start, following = following, following + len(line) + 1
        right = line.strip()
        if not right:
            left = left if line and _RANGE_START.search(left[-4:]) else ""
            continue
        start += len(line) - len(line.lstrip())
        if left and (between := _between(left, last_line, right, line[0].isspace(), fragmented)) is not None:
            yield left_end, start, between
            left = (left + between + right)[-200:]
        else:
            left = right[-200:]
        left_end, last_line = start + len(right), right


def _between(left: str, last_line: str, right: str, indented: bool, fragmented: bool) -> str | None:
    """What joins two lines, or None if they are two. `left` is the end of all that is joined so far."""
    if _FOOTNOTE.match(right) and (fragmented and (right[0] not in "snrt" or left[-1].isdigit())):
        return ""
    if _CLOSING.match(right):
        return ""
    if fragmented and (right in _SEPARATORS or last_line in _SEPARATORS - {"-", "·"}):
        return " "
    if _RANGE_START.search(left[-4:]) or (left[-1].isdigit() and _RANGE_END.match(right)):
        return " "
    if BULLET.match(right):
        return None
    runs_on = (
        ends_open(left)
        or left[-1] in ",，"
        or left.endswith((" -", " –", " —"))
        or bool(_DATE_LABEL.fullmatch(left))
        or leaves_bracket_open(left)
        or (starts_lower(right) and left[-1] not in ".!?" and (" " in right or ends_open(right)))
        or (fragmented and (indented or right.startswith("& ")))
        or (right[0] in "(（" and (fragmented or right[1:5].isdigit()) and not _DATED_NEWS.match(right))
    )
    return joint(left, right) if runs_on else None
