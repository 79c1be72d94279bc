"""A profile as the review page's script wants it: one flat list of facts, which everything else refers to by place."""

from collections.abc import Iterable, Sequence
from textwrap import shorten
from typing import Any
from urllib.parse import quote

from extractor.records import Affiliation, Entry, Evidence, PageWarning, Person, Profile, Publication
from extractor.write.display import DOUBTFUL_BELOW, NO_NAME, Listed, caption, headline, joined, timeline, top_coauthors
from extractor.write.output import web_address

MOST_COAUTHORS = 6
# What a fact's own lines show already, and its table of fields need not repeat.
_SHOWN = {"id", "evidence", "confidence", "authors", "title", "links", "is_main", "authors_truncated"}

View = dict[str, Any]


def build_view(profile: Profile) -> View:
    lists: dict[str, Sequence[Listed]] = {
        "job": profile.affiliations,
        "degree": profile.degrees,
        "paper": profile.publications,
        "award": profile.awards,
        "activity": profile.activities,
    }
    entries = [(kind, entry) for kind, listed in lists.items() for entry in listed]
    facts = [_person(profile.person), *(_entry(kind, entry) for kind, entry in entries)]
    facts += map(_warning, profile.warnings)
    for fact in facts:
        fact["evidence"] = [_place(evidence, profile.text) for evidence in fact["evidence"]]
    number_of = {id(entry): number for number, (_, entry) in enumerate(entries, 1)}
    paper_number = {paper.id: number_of[id(paper)] for paper in profile.publications}
    chart = timeline(profile)
    doubts = [number for number, fact in enumerate(facts) if fact["kind"] == "warning" or fact["doubtful"]]
    return {
        "name": profile.person.name or NO_NAME,
        "headline": headline(profile),
        "source": profile.source.id,
        "url": web_address(profile.source.url),
        "language": profile.source.language,
        "text": profile.text,
        "facts": [{key: value for key, value in fact.items() if value or value == 0.0} for fact in facts],
        "doubts": sorted(doubts, key=lambda number: facts[number].get("confidence", -1)),
        "bars": [{"fact": number_of[id(bar.entry)], "left": bar.left, "width": bar.width} for bar in chart.bars],
        "ticks": chart.ticks,
        "coauthorCount": len(profile.coauthors),
        "coauthors": [
            {"name": each.name, "facts": [paper_number[key] for key in each.publications if key in paper_number]}
            for each in top_coauthors(profile, MOST_COAUTHORS)
        ],
    }


def _place(evidence: Evidence, text: str | None) -> list[int | str]:
    """The words are repeated only where the page's text cannot supply them."""
    return [evidence.start, evidence.end] if text else [evidence.start, evidence.end, evidence.text]


def _person(person: Person) -> View:
    links = [(link.kind.value, link.url) for link in person.links]
    if person.orcid and not any(kind == "orcid" for kind, _ in links):
        links.append(("orcid", f"https://orcid.org/{quote(person.orcid, errors='replace')}"))
    return {
        "kind": "person",
        "title": person.name or NO_NAME,
        "detail": joined(*person.aliases, *person.emails, by=" · "),
        "fields": _fields(person),
        "links": _links(links),
        "confidence": person.confidence if person.name else None,
        "doubtful": bool(person.name) and person.confidence < DOUBTFUL_BELOW,
        "evidence": person.evidence,
    }


def _entry(kind: str, entry: Listed) -> View:
    fact: View = caption(entry)._asdict() | {
        "kind": kind,
        "fields": _fields(entry),
        "confidence": entry.confidence,
        "doubtful": entry.confidence < DOUBTFUL_BELOW,
        "evidence": entry.evidence,
    }
    if isinstance(entry, Affiliation) and entry.is_main:
        fact["tag"] = "main job"
    if isinstance(entry, Publication):
        fact["year"] = entry.year
        fact["authors"] = [author.name for author in entry.authors] + ["et al."] * entry.authors_truncated
        fact["owner"] = next((place for place, author in enumerate(entry.authors) if author.is_owner), None)
        fact["links"] = _links(
            [
                ("DOI", entry.doi and f"https://doi.org/{quote(entry.doi, errors='replace')}"),
                ("arXiv", entry.arxiv and f"https://arxiv.org/abs/{quote(entry.arxiv, errors='replace')}"),
                ("link", entry.url),
            ]
        )
    return fact


def _warning(warning: PageWarning) -> View:
    words = shorten(warning.evidence[0].text[:400], 160, placeholder=" …") if warning.evidence else ""
    return {"kind": "warning", "title": warning.message, "detail": words and f"“{words}”", "evidence": warning.evidence}


def _links(links: Iterable[tuple[str, str | None]]) -> list[tuple[str, str]]:
    return [(label, address) for label, url in links if (address := web_address(url))]


def _fields(fact: Person | Entry) -> dict[str, str]:
    values = {key: value for key, value in vars(fact).items() if key not in _SHOWN}
    if dates := values.pop("dates", None):
        values |= {"start": dates.start, "end": dates.end, "ongoing": dates.ongoing and "yes"}
    if institution := values.get("institution"):
        values["institution"] = joined(institution.name, institution.country, institution.ror)
    return {key: "; ".join(value) if isinstance(value, list) else str(value) for key, value in values.items() if value}
