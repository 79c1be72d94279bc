"""A profile as rows of tidy tables, joined by `source_id`. CSV, Parquet and pandas all get these."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from extractor.records import Affiliation, DateRange, Degree, DegreeLevel, DoctorateKind, Entry, Institution, Profile
from extractor.write.output import without_surrogates

Cell = str | int | float | bool | None
Row = dict[str, object]

_FAR_LESS_SURE = 0.2  # in confidence


class Table(NamedTuple):
    columns: dict[str, type]
    build: Callable[[Profile], Iterator[Row]]

    def rows(self, profile: Profile) -> Iterator[list[Cell]]:
        for row in self.build(profile):
            row["source_id"] = profile.source.id
            yield [_cell(row.get(column)) for column in self.columns]


def main_job(profile: Profile) -> Affiliation | None:
    return next((job for job in profile.affiliations if job.is_main), None)


def research_doctorate(profile: Profile) -> Degree | None:
    """Of several: an earned one before one in progress, then one that names its institution, then the earliest."""
    doctorates = [
        degree
        for degree in profile.degrees
        if degree.level == DegreeLevel.DOCTORATE and degree.kind in (DoctorateKind.RESEARCH, None)
    ]
    # A passing mention ("during my PhD, I interned at X in 2017") must not win by having a date.
    surest = max((degree.confidence for degree in doctorates if degree.organization), default=0.0)
    rivals = [degree for degree in doctorates if degree.confidence >= surest - _FAR_LESS_SURE]
    return min(rivals, key=lambda d: (d.dates.ongoing, not d.organization, d.dates.end or "9999"), default=None)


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


def _people(profile: Profile) -> Iterator[Row]:
    source, person = profile.source, profile.person
    row: Row = vars(person) | {
        "source_key": source.key,
        "source_url": source.url,
        "source_kind": source.kind,
        "retrieved": source.retrieved,
        "language": source.language,
        "links": [link.url for link in person.links],
        "publication_count": len(profile.publications),
        "coauthor_count": len(profile.coauthors),
        "warnings": list(dict.fromkeys(warning.code for warning in profile.warnings)),
    }
    if job := main_job(profile):
        row |= _linked(job.institution, "employer_")
        row |= {"employer": job.organization, "unit": job.unit, "role": job.role}
        row |= {"rank": job.rank, "qualifiers": job.qualifiers}
    if degree := research_doctorate(profile):
        row |= _linked(degree.institution, "doctorate_") | {
            "doctorate_institution": degree.organization,
            # An expected year must not be counted among the years in which doctorates were earned.
            "doctorate_year": None if degree.dates.ongoing else _year(degree.dates.end),
            "doctorate_ongoing": degree.dates.ongoing,
            "doctorate_field": degree.field,
            "doctorate_advisors": degree.advisors,
        }
    yield row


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
    "confidence": float,
}
_DATES = "start end ongoing start_year end_year"

TABLE_OF = {
    "people": Table(
        _columns(
            "name given family employer unit role rank qualifiers "
            "doctorate_institution doctorate_year doctorate_advisors doctorate_field doctorate_ongoing "
            "employer_ror employer_ror_name employer_country doctorate_ror doctorate_ror_name doctorate_country "
            "aliases emails phones orcid links interests publication_count coauthor_count confidence warnings "
            "source_key source_url source_kind retrieved language"
        ),
        _people,
    ),
    "affiliations": Table(
        _columns(
            f"id role organization unit location {_DATES} rank qualifiers is_main advisors "
            "ror ror_name country confidence"
        ),
        _entries("affiliations"),
    ),
    "degrees": Table(
        _columns(
            f"id level kind name field organization unit location {_DATES} advisors thesis "
            "ror ror_name country confidence"
        ),
        _entries("degrees"),
    ),
    "publications": Table(
        _columns(
            "id title authors authors_truncated owner_position editors venue publisher year date type status "
            "volume issue pages doi arxiv isbn issns url confidence"
        ),
        _publications,
    ),
    "authors": Table(_columns("publication_id position name given family is_owner coauthor_id"), _authors),
    "coauthors": Table(_columns("id name variants publication_count first_year last_year publications"), _coauthors),
    "awards": Table(_columns(f"id title organization {_DATES} confidence"), _entries("awards")),
    "activities": Table(_columns(f"id kind title organization {_DATES} confidence"), _entries("activities")),
}
