"""Titles that mean one thing in one country and another in the next. With no country known, they mean nothing."""

from functools import cache

from extractor.records import Affiliation, Degree, DoctorateKind, Position, Profile, Rank
from extractor.values.countries import country_of_host, country_of_place
from extractor.values.links import host_of
from extractor.values.phrase_table import PhraseTable, split_words
from extractor.wordlists import by_language

_ELSEWHERE = "elsewhere"


@cache
def _titles() -> PhraseTable[dict[str, str]]:
    tables = by_language("ranks_by_country").values()
    return PhraseTable(
        (title, ranks) for table in tables for titles, ranks in table.items() for title in titles.split("|")
    )


@cache
def _doctorates() -> dict[str, dict[str, str]]:
    tables = by_language("doctorates_by_country").values()
    return {_key(name): kinds for table in tables for names, kinds in table.items() for name in names.split("|")}


def _key(name: str) -> str:
    return "".join(split_words(name)).lower()


def _country(entry: Affiliation | Degree | Position) -> str | None:
    if entry.institution and entry.institution.country:
        return entry.institution.country
    return country_of_place(entry.location or "")


def _home_country(profile: Profile) -> str | None:
    """That of the owner's addresses and the page's, if they agree."""
    hosts = [email.rpartition("@")[2] for email in profile.person.emails] + [host_of(profile.source.url or "")]
    countries = set(map(country_of_host, hosts)) - {None}
    return countries.pop() if len(countries) == 1 else None


def settle_by_country(profile: Profile) -> None:
    posts: list[Affiliation | Position] = [*profile.affiliations, *filter(None, [profile.position])]
    for post in posts:
        for title in _titles().find(post.role or ""):
            country = _country(post) or (_home_country(profile) if post.dates.ongoing else None)
            rank = title.meaning.get(country, title.meaning.get(_ELSEWHERE)) if country else None
            post.rank = Rank(rank) if rank else None
    for degree in profile.degrees:
        if degree.kind != DoctorateKind.HONORARY and (kinds := _doctorates().get(_key(degree.name or ""))):
            country = _country(degree)
            degree.kind = DoctorateKind(kinds.get(country, kinds[_ELSEWHERE])) if country else None
