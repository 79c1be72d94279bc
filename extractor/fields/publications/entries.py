"""Each title's pieces, how far its entry reaches, and the heading that it stands under."""

import re
from collections import defaultdict
from dataclasses import dataclass

from extractor.document import Span
from extractor.nlp.annotation import Annotation, Link, Mention
from extractor.nlp.page import Page
from extractor.nlp.scheme import PAPER_KINDS
from extractor.records import SectionKind
from extractor.segment.headings import read_heading

_LIKELY, _SURE = 0.3, 0.6
_SEVERAL = ("authors", "editors", "venue")  # an entry has one piece of each other kind
_SHARED = ("year_heading",)  # every other piece has one title
_LONGEST_LEAD, _LONGEST_TRAIL, _TAIL_LINES, _TAIL_CHARS = 40, 300, 4, 200
_BULLET = re.compile(r"\s*(?:[^\w\s\"“‘'(\[《「«]\s*|[\[(]?[A-Z]{0,2}\d{1,3}(?:[\])]|\.(?!\d))\s*){0,2}")
_IDENTIFIER = re.compile(
    r".{0,12}?(?:(?i:doi|arxiv|isbn|issn|url)\W{0,3}\S{0,99}\d|https?://)\S{0,200}(?<![.,;])|[)”\"]"
)
_SHORT_LINE = re.compile(r"^[^\n]{3,50}$", re.MULTILINE)


@dataclass
class Citation:
    mention: Mention  # of the title
    title: Span
    pieces: dict[str, list[Span]]  # by kind, likeliest first
    span: Span  # with its notes
    tail: Span  # what follows it and may still be its own: links, a DOI, a status
    heading: str = ""


def find_citations(page: Page, annotation: Annotation) -> list[Citation]:
    mentions, span_of = annotation.mentions, page.tokens.span
    pieces: dict[int, dict[str, list[Span]]] = defaultdict(dict)
    taken = set()
    links = [link for link in annotation.links if link.chance > _LIKELY and mentions[link.piece].kind in PAPER_KINDS]
    for link in sorted(links, key=_doubt):
        piece = mentions[link.piece]
        if piece.kind in pieces[link.anchor] and (piece.kind not in _SEVERAL or link.chance < _SURE):
            continue
        if link.piece not in taken or piece.kind in _SHARED or link.chance > 0.9:
            taken.add(link.piece)
            pieces[link.anchor].setdefault(piece.kind, []).append(span_of(piece.first, piece.stop))
    citations = []
    for number, mention in enumerate(mentions):
        if mention.kind == "title":
            title = span_of(mention.first, mention.stop)
            parts = [title, *(s for kind, spans in pieces[number].items() if kind not in _SHARED for s in spans)]
            core = Span(min(parts).start, max(part.end for part in parts))
            citations.append(Citation(mention, title, pieces[number], core, Span(core.end, core.end)))
    _widen(page, citations)
    _add_headings(page, citations)
    return citations


def _doubt(link: Link) -> float:
    return -link.chance


def _widen(page: Page, citations: list[Citation]) -> None:
    """From its pieces to the ends of its lines, where no other entry shares them."""
    text, floor = page.document.text, 0
    for citation in citations:
        start, end = citation.span
        line = text.rfind("\n", max(start - _LONGEST_LEAD, 0), start) + 1
        if floor < line and (bullet := _BULLET.match(text, line, start)):
            start = bullet.end()
        citation.span, floor = Span(start, end), end
    limits = [*(citation.span.start for citation in citations[1:]), len(text)]
    for citation, limit in zip(citations, limits, strict=False):
        start, end = citation.span
        limit = max(min(limit, page.region_at(end - 1).end), end)
        trail = text[end : min(limit, end + _LONGEST_TRAIL)]
        if "\n" in trail or end + len(trail) == len(text):
            end += len(trail.partition("\n")[0].rstrip())
        elif identifier := _IDENTIFIER.match(trail):
            end += identifier.end()
        citation.span, citation.tail = Span(start, end), _tail(text, end, limit)


def _tail(text: str, start: int, limit: int) -> Span:
    lines = text[start : min(limit, start + 3 * _TAIL_CHARS)].split("\n")
    end, kept = start + min(len(lines[0]), _TAIL_CHARS), 0
    for line in lines[1:] if len(lines[0]) <= _TAIL_CHARS else ():
        kept += bool(line.strip())
        if kept > _TAIL_LINES or len(line) > _TAIL_CHARS:
            break
        end += 1 + len(line)
    return Span(start, end)


def _add_headings(page: Page, citations: list[Citation]) -> None:
    """A heading holds for the entries below it, until the next one or the end of the section."""
    text, heading, section, previous_end = page.document.text, "", None, 0
    for citation in citations:
        if section != (region := page.region_at(citation.span.start)):
            section, heading, previous_end = region, text[region.start : region.body], region.body
        for line in _SHORT_LINE.findall(text[previous_end : citation.span.start])[-2:]:
            heading = line if _is_subheading(line) else heading
        citation.heading, previous_end = heading, citation.span.end


def _is_subheading(line: str) -> bool:
    wording = read_heading(line.strip()) if " " in line.strip() and "[" not in line else None
    return wording is not None and wording.kind is SectionKind.PUBLICATIONS
