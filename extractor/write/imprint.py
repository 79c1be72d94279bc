"""Who issued a work that appeared in no journal, proceedings or book. Records may have that as its venue."""

import re
from functools import cache
from typing import NamedTuple

from extractor.records import DegreeLevel, Publication, PublicationType
from extractor.values.degrees import degree_level
from extractor.values.phrases import any_of, lists_in
from extractor.values.wording import includes

THESES = {
    DegreeLevel.DOCTORATE: "PhD thesis",
    DegreeLevel.MASTER: "Master's thesis",
    DegreeLevel.BACHELOR: "Bachelor's thesis",
}
# For any other type, importers have no field for a container, and drop it.
CONTAINED = (PublicationType.JOURNAL_ARTICLE, PublicationType.CONFERENCE_PAPER, PublicationType.CHAPTER)

_PARTS = re.compile(r"\s?[,;:，()（）]\s?|\s[-–—]\s|(?<=[^\W\d]{4})\.\s")
_LONGEST_GENRE = 5  # words
_EDGES = " ,;:.，-–—"


class Imprint(NamedTuple):
    venue: str | None
    publisher: str | None
    genre: str | None = None


def imprint_of(paper: Publication, kind: PublicationType, venue: str | None) -> Imprint:
    publisher, genre = paper.publisher, None
    if kind == PublicationType.THESIS:
        genre = _thesis_genre(paper)
        venue, publisher = _split_genre(venue, "thesis")[1], _split_genre(publisher, "thesis")[1]
    elif kind == PublicationType.REPORT:
        (said, venue), (also_said, publisher) = _split_genre(venue, "report"), _split_genre(publisher, "report")
        genre = said or also_said
    elif kind == PublicationType.PREPRINT and paper.arxiv and (not venue or "arxiv" in venue.lower()):
        return Imprint(None, "arXiv")
    if not venue or kind in CONTAINED:
        return Imprint(venue, publisher, genre)
    if publisher and includes(publisher, venue):
        return Imprint(None, publisher, genre)
    is_series = kind == PublicationType.BOOK and lists_in(venue, ("series", "publishers")) == {"series"}
    if not is_series and (not publisher or includes(venue, publisher)):
        return Imprint(None, venue, genre)
    return Imprint(venue, publisher, genre)


def _thesis_genre(paper: Publication) -> str | None:
    said = [paper.venue, paper.publisher, *(place.text.replace(paper.title, " ") for place in paper.evidence)]
    level = degree_level(" ".join(filter(None, said)))
    return THESES.get(level) if level else None


def _split_genre(name: str | None, cue: str) -> tuple[str | None, str | None]:
    """ "PhD thesis, Uppsala University" is a genre and a school."""
    for part in _PARTS.split(name or ""):
        if name and (found := _genre_pattern(cue).search(part)):
            genre = part if len(part.split()) <= _LONGEST_GENRE and not found["lead"] else part[: found.end()]
            rest = name.replace(genre, "", 1).replace("()", "").replace(" ,", ",").replace(",,", ",").strip(_EDGES)
            return genre.removesuffix(found["lead"] or "").strip(), rest or None
    return None, name


@cache
def _genre_pattern(cue: str) -> re.Pattern[str]:
    """The cue, and the word that leads from it to the institution, as in "thesis at"."""
    return re.compile(rf"{any_of(cue)}(?P<lead> (?:at|from)\b(?: the\b)?)?", re.IGNORECASE)
