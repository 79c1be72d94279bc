"""The employer that a person's email address or page address points to."""

from collections.abc import Iterable
from functools import cache

from extractor.records import PositionBasis, Profile, Rank
from extractor.resolve.institutions.index import Index
from extractor.resolve.institutions.organization import Organization
from extractor.resolve.institutions.terms import term_of, term_set, texts_of
from extractor.resolve.main_job import FACULTY
from extractor.values.links import host_of
from extractor.values.wording import same_organization
from extractor.wordlists import words

_COMMON = 20  # organizations that have a term in their name
_MOST_LABELS = 8


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(words("domains", key))


def _domains_of(host: str) -> list[str]:
    """From "cs.example.edu" to "example.edu"."""
    labels = host.lower().split(".")[-_MOST_LABELS:]
    return [".".join(labels[start:]) for start in range(len(labels) - 1)]


def _is_open_to_anyone(host: str, key: str) -> bool:
    """A listed name with no dot stands for any domain that has it as a part, as "yahoo" does."""
    return not _listed(key).isdisjoint([*_domains_of(host), *host.lower().split(".")[:-1]])


def _foremost(holders: list[Organization]) -> Organization | None:
    """Of those that share a domain, a university before its parts, and its main campus before its system."""
    ids = {holder.id for holder in holders}

    def standing(one: Organization) -> tuple[bool, ...]:
        is_top = one.is_main_campus or ids.isdisjoint(one.parents)
        return (
            one.is_active,
            "education" in one.types,
            not one.is_system,
            is_top,
            one.is_main_campus,
            "funder" in one.types,
        )

    best = max(map(standing, holders), default=None)
    holders = [holder for holder in holders if standing(holder) == best]
    return holders[0] if len(holders) == 1 else None


def holder_of(host: str, index: Index) -> Organization | None:
    """The university whose domain the host is in, or else the organization that has the most of it."""
    found = [holder for domain in _domains_of(host) if (holder := _foremost(index.domain_holders(domain)))]
    schools = [holder for holder in found if "education" in holder.types]
    if not schools:
        return found[0] if found else None
    # A campus may have its address below another's, and so may a faculty.
    nearest, widest = schools[0], schools[-1]
    return nearest if widest.is_system or set(nearest.cities).isdisjoint(widest.cities) else widest


def _only(holders: Iterable[Organization | None]) -> Organization | None:
    distinct = {holder.id: holder for holder in holders if holder}
    return distinct.popitem()[1] if len(distinct) == 1 else None


def implied_employer(profile: Profile, rank: Rank | None, index: Index) -> tuple[Organization, PositionBasis] | None:
    """None where the addresses point to none, or to several that nothing decides between."""
    hosts = [email.rpartition("@")[2] for email in profile.person.emails]
    by_email = [holder_of(host, index) for host in hosts if not _is_open_to_anyone(host, "mail_providers")]
    by_email = [one for one in by_email if one and not (rank in FACULTY and "company" in one.types)]
    site = host_of(profile.source.url or "")
    by_url = None if _is_open_to_anyone(site, "site_hosts") else holder_of(site, index)
    # Too many companies host their customers' pages for a list to name them.
    if by_url and "company" in by_url.types:
        by_url = None
    if by_url and by_email:
        return (by_url, PositionBasis.EMAIL) if by_url in by_email else None
    if employer := _only(by_email):
        return employer, PositionBasis.EMAIL
    return (by_url, PositionBasis.URL) if by_url else None


def is_short_for(name: str, organization: Organization) -> bool:
    """Whether a name that is too short to link by itself, such as "UH" or "the University", fits the organization."""
    own = {*organization.terms, *(term_of(domain.partition(".")[0]) for domain in organization.domains)}
    return own.issuperset(texts_of(name)) or same_organization(name, organization.name)


def names_a_subject(name: str, index: Index) -> bool:
    """Whether a name is made of common words alone and names no sort of body: "Physics and Astronomy"."""
    texts = texts_of(name[:200])
    if not (term_set("kinds") | term_set("employers") | term_set("legal_forms")).isdisjoint(texts):
        return False
    return len(texts) > 1 and all(index.count(text) >= _COMMON for text in texts) and not index.places(texts)
