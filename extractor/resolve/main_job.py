"""Choose the main job. docs/institutions.md states the rule."""

from collections.abc import Sequence

from extractor.records import Affiliation, Qualifier, Rank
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
_MOST_COMPARED = 50


def _is_on_the_side(job: Affiliation) -> bool:
    return not _ON_THE_SIDE.isdisjoint(job.qualifiers)


def _is_no_job(job: Affiliation) -> bool:
    """An internship, or a bare membership such as a student's of a lab."""
    is_membership = job.rank == Rank.OTHER and (job.role or "").casefold() in words("activities", "membership")
    return is_membership or job.rank == Rank.INTERN


def _replaces(later: Affiliation, job: Affiliation) -> bool:
    """Whether a job that is still called current was given up for a later one."""
    if not later.dates.start or not job.dates.start or later.dates.start[:4] <= job.dates.start[:4]:
        return False
    if job.rank in _FIXED_TERM:
        return later.rank != Rank.ASSISTANT or job.rank == Rank.ASSISTANT
    return job.rank in _SENIORITY and later.rank in _SENIORITY and _SENIORITY[later.rank] > _SENIORITY[job.rank]


def mark_main_job(affiliations: Sequence[Affiliation]) -> None:
    current = [job for job in affiliations if job.dates.ongoing and not _is_no_job(job)]
    current.sort(key=lambda job: min((place.start for place in job.evidence), default=0))
    regular = [job for job in current if not _is_on_the_side(job)][:_MOST_COMPARED]
    standing = [job for job in regular if not any(_replaces(other, job) for other in regular)]
    # "At the University of X" with no role yields to a titled job.
    if main := min(standing or current, key=lambda job: job.role is None, default=None):
        main.is_main = True
