"""A university's bare name means its main campus, and not the system of that name."""

from collections.abc import Sequence, Set

from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.terms import term_of, term_set, texts_of


def bare_terms(system: Organization) -> list[str]:
    return [text for text in texts_of(system.name) if text != term_of("system")]


def _has_namesake_domain(campus: Organization, bare: list[str]) -> bool:
    """Whether its domain is the bare name's, as colorado.edu, utexas.edu, umass.edu and unc.edu are."""
    own = "".join(text for text in bare if text not in term_set("kinds"))
    labels = {domain.partition(".")[0] for domain in campus.domains if domain.count(".") == 1}
    starts = {start for label in labels for start in (label, label.removeprefix("u")) if len(start) > 2}
    return "".join(text[0] for text in bare) in labels or any(own.startswith(term_of(start)) for start in starts)


def _is_first_and_at_home(campus: Organization, system: Organization) -> bool:
    is_first = bool(campus.established and system.established and campus.established <= system.established)
    return is_first and not set(campus.cities).isdisjoint(system.cities)


def main_campus(system: Organization, parts: Sequence[Organization], bearers: Set[str]) -> Organization | None:
    """None where no campus stands out. `bearers` are the ids that the registry itself gives the bare name."""
    bare = bare_terms(system)
    campuses = [part for part in parts if part.is_active and texts_of(part.name)[: len(bare)] == bare]

    if namesakes := [campus for campus in campuses if texts_of(campus.name) == bare]:
        return namesakes[0] if len(namesakes) == 1 else None
    likely = [
        campus
        for campus in campuses
        if "funder" in campus.types  # as the registry lists any large university
        and (
            campus.id in bearers
            or not set(campus.domains).isdisjoint(system.domains)
            or _has_namesake_domain(campus, bare)
            or _is_first_and_at_home(campus, system)
        )
    ]
    largest = [campus for campus in likely if campus.parts == max(other.parts for other in likely)]
    return largest[0] if len(largest) == 1 else None
