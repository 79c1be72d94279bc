"""Whether two entries tell of one fact. Every reader, and the merging of a person's pages, asks here."""

import re
from collections.abc import Hashable
from difflib import SequenceMatcher
from functools import lru_cache

from extractor.records import (
    Activity,
    Affiliation,
    Award,
    DateRange,
    Degree,
    DegreeLevel,
    Entry,
    Publication,
    PublicationStatus,
    PublicationType,
    Rank,
)
from extractor.values.degrees import doctorate_kind
from extractor.values.ranks import rank_of
from extractor.values.wording import includes, is_generic, key_words, same_organization, same_wording

_VENUE_FILLER = frozenset({"proc", "proceedings", "th", "st", "nd", "rd"})
_DISTINCTIVE_TITLE = 40  # characters
_TELLING_TITLE = 16  # letters
_YEARS_IN_REVIEW = 3
_NOT_YET_OUT = {PublicationStatus.SUBMITTED, PublicationStatus.IN_PROGRESS, PublicationStatus.ACCEPTED}
_VERSIONS = {
    PublicationType.PREPRINT,
    PublicationType.CONFERENCE_PAPER,
    PublicationType.JOURNAL_ARTICLE,
    PublicationType.THESIS,
    PublicationType.REPORT,
    PublicationType.DATASET,
    PublicationType.SOFTWARE,
}
_OF_ANOTHER_WORK = re.compile(
    r"\d{1,2}|[ivx]{1,4}|part|reply|response|comments?|erratum|corrigendum|correction|revisited|supplement\w*"
)
_ACRONYM = re.compile(r"[(（]([^()（）]{2,20})[)）]|^([A-Z]{3,6}) (?=\S+ \S+ \S)")
_FIRST_OTHER_SCRIPT = "\u0370"
# Pages word these in many ways, and nobody holds two of one at the same place and time.
_EXACT_RANKS = (Rank.ASSOCIATE_PROFESSOR, Rank.ASSISTANT_PROFESSOR, Rank.POSTDOC, Rank.INTERN)


def entry_key(entry: Entry) -> Hashable:
    """What two entries must share to be worth comparing."""
    if isinstance(entry, Publication | Award):
        return type(entry), _letters(entry.title)
    if isinstance(entry, Activity):
        return entry.kind, _letters(entry.title), _letters(entry.organization)
    return type(entry)


def same_entry(one: Entry, other: Entry, *, across_pages: bool = False) -> bool:
    """Pages differ in age, so `across_pages` lets a job be current on one and ended on the other."""
    if entry_key(one) != entry_key(other):
        return False
    match one, other:
        case Affiliation(), Affiliation():
            return _same_job(one, other, across_pages)
        case Degree(), Degree():
            return _same_degree(one, other, across_pages)
        case Publication(), Publication():
            return _same_version(one, other)
        case Award() | Activity(), Award() | Activity():
            givers = _letters(one.organization), _letters(other.organization)
            return not dates_clash(one.dates, other.dates) and not _differ(*givers)
    return False


def work_keys(paper: Publication) -> set[Hashable]:
    """Two papers are worth comparing by `same_work` if they share one of these."""
    words = key_words(paper.title)
    return {words[:3], words[-3:], _letters(paper.title), *([paper.doi.casefold()] if paper.doi else [])}


def same_work(one: Publication, other: Publication) -> bool:
    """For papers that no page lists both of, on one person's pages, each of which cites in its own way and year."""
    if one.doi and other.doi:
        return one.doi.casefold() == other.doi.casefold()
    apart = abs(one.year - other.year) if one.year and other.year else 0
    is_exact = _letters(one.title) == _letters(other.title)
    if len(_letters(one.title)) < _TELLING_TITLE or not (is_exact or (not apart and _near_titles(one, other))):
        return False
    if {one.status, other.status} & _NOT_YET_OUT:
        return apart <= _YEARS_IN_REVIEW
    if len({one.type, other.type} & _VERSIONS) > 1:
        return False
    return not apart or (apart == 1 and (not (one.venue and other.venue) or _same_venue(one.venue, other.venue)))


