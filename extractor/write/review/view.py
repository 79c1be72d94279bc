"""A person as the review page's script wants them: one flat list of facts, which all else refers to by place.

A correction is made to a page, so each fact has a part for every page that states it. script/types.d.ts has the shapes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from extractor.people.career import doctorate_of
from extractor.records import (
    ActivityKind,
    Affiliation,
    DegreeLevel,
    Entry,
    Evidence,
    Person,
    Profile,
    Publication,
    PublicationStatus,
    PublicationType,
    WarningCode,
)
from extractor.resolve.corrections.pages import Sheet, sheets_of
from extractor.resolve.corrections.values import FIELDS, TYPE_OF, naming_values, values_of
from extractor.resolve.corrections.verdicts import employerless_job
from extractor.resolve.same import same_entry
from extractor.write.display import DOUBTFUL_BELOW, joined
from extractor.write.output import web_address

View = dict[str, Any]


def form_fields() -> View:
    choices = {"level": DegreeLevel, "type": PublicationType, "status": PublicationStatus, "kind": ActivityKind}
    return {"of": FIELDS, "choices": {name: list(members) for name, members in choices.items()}}


def sheets_in_order(merged: Profile, pages: Sequence[Profile]) -> list[Sheet]:
    """The pages as they were before merging, the main one first."""
    place_of = {page.id: place for place, page in enumerate(merged.pages)}
    sheets = [sheet for page in pages for sheet in sheets_of(page)]
    return sorted(sheets, key=lambda sheet: place_of.get(sheet.source.id, 0))


def build_view(merged: Profile, pages: Sequence[Profile]) -> View:
    sheets = sheets_in_order(merged, pages)
    parts = _Parts(sheets)
    entries = [(of, entry) for of in TYPE_OF for entry in _listed(merged, of)]
    doctorates = [doctorate_of(merged), doctorate_of(merged, ongoing=True)]
    facts = [_person(merged.person, sheets)]
    for of, entry in entries:
        is_doctorate = any(entry is each for each in doctorates)
        facts.append(_entry(of, entry) | {"parts": parts.of_entry(of, entry), "doctorate": is_doctorate})
    facts += _warnings(merged, parts)
    return {
        "pages": [{"text": sheet.text, "language": sheet.source.language} for sheet in sheets],
        "facts": [{key: value for key, value in fact.items() if _is_told(key, value)} for fact in facts],
        "coauthors": _coauthors(entries),
    }


def _is_told(key: str, value: object) -> bool:
    return key in ("values", "parts") or not (value is None or value is False or value in ([], {}))


def _listed(profile: Profile, of: str) -> list[Entry]:
    """A post without an employer is in no list of the record, and must be checked all the same."""
    unlisted = employerless_job(profile) if of == "affiliations" else None
    return [*filter(None, [unlisted]), *getattr(profile, of)]


def _places(sheet: Sheet, evidence: Iterable[Evidence]) -> list[list[int | str]]:
    """The words are repeated only where the page's text cannot supply them."""
    return [[each.start, each.end] if sheet.text else [each.start, each.end, each.text] for each in evidence]


