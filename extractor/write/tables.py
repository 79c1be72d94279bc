"""A profile as rows of tidy tables, joined by `source_id`. CSV, Parquet and pandas all get these."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from extractor.people.age import as_of
from extractor.people.career import doctorate_of, position_of
from extractor.people.clues import has_entries
from extractor.people.given import sources_of
from extractor.records import (
    DateRange,
    Degree,
    Entry,
    Fact,
    Institution,
    Page,
    PageWarning,
    Profile,
    Source,
    WarningCode,
)
from extractor.write.output import without_surrogates

Cell = str | int | float | bool | None
Row = dict[str, object]

# These are about a page, and say nothing of a person whom another page names.
_ABOUT_THE_OWNER = (WarningCode.EMPTY_TEXT, WarningCode.NO_OWNER, WarningCode.UNNAMED_OWNER)
_MOST_QUOTED, _LONGEST_QUOTE = 3, 300


class Table(NamedTuple):
    columns: dict[str, type]
    build: Callable[[Profile], Iterator[Row]]

    def rows(self, profile: Profile) -> Iterator[list[Cell]]:
        for row in self.build(profile):
            row["source_id"] = profile.source.id
            yield [_cell(row.get(column)) for column in self.columns]


def _cell(value: object) -> Cell:
    if value is None or isinstance(value, int | float):
        return value
    if isinstance(value, list):
        value = "; ".join(map(str, value))
    return without_surrogates(str(value)) or None


def _year(date: str | None) -> int | None:
    return int(date[:4]) if date else None


def _dates(dates: DateRange) -> Row:
    return vars(dates) | {"start_year": _year(dates.start), "end_year": _year(dates.end)}


def _linked(institution: Institution | None, prefix: str = "") -> Row:
    if institution is None:
        return {}
    return {
        f"{prefix}ror": institution.ror,
        f"{prefix}ror_name": institution.name,
        f"{prefix}country": institution.country,
    }


def _entry(entry: Entry) -> Row:
    fields = vars(entry)
    return fields | _linked(fields.get("institution")) | (_dates(fields["dates"]) if "dates" in fields else {})


def _source(source: Source) -> Row:
    renamed = {f"source_{name}": getattr(source, name) for name in ("key", "url", "kind")}
    return renamed | {"retrieved": source.retrieved, "language": source.language}


def _codes(warnings: Iterable[PageWarning]) -> list[str]:
    return list(dict.fromkeys(warning.code for warning in warnings))


def _grounds(fact: Fact, prefix: str) -> Row:
    quotes = list(dict.fromkeys(" ".join(place.text.split())[:_LONGEST_QUOTE] for place in fact.evidence))
    grounds = {
        "confidence": fact.confidence,
        "corrected": fact.corrected,
        "evidence": " | ".join(quotes[:_MOST_QUOTED]),
    }
    return {f"{prefix}{name}": value for name, value in grounds.items()}


def _doctorate(degree: Degree, prefix: str) -> Row:
    values = {"institution": degree.organization, "field": degree.field, "advisors": degree.advisors}
    row: Row = {f"{prefix}{name}": value for name, value in values.items()}
    return row | _linked(degree.institution, prefix) | _grounds(degree, prefix)


def _people(profile: Profile) -> Iterator[Row]:
    person, warnings = profile.person, profile.warnings
    if profile.pages and not (person.name or has_entries(profile)):
        return
    if profile.pages and person.name:
        warnings = [warning for warning in warnings if warning.code not in _ABOUT_THE_OWNER]
    row = vars(person) | _source(profile.source)
    row |= {
        "links": [link.url for link in person.links],
        "page_count": len(profile.pages) or 1,
        "publication_count": len(profile.publications),
        "coauthor_count": len(profile.coauthors),
        "warnings": _codes(warnings),
        "as_of": as_of(profile),
    }
    if position := position_of(profile):
        row |= _linked(position.institution, "employer_") | _grounds(position, "position_")
        row |= {"employer": position.organization, "employer_basis": position.basis, "unit": position.unit}
        row |= {"role": position.role, "rank": position.rank, "qualifiers": position.qualifiers}
    if earned := doctorate_of(profile):
        row |= _doctorate(earned, "doctorate_") | {
            "doctorate_year": _year(earned.dates.end),
            "doctorate_ongoing": False,
        }
    if begun := doctorate_of(profile, ongoing=True):
        row |= _doctorate(begun, "ongoing_doctorate_") | {
            "doctorate_ongoing": True,
            "ongoing_doctorate_start_year": _year(begun.dates.start),
            "ongoing_doctorate_expected_year": _year(begun.dates.end),
        }
    yield row


def _pages(profile: Profile) -> Iterator[Row]:
    warnings: dict[str | None, list[PageWarning]] = defaultdict(list)
    for warning in profile.warnings:
        # A conflict between pages belongs to each of them.
        for name in {warning.page} if warning.page else {place.page for place in warning.evidence}:
            warnings[name].append(warning)
    for number, page in enumerate(sources_of(profile)):
        yield _source(page) | {
            "page_id": page.id,
            "name": profile.person.name,
            "name_on_page": page.name if isinstance(page, Page) else profile.person.name,
            "is_main": not number,
            "warnings": _codes(warnings[page.id] if profile.pages else profile.warnings),
            "sha256": page.sha256,
        }


def _publications(profile: Profile) -> Iterator[Row]:
    for paper in profile.publications:
        yield _entry(paper) | {
            "authors": [author.name for author in paper.authors],
            "owner_position": next((n for n, author in enumerate(paper.authors, 1) if author.is_owner), None),
        }


def _authors(profile: Profile) -> Iterator[Row]:
    for paper in profile.publications:
        for position, author in enumerate(paper.authors, 1):
            yield vars(author) | {"publication_id": paper.id, "position": position}


def _coauthors(profile: Profile) -> Iterator[Row]:
    year_of = {paper.id: paper.year for paper in profile.publications}
    for coauthor in profile.coauthors:
        years = [year for paper in coauthor.publications if (year := year_of.get(paper))]
        yield vars(coauthor) | {
            "publication_count": len(coauthor.publications),
            "first_year": min(years, default=None),
            "last_year": max(years, default=None),
        }


def _entries(key: str) -> Callable[[Profile], Iterator[Row]]:
    return lambda profile: map(_entry, getattr(profile, key))


def _columns(names: str) -> dict[str, type]:
    return {name: _TYPES.get(name, str) for name in ["source_id", *names.split()]}


_TYPES: dict[str, type] = {
    **dict.fromkeys(("year", "start_year", "end_year", "first_year", "last_year", "doctorate_year"), int),
    **dict.fromkeys(("position", "owner_position", "publication_count", "coauthor_count"), int),
    **dict.fromkeys(("ongoing", "doctorate_ongoing", "is_main", "is_owner", "authors_truncated"), bool),
    **dict.fromkeys(("page_count", "ongoing_doctorate_start_year", "ongoing_doctorate_expected_year"), int),
    **{f"{prefix}confidence": float for prefix in ("", "position_", "doctorate_", "ongoing_doctorate_")},
}
_DATES = "start end ongoing start_year end_year"
_SOURCE = "source_key source_url source_kind retrieved language"
_IN_PROGRESS = "institution start_year expected_year advisors field ror ror_name country confidence evidence corrected"

TABLE_OF = {
    "people": Table(
        _columns(
            "name given family employer unit role rank qualifiers "
            "doctorate_institution doctorate_year doctorate_advisors doctorate_field doctorate_ongoing "
            "employer_ror employer_ror_name employer_country doctorate_ror doctorate_ror_name doctorate_country "
            "aliases emails phones orcid links interests publication_count coauthor_count confidence warnings "
            f"{_SOURCE} as_of page_count "
            "employer_basis position_confidence position_evidence doctorate_confidence doctorate_evidence "
            "corrected position_corrected doctorate_corrected "
            + " ".join(f"ongoing_doctorate_{name}" for name in _IN_PROGRESS.split())
        ),
        _people,
    ),
    "pages": Table(_columns(f"page_id name name_on_page is_main warnings {_SOURCE} sha256"), _pages),
    "affiliations": Table(
        _columns(
            f"id role organization unit location {_DATES} rank qualifiers is_main advisors "
            "ror ror_name country confidence corrected"
        ),
        _entries("affiliations"),
    ),
    "degrees": Table(
        _columns(
            f"id level kind name field organization unit location {_DATES} advisors thesis "
            "ror ror_name country confidence corrected"
        ),
        _entries("degrees"),
    ),
    "publications": Table(
        _columns(
            "id title authors authors_truncated owner_position editors venue publisher year date type status "
            "volume issue pages doi arxiv isbn issns url confidence corrected"
        ),
        _publications,
    ),
    "authors": Table(_columns("publication_id position name given family is_owner coauthor_id"), _authors),
    "coauthors": Table(_columns("id name variants publication_count first_year last_year publications"), _coauthors),
    "awards": Table(_columns(f"id title organization {_DATES} confidence corrected"), _entries("awards")),
    "activities": Table(_columns(f"id kind title organization {_DATES} confidence corrected"), _entries("activities")),
}
