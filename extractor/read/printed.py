"""The text of a PDF, whether we read it or another program did: drops page numbers and running heads, joins lines."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from extractor.read.accents import mend_loose_accents
from extractor.read.capitals import join_spaced_capitals
from extractor.read.cues import is_orcid
from extractor.read.draft import Draft, Edit
from extractor.read.wrapping import Line, Wrapping, find_wrapping, split_lines, unwrap, widest_prose

_PAGE_NUMBER = re.compile(
    r"(?:(?:page|p\.|seite|página|pagina|pág\.) ?)?[-–] ?\d{1,3} ?[-–]"
    r"|(?:(?:page|p\.|seite|página|pagina|pág\.) ?)?(?P<page>\d{1,3})(?: ?(?:/|of|von|de|di|sur) ?\d{1,3})?",
    re.IGNORECASE,
)
_NUMBERED_HEAD = re.compile(r"(?: {3}|[|·,–-] |[Pp]age )(?:[Pp]age )?(\d{1,2})(?: ?(?:/|of) ?\d{1,2})?$")
_NUMBER = re.compile(r"(?<!\d)\d{1,3}(?!\d)")
_LEADERS = re.compile(r"\.(?: ?\.){7,}+ ?")
_LOST_DASH = re.compile(r"\ufffd(?:(?<=\d\d.)(?=\d)|(?<=\d .)(?= \w))")
# What the commonest icon fonts' letters come out as, when they stand alone.
_ICON = re.compile(r"[\ufffdÓ½¯®ï](?<!\S.) ")
_EDGE_LINES = 2
_LINES_A_PAGE = 15  # at least


def mend_printed(draft: Draft) -> None:
    mend_loose_accents(draft, printed=True)
    join_spaced_capitals(draft)
    draft.replace(_LEADERS, "   ")
    if not draft.text.isascii():
        draft.replace(_LOST_DASH, "–")
        draft.replace(_ICON, "")
    lines = split_lines(draft.text)
    doomed = _at_page_edges(draft.text, lines) if "\f" in draft.text else _by_rising_numbers(lines)
    draft.apply(_removals(draft.text, lines, doomed))
    draft.text = draft.text.replace("\f", "\n")
    lines = split_lines(draft.text)
    if not is_orcid(draft.text):
        unwrap(draft, lines, find_wrapping(lines) or Wrapping(widest_prose(lines), exact=False))


def _pattern(line: Line) -> str:
    return _NUMBER.sub("#", " ".join(line.words.split()))


def _at_page_edges(text: str, lines: list[Line]) -> set[int]:
    pages: list[list[int]] = [[]]
    for index, line in enumerate(lines):
        if "\f" in text[line.start - line.indent : line.start]:
            pages.append([])
        if line.words:
            pages[-1].append(index)
    pages = [page for page in pages if page]
    doomed = set()
    for side in (1, -1):
        # From the edge inwards, and no further than the first line that is the page's own.
        remaining = [page[::side] for page in pages]
        for depth in range(_EDGE_LINES):
            edges = [page for page in remaining if len(page) > depth]
            seen = Counter(_pattern(lines[page[depth]]) for page in edges)
            remaining = []
            for page in edges:
                line = lines[page[depth]]
                repeats = seen[_pattern(line)] >= max(2, (len(pages) - 1) // 2)
                numbered = depth == 0 and len(pages) == 2 and _is_head_of_page(line, pages.index(page[::side]) + 1)
                if _PAGE_NUMBER.fullmatch(line.words) or repeats or numbered:
                    remaining.append(page)
                    # The first page's head is the document's own, and often the only place that names its owner.
                    if side == -1 or page[0] != pages[0][0] or _PAGE_NUMBER.fullmatch(line.words):
                        doomed.add(page[depth])
    return doomed


def _is_head_of_page(line: Line, number: int) -> bool:
    head = _NUMBERED_HEAD.search(line.words[-20:])
    return bool(head and int(head[1]) == number and ("   " in head[0] or "age" in head[0]))


def _by_rising_numbers(lines: list[Line]) -> set[int]:
    """Without form feeds, furniture is a line beside a blank one that comes again with the next number."""
    series: dict[str, list[tuple[int, int]]] = {}
    for index, line in enumerate(lines):
        if not line.words or (index and lines[index - 1].words and index + 1 < len(lines) and lines[index + 1].words):
            continue
        bare = _PAGE_NUMBER.fullmatch(line.words)
        if bare and (line.indent >= 20 or not line.words.isdigit()):
            series.setdefault("", []).append((index, int(_NUMBER.findall(line.words)[0])))
        elif not bare and (head := _NUMBERED_HEAD.search(line.words[-20:])) and line.width > 60:
            series.setdefault(_pattern(line), []).append((index, int(head[1])))
    doomed: set[int] = set()
    for pattern, found in series.items():
        steps = pairwise(found)
        rising = all(
            0 < later[1] - number <= 2 and later[0] - index >= _LINES_A_PAGE for (index, number), later in steps
        )
        if rising and found[0][1] <= 3 and (len(found) > 1 or not pattern):
            doomed.update(index for index, _ in found)
    return doomed


def _removals(text: str, lines: list[Line], doomed: set[int]) -> Iterator[Edit]:
    """The blank lines around a page's end go too, so that an entry runs on across it."""
    previous, interrupted = None, False
    for index, line in enumerate(lines):
        margin = text[line.start - line.indent : line.start]
        interrupted = interrupted or index in doomed or "\f" in margin
        if line.words and index not in doomed:
            if interrupted:
                start = previous.start + len(previous.words) if previous else 0
                yield start, line.start - len(margin.rpartition("\f")[2]), "\n" if previous else ""
            previous, interrupted = line, False
    if interrupted and previous:
        yield previous.start + len(previous.words), len(text), "\n"
