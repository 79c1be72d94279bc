"""The entries of one person's pages as one list each, where pages differ in age and in care."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, permutations
from typing import TypeVar

from extractor.people.age import is_later
from extractor.records import (
    Affiliation,
    DateRange,
    Degree,
    PageWarning,
    Profile,
    Publication,
    PublicationStatus,
    Qualifier,
    Rank,
    WarningCode,
)
from extractor.resolve.same import alike_places, dates_clash, same_entry, same_work, work_keys
from extractor.resolve.statements import AnyEntry, Merged, merge_entries

Career = TypeVar("Career", Affiliation, Degree)

_MOST_COMPARED, _MOST_MAIN_JOBS = 150, 30
_MOST_NEAR = 20
_TELLING_DETAILS = ("title", "doi", "venue", "year", "date", "type", "volume", "issue")
_SURE_JOB, _SURE_PROMOTION = 0.5, 0.8
_NEXT_RANKS: dict[Rank | None, tuple[Rank, ...]] = {
    Rank.ASSISTANT: (Rank.POSTDOC, Rank.LECTURER, Rank.ASSISTANT_PROFESSOR),
    Rank.POSTDOC: (Rank.LECTURER, Rank.ASSISTANT_PROFESSOR, Rank.ASSOCIATE_PROFESSOR),
    Rank.ASSISTANT_PROFESSOR: (Rank.ASSOCIATE_PROFESSOR,),
    Rank.ASSOCIATE_PROFESSOR: (Rank.PROFESSOR,),
}
_NOT_YET_OUT = (PublicationStatus.SUBMITTED, PublicationStatus.IN_PROGRESS, PublicationStatus.ACCEPTED)
_STUDENTS_RANKS = (Rank.ASSISTANT, Rank.INTERN, Rank.OTHER, None)


def merge_jobs(pages: Sequence[Profile]) -> tuple[list[Affiliation], list[PageWarning]]:
    """The pages come newest first, here and below."""
    stated = [(page, job) for page in pages for job in page.affiliations]
    facts = _merge_career([job for _, job in stated], [page for page, _ in stated])
    # For each current main job, the newest page that gives it as such, and the newest that calls it current at all.
    current = [
        (stated[min(mains)][0], stated[min(ongoing)][0], {id(stated[n][0]) for n in fact.sources}, fact)
        for fact in facts
        if fact.entry.dates.ongoing
        and (mains := [n for n in fact.sources if stated[n][1].is_main])
        and (ongoing := [n for n in fact.sources if stated[n][1].dates.ongoing])
    ]
    for (old_page, last_told, _, old), (page, _, tellers, new) in permutations(current[:_MOST_MAIN_JOBS], 2):
        is_newer = is_later(page, last_told) or (not is_later(last_told, page) and _is_promotion(new.entry, old.entry))
        if id(old_page) not in tellers and is_newer and _displaces(new.entry, old.entry):
            old.entry = old.entry.model_copy(update={"dates": old.entry.dates.model_copy(update={"ongoing": False})})
    return [fact.entry for fact in facts], list(_contradictions(facts, "job"))


def merge_degrees(pages: Sequence[Profile]) -> tuple[list[Degree], list[PageWarning]]:
    stated = [(page, degree) for page in pages for degree in page.degrees]
    degrees = [_in_hindsight(page, degree, stated[:_MOST_COMPARED]) for page, degree in stated]
    facts = _merge_career(degrees, [page for page, _ in stated])
    return [fact.entry for fact in facts], list(_contradictions(facts, "degree"))


def merge_papers(pages: Sequence[Profile]) -> list[Publication]:
    """In the order of the longest list."""
    longest_first = sorted(pages, key=lambda page: -len(page.publications))
    stated = [(page, paper) for page in longest_first for paper in page.publications]
    papers = [paper for _, paper in stated]
    order = sorted(range(len(papers)), key=lambda number: _fullness(papers[number]), reverse=True)
    facts = merge_entries([papers[number] for number in order], across_pages=True)
    facts = _join_works(facts, [id(stated[number][0]) for number in order])
    for fact in facts:
        fullest, *others = (papers[order[number]] for number in fact.sources)
        if others and not fact.entry.corrected:
            named = max(fullest, *others, key=_authors_fullness)
            fact.entry.authors, fact.entry.authors_truncated = named.authors, named.authors_truncated
            if fullest.venue and fact.entry.status in _NOT_YET_OUT:
                fact.entry.status = fullest.status
    return [fact.entry for fact in sorted(facts, key=lambda fact: min(order[number] for number in fact.sources))]


def _join_works(facts: list[Merged[Publication]], page_of: list[int]) -> list[Merged[Publication]]:
    """Citations that differ too much to be one within a page. The fullest come first, and have their way."""
    kept: list[Merged[Publication]] = []
    index: dict[Hashable, list[tuple[Merged[Publication], set[int]]]] = defaultdict(list)
    for fact in facts:
        pages, keys = {page_of[number] for number in fact.sources}, work_keys(fact.entry)
        near = [each for key in keys for each in index[key][-_MOST_NEAR:] if each[1].isdisjoint(pages)]
        if not (same := [each for each in near if same_work(each[0].entry, fact.entry)]):
            kept.append(fact)
            for key in keys:
                index[key].append((fact, pages))
            continue
        fullest, its_pages = min(same, key=lambda each: (each[0].entry.title != fact.entry.title, each[0].sources[0]))
        its_pages |= pages
        details = {name: getattr(fullest.entry, name) or getattr(fact.entry, name) for name in _TELLING_DETAILS}
        if not _absorb(fullest, fact, details):
            kept.append(fact)
    return kept


def _absorb(kept: Merged[AnyEntry], other: Merged[AnyEntry], agreed: dict[str, object]) -> bool:
    """Make two facts one, if they are once both have the `agreed` values."""
    if corrected := [each.entry for each in (kept, other) if each.entry.corrected]:
        agreed = {name: getattr(corrected[0], name) for name in agreed}
    both = merge_entries([each.entry.model_copy(update=agreed) for each in (kept, other)], across_pages=True)
    if len(both) == 1:
        kept.entry, kept.sources = both[0].entry, kept.sources + other.sources
        kept.is_disputed |= other.is_disputed or both[0].is_disputed
    return len(both) == 1


def _fullness(paper: Publication) -> tuple[object, ...]:
    details = sum(bool(value) for name, value in vars(paper).items() if name not in ("status", "authors_truncated"))
    return paper.status not in _NOT_YET_OUT, details, _authors_fullness(paper), len(paper.venue or "")


def _authors_fullness(paper: Publication) -> tuple[int, bool, int]:
    return len(paper.authors), not paper.authors_truncated, sum(len(author.name) for author in paper.authors)


def _is_promotion(new: Affiliation, old: Affiliation) -> bool:
    return new.rank in _NEXT_RANKS.get(old.rank, ()) and new.confidence >= _SURE_PROMOTION


def _displaces(new: Affiliation, old: Affiliation) -> bool:
    """A visit does not end a job, and a passing mention ends nothing."""
    on_the_side = set(new.qualifiers) - {Qualifier.EMERITUS} and not old.qualifiers
    is_doubtful = new.confidence < min(_SURE_JOB, old.confidence)
    began_before = new.dates.start and old.dates.start and new.dates.start[:4] < old.dates.start[:4]
    return not (on_the_side or is_doubtful or began_before)


def _in_hindsight(page: Profile, degree: Degree, stated: Sequence[tuple[Profile, Degree]]) -> Degree:
    """A degree in progress, without what other pages know better. An expected end that moved is no conflict."""
    if not degree.dates.ongoing or degree.corrected:
        return degree
    dates = DateRange(start=degree.dates.start, ongoing=True)
    bare = degree.model_copy(update={"dates": dates})
    outdated = False
    for other_page, other in stated:
        if other_page is page or not same_entry(bare, other, across_pages=True):
            continue
        if other.dates.ongoing:
            outdated |= bool(other.dates.end) and is_later(other_page, page)
        elif other.dates.end or _has_moved_on(other_page, page):
            dates.ongoing = False
            return bare
    return bare if outdated else degree


def _has_moved_on(page: Profile, students_page: Profile) -> bool:
    """Whether a page that names a degree, and no date for it, shows that the studies are over."""
    has_job = any(job.is_main and job.rank not in _STUDENTS_RANKS for job in page.affiliations)
    return is_later(page, students_page) or (has_job and not is_later(students_page, page))


def _merge_career(entries: list[Career], pages: list[Profile]) -> list[Merged[Career]]:
    """One page may tell of two spells in one post. Two pages that each tell of one differ about its dates."""
    facts = merge_entries(entries, across_pages=True)
    absorbed: set[int] = set()
    for kept, other in combinations(facts[:_MOST_COMPARED], 2):
        if absorbed & {id(kept), id(other)} or {id(pages[n]) for n in kept.sources} & {
            id(pages[n]) for n in other.sources
        }:
            continue
        agreed: dict[str, object] = {}
        if alike_places(kept.entry.organization or "", other.entry.organization or ""):
            agreed["organization"] = kept.entry.organization
        ours, theirs = kept.entry.dates, other.entry.dates
        # "2019" alone was taken for a start and an end, where the other page has "2019 to 2021".
        is_lone = [
            bool(a.start and a.start == a.end and (b.start or "")[:4] == a.start[:4])
            for a, b in permutations((ours, theirs))
        ]
        is_disputed = dates_clash(ours, theirs) and not any(is_lone) and _overlap(kept.entry, other.entry)
        if is_disputed or (dates_clash(ours, theirs) and is_lone.count(True) == 1):
            has_ended = ours.ongoing and theirs.end and not theirs.ongoing
            agreed["dates"] = theirs if is_lone[0] or (is_disputed and has_ended) else ours
        if agreed and _absorb(kept, other, agreed):
            kept.is_disputed |= is_disputed
            absorbed.add(id(other))
    return [fact for fact in facts if id(fact) not in absorbed]


def _overlap(one: Career, other: Career) -> bool:
    if isinstance(one, Degree):
        ends = [int(degree.dates.end[:4]) for degree in (one, other) if degree.dates.end]
        return len(ends) == 2 and abs(ends[0] - ends[1]) <= 1
    if not (one.role and other.role and one.dates.start and other.dates.start):
        return False
    ends = [int((job.dates.end or ("9999" if job.dates.ongoing else "0"))[:4]) for job in (one, other)]
    return max(int(one.dates.start[:4]), int(other.dates.start[:4])) < min(ends)


def _contradictions(facts: Sequence[Merged[Career]], what: str) -> Iterator[PageWarning]:
    for fact in facts:
        if fact.is_disputed:
            message = f"The pages give different dates for one {what}."
            yield PageWarning(code=WarningCode.CONTRADICTION, message=message, evidence=list(fact.entry.evidence))
