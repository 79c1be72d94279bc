"""The registry as an SQLite file, which opens at once, is shared by all workers and costs them almost no memory."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from extractor.resolve.institutions.dump import not_a_dump, read_records
from extractor.resolve.institutions.spellings import Form, keys_of
from extractor.resolve.institutions.terms import ordered_key, texts_of

_SCHEMA = """
CREATE TABLE organizations (id TEXT PRIMARY KEY, facts TEXT) WITHOUT ROWID;
CREATE TABLE keys (key TEXT, id TEXT, form INTEGER, PRIMARY KEY (key, id)) WITHOUT ROWID;
CREATE TABLE terms (term TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
CREATE TABLE places (key TEXT, country TEXT, is_country INTEGER, PRIMARY KEY (key, country, is_country)) WITHOUT ROWID;
"""
_HOST = re.compile(r"(?:\w+://)?(?:www\d?\.)?([^/:]+)(?::\d+)?(?:/(?:\w\w(?:[-_]\w\w)?/?|index\.\w+)?)?")
_MOST_VARIABLES = 900


class Organization(NamedTuple):
    id: str
    name: str
    countries: list[str]
    cities: list[str]  # as ordered keys
    terms: list[str]  # of all its names and places
    domains: list[str]
    types: list[str]
    parents: list[str]
    is_active: bool


def build_index(dump: Path, database: sqlite3.Connection) -> None:
    database.executescript("PRAGMA journal_mode = OFF;" + _SCHEMA)
    counts: Counter[str] = Counter()
    places: set[tuple[str, str, bool]] = set()
    for record in read_records(dump):
        if record.get("status") == "withdrawn":  # entered in error
            continue
        try:
            organization, keys = _read_record(record, counts, places)
        except (KeyError, TypeError, AttributeError, IndexError):
            raise not_a_dump(dump, f"the record {record['id']} is malformed") from None
        database.execute(
            "INSERT OR REPLACE INTO organizations VALUES (?, ?)", (organization.id, json.dumps(organization))
        )
        rows = [(key, organization.id, int(form)) for key, form in keys.items()]
        database.executemany("INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", rows)
    if not counts:
        raise not_a_dump(dump, "it lists no organization")
    database.executemany("INSERT INTO terms VALUES (?, ?)", counts.items())
    database.executemany("INSERT INTO places VALUES (?, ?, ?)", sorted(places))
    database.commit()


def short_id(ror: str) -> str:
    return ror.rstrip("/").rpartition("/")[2].lower()


@lru_cache(maxsize=8192)
def _place_terms(name: str) -> list[str]:
    return texts_of(name)


def _read_record(
    record: dict[str, Any], counts: Counter[str], places: set[tuple[str, str, bool]]
) -> tuple[Organization, dict[str, Form]]:
    terms = {term for name in record["names"] for term in texts_of(name["value"].partition(" (")[0])}
    counts.update(terms)
    countries, cities, city_terms = [], [], set()
    for location in record.get("locations", ()):
        details = location["geonames_details"]
        country, city = details.get("country_code") or "", _place_terms(details.get("name") or "")
        countries.append(country)
        cities.append(ordered_key(city))
        city_terms.update(city)
        country_name = _place_terms(details.get("country_name") or "")
        places |= {(ordered_key(city), country, False), (ordered_key(country_name), country, True)}
        terms.update(city, country_name, _place_terms(details.get("country_subdivision_name") or ""))
    # A site below another's address ("example.edu/physics") does not make that domain the organization's own.
    sites = (_HOST.fullmatch(link["value"].lower()) for link in record.get("links", ()) if link["type"] == "website")
    shown = [name for name in record["names"] if "ror_display" in name["types"]] or record["names"]
    organization = Organization(
        id=short_id(record["id"]),
        name=shown[0]["value"],
        countries=countries,
        cities=cities,
        terms=sorted(terms),
        domains=sorted({*(record.get("domains") or ()), *(site[1] for site in sites if site)}),
        types=record["types"],
        parents=[short_id(other["id"]) for other in record.get("relationships", ()) if other["type"] == "parent"],
        is_active=record.get("status") != "inactive",
    )
    return organization, keys_of(record, city_terms, organization.domains)


class Index:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self.organization = lru_cache(maxsize=4096)(self._organization)
        self.count = lru_cache(maxsize=8192)(self._count)
        self.commonest: int = database.execute("SELECT count FROM terms ORDER BY count DESC LIMIT 1").fetchone()[0]

    def close(self) -> None:
        self._database.close()

    def _select(self, query: str, keys: Iterable[str]) -> list[Any]:
        wanted, rows = list(keys), []
        for start in range(0, len(wanted), _MOST_VARIABLES):
            some = wanted[start : start + _MOST_VARIABLES]
            rows += self._database.execute(f"{query} WHERE key IN ({','.join('?' * len(some))})", some).fetchall()
        return rows

    def holders(self, keys: Iterable[str]) -> dict[str, list[tuple[str, Form]]]:
        """For each key that is known, the organizations that bear it."""
        found: dict[str, list[tuple[str, Form]]] = {}
        for key, id_, form in self._select("SELECT key, id, form FROM keys", keys):
            found.setdefault(key, []).append((id_, Form(form)))
        return found

    def places(self, keys: Iterable[str]) -> list[tuple[str, str, bool]]:
        """Each key that is a place, with its country and whether it is the country itself."""
        return self._select("SELECT key, country, is_country FROM places", keys)

    def has(self, id_: str) -> bool:
        return self._database.execute("SELECT 1 FROM organizations WHERE id = ?", (id_,)).fetchone() is not None

    def _organization(self, id_: str) -> Organization:
        [facts] = self._database.execute("SELECT facts FROM organizations WHERE id = ?", (id_,)).fetchone()
        return Organization(*json.loads(facts))

    def _count(self, term: str) -> int:
        """How many organizations have the term in a name."""
        row = self._database.execute("SELECT count FROM terms WHERE term = ?", (term,)).fetchone()
        return row[0] if row else 0

    def completion(self, start: str) -> tuple[str, int]:
        """The commonest term that starts so, and its count."""
        query = "SELECT term, count FROM terms WHERE term BETWEEN ? AND ? ORDER BY count DESC, term LIMIT 1"
        return self._database.execute(query, (start, start + "\uffff")).fetchone() or (start, 0)
