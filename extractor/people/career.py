"""The post and the doctorate that stand for a person in a table."""

from extractor.people.clues import is_research_doctorate
from extractor.records import Degree, Position, Profile
from extractor.resolve.position import position_of as job_as_position

_FAR_LESS_SURE = 0.2  # in confidence


def position_of(profile: Profile) -> Position | None:
    """Records that were saved before they had a position have a main job."""
    job = next((job for job in profile.affiliations if job.is_main), None)
    return profile.position or (job_as_position(job) if job else None)


def doctorate_of(profile: Profile, *, ongoing: bool = False) -> Degree | None:
    """The research doctorate, earned or in progress. Of several: one that names its institution, then the earliest."""
    doctorates = list(filter(is_research_doctorate, profile.degrees))
    # A passing mention ("during my PhD, I interned at X in 2017") must not win by having a date.
    surest = max((degree.confidence for degree in doctorates if degree.organization), default=0.0)
    rivals = [d for d in doctorates if d.confidence >= surest - _FAR_LESS_SURE and d.dates.ongoing == ongoing]
    return min(rivals, key=lambda degree: (not degree.organization, degree.dates.end or "9999"), default=None)
