"""Recognises an ORCID page, and cuts it into its parts and their lines."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from extractor.sites.orcid.wording import Wording, languages_by_heading, plain, wording_of

_COUNT = re.compile(r"[(（] ?(\d{1,6})(?: ?[^\d\n()（）]{1,10} ?(\d{1,6}))? ?[)）][ \t]*$", re.MULTILINE)
_REVIEW_COUNT = re.compile(r" ?[(（]\D{0,30}\d[^()（）]{0,90}[)）]$")
ID_LINE = re.compile(r"orcid\.org/ ?(\d{4}-\d{4}-\d{4}-\d{3}[\dX])[ \t]*$", re.MULTILINE)
_LINE = re.compile(r"[^\s•][^\n]*")
_ICON = (
    r"expand_more|expand_less|content_copy|grade|star_filled|stars?|open_in_full|join_inner|crown|card_membership"
    r"|badge|auto_stories|edit|print|orcid logo|chevron_(?:left|right)|(?:first|last)_page"
)
_ICONS = re.compile(rf"(?:(?:{_ICON})(?: |$))+|(?:expand_more|expand_less|content_copy)")
_PAGE_NUMBER = re.compile(r"[:：. ]*(?:\d+(?: ?\D{1,8} ?\d+)?)?")
_PAGE_SIZES = ("10", "20", "25", "50", "100")


class Line(NamedTuple):
    text: str
    start: int
    end: int


@dataclass
class Part:
    """The lines under one heading."""

    kind: str
    heading: Line | None
    lines: list[Line] = field(default_factory=list)
    count: int | None = None  # how many entries the heading says that the record has


class Layout(NamedTuple):
    wording: Wording
    parts: list[Part]


def read_layout(text: str) -> Layout | None:
    """None unless the text has headings like ORCID's. Most pages are turned away by two quick searches."""
    if not _may_be_orcid(text):
        return None
    lines = [
        Line(" ".join(found[0].split()), found.start(), found.start() + len(found[0].rstrip()))
        for found in _LINE.finditer(text)
    ]
    headings = languages_by_heading()
    labels = {plain(_COUNT.sub("", _without_icons(line).text)) for line in lines if len(line.text) < 80}
    votes = Counter(code for label in sorted(labels) for code in set(headings.get(label, ())))
    if not votes:
        return None
    wording = wording_of(min(votes, key=lambda code: (-votes[code], code != "en", code)))
    return Layout(wording, _parts(_without_noise(lines, wording), wording))


def _may_be_orcid(text: str) -> bool:
    if "orcid.org/" in text and ID_LINE.search(text):
        return True
    first_line = text[:200].lstrip().partition("\n")[0]
    if len(first_line) < 40 and plain(first_line) in languages_by_heading():
        return True
    for count in _COUNT.finditer(text):
        heading = text[max(0, count.start() - 60) : count.start()].rpartition("\n")[2]
        if plain(heading.replace("expand_more", "").strip()) in languages_by_heading():
            return True
    return False


def _without_icons(line: Line) -> Line:
    icons = _ICONS.match(line.text)
    if not icons or ("_" not in icons[0] and icons.end() < len(line.text) and not line.text[icons.end()].isupper()):
        return line
    return Line(line.text[icons.end() :], line.start + icons.end(), line.end)


def _without_noise(lines: list[Line], wording: Wording) -> list[Line]:
    kept: list[Line] = []
    in_pager = False
    for line in map(_without_icons, lines):
        text = line.text
        if (
            not text
            or wording.says("button", text)
            or wording.says("sort", text.removeprefix("sort").strip() or "sort")
        ):
            continue
        if (rest := wording.after("pager", text)) and _PAGE_NUMBER.fullmatch(rest):
            in_pager = True
        elif in_pager and (text in _PAGE_SIZES or wording.says("pager", text)):
            pass
        elif (rest := wording.after("preferred", text)) is None or len(rest) > 20:
            in_pager = False
            kept.append(line)
    return kept


def _parts(lines: list[Line], wording: Wording) -> list[Part]:
    parts = [Part("header", None)]
    in_activities = False
    for line in lines:
        if wording.says("footer", line.text) or parts[-1].kind == "footer":
            if parts[-1].kind != "footer":
                parts.append(Part("footer", None))
            parts[-1].lines.append(line)
        elif part := _activity_heading(line, wording):
            in_activities = True
            parts.append(part)
        elif not in_activities and (kind := wording.meaning("panel", line.text)):
            parts.append(Part(kind, line))
        else:
            parts[-1].lines.append(line)
    return parts


def _activity_heading(line: Line, wording: Wording) -> Part | None:
    text = line.text
    if text[-1] not in ")）":
        return Part("featured", line) if wording.meaning("heading", text) == "featured" else None
    if (count := _COUNT.search(text)) and (kind := wording.meaning("heading", text[: count.start()])):
        return Part(kind, line, count=int(count[2] or count[1]))
    if (count := _REVIEW_COUNT.search(text[:160])) and wording.meaning("heading", text[: count.start()]) == "reviews":
        return Part("reviews", line)
    return None
