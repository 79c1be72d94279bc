"""The position: the current main post, whether or not the page names its employer."""

from extractor.records import Affiliation, PageWarning, Position, PositionBasis, Profile, WarningCode
from extractor.resolve.by_country import settle_by_country
from extractor.resolve.main_job import choose_main_job
from extractor.values.organizations import is_department


def position_of(job: Affiliation) -> Position:
    """A job as a position. A department that stands as the organization is the unit of an employer yet unknown."""
    position = Position(
        role=job.role,
        rank=job.rank,
        qualifiers=list(job.qualifiers),
        organization=job.organization,
        unit=job.unit,
        location=job.location,
        dates=job.dates.model_copy(),
        institution=job.institution,
        affiliation_id=job.id if job.organization else None,
        confidence=job.confidence,
        corrected=job.corrected,
        evidence=[place.model_copy() for place in job.evidence],
    )
    if job.organization and not job.institution and is_department(job.organization):
        position.organization, position.unit = None, job.unit or job.organization
    position.basis = PositionBasis.STATED if position.organization else None
    return position


def settle_position(profile: Profile) -> None:
    """Sets `position` and `is_main` afresh, and drops the jobs that have no employer.

    The jobs need their ranks and ids; those that stay are numbered anew if any is dropped.
    """
    jobs = profile.affiliations
    # The offsets of a merged record count in different pages.
    in_order = jobs if profile.pages else sorted(jobs, key=_first_mention)
    main = choose_main_job(in_order, profile.source.retrieved)
    profile.affiliations = [job for job in jobs if job.organization]
    for number, job in enumerate(profile.affiliations, 1):
        job.is_main = job is main
        if len(profile.affiliations) < len(jobs):
            job.id = f"a{number}"
    profile.position = position_of(main) if main else None
    message = "A position was left out, because no employer was found for it."
    profile.warnings += [
        PageWarning(code=WarningCode.UNPARSED_ENTRY, message=message, evidence=job.evidence)
        for job in jobs
        if not job.organization and job is not main
    ]
    settle_by_country(profile)


def _first_mention(job: Affiliation) -> int:
    return min((place.start for place in job.evidence), default=0)
