"""Publications: each title of an annotated page, with the pieces that are linked to it."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from extractor.document import Span
from extractor.fields.publications.entries import Citation, find_citations
from extractor.fields.publications.kind import classify
from extractor.fields.publications.parts import read_publication
from extractor.fields.statement import Statement, log_odds
from extractor.nlp.annotation import Annotation
from extractor.nlp.page import Page
from extractor.records import Publication, SectionKind

_OTHER_LISTS = frozenset(
    SectionKind(kind) for kind in ("talks", "people", "teaching", "funding", "projects", "awards", "service", "news")
)
_NEAR = 600  # characters between two entries of one list
_LEAST_LETTERS = 3
_LINE = re.compile(r"\S[^\n]{28,}\S")
# A year, and the pages, volume or initials that prose lacks.
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_CITATION_SIGN = re.compile(r"\b[A-Z]\.[ ,]|\bpp?\.|\b[Vv]ol\b|\d[(:]\s?\d|\bet al\b")


def paper_statements(page: Page, annotation: Annotation) -> Iterator[Statement]:
    citations = find_citations(page, annotation)
    links = sorted((mark for mark in page.document.marks if mark.kind == "link"), key=lambda mark: mark.start)
    papers = [read_publication(page, citation, links) for citation in citations]
    for citation, paper, signs in zip(citations, papers, _signs(page, citations, papers), strict=True):
        if len(paper.title) > 20 or sum(map(str.isalpha, paper.title)) >= _LEAST_LETTERS:
            classify(paper, _remarks(page.tokens.text, citation), citation.heading)
            paper.evidence = [page.document.evidence(*citation.span)]
            paper.confidence = min(citation.mention.sharpness, 1.0)
            yield Statement(paper, citation.span, signs)


def _remarks(text: str, citation: Citation) -> str:
    """The entry without its title and authors, with the short line below it."""
    (place, end), pieces = citation.span, []
    for start, stop in sorted([citation.title, *citation.pieces.get("authors", ())]):
        pieces.append(text[place:start])
        place = stop
    below = text[slice(*citation.tail)].split("\n")[:2]
    return " | ".join([*pieces, text[place:end], *(line for line in below if len(line) < 50)])


def _signs(page: Page, citations: Sequence[Citation], papers: Sequence[Publication]) -> Iterator[dict[str, float]]:
    """What the network thought of each title, and how the entry fits the rest of the list."""
    uses = Counter(author.name for paper in papers for author in paper.authors)
    with_authors = sum(bool(paper.authors) for paper in papers) / max(len(papers), 1)
    patterns = [
        [
            citation.pieces[kind][0] < citation.title if kind in citation.pieces else None
            for kind in ("authors", "venue")
        ]
        for citation in citations
    ]
    for number, (citation, paper) in enumerate(zip(citations, papers, strict=True)):
        title, section = citation.mention, page.section_at(citation.title.start)
        neighbours = [
            other
            for other in (number - 1, number + 1)
            if 0 <= other < len(citations)
            and max(citations[other].span.start - citation.span.end, citation.span.start - citations[other].span.end)
            < _NEAR
        ]
        yield {
            "title": log_odds(min(title.chance, 1.0)),
            "title_edges": log_odds(title.sharpness),
            "short_title": title.stop - title.first <= 2,
            "authors": bool(paper.authors),
            "no_authors_unlike_others": with_authors * (not paper.authors),
            "known_author": any(uses[author.name] > 1 for author in paper.authors),
            "venue": bool(paper.venue or paper.publisher),
            "year": bool(paper.year),
            "neighbours": len(neighbours),
            "like_neighbours": sum(patterns[other] == patterns[number] for other in neighbours),
            "under_publications": section is SectionKind.PUBLICATIONS,
            "under_other_list": section in _OTHER_LISTS,
        }


def unread_citations(page: Page, taken: Sequence[Span]) -> Iterator[Span]:
    """The lines under a heading of publications that look like citations and are in none of the sorted spans."""
    for region in page.regions:
        if region.kind is not SectionKind.PUBLICATIONS:
            continue
        for line in _LINE.finditer(page.document.text, region.body, region.end):
            following = bisect_left(taken, (line.end(), 0))
            is_read = following and taken[following - 1].end > line.start()
            if not is_read and len(line[0]) < 600 and _YEAR.search(line[0]) and _CITATION_SIGN.search(line[0]):
                yield Span(*line.span())
