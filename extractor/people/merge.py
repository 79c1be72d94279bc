"""One person's pages as one record."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from extractor.people.age import is_later, newest_first
from extractor.people.facts import merge_degrees, merge_jobs, merge_papers
from extractor.people.given import every_place
from extractor.people.names import name_words, names_agree, script_of
from extractor.people.sites import Role, address_key, role_of
from extractor.records import Page, Person, Position, PositionBasis, Profile, SourceKind
from extractor.resolve.coauthors import link_authors
from extractor.resolve.corrections.verdicts import follow_verdicts
from extractor.resolve.position import settle_position
from extractor.resolve.statements import merge_entries
from extractor.values.folding import fold

if TYPE_CHECKING:
    from extractor.resolve.institutions import Registry

Value = TypeVar("Value")

_MOST_PLACES = 100
_ID_PREFIXES = {"affiliations": "a", "degrees": "d", "publications": "p", "awards": "w", "activities": "t"}


def merge_pages(pages: Sequence[Profile], registry: Registry | None = None) -> Profile:
    """The record is built of the pages' own parts, so they are of no further use."""
    for page in pages:
        _name_page(page)
    if len(pages) == 1:
        return pages[0]
    by_standing = sorted(pages, key=_standing, reverse=True)
    by_age = newest_first(by_standing)
    jobs, disputed_jobs = merge_jobs(by_age)
    degrees, disputed_degrees = merge_degrees(by_age)
    merged = by_standing[0].model_copy()
    merged.person = _merge_people([page.person for page in by_standing])
    merged.affiliations, merged.degrees, merged.publications = jobs, degrees, merge_papers(by_age)
    merged.awards = [fact.entry for fact in merge_entries([a for page in by_age for a in page.awards])]
    merged.activities = [fact.entry for fact in merge_entries([a for page in by_age for a in page.activities])]
    merged.warnings = [*disputed_jobs, *disputed_degrees, *(w for page in by_standing for w in page.warnings)]
    merged.pages = [each for page in by_standing for each in page.pages]
    for name, prefix in _ID_PREFIXES.items():
        for number, entry in enumerate(getattr(merged, name), 1):
            entry.id = f"{prefix}{number}"
    for author in (author for paper in merged.publications for author in paper.authors):
        author.is_owner, author.coauthor_id = False, None
    link_authors(merged)
    _settle_position(merged, by_age)
    follow_verdicts(merged)
    if registry and merged.position and not merged.position.organization:
        # One page's address may give another page's post its employer. The entries keep the links that they have.
        linked = merged.model_copy(deep=True)
        registry.link(linked)
        merged.position = linked.position
    return merged


def _name_page(profile: Profile) -> None:
    if profile.pages:
        return
    page = Page.model_validate({**dict(profile.source), "name": profile.person.name, "sections": profile.sections})
    page.text = profile.text
    for place in every_place(profile):
        place.page = page.id
    profile.pages = [page]


def _standing(page: Profile) -> tuple[object, ...]:
    """The main page is the one about the person: a site's front page, or else the one that says most."""
    role = role_of(page.source)
    facts = len(page.affiliations) + len(page.degrees)
    is_homepage = page.source.kind == SourceKind.HOMEPAGE and bool(facts or page.position)
    return bool(page.person.name), role != Role.WORK, role == Role.FRONT, is_homepage, facts, len(page.publications)


def _distinct(values: Iterable[Value], key: Callable[[Value], object]) -> list[Value]:
    kept: dict[object, Value] = {}
    for value in values:
        kept.setdefault(key(value), value)
    return list(kept.values())


def _merge_people(people: list[Person]) -> Person:
    """The name is the main page's, as most pages write it in full, unless a person has corrected it."""
    main = next((person.name for person in people if person.corrected and person.name), people[0].name)
    named = [person for person in people if main and person.name and names_agree(person.name, main)]
    votes = Counter(name_words(person.name or "") for person in named)

    def quality(person: Person) -> tuple[object, ...]:
        name = person.name or ""
        is_spelt_out = len(name_words(name)) > 1 and any(len(word) > 1 for word in name_words(name)[:-1])
        return (
            bool(person.corrected),
            is_spelt_out and len(person.given or "") > 2,
            votes[name_words(name)],
            "," not in name,
            not name.isupper(),
        )

    best = max(named, key=quality, default=people[0])
    name = best.name or ""
    other_scripts = [each.name for each in people if each.name and script_of(each.name) != script_of(name)]
    aliases = [*(alias for person in people for alias in person.aliases), *other_scripts]
    return best.model_copy(
        update={
            "aliases": _distinct((alias for alias in aliases if alias != name), fold),
            "emails": _distinct((email for person in people for email in person.emails), str.casefold),
            "phones": _distinct((phone for person in people for phone in person.phones), _last_digits),
            "orcid": next((person.orcid for person in people if person.orcid), None),
            "links": _distinct(
                (link for p in people for link in p.links), lambda link: address_key(link.url) or link.url
            ),
            "interests": _distinct((interest for person in people for interest in person.interests), fold),
            "confidence": max((person.confidence for person in named), default=best.confidence),
            "evidence": [place for person in people for place in person.evidence],
        }
    )


def _last_digits(phone: str) -> str:
    """One page may leave out the country's code."""
    return "".join(filter(str.isdigit, phone))[-9:]


def _settle_position(merged: Profile, by_age: Sequence[Profile]) -> None:
    """A post whose employer no page states is in no list of jobs, so it is taken from its page."""
    settle_position(merged)
    unstated = [(page, post) for page in by_age if (post := page.position) and post.basis != PositionBasis.STATED]
    for page, post in unstated:
        if not post.affiliation_id and (merged.position is None or _is_newer_post(page, post, merged, by_age)):
            for job in merged.affiliations:
                job.is_main = False
            merged.position = post.model_copy(update={"evidence": []})
            break
    position = merged.position
    if position is None or position.basis == PositionBasis.STATED:
        return
    for _, post in unstated:
        if post.rank == position.rank:
            position.evidence += [place for place in post.evidence if place not in position.evidence[-_MOST_PLACES:]]
            if post.organization and not position.organization:
                position.organization, position.institution = post.organization, post.institution
                position.basis = post.basis


def _is_newer_post(page: Profile, position: Position, merged: Profile, by_age: Sequence[Profile]) -> bool:
    assert merged.position
    tellers = {place.page for place in merged.position.evidence}
    others = [other for other in by_age if other.source.id in tellers]
    is_other_post = position.rank != merged.position.rank and position.confidence >= merged.position.confidence / 2
    return is_other_post and bool(others) and all(is_later(page, other) for other in others)
