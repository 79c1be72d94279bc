"""The places that an affiliation names."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from extractor.resolve.institutions.index import Index
from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.terms import Term, ordered_key, texts_of
from extractor.wordlists import words

_LONGEST_PLACE = 4  # terms
# Addresses in these places often end in "China".
_ALSO_WRITTEN = {"HK": "CN", "MO": "CN", "TW": "CN", "PR": "US"}


class Place(NamedTuple):
    start: int  # among the terms
    end: int
    key: str
    country: str
    kind: str  # "city", "state" or "country"

    def is_city_of(self, organization: Organization) -> bool:
        return self.kind == "city" and self.key in organization.cities

    def is_in_country_of(self, organization: Organization) -> bool:
        return any(self.country in (country, _ALSO_WRITTEN.get(country)) for country in organization.countries)


@cache
def _listed(key: str) -> dict[str, str]:
    pairs = (entry.split(" ", 1) for entry in words("institutions", key))
    return {ordered_key(texts_of(name)): code for code, name in pairs}


def find_places(terms: list[Term], index: Index) -> list[Place]:
    spans: dict[str, list[tuple[int, int]]] = {}
    for start in range(len(terms)):
        for end in range(start + 1, min(start + _LONGEST_PLACE, len(terms)) + 1):
            if end - 1 > start and terms[end - 1].opens:
                break
            spans.setdefault(ordered_key([term.text for term in terms[start:end]]), []).append((start, end))
    known = [(key, country, "country" if is_country else "city") for key, country, is_country in index.places(spans)]
    known += [(key, _listed("countries")[key], "country") for key in spans if key in _listed("countries")]
    known += [(key, "US", "state") for key in spans if key in _listed("us_states")]
    places = [Place(start, end, key, country, kind) for key, country, kind in known for start, end in spans[key]]
    places += _codes(terms)
    # "Mexico" is no place in "New Mexico".
    return [
        place
        for place in places
        if not any(
            o.start <= place.start and place.end <= o.end and o.end - o.start > place.end - place.start for o in places
        )
    ]


def _codes(terms: list[Term]) -> Iterator[Place]:
    """Two capitals after a comma are a state or, at the very end, perhaps a country: "Boston, MA, US"."""
    for position, term in enumerate(terms):
        if position and len(term.written) == 2 and term.written.isupper() and term.opens:
            if term.written in _listed("us_states").values():
                yield Place(position, position + 1, term.text, "US", "state")
            if position == len(terms) - 1:
                yield Place(position, position + 1, term.text, term.written, "state")
