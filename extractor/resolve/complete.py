"""What every record gets once its facts are found: ids, normal forms, the position and co-authors."""

from collections.abc import Iterable

from extractor.document import Document, Region
from extractor.records import DegreeLevel, Profile, Section
from extractor.resolve.coauthors import link_authors
from extractor.resolve.position import settle_position
from extractor.values.degrees import doctorate_kind
from extractor.values.ranks import rank_of

_ID_PREFIXES = {"affiliations": "a", "degrees": "d", "publications": "p", "awards": "w", "activities": "t"}


def as_sections(document: Document, regions: Iterable[Region]) -> list[Section]:
    sections = []
    for region in regions:
        if region.start < region.end:
            start, end = document.locate(region.start, region.end)
            heading = " ".join(document.text[region.start : region.body].split()).strip(" :：")
            sections.append(Section(kind=region.kind, heading=heading or None, start=start, end=end))
    return sections


def complete(profile: Profile) -> None:
    for name, prefix in _ID_PREFIXES.items():
        for number, entry in enumerate(getattr(profile, name), 1):
            entry.id = f"{prefix}{number}"
    for job in profile.affiliations:
        if job.role and job.rank is None:
            job.rank, job.qualifiers = rank_of(job.role, profile.source.language)
    for degree in profile.degrees:
        if degree.level == DegreeLevel.DOCTORATE and degree.kind is None:
            degree.kind = doctorate_kind(degree.name or "")
    settle_position(profile)
    link_authors(profile)
