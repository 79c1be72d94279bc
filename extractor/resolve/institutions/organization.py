"""What we keep of a record of the registry."""

from typing import NamedTuple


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
    parts: int = 0
    established: int | None = None
    is_system: bool = False  # of universities
    is_main_campus: bool = False

    def stands_apart_from(self, parent: "Organization") -> bool:
        """Whether it is a place of learning with an address of its own, as a college of a federal university is."""
        is_below = any(f".{own}".endswith(f".{domain}") for own in self.domains for domain in parent.domains)
        return "education" in self.types and bool(self.domains) and not is_below
