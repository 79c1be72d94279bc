"""Finds the registry's names in a string, and decides which organization is meant, if any."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from extractor.resolve.institutions.index import Index
from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.places import Place
from extractor.resolve.institutions.query import Query
from extractor.resolve.institutions.spellings import Form
from extractor.resolve.institutions.terms import (
    Term,
    ordered_key,
    read_terms,
    term_of,
    term_set,
    texts_of,
    unordered_key,
)

_LONGEST_NAME = 16  # terms
_MOST_HOLDERS = 300

# What speaks for one of several organizations of the same name. The best must lead by _MARGIN.
_FORM_POINTS = {Form.NAME: 4, Form.ALIAS: 2, Form.PLACELESS: 2, Form.INITIALS: 1, Form.ACRONYM: 1}
_CITY, _COUNTRY, _OWN_DOMAIN, _NAMED_ELSEWHERE, _PAGE_COUNTRY, _NAMESAKE_DOMAIN, _ACTIVE = 8, 6, 5, 5, 2, 1, 2
_MARGIN = 2


@dataclass
class Context:
    """What the rest of a record says."""

    hosts: set[str] = field(default_factory=set)  # of the owner's addresses
    organizations: set[str] = field(default_factory=set)
    countries: set[str] = field(default_factory=set)

    def owns(self, organization: Organization) -> bool:
        return any(f".{host}".endswith(f".{domain}") for host in self.hosts for domain in organization.domains)


class Candidate(NamedTuple):
    organization: Organization
    form: Form
    points: int
    is_vouched: bool  # by more than its name
    in_country: bool


class Mention(NamedTuple):
    start: int
    end: int
    organization: Organization | None  # None where the name is known and its bearer in doubt
    is_weak: bool = False
    is_alias: bool = False

    def holds(self, other: "Mention") -> bool:
        return self.start <= other.start and other.end <= self.end and self.end - self.start > other.end - other.start


def best_match(query: Query, context: Context, aliases: Mapping[str, str | None]) -> Organization | None:
    """Of several organizations named, the top-level one, a university before others, and then the first."""
    mentions = list(_mentions(query, context, aliases))
    # A name inside a longer one is none: "Washington University" in "George Washington University".
    found = [(m, m.organization) for m in mentions if m.organization and not any(other.holds(m) for other in mentions)]

    def standing(pair: tuple[Mention, Organization]) -> tuple[bool | int, ...]:
        mention, organization = pair
        is_part = any(
            other.id in organization.parents and not other.is_system and not organization.stands_apart_from(other)
            for _, other in found
        )
        is_federation = any(
            organization.id in other.parents and (organization.is_system or other.stands_apart_from(organization))
            for _, other in found
        )
        return (
            is_part,
            mention.is_weak,
            is_federation,
            "education" not in organization.types,
            mention.is_alias,
            mention.start,
        )

    if not found:
        return None
    best = min(found, key=standing)[1]
    # A university comes first, so one that we could not read leaves a lab or a hospital beside it in doubt.
    all_read = all(any(m.start <= at < m.end for m, _ in found) for at in query.universities())
    return best if all_read or "education" in best.types else None


def _mentions(query: Query, context: Context, aliases: Mapping[str, str | None]) -> Iterator[Mention]:
    spans = {
        (start, end): (ordered_key(query.texts[start:end]), unordered_key(query.texts[start:end]))
        for start in range(query.length)
        for end in range(start + 1, min(start + _LONGEST_NAME, len(query.terms)) + 1)
    }
    holders = query.index.holders({key for keys in spans.values() for key in keys})
    for (start, end), (ordered, unordered) in spans.items():
        if ordered in aliases and query.is_edge(start) and query.is_edge(end):
            id_ = aliases[ordered]
            yield Mention(start, end, query.index.organization(id_) if id_ else None)
            continue
        forms = dict(holders[unordered]) if unordered in holders and query.may_reorder(start, end) else {}
        forms.update(holders.get(ordered, ()))
        if 0 < len(forms) <= _MOST_HOLDERS and (mention := _mention(query, context, start, end, forms)):
            yield mention


def _mention(query: Query, context: Context, start: int, end: int, forms: dict[str, Form]) -> Mention | None:
    candidates = [
        candidate
        for id_, form in sorted(forms.items())
        if query.is_whole_name(start, end, organization := query.index.organization(id_), form)
        and (candidate := _weigh(query, context, start, end, organization, form))
    ]
    if not candidates:
        return None
    is_generic = query.is_generic(start, end)
    candidates = _without_lookalikes(candidates, query.terms[start:end])
    chosen = _leader(candidates, ordered_key(query.texts[start:end]))
    holders = sum(candidate.form <= max(chosen.form, Form.ALIAS) for candidate in candidates) if chosen else 0
    if not chosen or not (chosen.is_vouched or _stands_alone(query, start, end, chosen, is_generic, holders)):
        return Mention(start, end, None)
    is_weak = is_generic or chosen.form >= Form.ACRONYM or end - start == 1
    return Mention(
        start, end, _employer(chosen, query.index), is_weak, chosen.form != Form.NAME and not chosen.is_vouched
    )


def _weigh(
    query: Query, context: Context, start: int, end: int, organization: Organization, form: Form
) -> Candidate | None:
    """None if the string puts the organization in a country where it is not."""
    places = [place for place in query.places if place.start >= end or place.end <= start]
    in_city = any(place.is_city_of(organization) for place in places)
    addresses = [place for place in places if query.is_address(place)]
    lands = [place for place in addresses if place.kind != "city"]
    in_country = in_city or any(place.is_in_country_of(organization) for place in lands or addresses)
    is_company = "company" in organization.types
    is_stated = any(place.kind == "country" or place.start >= query.length for place in lands)
    is_placed = any(place.is_in_country_of(organization) for place in query.places_within(start, end))
    # A company has offices anywhere, but one of its labs has not, and its initials abroad may be anyone's.
    may_be_abroad = is_company and form != Form.ACRONYM and "facility" not in organization.types
    if not in_country and not may_be_abroad and (is_stated or (addresses and not is_placed)):
        return None
    known = context.owns(organization) * _OWN_DOMAIN + (organization.id in context.organizations) * _NAMED_ELSEWHERE
    if is_company and not in_country and not known and _may_be_a_namesake(query, start, end, organization, addresses):
        return None
    is_near = not is_company and not context.countries.isdisjoint(organization.countries)
    is_namesake = query.is_namesake(start, end, organization)
    points = _FORM_POINTS.get(form, 0) + in_city * _CITY + in_country * _COUNTRY + known
    points += is_near * _PAGE_COUNTRY + is_namesake * _NAMESAKE_DOMAIN + organization.is_active * _ACTIVE
    is_vouched = in_city or (known > 0 and form != Form.PLACELESS) or (is_namesake and (in_country or is_near))
    return Candidate(organization, form, points, is_vouched, in_country)


def _may_be_a_namesake(query: Query, start: int, end: int, company: Organization, addresses: list[Place]) -> bool:
    """With no place to confirm it, whether the words may as well name some other company or lab."""
    if "facility" in company.types and company.parents:
        # "X Research (China)" is one of several labs of X Research.
        return company.name.endswith(")") and ordered_key(query.texts[start:end]) == ordered_key(
            texts_of(company.name.rpartition(" (")[0])
        )
    if end - start > 1 or company.parts or company.parents or query.is_edge(end):
        return False
    # One word and then another, of a company that has no branches: "X AI" need not be X's.
    following = query.texts[end]
    return following not in term_set("legal_forms") and (bool(addresses) or following != term_of("research"))


def _without_lookalikes(candidates: list[Candidate], terms: list[Term]) -> list[Candidate]:
    """A well-known name to the letter is not doubted for one that only folds to it: "Institutes" and "Institute"."""
    if len(candidates) == 1:
        return candidates
    spelling, texts = [term.written.lower() for term in terms], [term.text for term in terms]
    names = [(candidate, read_terms(candidate.organization.name)) for candidate in candidates]
    exact = [candidate for candidate, name in names if [term.written.lower() for term in name] == spelling]
    if len(exact) != 1 or "funder" not in exact[0].organization.types:
        return candidates
    return [
        candidate
        for candidate, name in names
        if candidate in exact or candidate.points > exact[0].points or [term.text for term in name] != texts
    ]


def _leader(candidates: list[Candidate], key: str) -> Candidate | None:
    most = max(candidate.points for candidate in candidates)
    leaders = [candidate for candidate in candidates if candidate.points > most - _MARGIN]
    if len(leaders) > 1 and not all("company" in leader.organization.types for leader in leaders):
        # It may be the main name of one, and only a translation or a former name of the others.
        leaders = [one for one in leaders if ordered_key(texts_of(one.organization.name)) == key] or leaders
    if len(leaders) > 1 and sum(leader.form == Form.PLACELESS for leader in leaders) == len(leaders) - 1:
        # Of the campuses that share a bare name, the registry may give it to one.
        siblings = (
            len({tuple(leader.organization.parents) for leader in leaders}) == 1 and leaders[0].organization.parents
        )
        leaders = [leader for leader in leaders if not siblings or leader.form != Form.PLACELESS]
    # Branches and parts bear their parent's name, and with nothing more said the parent is meant.
    ids = {leader.organization.id for leader in leaders if leader.form <= Form.ALIAS}
    leaders = [leader for leader in leaders if ids.isdisjoint(leader.organization.parents)]
    return leaders[0] if len(leaders) == 1 else None


def _stands_alone(query: Query, start: int, end: int, chosen: Candidate, is_generic: bool, holders: int) -> bool:
    """A full name speaks for itself. An acronym, or a name that anyone might bear, needs more."""
    has_legal_form = end < query.length and query.texts[end] in term_set("legal_forms")
    is_all = start == 0 and query.are_places(end + has_legal_form, query.length)
    is_namesake = query.is_namesake(start, end, chosen.organization)
    is_prominent = "funder" in chosen.organization.types
    is_branch = "company" in chosen.organization.types and chosen.organization.parents and end - start > 1
    if is_branch and not chosen.in_country and not query.is_edge(end):
        return has_legal_form  # or else the rest may name another branch
    parents = chosen.organization.parents
    if "company" in chosen.organization.types and parents and not chosen.in_country and not query.index.has(parents[0]):
        return False  # a branch whose head office this dump lacks
    if not chosen.in_country and _is_far_fetched(query, start, end, chosen):
        return False
    if chosen.form == Form.ACRONYM:
        is_long = len(ordered_key(query.texts[start:end])) > 3
        return holders == 1 and ((is_namesake and (is_long or is_prominent)) or (is_prominent and is_long and is_all))
    if chosen.form == Form.SHORT:
        is_school = "school" in query.texts[end : query.clause_end(end)]
        return is_all or (is_school and (is_namesake or not query.is_place(start, end)))
    if is_generic:
        is_part = query.texts[start] in term_set("units") and end - start < 3
        is_backed = is_all or chosen.in_country or (is_prominent and query.texts[start] not in term_set("units"))
        return holders == 1 and not is_part and chosen.form == Form.NAME and is_backed
    if chosen.form == Form.PLACELESS:
        return is_prominent and not any(place.kind == "city" and query.is_address(place) for place in query.places)
    return end - start > 1 or is_all or is_namesake or (start == 0 and is_prominent)


def _is_far_fetched(query: Query, start: int, end: int, chosen: Candidate) -> bool:
    """Whether a name that is not the organization's main one may well be some other's."""
    organization = chosen.organization
    if "education" not in organization.types or query.texts[start:end] == texts_of(organization.name):
        return False
    places = query.places_within(start, end)
    if any(place.is_in_country_of(organization) for place in places):
        return False
    # "University of Maine" is also a former name of a French university.
    is_abroad = any(
        place.end == end and place.start > start and query.terms[place.start].after_link for place in places
    )
    # "St. Mary Engineering College" need not be "St. Mary College of Engineering".
    return is_abroad or (chosen.form == Form.REORDERED and "funder" not in organization.types)


def _employer(chosen: Candidate, index: Index) -> Organization:
    """A school or institute that bears its university's name counts as the university."""
    own = texts_of(chosen.organization.name)
    for parent in map(index.organization, filter(index.has, chosen.organization.parents)):
        name = texts_of(parent.name)
        is_its_school = own[: len(name)] == name and "school" in own[len(name) :]
        is_its_part = chosen.organization.name.endswith(f", {parent.name}")
        if "education" in parent.types and (
            is_its_school or (is_its_part and not chosen.organization.stands_apart_from(parent))
        ):
            return parent
    return chosen.organization
