"""A page as its sections: regions that cover the text, in order."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from extractor import wordlists
from extractor.document import Document, Region
from extractor.records import SectionKind
from extractor.segment.headings import (
    MAX_HEADING_CHARS,
    Wording,
    guess_heading,
    is_menu_word,
    is_subheading,
    read_heading,
)
from extractor.segment.sections_inline import MIN_MENU_ITEMS, Heading, find_inline_headings

MIN_SCRAPED_LINE = 300
MAX_FOOTER_CHARS = 500

_LINE = re.compile(r"\S(?:[^\n]*\S)?")
_RUN_IN = re.compile(r"([^:：\t\d]{2,45}?)(?: ?[:：]|\t| {3})\s*(?=\S)")
_BULLET = re.compile(r"[•·◦○▪*+–-]\s")
_LONG_NUMBER = re.compile(r"\d\d\d(?![^(（]*[)）])")
_MENU_ITEM = re.compile(r"[^\d.,:@]{1,28}")
_MENU_BAR = re.compile(r"\s*[|·•/]\s*|\s{2,}|\]\s*\[")
_MENU_BAR_SIGN = re.compile(r"[\s|·•/\]](?:(?<!\s)|\s)")  # far quicker to look for than the bar itself
_DIVIDER = re.compile(r"(?:19|20)\d\d$|Journal|Conference|.{60,300}\b(?:19|20)\d\d\W*$")
_AFTER_BOLD_HEADING = re.compile(r" ?[A-Z(]")
_OPENING = (SectionKind.HEADER, SectionKind.BIOGRAPHY, SectionKind.CONTACT, SectionKind.INTERESTS)
_LISTS = (SectionKind.EDUCATION, SectionKind.EMPLOYMENT, SectionKind.PUBLICATIONS, SectionKind.AWARDS)


class _Line(NamedTuple):
    start: int
    end: int
    text: str
    level: int  # of the heading that the markup made it, or 0
    wording: Wording | None


def is_one_line_scrape(text: str) -> bool:
    """Whether the page lost its line breaks."""
    return len(text) >= MIN_SCRAPED_LINE and 2 * max(map(len, text.split("\n"))) > len(text) > 900 * (
        text.strip().count("\n")
    )


def _may_be_heading(line: str) -> bool:
    if line[0] + line[-1] in ("[]", "()") or line[0] in ",.;&" or line[-1] in ",;":
        return False
    return "@" not in line and not _LONG_NUMBER.search(line)


def _lines(document: Document) -> list[_Line]:
    marks = sorted((mark.start, mark.end, mark.level or 1) for mark in document.marks if mark.kind == "heading")
    lines, index = [], 0
    for match in _LINE.finditer(document.text):
        start, end = match.span()
        while index < len(marks) and marks[index][1] <= start:
            index += 1
        level = marks[index][2] if index < len(marks) and marks[index][0] < end else 0
        line = match[0]
        short = len(line) <= MAX_HEADING_CHARS * (2 if "(" in line else 1)
        lines.append(_Line(start, end, line, level, read_heading(line) if short and _may_be_heading(line) else None))
    return lines


def _menu_kind(line: _Line) -> SectionKind | None:
    if line.level or len(line.text) > 40 or line.text.endswith(":"):
        return None
    return line.wording.kind if line.wording else SectionKind.MENU if is_menu_word(line.text) else None


def _is_menu_bar(line: _Line) -> bool:
    if len(line.text) > 200 or not _MENU_BAR_SIGN.search(line.text):
        return False
    if len(items := _MENU_BAR.split(line.text)) < MIN_MENU_ITEMS:
        return False
    known = sum(len(item) < 30 and bool(read_heading(item) or is_menu_word(item)) for item in items)
    return known >= MIN_MENU_ITEMS and 2 * known > len(items)


def _menus(lines: list[_Line]) -> Iterator[Heading]:
    """Runs of heading words with no content between them."""
    run: list[tuple[int, SectionKind]] = []
    for index, line in enumerate([*lines, _Line(0, 0, "", 0, None)]):
        if kind := _menu_kind(line):
            run.append((index, kind))
            continue
        if run and not line.level and index - run[-1][0] <= 2 and _MENU_ITEM.fullmatch(line.text):
            continue
        kinds = [kind for _, kind in run]
        if len(set(kinds)) >= MIN_MENU_ITEMS and 3 * len(run) >= 2 * (run[-1][0] - run[0][0] + 1):
            # The page's first heading may follow its menu at once, without the menu's bullet.
            last, before = lines[run[-1][0]], lines[run[-2][0]]
            repeated = kinds[-1] in kinds[:-1] and kinds[-1] not in (SectionKind.MENU, SectionKind.OTHER)
            apart = _BULLET.match(before.text) and not _BULLET.match(last.text)
            apart = apart or last.start - before.end > before.start - lines[run[-2][0] - 1].end > 0
            divided = run[-1][0] + 1 < len(lines) and _DIVIDER.match(lines[run[-1][0] + 1].text)
            opens = (
                repeated
                or apart
                or (divided and kinds[-1] is SectionKind.PUBLICATIONS)
                or kinds[-1] is SectionKind.BIOGRAPHY
            )
            start = lines[run[0][0]].start
            yield Heading(SectionKind.MENU, start, start, end=(before if opens else last).end)
        run = []
        if _is_menu_bar(line):
            yield Heading(SectionKind.MENU, line.start, line.start, end=line.end)


def _stands_alone(text: str, lines: list[_Line], index: int) -> bool:
    """Whether a line of heading words is a heading, and not a link or a wrapped piece of a sentence."""
    line = lines[index]
    assert line.wording
    following = lines[index + 1].text if index + 1 < len(lines) else ""
    previous = lines[index - 1].text if index else ""
    spaced = not index or text.count("\n", lines[index - 1].end, line.start) > 1
    if following[:1] in (",", ".", ")", "]", ";") or previous[-1:] in ("[", "(", ","):
        return False
    if line.text[0].islower() or line.text.endswith("."):
        return spaced and not line.wording.weak and not following[:1].islower() and line.text[-1] != "."
    if _BULLET.match(line.text):
        return not line.wording.weak and (line.text.endswith(":") or not _BULLET.match(previous))
    if line.wording.weak:
        return line.text.isupper() or (spaced and not line.text.endswith(":") and len(following) > 20)
    return spaced or not (previous[-1:].islower() and following[:1].islower() and len(previous) > 30)


def _run_in(text: str, lines: list[_Line], index: int) -> Heading | None:
    """A heading that shares its line with the content: "Education: ...", or the left column of a CV."""
    line = lines[index]
    if line.text[0].islower() or not (":" in line.text or "：" in line.text or "\t" in line.text or "   " in line.text):
        return None
    match = _RUN_IN.match(line.text)
    if not match or not (wording := read_heading(match[1])) or wording.weak:
        return None
    body = line.start + match.end()
    if "\t\t" in match[0] or (":" not in match[0] and "：" not in match[0]):
        return Heading(wording.kind, line.start, body)
    return Heading(wording.kind, line.start, body, end=line.end)


def _ends_a_list(text: str, lines: list[_Line], index: int) -> bool:
    """Whether a line is the last of a block of a few words a line, as a skill or an interest is."""
    block, wording = lines[max(index - 2, 0) : index + 1], lines[index].wording
    if len(block) < 3 or (wording and wording.kind in _LISTS) or block[-1].text.isupper():
        return False
    is_one_block = text.count("\n", block[0].start, block[-1].end) == 2 and text.startswith("\n\n", block[-1].end)
    return is_one_block and all(_MENU_ITEM.fullmatch(line.text) for line in block)


def _line_headings(text: str, lines: list[_Line]) -> Iterator[Heading]:
    known = [line.text.isupper() for line in lines if line.wording and not line.wording.weak]
    in_capitals = sum(known) >= 2 and 2 * sum(known) > len(known)
    for index, line in enumerate(lines):
        if line.wording:
            if line.level or (_stands_alone(text, lines, index) and not _ends_a_list(text, lines, index)):
                yield Heading(line.wording.kind, line.start, line.end, line.level)
        elif line.level:
            if not is_subheading(line.text):
                # A negative level says that the wording is unknown, so only the outline can make it a section.
                yield Heading(guess_heading(line.text) or SectionKind.OTHER, line.start, line.end, -line.level)
        elif heading := _run_in(text, lines, index):
            yield heading
        elif len(line.text) <= 45:
            styled = (in_capitals and line.text.isupper()) or (line.text[-1] in ":：" and line.text[0].isupper())
            if styled and _may_be_heading(line.text) and (kind := guess_heading(line.text)):
                yield Heading(kind, line.start, line.end)


def _bold_headings(document: Document) -> Iterator[Heading]:
    """Bold words that open a line, where a converter has run a heading into its first paragraph."""
    text = document.text
    for mark in document.marks:
        opens_line = mark.kind == "bold" and text[mark.start - 1 : mark.start] == "\n"
        if opens_line and mark.end - mark.start <= MAX_HEADING_CHARS and _AFTER_BOLD_HEADING.match(text, mark.end):
            wording = read_heading(text[mark.start : mark.end])
            if wording and not wording.weak and text[mark.end - 1] != ":":
                yield Heading(wording.kind, mark.start, mark.end)


@cache
def _footer_pattern() -> re.Pattern[str]:
    return re.compile("|".join(["©", *map(re.escape, wordlists.words("headings", "footer"))]))


def _footer(text: str, scraped: bool) -> Iterator[Heading]:
    tail = max(len(text) - MAX_FOOTER_CHARS, len(text) * 2 // 3)
    ending = text[tail:].replace("İ", "I").lower()
    for match in _footer_pattern().finditer(ending):
        start = tail + match.start()
        line_start = text.rfind("\n", 0, start) + 1
        if not scraped and start - line_start <= 60:
            yield Heading(SectionKind.FOOTER, line_start, line_start)
            return
        if scraped and not text[start].islower():
            yield Heading(SectionKind.FOOTER, start, start)
            return


def _marked_furniture(document: Document) -> Iterator[Heading]:
    """Menus and footers that the markup names, unless it wraps much of the page in them."""
    for mark in document.marks:
        if mark.kind in ("menu", "footer") and 0 < mark.end - mark.start < len(document.text) / 2:
            lines = document.text[mark.start : mark.end].split("\n")
            if mark.kind == "footer" or (max(map(len, lines)) < 120 and not any("@" in line for line in lines)):
                yield Heading(SectionKind(mark.kind), mark.start, mark.start, end=mark.end)


def _paragraph_end(text: str, start: int, limit: int) -> int:
    end = text.find("\n\n", start, limit)
    return limit if end < 0 else end


def _outline(text: str, headings: list[Heading]) -> list[Heading]:
    """The headings that start a section, and the places where an interrupted section goes on."""
    current = Heading(SectionKind.HEADER, 0, 0)
    starts, position = [current], 0
    for index, heading in enumerate(headings):
        if heading.start < position:
            continue
        if heading.end is not None:
            if heading.kind is current.kind:
                continue
            position = heading.end
            if heading.body > heading.start and current.kind in _OPENING and heading.kind not in _OPENING:
                limit = headings[index + 1].start if index + 1 < len(headings) else len(text)
                position = max(position, _paragraph_end(text, position, limit))
            starts += [heading, Heading(current.kind, position, position)]
            continue
        level = abs(heading.level)
        nested = 0 < current.level < level
        if heading.level < 0:
            unknown = heading.kind is SectionKind.OTHER
            # Small headings within a list are often the titles of its entries.
            nested = nested or (unknown and current.kind in _LISTS and current.level == level > 2)
            nested = nested or (current.kind in _LISTS and not text[position : heading.start].strip())
            if (nested and current.kind not in _OPENING) or (unknown and (nested or not current.level)):
                continue
        elif nested and (wording := read_heading(text[heading.start : heading.body])) and wording.weak:
            continue
        if heading.kind is current.kind and heading.kind is not SectionKind.OTHER:
            continue
        current, position = heading._replace(level=level), heading.body
        starts.append(current)
    return starts


def find_sections(document: Document) -> list[Region]:
    """The page's sections. What comes before the first heading is the header."""
    text = document.text
    if not text:
        return []
    scraped = is_one_line_scrape(text)
    headings = list(_marked_furniture(document))
    if scraped and not any(mark.kind == "heading" for mark in document.marks):
        headings += find_inline_headings(text)
    else:
        lines = _lines(document)
        headings += [*_menus(lines), *_line_headings(text, lines), *_bold_headings(document)]
    headings += _footer(text, scraped)
    starts = _outline(text, sorted(headings, key=lambda heading: heading.start))
    regions: list[Region] = []
    for heading, end in zip(starts, [*(following.start for following in starts[1:]), len(text)], strict=True):
        start = regions[-1].end if regions else 0
        continues = regions and regions[-1].kind is heading.kind and heading.body == heading.start
        if text[start:end].strip() and not continues:
            body = start if heading.body == heading.start else min(heading.body, end)
            regions.append(Region(heading.kind, start, body, end))
        elif regions:
            regions[-1] = regions[-1]._replace(end=end)
    return regions or [Region(SectionKind.HEADER, 0, 0, len(text))]
