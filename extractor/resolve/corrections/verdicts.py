"""What a person said about who is who, and about the main job. It is read from the record, so it outlasts saving."""

from collections.abc import Iterator

from extractor.records import Affiliation, Correction, PositionBasis, Profile
from extractor.resolve.coauthors import link_authors
from extractor.resolve.corrections.pages import sheets_of
from extractor.resolve.position import position_of


def page_verdicts(profile: Profile) -> Iterator[tuple[str, bool]]:
    """Labels: the pages that have one with True are one person, and no two that have one with False."""
    for correction in _corrections(profile, "pages"):
        yield f"{correction.pair}", correction.action == "same"


def follow_verdicts(profile: Profile) -> None:
    """For a record whose co-authors and main job have just been worked out afresh."""
    _regroup_coauthors(profile)
    _keep_chosen_job(profile)


def employerless_job(profile: Profile) -> Affiliation | None:
    """The position as the page states it, if that is in no list of jobs."""
    position = profile.position
    if position is None or position.affiliation_id:
        return None
    job = Affiliation(**{name: value for name, value in position if name in Affiliation.model_fields}, is_main=True)
    if position.basis != PositionBasis.STATED:
        job.organization = job.institution = None
    return job


def _corrections(profile: Profile, of: str) -> list[Correction]:
    reviews = [sheet.source.review for sheet in sheets_of(profile) if sheet.source.review]
    return [each for review in reviews for each in review.corrections if each.of == of and not each.unfit]


def _regroup_coauthors(profile: Profile) -> None:
    """A spelling is set apart before any is joined, so that it can be moved from one co-author to another."""
    verdicts = sorted(_corrections(profile, "coauthors"), key=lambda verdict: verdict.action == "same")
    if not verdicts:
        return
    authors = [author for paper in profile.publications for author in paper.authors if author.coauthor_id]
    group_of = {author.name: f"{author.coauthor_id}" for author in authors}
    for verdict in verdicts:
        kept, other = (group_of.get(name) for name in verdict.names)
        if kept and other and verdict.action == "same":
            group_of = {name: kept if group == other else group for name, group in group_of.items()}
        elif kept and kept == other:
            group_of[verdict.names[1]] = f"apart from {verdict.names}"
    ids: dict[str, str] = {}
    for author in authors:
        author.coauthor_id = ids.setdefault(group_of[author.name], f"coauthor-{len(ids) + 1}")
    link_authors(profile)


def _keep_chosen_job(profile: Profile) -> None:
    chosen = [each.values for each in _corrections(profile, "affiliations") if each.values.get("is_main")]
    for values in reversed(chosen):
        for job in profile.affiliations:
            is_it = (job.role, job.organization) == (values.get("role") or None, values.get("organization") or None)
            if is_it and job.corrected and job.dates.ongoing:
                for each in profile.affiliations:
                    each.is_main = each is job
                if not (profile.position and profile.position.affiliation_id == job.id):
                    profile.position = position_of(job)
                return
