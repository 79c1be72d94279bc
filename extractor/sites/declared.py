"""What a page declares for machines, as entries of the record."""

import re

from extractor.document import DeclaredPaper, DeclaredPerson, Document, as_line
from extractor.records import (
    Affiliation,
    Author,
    DateRange,
    Degree,
    Evidence,
    Link,
    LinkKind,
    PageWarning,
    Person,
    Profile,
    Publication,
    PublicationType,
    WarningCode,
)
from extractor.values.degrees import degree_level
from extractor.values.identifiers import find_arxiv, find_doi, find_orcid
from extractor.values.links import profile_kind
from extractor.values.names import same_person, split_name, strip_titles

# Such markup is often older than the page, or left over from its theme.
_CONFIDENCE = 0.85
_DATE = re.compile(r"(\d{4})(?:[-/](0?[1-9]|1[0-2])(?:[-/](0?[1-9]|[12]\d|3[01]))?)?(?!\d)")


def add_declared(profile: Profile, document: Document) -> None:
    """Adds to what the page's text gave, and overrules none of it. Papers may then stand twice, until merged.

    The markup counts only where it is about the owner, or, if no owner is known, about one person alone.
    A file that declares parts kept elsewhere gets a warning.
    """
    if document.unread:
        message = f"The file takes text from others, which are not read: {', '.join(document.unread[:10])}."
        profile.warnings.append(PageWarning(code=WarningCode.PARTIAL_LIST, message=message))
    owner = profile.person.name
    people = [each for each in document.metadata.people if not owner or same_person(owner, strip_titles(each.name))]
    if len({each.name for each in people}) == 1 or owner:
        for person in people:
            _add_person(profile, person, document.quote(as_line(person)))
    for paper in document.metadata.papers:
        if profile.person.name and any(same_person(profile.person.name, author) for author in paper.authors):
            profile.publications.append(_publication(paper, document.quote(as_line(paper))))


def _add_person(profile: Profile, declared: DeclaredPerson, evidence: list[Evidence]) -> None:
    person = profile.person
    if not person.name:
        person.name, person.confidence, person.evidence = strip_titles(declared.name), _CONFIDENCE, list(evidence)
        person.given, person.family = split_name(person.name)
    if declared.given and declared.family and declared.family in person.name:
        person.given, person.family = declared.given, declared.family
    _add_contact(person, declared)
    # The text words a job in ways that cannot safely be merged with this, so this fills only an empty list.
    profile.affiliations = profile.affiliations or _jobs(declared, evidence)
    profile.degrees = profile.degrees or _degrees(declared, evidence)


def _add_contact(person: Person, declared: DeclaredPerson) -> None:
    emails = [email.removeprefix("mailto:") for email in declared.emails if re.fullmatch(r"[^\s@]+@[^\s@]+", email)]
    person.emails += [email for email in emails if email.lower() not in map(str.lower, person.emails)]
    person.aliases += [alias for alias in declared.aliases if alias not in (person.name, *person.aliases)]
    person.phones = person.phones or list(declared.phones)
    person.interests = person.interests or list(declared.interests)
    person.orcid = person.orcid or find_orcid(" ".join(declared.urls))
    known = {link.kind for link in person.links}
    for url in declared.urls:
        if (
            url.startswith(("http://", "https://"))
            and (kind := profile_kind(url))
            and kind not in (*known, LinkKind.OTHER)
        ):
            known.add(kind)
            person.links.append(Link(kind=kind, url=url))


def _jobs(declared: DeclaredPerson, evidence: list[Evidence]) -> list[Affiliation]:
    """With several employers, nothing says which title goes with which."""
    roles = (declared.roles if len(declared.employers) == 1 else ()) or (None,)
    return [
        Affiliation(
            role=role,
            organization=employer,
            dates=DateRange(ongoing=True),
            confidence=_CONFIDENCE,
            evidence=list(evidence),
        )
        for employer in declared.employers
        for role in roles
    ]


def _degrees(declared: DeclaredPerson, evidence: list[Evidence]) -> list[Degree]:
    """A school alone is no degree: `alumniOf` names former employers too."""
    named = [(name, level) for name in declared.credentials if (level := degree_level(name))]
    school = declared.schools[0] if len(declared.schools) == len(named) == 1 else None
    return [
        Degree(level=level, name=name, organization=school, confidence=_CONFIDENCE, evidence=list(evidence))
        for name, level in named
    ]


def _publication(paper: DeclaredPaper, evidence: list[Evidence]) -> Publication:
    parts = _DATE.match(paper.date or "")
    date = "-".join(part.zfill(2) for part in parts.groups() if part) if parts else None
    venues = (
        (paper.journal, PublicationType.JOURNAL_ARTICLE),
        (paper.conference, PublicationType.CONFERENCE_PAPER),
        (paper.book, PublicationType.CHAPTER),
    )
    venue, type_ = next((pair for pair in venues if pair[0]), (None, None))
    return Publication(
        title=paper.title,
        authors=[Author(name=name) for name in paper.authors],
        venue=venue,
        publisher=paper.publisher,
        year=int(date[:4]) if date else None,
        date=date,
        type=type_,
        volume=paper.volume,
        issue=paper.issue,
        pages=paper.pages,
        doi=find_doi(paper.doi or ""),
        arxiv=find_arxiv(f"arXiv:{paper.arxiv}") if paper.arxiv else None,
        url=paper.url,
        confidence=0.95,
        evidence=evidence,
    )
