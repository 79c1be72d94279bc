"""A record of ORCID's API or public data file. Its entries are read as those of the page are."""

import re
from collections.abc import Iterator

from extractor.document import Document, Node
from extractor.records import (
    Activity,
    ActivityKind,
    Affiliation,
    DateRange,
    Degree,
    Institution,
    Link,
    LinkKind,
    PageWarning,
    Person,
    Profile,
    Publication,
    Source,
    SourceKind,
    WarningCode,
)
from extractor.sites.orcid.cards import Card, Identifier
from extractor.sites.orcid.layout import Line
from extractor.sites.orcid.owner import name_from_header
from extractor.sites.orcid.posts import Post, PostEntry, entries_of, file_entry, with_units
from extractor.sites.orcid.wording import wording_of
from extractor.sites.orcid.works import read_work, title_of
from extractor.values.identifiers import find_orcid
from extractor.values.links import profile_kind
from extractor.values.names import split_name, strip_titles

_POSTS = {
    **{kind: kind for kind in ("employment", "education", "distinction", "membership", "service")},
    **{"qualification": "education", "invited-position": "invited"},
}
_ENTRIES = frozenset((*_POSTS, "work", "funding", "research-resource", "peer-review"))
_ROR = re.compile(r"(?:https?://ror\.org/)?(0[a-z\d]{8})")
_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")
_RELATIONS = {"self": "self", "": "self", "part-of": "part_of"}
_PRIVATE_NAMES = ("Given Names Deactivated", "Family Name Deactivated")


def read_record(document: Document, root: Node) -> Profile:
    profile = Profile(source=Source(kind=SourceKind.ORCID))
    profile.person = _person(document, root)
    if profile.person.orcid:
        profile.source.url = f"https://orcid.org/{profile.person.orcid}"
    if not profile.person.name:
        profile.warnings.append(PageWarning(code=WarningCode.UNNAMED_OWNER, message="The record shows no name."))
    for node in _preferred(root):
        entries = _entries(node.name.removesuffix("-summary"), node)
        evidence = [document.evidence(node.start, node.end)] if node.start < node.end else []
        if not entries:
            message = "This entry of the ORCID record has no title or organization."
            profile.warnings.append(PageWarning(code=WarningCode.UNPARSED_ENTRY, message=message, evidence=evidence))
        for entry in entries:
            entry.confidence, entry.evidence = 1.0, list(evidence)
            file_entry(profile, entry)
    return profile


def _preferred(node: Node) -> Iterator[Node]:
    """Each entry once: of the versions that several sources gave, the one that the owner's page shows."""
    if node.name.removesuffix("-summary") in _ENTRIES:
        yield node
    elif node.name in ("group", "affiliation-group"):
        versions = [version for child in node.children for version in _preferred(child)]
        if versions:
            yield max(
                versions,
                key=lambda version: int(index) if (index := version.get("display-index")[:9]).isdecimal() else 0,
            )
    else:
        for child in node.children:
            yield from _preferred(child)


def _entries(kind: str, node: Node) -> list[PostEntry | Publication]:
    if kind in _POSTS:
        return [*_posts(node, _POSTS[kind])]
    if kind == "work":
        return [_work(node)] if node.get("title", "title") else []
    if kind == "peer-review":
        # The record gives a journal by its ISSN alone, so this is the publisher that asked for the review.
        convener = node.get("convening-organization", "name")
        return [Activity(kind=ActivityKind.SERVICE, title="Peer review", organization=convener)] if convener else []
    grant = next(node.find("proposal"), node)
    if not (title := grant.get("title", "title")):
        return []
    funder = grant.get("organization", "name") or grant.get("hosts", "organization", "name")
    return [
        Activity(kind=ActivityKind.FUNDING, title=title_of(title), organization=funder or None, dates=_dates(grant))
    ]


def _date(node: Node, name: str) -> str | None:
    parts = (node.get(name, part) for part in ("year", "month", "day"))
    found = _DATE.match("-".join(part and part.zfill(2) for part in parts))
    return found[0] if found else None


