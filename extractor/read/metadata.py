"""What an HTML page declares for machines: JSON-LD about a person, and `citation_*` tags about a paper."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from extractor.document import DeclaredPaper, DeclaredPerson, Metadata
from extractor.read.characters import mended

_MOST_PEOPLE = 20
_MOST_VALUES = 50
_LONGEST_VALUE = 1000


def read_metadata(scripts: Iterable[str], tags: Iterable[tuple[str, str]]) -> Metadata:
    """From the text of each JSON-LD script, and the name and content of each `citation_*` tag."""
    people = [person for script in scripts for person in _people(script)]
    return Metadata(tuple(dict.fromkeys(people))[:_MOST_PEOPLE], tuple(_papers(tags)))


def _people(script: str) -> Iterator[DeclaredPerson]:
    """Only those whom the page is about: the author of a post or of the site may be anyone."""
    if "Person" not in script:
        return
    try:
        tops = _objects(json.loads(script, strict=False))
    except (ValueError, RecursionError):
        return
    nodes = tops + [node for top in tops for node in _objects(top.get("@graph"))]
    by_id = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str)}

    def linked(node: dict[str, Any], *keys: str) -> list[Any]:
        values = [value for key in keys for value in _listed(node.get(key))]
        return [by_id.get(str(value.get("@id")), value) if isinstance(value, dict) else value for value in values]

    def names(node: dict[str, Any], *keys: str) -> tuple[str, ...]:
        found = (
            value.get("name") or value.get("@value") if isinstance(value, dict) else value
            for value in linked(node, *keys)[:_MOST_VALUES]
        )
        return tuple(dict.fromkeys(filter(None, (_plain(value) for value in found))))

    authors = {id(author) for node in nodes for author in linked(node, "author", "creator")}
    subjects = [subject for node in nodes for subject in _objects(linked(node, "mainEntity", "about"))]
    people = [node for node in subjects + [node for node in nodes if id(node) not in authors] if _is_person(node)]
    for node in people[:_MOST_PEOPLE]:
        given, family = next(iter(names(node, "givenName")), None), next(iter(names(node, "familyName")), None)
        if name := next(iter(names(node, "name")), None) or (given and family and f"{given} {family}"):
            yield DeclaredPerson(
                name=name,
                given=given,
                family=family,
                aliases=names(node, "alternateName"),
                roles=names(node, "jobTitle"),
                employers=names(node, "worksFor") or names(node, "affiliation"),
                schools=names(node, "alumniOf"),
                credentials=names(node, "hasCredential"),
                emails=names(node, "email"),
                phones=names(node, "telephone"),
                urls=names(node, "url", "sameAs", "identifier"),
                interests=names(node, "knowsAbout"),
            )


def _is_person(node: dict[str, Any]) -> bool:
    return any(kind in ("Person", "schema:Person") for kind in _listed(node.get("@type")))


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in _listed(value) if isinstance(each, dict)]


def _plain(value: Any) -> str:
    return mended(value) if isinstance(value, str) and len(value) <= _LONGEST_VALUE else ""


def _papers(tags: Iterable[tuple[str, str]]) -> Iterator[DeclaredPaper]:
    """A page's tags describe one paper. Where a list repeats them, each title starts the next."""
    groups: list[dict[str, list[str]]] = [{}]
    for name, content in tags:
        name = name.lower().removeprefix("citation_")
        if name == "title" and name in groups[-1]:
            groups.append({})
        if value := _plain(content):
            groups[-1].setdefault(name, []).append(value)
    return (_paper(group) for group in groups if "title" in group)


def _paper(tags: dict[str, list[str]]) -> DeclaredPaper:
    def first(*names: str) -> str | None:
        return next((tags[name][0] for name in names if name in tags), None)

    authors = tags.get("author") or (first("authors") or "").split(";")
    return DeclaredPaper(
        title=tags["title"][0],
        authors=tuple(filter(None, map(str.strip, authors))),
        journal=first("journal_title"),
        conference=first("conference_title", "conference"),
        book=first("inbook_title", "book_title"),
        publisher=first("publisher", "dissertation_institution", "technical_report_institution"),
        date=first("publication_date", "date", "year", "online_date"),
        volume=first("volume"),
        issue=first("issue"),
        pages="-".join(filter(None, (first("firstpage"), first("lastpage")))) or None,
        doi=first("doi"),
        arxiv=first("arxiv_id"),
        url=first("abstract_html_url", "pdf_url"),
    )
