"""What kind of page a document is."""

from collections.abc import Sequence

from extractor import wordlists
from extractor.document import Document, Region
from extractor.records import SectionKind, SourceKind

_TOP_LINES = 4
_TYPESET = ("pdf", "docx", "odt", "latex")


def source_kind(document: Document, regions: Sequence[Region]) -> SourceKind:
    """For a page that has an owner and is no ORCID record."""
    kinds = {region.kind for region in regions}
    if SectionKind.MENU in kinds or kinds.isdisjoint({SectionKind.EDUCATION, SectionKind.EMPLOYMENT}):
        return SourceKind.HOMEPAGE
    top = [line.strip().casefold() for line in document.text[:400].strip().split("\n")[:_TOP_LINES]]
    titled = any(title in line and len(line) < 80 for line in top for title in wordlists.words("career", "cv_titles"))
    # A form feed is the page break of text that was taken from a PDF.
    typeset = "\f" in document.original
    return SourceKind.CV if document.format in _TYPESET or titled or typeset else SourceKind.HOMEPAGE
