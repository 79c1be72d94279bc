"""Links organizations to the Research Organization Registry, offline."""

import os
import threading
import weakref
from pathlib import Path
from typing import Self

from extractor.errors import InputError
from extractor.records import Affiliation, Degree, Institution, Position, PositionBasis, Profile, SourceKind
from extractor.resolve.by_country import settle_by_country
from extractor.resolve.institutions.aliases import read_aliases
from extractor.resolve.institutions.cache import cached_index, open_index
from extractor.resolve.institutions.domains import implied_employer, is_short_for, names_a_subject
from extractor.resolve.institutions.dump import dump_file
from extractor.resolve.institutions.index import Index, short_id
from extractor.resolve.institutions.matching import Context, best_match
from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.query import Query
from extractor.resolve.institutions.terms import ordered_key, texts_of
from extractor.resolve.main_job import FACULTY
from extractor.resolve.position import position_of
from extractor.values.countries import country_of_host
from extractor.values.links import host_of
from extractor.values.organizations import may_be_part

__all__ = ["Registry"]


class Registry:
    """The organizations of a ROR data dump. Make one with `Registry.load`."""

    def __init__(self, dump: Path, cached: Path | None, aliases: dict[str, str | None]) -> None:
        self._dump, self._cached, self._aliases = dump, cached, aliases
        self._lock = threading.Lock()
        self._opened: tuple[int, Index] | None = None

    @classmethod
    def load(cls, path: str | os.PathLike[str], aliases: str | os.PathLike[str] | None = None) -> Self:
        """Reads a dump, zipped or not, and optionally a table of further spellings. Raises InputError."""
        try:
            dump = dump_file(Path(path))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror or error}") from None
        registry = cls(dump.absolute(), cached_index(dump), {})
        index = registry._index()
        if aliases is not None:
            registry._aliases = read_aliases(Path(aliases), index)
        return registry

    def match(self, text: str) -> Institution | None:
        """The institution that an affiliation string names, or None if there is none or doubt remains."""
        return _institution(self._find(text, None, Context()))

    def link(self, profile: Profile) -> None:
        """Sets `institution` on each affiliation and degree and on the position, replacing any that is there.

        An id that ORCID gave is kept.
        """
        entries: list[Affiliation | Degree] = [*profile.affiliations, *profile.degrees]
        hosts = {email.rpartition("@")[2].lower() for email in profile.person.emails}
        context = Context(hosts | {host_of(profile.source.url or "")})
        # What the entries say by themselves then settles the ones in doubt.
        given = [entry.institution if profile.source.kind == SourceKind.ORCID else None for entry in entries]
        found = [
            self._by_id(institution.ror)
            if institution
            else self._find(entry.organization or "", entry.location, context)
            for entry, institution in zip(entries, given, strict=True)
        ]
        context.organizations = {organization.id for organization in found if organization}
        context.countries = set(filter(None, map(country_of_host, hosts)))
        context.countries |= {c for o in found if o and "company" not in o.types for c in o.countries[:1]}
        for entry, institution, organization in zip(entries, given, found, strict=True):
            if not organization and not institution:
                organization = self._find(entry.organization or "", entry.location, context)
            entry.institution = _institution(organization) or institution
        if profile.position:
            self._link_position(profile, profile.position)
        settle_by_country(profile)

    def _link_position(self, profile: Profile, position: Position) -> None:
        job = next((job for job in profile.affiliations if job.id == position.affiliation_id), None)
        stated = position_of(job) if job else Position(unit=position.unit)
        if not job and position.basis == PositionBasis.STATED:
            position.institution = self.match(position.organization or "")
            return
        position.organization, position.unit = stated.organization, stated.unit
        position.institution, position.basis = stated.institution, stated.basis
        if position.institution or self._is_never_linked(position.organization or ""):
            return
        with self._lock:
            implied = implied_employer(profile, position.rank, self._index())
            is_subject = position.rank in FACULTY and names_a_subject(position.organization or "", self._index())
        if not implied:
            return
        employer, basis = implied
        if not (position.organization and is_short_for(position.organization, employer)):
            is_part = "education" in employer.types and (is_subject or may_be_part(position.organization or ""))
            if position.organization and not is_part:
                return  # stated text beats a domain
            position.organization, position.unit = employer.name, position.unit or position.organization
        position.institution, position.basis = _institution(employer), basis

    def _by_id(self, ror: str) -> Organization | None:
        with self._lock:
            id_ = self._index().current_id(short_id(ror))
            return self._index().organization(id_) if id_ else None

    def _is_never_linked(self, text: str) -> bool:
        return self._aliases.get(ordered_key(texts_of(text[:1000])), "") is None

    def _find(self, text: str, location: str | None, context: Context) -> Organization | None:
        with self._lock:
            index = self._index()
            if self._aliases and (key := ordered_key(texts_of(text[:1000]))) in self._aliases:
                id_ = self._aliases[key]
                return index.organization(id_) if id_ else None
            return best_match(Query(text, location, index), context, self._aliases)

    def _index(self) -> Index:
        # A connection does not survive a fork.
        if self._opened is None or self._opened[0] != os.getpid():
            if self._cached and not self._cached.exists():
                self._cached = cached_index(self._dump)
            self._opened = os.getpid(), Index(open_index(self._dump, self._cached))
            weakref.finalize(self, self._opened[1].close)
        return self._opened[1]

    def __reduce__(self) -> tuple[type[Self], tuple[Path, Path | None, dict[str, str | None]]]:
        """Only paths travel, so the other process must see the cache, or else the dump."""
        return type(self), (self._dump, self._cached, self._aliases)

    def __repr__(self) -> str:
        return f"Registry.load({str(self._dump)!r})"


def _institution(organization: Organization | None) -> Institution | None:
    if organization is None:
        return None
    country = next(filter(None, organization.countries), None)
    return Institution(ror=f"https://ror.org/{organization.id}", name=organization.name, country=country)
