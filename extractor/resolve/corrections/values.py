"""A fact as the flat values that a person sees and edits, and back. All else in it follows from them."""

from collections.abc import Mapping
from typing import Any

from extractor.records import Activity, Affiliation, Award, Degree, Entry, Person, Publication
from extractor.values.degrees import degree_level
from extractor.values.names import same_person, split_name

Value = str | bool | list[str] | None

TYPE_OF: dict[str, type[Entry]] = {
    "affiliations": Affiliation,
    "degrees": Degree,
    "publications": Publication,
    "awards": Award,
    "activities": Activity,
}
NAMING, DATING = ("role", "organization", "name", "level", "title"), ("start", "end", "date")
_DATES = ("start", "end", "ongoing")
_PLACE = ("organization", "unit", "location")
_IN_PRINT = ("venue", "publisher", "date", "type", "status", "volume", "issue", "pages")
FIELDS = {
    "person": ("name", "given", "family", "aliases", "emails", "phones", "orcid", "interests"),
    "affiliations": ("role", *_PLACE, *_DATES, "advisors", "is_main"),
    "degrees": ("name", "level", "field", *_PLACE, *_DATES, "advisors", "thesis"),
    "publications": (
        *("title", "authors", "authors_truncated", "editors", *_IN_PRINT),
        *("doi", "arxiv", "isbn", "issns", "url"),
    ),
    "awards": ("title", "organization", *_DATES),
    "activities": ("kind", "title", "organization", *_DATES),
}
# What is worked out from a value, and holds for as long as that value does.
_FOLLOWS: dict[str, dict[str, tuple[str, ...]]] = {
    "affiliations": {"rank": ("role",), "qualifiers": ("role",), "institution": ("organization", "location")},
    "degrees": {"kind": ("name", "level"), "institution": ("organization", "location")},
}


def values_of(of: str, fact: Person | Entry) -> dict[str, Value]:
    """Without the empty ones. `is_main` is left out too: as a value, it means that a person chose the job."""
    flat = vars(fact) | vars(getattr(fact, "dates", fact)) | {"is_main": False}
    if isinstance(fact, Publication):
        flat["authors"] = [author.name for author in fact.authors]
        flat["date"] = fact.date or (fact.year and f"{fact.year:04}")
    return {name: flat[name] for name in FIELDS[of] if flat[name]}


def naming_values(of: str, entry: Entry) -> dict[str, Value]:
    """Enough to tell an entry from others on the same words."""
    return {name: value for name, value in values_of(of, entry).items() if name in (*NAMING, *DATING, "field")}


def build_entry(of: str, values: Mapping[str, Value], old: Entry | None) -> Entry:
    """An entry with these values and no others. Raises ValueError for values that it cannot have."""
    fields: dict[str, Any] = {name: value for name, value in values.items() if value and name != "is_main"}
    if not fields.keys() & NAMING:
        raise ValueError("its values name nothing")
    if of == "affiliations" and not fields.keys() & {"organization", "ongoing"}:
        raise ValueError("only a current job may lack an organization")
    if of == "publications":
        names = fields.get("authors", [])
        if not isinstance(names, list) or not all(map(str.strip, names)):
            raise ValueError("authors: should be a list of names")
        fields["authors"] = [{"name": name} for name in names]
    else:
        fields["dates"] = {name: fields.pop(name) for name in _DATES if name in fields}
    entry = TYPE_OF[of].model_validate({**((old and old.model_extra) or {}), **fields})
    if isinstance(entry, Publication) and entry.date:
        entry.year = int(entry.date[:4])
    if isinstance(entry, Degree) and entry.name and not entry.level:
        entry.level = degree_level(entry.name)
    for name, grounds in _FOLLOWS.get(of, {}).items():
        if old and all(getattr(old, ground) == getattr(entry, ground) for ground in grounds):
            setattr(entry, name, getattr(old, name))
    return entry


def build_person(old: Person, values: Mapping[str, Value]) -> Person:
    """The owner with these values changed, and the rest as they were."""
    fields: dict[str, Any] = dict(old)
    name = values.get("name")
    if not isinstance(name, str) or not name.strip():
        raise ValueError("its values need a name")
    if name != old.name:
        fields["given"], fields["family"] = split_name(name)
        if old.name and not any(same_person(name, known) for known in (old.name, *old.aliases)):
            fields["aliases"] = []
    empty = Person()
    return Person.model_validate(fields | {key: value or getattr(empty, key) for key, value in values.items()})
