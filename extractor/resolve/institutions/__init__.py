"""Links organizations to the Research Organization Registry, offline."""

import os
import threading
import weakref
from pathlib import Path
from typing import Self

from extractor.errors import InputError
from extractor.records import Affiliation, Degree, Institution, Profile
from extractor.resolve.institutions.aliases import read_aliases
from extractor.resolve.institutions.cache import cached_index, open_index
from extractor.resolve.institutions.dump import dump_file
from extractor.resolve.institutions.index import Index, Organization
from extractor.resolve.institutions.matching import Context, best_match
from extractor.resolve.institutions.query import Query
from extractor.resolve.institutions.terms import ordered_key, texts_of

__all__ = ["Registry"]

# Endings of addresses that are not their country's code. Those sold to anyone say nothing.
_COUNTRY_OF_ENDING = {"edu": "US", "gov": "US", "uk": "GB", "ai": "", "io": "", "me": "", "co": "", "cc": ""}


class Registry:
    """The organizations of a ROR data dump. Make one with `Registry.load`."""

    def __init__(self, dump: Path, cached: Path | None, aliases: dict[str, str | None]) -> None:
        self._dump, self._cached, self._aliases = dump, cached, aliases
        self._lock = threading.Lock()
        self._opened: tuple[int, Index] | None = None

    @classmethod
    def load(cls, path: str | os.PathLike[str], aliases: str | os.PathLike[str] | None = None) -> Self:
        """Reads a dump, zipped or not, and optionally a CSV file of further spellings. Raises InputError."""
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
        """Sets `institution` on each affiliation and degree, replacing any that is there."""
        entries: list[Affiliation | Degree] = [*profile.affiliations, *profile.degrees]
        hosts = {email.rpartition("@")[2].lower() for email in profile.person.emails}
        endings = {host.rpartition(".")[2] for host in hosts}
        context = Context(hosts)
        # What the entries say by themselves then settles the ones in doubt.
        found = [self._find(entry.organization or "", entry.location, context) for entry in entries]
        context.organizations = {organization.id for organization in found if organization}
        context.countries = {_COUNTRY_OF_ENDING.get(ending, ending.upper()) for ending in endings}
        context.countries |= {c for o in found if o and "company" not in o.types for c in o.countries[:1]}
        for entry, organization in zip(entries, found, strict=True):
            entry.institution = _institution(
                organization or self._find(entry.organization or "", entry.location, context)
            )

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
