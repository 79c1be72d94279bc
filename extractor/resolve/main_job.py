"""Choose the main job. docs/institutions.md states the rule."""

from collections.abc import Sequence

from extractor.records import Affiliation, Qualifier, Rank
from extractor.values.organizations import is_department
from extractor.values.wording import key_words, same_organization
from extractor.wordlists import words

_ON_THE_SIDE = {Qualifier.VISITING, Qualifier.ADJUNCT, Qualifier.HONORARY}
_SENIORITY = {
    Rank.ASSISTANT: 0,
    Rank.POSTDOC: 1,
    Rank.RESEARCHER: 2,
    Rank.ENGINEER: 2,
    Rank.LECTURER: 2,
    Rank.ASSISTANT_PROFESSOR: 3,
    Rank.ASSOCIATE_PROFESSOR: 4,
    Rank.PROFESSOR: 5,
}
_FIXED_TERM = {Rank.ASSISTANT, Rank.POSTDOC}
FACULTY = {Rank.LECTURER, Rank.ASSISTANT_PROFESSOR, Rank.ASSOCIATE_PROFESSOR, Rank.PROFESSOR}
_MOST_COMPARED = 50
_DOUBTFUL, _FAR_SURER = 0.7, 0.2


def _is_on_the_side(job: Affiliation) -> bool:
    return not _ON_THE_SIDE.isdisjoint(job.qualifiers)


def _is_no_job(job: Affiliation) -> bool:
    """An internship, or a bare membership such as a student's of a lab."""
    is_membership = job.rank == Rank.OTHER and (job.role or "").casefold() in words("activities", "membership")
    return is_membership or job.rank == Rank.INTERN


def _replaces(later: Affiliation, job: Affiliation) -> bool:
    """Whether a job that is still called current was given up for a later one."""
    if later.confidence < _DOUBTFUL <= job.confidence:
        return False
    if not later.dates.start or not job.dates.start or later.dates.start[:4] <= job.dates.start[:4]:
        return False
    if job.rank in _FIXED_TERM:
        return later.rank != Rank.ASSISTANT or job.rank == Rank.ASSISTANT
    return job.rank in _SENIORITY and later.rank in _SENIORITY and _SENIORITY[later.rank] > _SENIORITY[job.rank]


def _has_begun(job: Affiliation, today: str | None) -> bool:
    if today and job.dates.start and job.dates.start > today:
        return False
    return set(key_words(job.role or "")).isdisjoint(words("career", "not_begun"))


def _is_ranked(job: Affiliation) -> bool:
    """A rank of the career ladder, which a named fellowship and an office are not."""
    is_fellowship = job.rank == Rank.RESEARCHER and "fellow" in (job.role or "").lower()
    return job.rank in _SENIORITY and job.rank != Rank.ASSISTANT and not is_fellowship


def _has_employer(job: Affiliation) -> bool:
    return bool(job.organization) and not is_department(job.organization or "")


def _yields_to(job: Affiliation, other: Affiliation) -> bool:
    if job.confidence < _DOUBTFUL and other.confidence >= job.confidence + _FAR_SURER:
        return _has_employer(other) or not _has_employer(job)
    if not _has_employer(job) and _has_employer(other):
        # A bare title is most often a job that the page tells of again, but a professor is no mere director.
        return other.role is not None and (_is_ranked(other) or job.rank not in FACULTY)
    if _is_ranked(other) and not _is_ranked(job) and job.organization and other.organization:
        return same_organization(job.organization, other.organization)
    return False


def choose_main_job(jobs: Sequence[Affiliation], today: str | None = None) -> Affiliation | None:
    """`jobs` are in the order of their first mention. `today` is the date of the crawl."""
    current = [job for job in jobs if job.dates.ongoing and not _is_no_job(job) and _has_begun(job, today)]
    regular = [job for job in current if not _is_on_the_side(job)][:_MOST_COMPARED]
    standing = [job for job in regular if not any(_replaces(other, job) for other in regular)] or regular
    standing = [job for job in standing if not any(_yields_to(job, other) for other in standing)] or standing
    # "At the University of X" with no role yields to a titled job.
    return min(
        standing or current, key=lambda job: (job.role is None, not standing and not job.organization), default=None
    )