def _dates(node: Node) -> DateRange:
    start, end = _date(node, "start-date"), _date(node, "end-date")
    return DateRange(start=start, end=end, ongoing=bool(start and not end))


def _posts(node: Node, kind: str) -> list[PostEntry]:
    if not (name := node.get("organization", "name")):
        return []
    city, region, country = (node.get("organization", "address", part) for part in ("city", "region", "country"))
    place = ", ".join(filter(None, (city, region, country))) or None
    post = with_units(
        Post(name, place, _dates(node), node.get("role-title") or None, node.get("department-name") or None)
    )
    entries = entries_of(post, kind)
    for registered in node.find("organization", "disambiguated-organization"):
        ror = _ROR.fullmatch(registered.get("disambiguated-organization-identifier"))
        for entry in entries:
            if (
                ror
                and registered.get("disambiguation-source").upper() == "ROR"
                and isinstance(entry, Affiliation | Degree)
            ):
                entry.institution = Institution(
                    ror=f"https://ror.org/{ror[1]}", name=post.organization, country=country or None
                )
    return entries


def _term(written: str) -> str:
    """Version 2 of the API writes JOURNAL_ARTICLE for journal-article."""
    return written.lower().replace("_", "-")


def _work(node: Node) -> Publication | Activity:
    wording = wording_of("en")
    head = [
        Line(text=text, start=node.start, end=node.end)
        for text in (node.get("title", "title"), node.get("journal-title"))
        if text
    ]
    card = Card(
        head, node.end, "work", wording.meaning("work", _term(node.get("type"))), _date(node, "publication-date") or ""
    )
    card.url = node.get("url") or None
    card.identifiers = [
        Identifier(
            each.get("external-id-type").lower(),
            each.get("external-id-value"),
            _RELATIONS.get(_term(each.get("external-id-relationship")), "related"),
        )
        for each in node.find("external-ids", "external-id")
    ]
    card.details = ["Contributors"]
    for contributor in node.find("contributors", "contributor"):
        is_editor = _term(contributor.get("contributor-attributes", "contributor-role")) == "editor"
        if name := contributor.get("credit-name"):
            card.details.append(f"{name} (Editor)" if is_editor else name)
    return read_work(card, wording)


def _person(document: Document, root: Node) -> Person:
    person = Person(orcid=find_orcid(root.get("orcid-identifier", "path") or root.get("path").lstrip("/")[:19]))
    own = next(root.find("person"), root)
    for name in own.find("name"):
        _name(person, document, name, [each.value for each in own.find("other-names", "other-name", "content")])
    person.emails = list(dict.fromkeys(each.value for each in own.find("emails", "email", "email")))
    keywords = (
        word.strip() for each in own.find("keywords", "keyword", "content") for word in re.split("[,;]", each.value)
    )
    person.interests = list(filter(None, keywords))
    if person.orcid:
        person.links.append(Link(kind=LinkKind.ORCID, url=f"https://orcid.org/{person.orcid}"))
    urls = (
        *own.find("researcher-urls", "researcher-url", "url"),
        *own.find("external-identifiers", "external-identifier", "external-id-url"),
    )
    web = dict.fromkeys(url.value for url in urls if url.value.startswith(("http://", "https://")))
    person.links += [Link(kind=profile_kind(url) or LinkKind.OTHER, url=url) for url in web]
    return person


def _name(person: Person, document: Document, node: Node, others: list[str]) -> None:
    given, family = node.get("given-names"), node.get("family-name")
    names = list(dict.fromkeys(filter(None, (node.get("credit-name"), f"{given} {family}".strip()))))
    if not names or given in _PRIVATE_NAMES or family in _PRIVATE_NAMES:
        return
    lines = [
        Line(text=text, start=node.start, end=node.end) for text in (*names, *(["; ".join(others)] if others else []))
    ]
    name_from_header(person, lines, document)
    person.name, person.confidence = strip_titles(person.name or ""), 1.0
    person.given, person.family = split_name(person.name)
    if given and family and person.name.endswith(f" {family}"):
        person.given, person.family = person.name.removesuffix(f" {family}"), family
