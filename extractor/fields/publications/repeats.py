"""One paper listed twice is one publication. A conference version and a journal version stay two."""

import re

from extractor.records import Publication
from extractor.values.phrases import words_of

_MOST_VERSIONS = 20
_VENUE_FILLER = frozenset({"of", "the", "on", "in", "and", "&", "for", "proc", "proceedings", "th", "st", "nd", "rd"})
_MERGED = tuple(name for name in Publication.model_fields if name not in ("id", "confidence", "evidence"))


def merge_repeats(publications: list[Publication]) -> list[Publication]:
    kept: list[Publication] = []
    versions: dict[str, list[Publication]] = {}
    for publication in publications:
        same_title = versions.setdefault(re.sub(r"[\W_]+", "", publication.title.casefold()), [])
        earlier = next((other for other in same_title[-_MOST_VERSIONS:] if _is_repeat(other, publication)), None)
        if earlier is None:
            same_title.append(publication)
            kept.append(publication)
        else:
            _absorb(earlier, publication)
    return kept


def _is_repeat(a: Publication, b: Publication) -> bool:
    if a.doi and b.doi:
        return a.doi.casefold() == b.doi.casefold()
    if a.venue and b.venue:
        return _same_venue(a.venue, b.venue) and (a.year == b.year or not (a.year and b.year))
    return not (a.year and b.year) or abs(a.year - b.year) <= 1


def _same_venue(a: str, b: str) -> bool:
    """Whether most words of the shorter name start words of the longer, or it is the longer's acronym."""
    short, long = sorted(([word for word in words_of(name) if word not in _VENUE_FILLER] for name in (a, b)), key=len)
    shared = sum(any(other.startswith(word) or word.startswith(other) for other in long) for word in short)
    initials = iter("".join(word[0] for word in long))
    return shared > 0.7 * len(short) or (0 < len(short) <= 2 and all(letter in initials for letter in short[-1]))


def _absorb(kept: Publication, repeat: Publication) -> None:
    if len(repeat.authors) > len(kept.authors):
        kept.authors, kept.authors_truncated = repeat.authors, repeat.authors_truncated
    for name in _MERGED:
        if getattr(kept, name) in (None, []):
            setattr(kept, name, getattr(repeat, name))
    kept.evidence += repeat.evidence
    kept.confidence = max(kept.confidence, repeat.confidence)
