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
_SIGNS = ("meetings", "gatherings", "societies", "journal_names", "publishers", "issuers", "no_journals")
_LISTS = (*_STATUSES, *_TYPES, "preprint", "archives", *_SIGNS)
_UNFINISHED = (PublicationStatus.SUBMITTED, PublicationStatus.IN_PROGRESS)

_DATED_ACRONYM = re.compile(r"\b[A-Z]\w*[A-Z]\s?(?:['’]\d\d|20\d\d)\b")
_PATENT_NUMBER = re.compile(r"\b(?:US|EP|WO|CN|ZL|JP|KR|DE) ?(?:\d{7,13}|\d{1,2},\d{3},\d{3}|\d{4}/\d{6,7})")
_ORDINAL = re.compile(r"\b\d{1,3}(?:st|nd|rd|th)\b")
_WORD = re.compile(r"[^\W\d_]+")
_ACRONYM = re.compile(r"[A-Z][a-z]{0,5}[A-Z]")
# Journal of, International Journal of, Transactions on; but the International Joint Conference on.
_JOURNAL_INITIALS = re.compile(r"(?:J|IJ|T)(?!C[A-Z])[A-Za-z]{1,5}")
_LONGEST_JOURNAL_NAME = 12  # words


def classify(publication: Publication, remarks: str, heading: str) -> None:
    """`remarks` is the entry without its title and authors."""
    said, above = lists_in(remarks, _LISTS), lists_in(heading, _LISTS)
    venue = lists_in(publication.venue or "", _LISTS)
    publication.status = _status(publication, said - (venue & _STATUSES.keys()), above, venue)
    if _PATENT_NUMBER.search(remarks) and not publication.venue:
        said.add("patent")
    publication.type = (
        _stated_type(publication, said, venue)
        or _headed_type(above)
        or _type_by_form(publication, remarks, said, venue)
    )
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
    return PublicationStatus.PUBLISHED if publication.publisher else None


def _stated_type(publication: Publication, said: set[str], venue: set[str]) -> PublicationType | None:
    for cue in ("patent", "thesis", "report"):
        if cue in said:
            return _TYPES[cue]
    if publication.status is PublicationStatus.PREPRINT:
        return PublicationType.PREPRINT
    if publication.status in _UNFINISHED:
        return PublicationType.PREPRINT if publication.arxiv else PublicationType.MANUSCRIPT
    if not publication.venue:
        return None
    if publication.volume and publication.issue and not publication.editors:
        return PublicationType.JOURNAL_ARTICLE
    if "journal_names" in venue and not venue & {"meetings", "gatherings", "publishers"}:
        return PublicationType.JOURNAL_ARTICLE
    if venue & {"conference", "meetings"}:
        return PublicationType.CONFERENCE_PAPER
    if publication.venue == publication.publisher or ("publishers" in venue and "journal" not in venue):
        return PublicationType.BOOK
    if (publication.editors and "journal" not in venue) or "chapter" in said:
        return PublicationType.CHAPTER
    return PublicationType.JOURNAL_ARTICLE if "journal" in venue else None


def _headed_type(above: set[str]) -> PublicationType | None:
    cues = (above & _TYPES.keys()) - ({"book"} if "chapter" in above else set())
    return _TYPES[cues.pop()] if len(cues) == 1 else None


def _type_by_form(publication: Publication, remarks: str, said: set[str], venue: set[str]) -> PublicationType | None:
    """Where no word tells. A journal is the one kind of venue that commonly has a bare name: "Science"."""
    if not publication.venue:
        issuer = lists_in(publication.publisher or "", _LISTS)
        if "issuers" in issuer and "publishers" not in issuer and not publication.isbn:
            return PublicationType.REPORT
        if publication.isbn or publication.publisher:
            return PublicationType.BOOK
        return PublicationType.JOURNAL_ARTICLE if publication.volume else None
    if "gatherings" in venue or _ORDINAL.search(publication.venue):
        return PublicationType.CONFERENCE_PAPER
    if publication.volume:
        return PublicationType.JOURNAL_ARTICLE
    words = [word for word in _WORD.findall(publication.venue) if not lists_in(word, ("societies",))]
    acronym = words[0] if len(words) == 1 and _ACRONYM.match(words[0]) else None
    if acronym and _JOURNAL_INITIALS.fullmatch(acronym):
        return PublicationType.JOURNAL_ARTICLE
    is_dated = _DATED_ACRONYM.search(remarks)
    if is_dated or said & {"conference", "gatherings"} or (acronym and "societies" in venue):
        return PublicationType.CONFERENCE_PAPER
    if publication.isbn or (publication.publisher and publication.pages):
        return PublicationType.CHAPTER
    if acronym or venue & {"issuers", "no_journals"} or not 0 < len(words) <= _LONGEST_JOURNAL_NAME:
        return None
    return PublicationType.JOURNAL_ARTICLE
