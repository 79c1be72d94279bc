"""What the caller's options do to a record, fresh or saved: filter it, and link its institutions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from extractor.records import Profile
from extractor.resolve.position import position_of

if TYPE_CHECKING:
    from extractor.resolve.institutions import Registry

ENTRY_LISTS = ("affiliations", "degrees", "publications", "awards", "activities")


def _follow_papers(profile: Profile) -> None:
    """Co-authors keep their ids, and only the papers and spellings that remain."""
    papers = {paper.id for paper in profile.publications}
    spellings = {(author.coauthor_id, author.name) for paper in profile.publications for author in paper.authors}
    for coauthor in profile.coauthors:
        coauthor.publications = [paper for paper in coauthor.publications if paper in papers]
        coauthor.variants = [name for name in coauthor.variants if (coauthor.id, name) in spellings]
    profile.coauthors = [coauthor for coauthor in profile.coauthors if coauthor.publications]


def refine(profile: Profile, *, min_confidence: float = 0.0, registry: Registry | None = None) -> Profile:
    if profile.position is None:  # as in records that were saved before there was one
        profile.position = next((position_of(job) for job in profile.affiliations if job.is_main), None)
    if min_confidence > 0:
        if profile.position and profile.position.confidence < min_confidence:
            profile.position = None
        for name in ENTRY_LISTS:
            setattr(profile, name, [entry for entry in getattr(profile, name) if entry.confidence >= min_confidence])
        _follow_papers(profile)
    if registry is not None:
        registry.link(profile)
    return profile
