"""A page's publications."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from extractor.document import Document, Region, Span
from extractor.fields.publications.confidence import confidence, signs_of
from extractor.fields.publications.kind import classify
from extractor.fields.publications.parts import read_publication
from extractor.fields.publications.repeats import merge_repeats
from extractor.records import PageWarning, Publication, SectionKind, WarningCode
from extractor.segment.entries import find_entries
from extractor.segment.entries.layout import Placed, place_entries
from extractor.tag.tokens import Tokens

_LEAST_CONFIDENCE = 0.45
_LONGEST_BARE_TITLE = 20  # words
_LINE = re.compile(r"\S[^\n]{28,}\S")
# A year, and the pages, volume or initials that prose lacks.
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_CITATION_SIGN = re.compile(r"\b[A-Z]\.[ ,]|\bpp?\.|\b[Vv]ol\b|\d[(:]\s?\d|\bet al\b")


def find_publications(
    document: Document, tokens: Tokens, regions: Sequence[Region]
) -> tuple[list[Publication], list[Span], list[PageWarning]]:
    """The publications, the text that they take up, and a warning for each entry that could not be read."""
    entries = find_entries(tokens)
    links = sorted((mark for mark in document.marks if mark.kind == "link"), key=lambda mark: mark.start)
    placed = place_entries(tokens, entries, regions)
    read = [read_publication(tokens, entries, entry, links) for entry in placed]
    publications, taken, doubtful = [], [], []
    for entry, publication, signs in zip(placed, read, signs_of(tokens, entries, placed, read), strict=True):
        publication.confidence = confidence(signs)
        span = tokens.span(entry.first, entry.stop)
        if publication.confidence < _LEAST_CONFIDENCE or not _has_title(publication):
            doubtful += [span] if entry.section is SectionKind.PUBLICATIONS or publication.authors else []
            continue
        classify(publication, _remarks(tokens, entry), entry.heading)
        publication.evidence = [document.evidence(*span)]
        publications.append(publication)
        taken.append(span)
    unread = sorted([*doubtful, *_unread_citations(document.text, regions, sorted(taken + doubtful))])
    warnings = [
        PageWarning(
            code=WarningCode.UNPARSED_ENTRY,
            message="This looks like a publication, but no title could be read from it.",
            evidence=[document.evidence(*span)],
        )
        for span in unread
    ]
    return merge_repeats(publications), taken, warnings


def _has_title(publication: Publication) -> bool:
    """A long title with nothing beside it is several titles that lost their line breaks."""
    is_bare = not (publication.authors or publication.venue or publication.year)
    is_run_on = is_bare and len(publication.title.split()) > _LONGEST_BARE_TITLE
    return sum(map(str.isalpha, publication.title)) >= 3 and not is_run_on


def _remarks(tokens: Tokens, entry: Placed) -> str:
    """The entry without its title and authors, with the short line below it."""
    place, end = tokens.span(entry.first, entry.stop)
    pieces = []
    for start, stop in sorted(tokens.span(*part) for part in (entry.reading.title, *entry.reading.authors)):
        pieces.append(tokens.text[place:start])
        place = stop
    below = tokens.text[slice(*entry.tail)].split("\n")[:2]
    return " | ".join([*pieces, tokens.text[place:end], *(line for line in below if len(line) < 50)])


def _unread_citations(text: str, regions: Sequence[Region], taken: list[Span]) -> Iterator[Span]:
    """The lines under a heading of publications that look like citations and are in no entry."""
    for region in regions:
        if region.kind is not SectionKind.PUBLICATIONS:
            continue
        for line in _LINE.finditer(text, region.body, region.end):
            following = bisect_left(taken, (line.end(), 0))
            is_read = following and taken[following - 1].end > line.start()
            if not is_read and len(line[0]) < 600 and _YEAR.search(line[0]) and _CITATION_SIGN.search(line[0]):
                yield Span(*line.span())
