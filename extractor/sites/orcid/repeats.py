"""One job or paper can stand twice in a record, from different sources. It becomes one entry with both places."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from extractor.records import Activity, Affiliation, Award, DateRange, Degree, DegreeLevel, Entry, Publication
from extractor.records import PublicationType as Type
from extractor.values.phrase_table import split_words

AnyEntry = TypeVar("AnyEntry", bound=Entry)

_RIVALS = 20  # how many earlier entries of the same title or organization are tried


def key_of(text: str | None) -> str:
    return "".join(split_words(text or "")).casefold().removeprefix("the")


def merged(
    entries: list[AnyEntry], key: Callable[[AnyEntry], Hashable], same: Callable[[AnyEntry, AnyEntry], bool]
) -> list[AnyEntry]:
    kept: list[AnyEntry] = []
    groups: dict[Hashable, list[AnyEntry]] = {}
    for entry in entries:
        group = groups.setdefault(key(entry), [])
        if twin := next((other for other in group[-_RIVALS:] if same(other, entry)), None):
            _absorb(twin, entry)
        else:
            group.append(entry)
            kept.append(entry)
    return kept


def _absorb(kept: Entry, repeat: Entry) -> None:
    if isinstance(kept, Degree) and isinstance(repeat, Degree) and repeat.confidence > kept.confidence:
        kept.name, kept.level, kept.kind = repeat.name, repeat.level, repeat.kind
    if isinstance(kept, Publication) and isinstance(repeat, Publication) and len(repeat.authors) > len(kept.authors):
        kept.authors, kept.authors_truncated = repeat.authors, repeat.authors_truncated
    for name, value in repeat:
        own = getattr(kept, name)
        if isinstance(own, DateRange):
            own.start, own.end = (max(a or "", b or "", key=len) or None for a, b in _ends(own, value))
            own.ongoing = (own.ongoing or value.ongoing) and not own.end
        elif own is None or own == []:
            setattr(kept, name, value)
    kept.evidence += repeat.evidence
    kept.confidence = max(kept.confidence, repeat.confidence)


def _ends(a: DateRange, b: DateRange) -> tuple[tuple[str | None, str | None], ...]:
    return (a.start, b.start), (a.end, b.end)


def _agree(a: str | None, b: str | None) -> bool:
    """Equal, or one of them silent or less precise."""
    return not a or not b or a.startswith(b) or b.startswith(a)


def _same_time(a: DateRange, b: DateRange) -> bool:
    return all(_agree(*pair) for pair in _ends(a, b))


def same_job(a: Affiliation, b: Affiliation) -> bool:
    if not _same_time(a.dates, b.dates):
        return False
    if a.role and b.role:
        return key_of(a.role) == key_of(b.role) and (_agree(key_of(a.unit), key_of(b.unit)) or a.dates == b.dates)
    return a.dates == b.dates or bool(a.dates.start and b.dates.start)


def same_degree(a: Degree, b: Degree) -> bool:
    if min(a.confidence, b.confidence) < 0.6:  # one of them states no level
        same_name = key_of(a.name) == key_of(b.name) and key_of(a.field) == key_of(b.field)
        is_study = a.level != DegreeLevel.OTHER or b.level != DegreeLevel.OTHER
        return a.dates == b.dates and (same_name or (is_study and bool(a.dates.start) and not (a.name and b.name)))
    if (a.level, a.kind) != (b.level, b.kind):
        return False
    if a.level == DegreeLevel.DOCTORATE and min(a.confidence, b.confidence) < 0.9:
        return True  # the same doctorate, filed under employment too
    return _same_time(a.dates, b.dates) and _agree(key_of(a.field), key_of(b.field))


def same_occasion(a: Award | Activity, b: Award | Activity) -> bool:
    return a.dates == b.dates and key_of(a.organization) == key_of(b.organization)


def same_work(a: Publication, b: Publication) -> bool:
    """For two works of one title. A preprint, a conference paper and a journal version stay apart."""
    if a.doi and b.doi:
        return a.doi.lower() == b.doi.lower()
    if a.year and b.year and a.year != b.year:
        return False
    same_venue = _agree(key_of(a.venue), key_of(b.venue))
    if a.type and b.type and a.type != b.type:
        return same_venue and bool(a.venue and b.venue) and Type.PREPRINT not in (a.type, b.type)
    return same_venue or (a.type == Type.JOURNAL_ARTICLE and len(a.title) > 40)