def _near_titles(one: Publication, other: Publication) -> bool:
    """The same but for a word, a subtitle or a lead. The parts of a series, and a reply to a paper, are not."""
    short, long = sorted((key_words(one.title), key_words(other.title)), key=len)
    unshared = set(short) ^ set(long)
    if len(short) < 4 or any(_OF_ANOTHER_WORK.fullmatch(word) for word in unshared):
        return False
    if short in (long[: len(short)], long[-len(short) :]):
        return True
    # One word in place of another is a slip only if the two are much alike: "utilising", but not "mice" for "rats".
    ours, theirs = ("".join(word for word in words if word in unshared) for words in (short, long))
    return len(unshared) <= len(short) / 3 and (
        not ours or SequenceMatcher(None, ours[:60], theirs[:60]).ratio() >= 0.75
    )


def alike_places(one: str, other: str) -> int:
    """The number of telling words in the shorter name, if the longer has them all: "Lyon 1" and "Bernard Lyon"."""
    short, long = sorted(map(_telling_words, (one, other)), key=len)
    return len(short) if short <= long else 0


def related_places(one: str, other: str) -> bool:
    return same_organization(one, other) or not _telling_words(one).isdisjoint(_telling_words(other))


def _telling_words(name: str) -> set[str]:
    return {word for word in key_words(name) if len(word) > 1 and not is_generic(word)}


def dates_clash(one: DateRange, other: DateRange) -> bool:
    if _differ(one.start, other.start) or _differ(one.end, other.end):
        return True
    return any(a.start and b.end and a.start[:4] > b.end[:4] for a, b in ((one, other), (other, one)))


def _letters(text: str | None) -> str:
    return "".join(key_words(text or ""))


def _differ(one: str | None, other: str | None) -> bool:
    """Neither is silent, or a less precise form of the other."""
    return bool(one and other and not one.startswith(other) and not other.startswith(one))


def _overlap(one: str, other: str) -> bool:
    return includes(one, other) or includes(other, one) or same_wording(one, other)


def same_place(one: Affiliation | Degree, other: Affiliation | Degree) -> bool:
    if one.institution and other.institution and one.institution.ror == other.institution.ror:
        return True
    if not (one.organization and other.organization):
        return False
    # One may name the school alone, where the other names it as the unit of its university.
    units = (one.unit, other.organization), (other.unit, one.organization)
    return _same_name(one.organization, other.organization) or any(
        unit and same_wording(unit, organization) for unit, organization in units
    )


@lru_cache(maxsize=4096)
def _same_name(one: str, other: str) -> bool:
    if same_organization(one, other):
        return True
    return any(same_organization(ours, theirs) for ours in _forms(one) for theirs in _forms(other))


def _forms(name: str) -> set[str]:
    """A name with and without its acronym: "NHH Norwegian School of Economics", "Lakeside University (LU)"."""
    found = _ACRONYM.search(name)
    return {name, found[1] or found[2], _ACRONYM.sub(" ", name)} if found else {name}


def _is_translated(one: Affiliation | Degree, other: Affiliation | Degree) -> bool:
    """Whether a page in two scripts gives the same dates in both."""
    in_latin = {max(entry.organization or "", default="") < _FIRST_OTHER_SCRIPT for entry in (one, other)}
    return len(in_latin) == 2 and bool(one.dates.start or one.dates.end) and one.dates == other.dates


def _same_job(one: Affiliation, other: Affiliation, across_pages: bool) -> bool:
    ours, theirs = one.dates, other.dates
    if dates_clash(ours, theirs):
        return False
    if not across_pages and any(a.ongoing and not a.end and b.end for a, b in ((ours, theirs), (theirs, ours))):
        return False
    if one.dates.start and _is_translated(one, other):
        return True
    if not (one.role and other.role):
        return same_place(one, other)
    if one.organization and other.organization and not same_place(one, other):
        return False
    if same_wording(one.role, other.role):
        # One may be a professor in two departments, but to direct two centres is to hold two offices.
        two_units = one.unit and other.unit and not _overlap(one.unit, other.unit)
        return not (two_units and rank_of(one.role, None)[0] in (Rank.LEADERSHIP, Rank.OTHER))
    grade = rank_of(one.role, None)
    if grade[0] in _EXACT_RANKS and grade == rank_of(other.role, None):
        return True
    # "Professor" in the header and "Regents Professor" in the biography, both current, are one job.
    short, long = sorted((one.role, other.role), key=len)
    shortened = includes(long, short) and key_words(long)[-1:] == key_words(short)[-1:]
    if not shortened or not ((ours.ongoing and theirs.ongoing) or (ours.start and theirs.start)):
        return False
    return rank_of(short, None) == rank_of(long, None) if across_pages else not _in_one_breath(one, other)