class _Parts:
    """Finds the pages' own entries that a merged one was made of."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self._number_of = {sheet.source.id: number for number, sheet in enumerate(sheets)}
        self._entries: dict[tuple[int, str, int, int], list[Entry]] = defaultdict(list)
        for number, sheet in enumerate(sheets):
            for of in TYPE_OF:
                for entry in _listed(sheet.profile, of):
                    for place in sheet.places_of(entry)[:1]:
                        self._entries[number, of, place.start, place.end].append(entry)

    def number(self, page: str | None) -> int:
        return self._number_of.get(page or "", 0)

    def by_page(self, evidence: Iterable[Evidence]) -> dict[int, list[Evidence]]:
        grouped = defaultdict(list)
        for place in evidence:
            grouped[self.number(place.page)].append(place)
        return dict(sorted(grouped.items()))

    def of_entry(self, of: str, entry: Entry) -> list[View]:
        parts = []
        for number, places in self.by_page(entry.evidence).items():
            sheet = self.sheets[number]
            spans = {(place.start, place.end): None for place in places}
            near = [own for span in spans for own in self._entries.get((number, of, *span), ())]
            near = [own for own in near if all((at.start, at.end) in spans for at in sheet.places_of(own))]
            if len(near) > 1:
                alike = [own for own in near if values_of(of, own) == values_of(of, entry)]
                near = alike[:1] or [own for own in near if same_entry(entry, own, across_pages=True)] or near[:1]
            stated = [(own, sheet.places_of(own)) for own in near] or [(entry, places)]
            parts += [
                {"page": number, "was": naming_values(of, own), "places": _places(sheet, at)} for own, at in stated
            ]
        return parts


def _person(person: Person, sheets: Sequence[Sheet]) -> View:
    links = [(link.kind.value, link.url) for link in person.links]
    if person.orcid and not any(kind == "orcid" for kind, _ in links):
        links.append(("orcid", f"https://orcid.org/{quote(person.orcid, errors='replace')}"))
    return {
        "of": "person",
        "values": values_of("person", person),
        "links": _links(links),
        "confidence": person.confidence if person.name else None,
        "doubtful": bool(person.name) and person.confidence < DOUBTFUL_BELOW,
        "corrected": person.corrected,
        "parts": [
            {
                "page": number,
                "was": {"name": sheet.owner} if sheet.owner else {},
                "places": _places(sheet, sheet.places_of(sheet.profile.person)),
            }
            for number, sheet in enumerate(sheets)
        ],
    }


def _entry(of: str, entry: Entry) -> View:
    fact: View = {
        "of": of,
        "values": values_of(of, entry),
        "derived": _derived(of, entry),
        "confidence": entry.confidence,
        "doubtful": entry.confidence < DOUBTFUL_BELOW,
        "corrected": entry.corrected,
        "main": isinstance(entry, Affiliation) and entry.is_main,
    }
    if isinstance(entry, Publication):
        fact["owner"] = next((author.name for author in entry.authors if author.is_owner), None)
        fact["links"] = _links(
            [
                ("DOI", entry.doi and f"https://doi.org/{quote(entry.doi, errors='replace')}"),
                ("arXiv", entry.arxiv and f"https://arxiv.org/abs/{quote(entry.arxiv, errors='replace')}"),
                ("link", entry.url),
            ]
        )
    return fact


def _derived(of: str, entry: Entry) -> dict[str, str]:
    """What follows from the values, and cannot be edited."""
    fields = vars(entry)
    linked = fields.get("institution")
    derived = {
        "rank": joined(*fields.get("qualifiers", ()), fields.get("rank")),
        "kind": fields["kind"] if of == "degrees" else None,
        "institution": linked and joined(linked.name, linked.country, linked.ror),
    }
    return {name: value for name, value in derived.items() if value}


def _warnings(profile: Profile, parts: _Parts) -> Iterator[View]:
    unfit = [
        iter([each for each in (sheet.source.review.corrections if sheet.source.review else ()) if each.unfit])
        for sheet in parts.sheets
    ]
    for warning in profile.warnings:
        pages = parts.by_page(warning.evidence) or {parts.number(warning.page): []}
        correction = next(unfit[min(pages)], None) if warning.code == WarningCode.UNFIT_CORRECTION else None
        yield {
            "of": "warnings",
            "values": {"code": warning.code, "message": warning.message},
            "unfit": correction and correction.model_dump(exclude_defaults=True),
            "parts": [
                {"page": number, "was": {"code": warning.code}, "places": _places(parts.sheets[number], places)}
                for number, places in pages.items()
            ],
        }


def _coauthors(entries: Sequence[tuple[str, Entry]]) -> list[list[str]]:
    """Each one's spellings. The script finds their papers, since it may have to regroup them."""
    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    for _, entry in entries:
        for author in entry.authors if isinstance(entry, Publication) else ():
            if author.coauthor_id:
                spellings[author.coauthor_id][author.name] = None
    return [list(names) for names in spellings.values()]


def _links(links: Iterable[tuple[str, str | None]]) -> list[tuple[str, str]]:
    return [(label, address) for label, url in links if (address := web_address(url))]
