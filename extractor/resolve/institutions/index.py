"""The registry as an SQLite file, which opens at once, is shared by all workers and costs them almost no memory."""

import json
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from extractor.resolve.institutions.campuses import bare_terms, main_campus
from extractor.resolve.institutions.dump import not_a_dump, read_records
from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.spellings import Form, keys_of
from extractor.resolve.institutions.terms import ordered_key, term_of, texts_of, unordered_key

_SCHEMA = """
CREATE TABLE organizations (id TEXT PRIMARY KEY, facts TEXT) WITHOUT ROWID;
CREATE TABLE keys (key TEXT, id TEXT, form INTEGER, PRIMARY KEY (key, id)) WITHOUT ROWID;
CREATE TABLE domains (domain TEXT, id TEXT, PRIMARY KEY (domain, id)) WITHOUT ROWID;
CREATE TABLE successors (id TEXT PRIMARY KEY, successor TEXT) WITHOUT ROWID;
CREATE TABLE terms (term TEXT PRIMARY KEY, count INTEGER) WITHOUT ROWID;
CREATE TABLE places (key TEXT, country TEXT, is_country INTEGER, PRIMARY KEY (key, country, is_country)) WITHOUT ROWID;
"""
_HOST = re.compile(r"(?:\w+://)?(?:www\d?\.)?([^/:]+)(?::\d+)?(?:/(?:\w\w(?:[-_]\w\w)?/?|index\.\w+)?)?")
_SYSTEM = re.compile(r"^(?=.*University).* System$|^University System of ")
_ADD_KEY = "INSERT OR REPLACE INTO keys VALUES (?, ?, ?)"
# "Freiburg im Breisgau" is mostly written "Freiburg".
_CITY_HEAD = re.compile(r"(\w{5,}) (?:im|am|an der|upon) ")
_MOST_VARIABLES = 900
_LONGEST_SUCCESSION = 5


def build_index(dump: Path, database: sqlite3.Connection) -> None:
    database.executescript("PRAGMA journal_mode = OFF;" + _SCHEMA)
    counts: Counter[str] = Counter()
    places: set[tuple[str, str, bool]] = set()
    withdrawn: dict[str, tuple[str, dict[str, Form]]] = {}
    parts: dict[tuple[str, str], list[str]] = {}
    for record in read_records(dump):
        try:
            if record.get("status") == "withdrawn":  # entered in error, or twice
                if len(successors := _related(record, "successor")) == 1:
                    withdrawn[short_id(record["id"])] = successors[0], keys_of(record, set(), [])
                continue
            organization, keys = _read_record(record, counts, places)
        except (KeyError, TypeError, AttributeError, IndexError):
            raise not_a_dump(dump, f"the record {record['id']} is malformed") from None
        _store(database, organization)
        database.executemany(_ADD_KEY, [(key, organization.id, int(form)) for key, form in keys.items()])
        rows = [(domain, organization.id) for domain in organization.domains]
        database.executemany("INSERT OR IGNORE INTO domains VALUES (?, ?)", rows)
        for other in record.get("relationships", ()) if "education" in organization.types else ():
            if other["type"] == "parent" and _SYSTEM.search(name := other.get("label") or ""):
                parts.setdefault((short_id(other["id"]), name), []).append(organization.id)
    if not counts:
        raise not_a_dump(dump, "it lists no organization")
    database.executemany("INSERT INTO terms VALUES (?, ?)", counts.items())
    database.executemany("INSERT INTO places VALUES (?, ?, ?)", sorted(places))
    _lead_to_successors(database, withdrawn)
    _name_main_campuses(database, parts)
    database.commit()


def _store(database: sqlite3.Connection, organization: Organization) -> None:
    database.execute("INSERT OR REPLACE INTO organizations VALUES (?, ?)", (organization.id, json.dumps(organization)))


def _lead_to_successors(database: sqlite3.Connection, withdrawn: dict[str, tuple[str, dict[str, Form]]]) -> None:
    index = Index(database)
    for id_, (successor, keys) in withdrawn.items():
        for _ in range(_LONGEST_SUCCESSION):
            successor = withdrawn[successor][0] if successor in withdrawn else successor
        if index.has(successor):
            database.execute("INSERT INTO successors VALUES (?, ?)", (id_, successor))
            rows = [(key, successor, int(max(form, Form.ALIAS))) for key, form in keys.items()]
            database.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?, ?)", rows)


def _name_main_campuses(database: sqlite3.Connection, parts: dict[tuple[str, str], list[str]]) -> None:
    """Hands the bare name of each system of universities, given by id and name, to its main campus."""
    index = Index(database)
    for (id_, name), campuses in parts.items():
        system = index.organization(id_) if index.has(id_) else Organization(id_, name, [], [], [], [], [], [], True)
        bare = bare_terms(system)
        keys = {ordered_key(bare): Form.NAME, unordered_key(bare): Form.REORDERED}
        holders = index.holders(keys).get(ordered_key(bare), ())
        bearers = {holder for holder, form in holders if form <= Form.ALIAS}
        if campus := main_campus(system, [index.organization(part) for part in campuses], bearers):
            keys.setdefault(ordered_key([text for text in bare if text != term_of("university")]), Form.SHORT)
            _store(database, campus._replace(is_main_campus=True))
            database.executemany("DELETE FROM keys WHERE key = ? AND id = ?", [(key, id_) for key in keys])
            others = [(ordered_key(bare), other, int(Form.PLACELESS)) for other in bearers.intersection(campuses)]
            database.executemany(_ADD_KEY, others)
            database.executemany(_ADD_KEY, [(key, campus.id, int(form)) for key, form in keys.items()])


def _related(record: dict[str, Any], kind: str) -> list[str]:
    return [short_id(other["id"]) for other in record.get("relationships", ()) if other["type"] == kind]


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
        if head := _CITY_HEAD.match(details.get("name") or ""):
            cities.append(ordered_key(_place_terms(head[1])))
            places.add((cities[-1], country, False))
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
        parents=_related(record, "parent"),
        is_active=record.get("status") != "inactive",
        parts=len(_related(record, "child")),
        established=record.get("established"),
        is_system="education" in record["types"] and bool(_SYSTEM.search(shown[0]["value"])),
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

    def domain_holders(self, domain: str) -> list[Organization]:
        rows = self._database.execute("SELECT id FROM domains WHERE domain = ?", (domain,)).fetchall()
        return [self.organization(id_) for (id_,) in rows]

    def current_id(self, id_: str) -> str | None:
        """The id itself or, if its record was withdrawn, its successor's. None if the dump has neither."""
        row = self._database.execute("SELECT successor FROM successors WHERE id = ?", (id_,)).fetchone()
        return row[0] if row else id_ if self.has(id_) else None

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