def _in_one_breath(one: Entry, other: Entry) -> bool:
    """Two titles that one sentence lists are two posts: "Regents Professor of Law and Professor of History at X"."""
    return any(a.start < b.end and b.start < a.end for a in one.evidence[:1] for b in other.evidence[:1])


def _same_degree(one: Degree, other: Degree, across_pages: bool) -> bool:
    if one.level == other.level and _is_translated(one, other):
        return True
    if one.organization and other.organization and not same_place(one, other):
        # Nobody works on two doctorates at once, so one of the places is a part of the other, or a partner.
        both_in_progress = (
            one.level == other.level == DegreeLevel.DOCTORATE and one.dates.ongoing and other.dates.ongoing
        )
        return (both_in_progress and not across_pages) or _same_doctorate_elsewhere(one, other)
    if one.level != other.level:
        # Studies that name no degree are the degree that was taken there in the same years.
        unnamed = any(degree.level in (None, DegreeLevel.OTHER) and not degree.name for degree in (one, other))
        return unnamed and bool(one.dates.start) and one.dates == other.dates
    if one.level == DegreeLevel.DOCTORATE:
        if (one.kind or doctorate_kind(one.name or "")) != (other.kind or doctorate_kind(other.name or "")):
            return False
        # Hardly anyone takes two at one place, so dates that are a little apart are a slip.
        ends = [int(degree.dates.end[:4]) for degree in (one, other) if degree.dates.end]
        return len(ends) < 2 or abs(ends[0] - ends[1]) <= 3
    if one.level == DegreeLevel.OTHER and one.name and other.name and not _overlap(one.name, other.name):
        return False
    two_subjects = one.field and other.field and not _overlap(one.field, other.field)
    same_end = one.dates.end and other.dates.end and not _differ(one.dates.end, other.dates.end)
    two_scripts = two_subjects and (one.field or "").isascii() != (other.field or "").isascii()
    return (not two_subjects or bool(same_end and two_scripts)) and not dates_clash(one.dates, other.dates)


def _same_doctorate_elsewhere(one: Degree, other: Degree) -> bool:
    """Two doctorates of one year, at places with a telling word in common, are one under two names of its place."""
    if not (one.level == other.level == DegreeLevel.DOCTORATE and one.dates.end and other.dates.end):
        return False
    shared = set(key_words(one.organization or "")) & set(key_words(other.organization or ""))
    same_kind = doctorate_kind(one.name or "") == doctorate_kind(other.name or "")
    return same_kind and one.dates.end[:4] == other.dates.end[:4] and not is_generic(" ".join(shared))


def _same_version(one: Publication, other: Publication) -> bool:
    """For two works of one title. A preprint, a conference paper and a journal version stay apart."""
    if one.doi and other.doi:
        return one.doi.casefold() == other.doi.casefold()
    for ours, theirs in ((one.volume, other.volume), (one.issue, other.issue)):
        if ours and theirs and ours != theirs:
            return False
    apart = abs(one.year - other.year) if one.year and other.year else 0
    if one.venue and other.venue:
        articles = one.type == other.type == PublicationType.JOURNAL_ARTICLE and len(one.title) > _DISTINCTIVE_TITLE
        return not apart and (articles or _same_venue(one.venue, other.venue))
    return not apart and one.type == other.type if one.type and other.type else apart <= 1


def _same_venue(one: str, other: str) -> bool:
    """Whether most words of the shorter name start words of the longer, or it is the longer's acronym."""
    names = ([word for word in key_words(name) if word not in _VENUE_FILLER] for name in (one, other))
    short, long = sorted(names, key=len)
    shared = sum(any(their.startswith(word) or word.startswith(their) for their in long) for word in short)
    initials = iter("".join(word[0] for word in long))
    return shared > 0.7 * len(short) or (0 < len(short) <= 2 and all(letter in initials for letter in short[-1]))
