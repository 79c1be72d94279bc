"""A publication's type and status, from the words of its entry and of the heading above it."""

import re

from extractor.records import Publication, PublicationStatus, PublicationType
from extractor.values.phrases import lists_in

_STATUSES = {
    "accepted": PublicationStatus.ACCEPTED,
    "submitted": PublicationStatus.SUBMITTED,
    "in_progress": PublicationStatus.IN_PROGRESS,
}
_TYPES = {
    "patent": PublicationType.PATENT,
    "thesis": PublicationType.THESIS,
    "report": PublicationType.REPORT,
    "chapter": PublicationType.CHAPTER,
    "book": PublicationType.BOOK,
    "conference": PublicationType.CONFERENCE_PAPER,
    "journal": PublicationType.JOURNAL_ARTICLE,
}
_LISTS = (*_STATUSES, *_TYPES, "preprint", "archives", "meetings", "publishers")
_DATED_ACRONYM = re.compile(r"\b[A-Z]\w*[A-Z]\s?(?:['’]\d\d|20\d\d)\b")


def classify(publication: Publication, remarks: str, heading: str) -> None:
    """`remarks` is the entry without its title and authors."""
    said, above = lists_in(remarks, _LISTS), lists_in(heading, _LISTS)
    venue = lists_in(publication.venue or "", _LISTS)
    publication.status = _status(publication, said - (venue & _STATUSES.keys()), above, venue)
    publication.type = _type(publication, said, above, venue)
    if publication.type is None and publication.venue and _DATED_ACRONYM.search(remarks):
        publication.type = PublicationType.CONFERENCE_PAPER
    if publication.type is PublicationType.BOOK and "publishers" in venue:
        publication.publisher = publication.venue


def _status(publication: Publication, said: set[str], above: set[str], venue: set[str]) -> PublicationStatus | None:
    for cues in (said, set() if publication.volume or publication.pages or len(above) > 1 else above):
        for cue, status in _STATUSES.items():
            if cue in cues:
                return status
    if venue & {"archives", "preprint"}:
        return PublicationStatus.PREPRINT
    if publication.venue or publication.isbn or (publication.doi and not publication.arxiv):
        return PublicationStatus.PUBLISHED
    if publication.arxiv or "preprint" in said | above:
        return PublicationStatus.PREPRINT
    return None


def _type(publication: Publication, said: set[str], above: set[str], venue: set[str]) -> PublicationType | None:
    for cue in ("patent", "thesis", "report"):
        if cue in said:
            return _TYPES[cue]
    if publication.status is PublicationStatus.PREPRINT:
        return PublicationType.PREPRINT
    if publication.status in (PublicationStatus.SUBMITTED, PublicationStatus.IN_PROGRESS):
        return PublicationType.PREPRINT if publication.arxiv else PublicationType.MANUSCRIPT
    is_serial = bool(publication.volume and publication.issue)
    if venue & {"conference", "meetings"} and not is_serial:
        return PublicationType.CONFERENCE_PAPER
    if publication.venue and (publication.venue == publication.publisher or "publishers" in venue) and not is_serial:
        return PublicationType.BOOK
    if publication.venue and (publication.editors or "chapter" in said):
        return PublicationType.CHAPTER
    if "journal" in venue or is_serial:
        return PublicationType.JOURNAL_ARTICLE
    if (
        len(
            headed := [
                kind for cue, kind in _TYPES.items() if cue in above - ({"book"} if "chapter" in above else set())
            ]
        )
        == 1
    ):
        return headed[0]
    if publication.volume:
        return PublicationType.JOURNAL_ARTICLE
    if publication.isbn or (publication.publisher and not publication.venue):
        return PublicationType.BOOK
    return None
