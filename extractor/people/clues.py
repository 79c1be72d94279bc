"""What a record says about who its owner is: what joins it to another, and what keeps them apart."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import product
from typing import NamedTuple

from extractor import wordlists
from extractor.people.given import sources_of
from extractor.people.names import name_keys, name_words, names_agree, script_of, spells_name
from extractor.people.sites import Role, address_key, is_repeat, listed, role_of
from extractor.records import DateRange, Degree, DegreeLevel, DoctorateKind, LinkKind, Profile, Publication
from extractor.resolve.refine import ENTRY_LISTS
from extractor.resolve.same import alike_places, entry_key, related_places, same_entry, same_place
from extractor.values.folding import fold
from extractor.values.wording import key_words

# "Editorial" and "Book review" are the titles of many papers in any year.
_WORDS_WITH_A_YEAR, _WORDS_ALONE = 4, 7
_SURE_NAME, _SURE_DOCTORATE = 0.8, 0.6
_MOST_KEPT = 12
_LETTERS = re.compile(r"[^\W\d_]+")


class Kind(IntEnum):
    """The kinds of proof, the strongest first. All but the first two need names that agree."""

    VERDICT = 0
    ORCID = 1
    TEXT = 2
    ADDRESS = 3
    PAPER = 4
    DOCTORATE = 5


class Proof(NamedTuple):
    kind: Kind
    key: str
    has_name: bool = False  # an address with the owner's name in it stays theirs when others give it too


@dataclass(frozen=True, slots=True)
class Clues:
    """Of one page, or of all that are so far known to be one person's."""

    names: tuple[str, ...]  # the fullest, and then other scripts and nicknames
    orcid: str | None
    doctorates: tuple[tuple[Degree, str | None], ...]  # each with its page's language
    emails: frozenset[str]
    organizations: tuple[str, ...]
    unlike: frozenset[str]  # labels that no other page of this person has
    is_site_page: bool  # named as the pages of a personal site are
    is_doubtful: bool  # the name may be a co-author's, or a heading
    is_repeat: bool

    def fullness(self) -> tuple[bool, bool, int]:
        return bool(self.orcid), bool(self.doctorates), _fullness(self.names)

    def keys(self) -> frozenset[str]:
        return frozenset().union(*map(name_keys, self.names))

    def joined(self, other: Clues) -> Clues:
        first, second = sorted((self, other), key=lambda clues: (clues.is_doubtful, -_fullness(clues.names)))
        # A shorter spelling is let go, so that "J. Berg" cannot go on to join Jon Berg to Julia Berg.
        more = [name for name in second.names if not any(names_agree(name, kept) for kept in first.names)]
        new = [each for each in second.doctorates if each not in first.doctorates]
        return replace(
            first,
            names=(*first.names, *([] if second.is_doubtful else more))[:_MOST_KEPT],
            orcid=first.orcid or second.orcid,
            doctorates=(*first.doctorates, *new)[:_MOST_KEPT],
            emails=frozenset(sorted(first.emails | second.emails)[:_MOST_KEPT]),
            organizations=tuple(dict.fromkeys(first.organizations + second.organizations))[:_MOST_KEPT],
            unlike=first.unlike | second.unlike,
            is_site_page=first.is_site_page or second.is_site_page,
            is_repeat=first.is_repeat and second.is_repeat,
        )

    def has_name_of(self, other: Clues) -> bool:
        return any(names_agree(*pair) for pair in product(self.names, other.names))

    def has_part_of_name(self, other: Clues) -> bool:
        """Whether one has only a word of the other's name, as a biography that says "Dr. Berg" throughout has."""
        short, long = sorted((name_words(self.names[0]), name_words(other.names[0])), key=len)
        return len(short) == 1 and short[0] in long

    def has_other_script(self, other: Clues) -> bool:
        return set(map(script_of, self.names)).isdisjoint(map(script_of, other.names))

    def rules_out(self, other: Clues, *, in_one_site: bool = False) -> bool:
        """A site's front page may place a doctorate, with no year, at a laboratory, and its CV at the university."""
        if self.unlike & other.unlike:
            return True
        if self.orcid and other.orcid:
            return self.orcid != other.orcid
        pairs = list(product(self.doctorates, other.doctorates))
        if in_one_site and not any(_year_earned(ours) and _year_earned(theirs) for (ours, _), (theirs, _) in pairs):
            return False
        return bool(pairs) and not any(_may_be_one(*ours, *theirs) for ours, theirs in pairs)

    def shares_doctorate(self, other: Clues) -> bool:
        return any(
            _year_earned(ours) and _year_earned(ours) == _year_earned(theirs) and same_place(ours, theirs)
            for (ours, _), (theirs, _) in product(self.doctorates, other.doctorates)
        )

    def looks_like_a_namesake(self, other: Clues, *, by_menu: bool) -> bool:
        """For pages that have only a name and a folder in common, or a menu, which may be a template's."""
        if self.is_repeat or other.is_repeat:
            return True
        if (self.is_site_page or other.is_site_page) and not by_menu:
            return False
        two_addresses = bool(self.emails and other.emails)
        if two_addresses and _hosts(self.emails) & _hosts(other.emails):
            return True
        if any(related_places(*pair) for pair in product(self.organizations, other.organizations)):
            return False
        return two_addresses or bool(self.organizations and other.organizations)


def clues_of(profile: Profile, unlike: frozenset[str]) -> Clues:
    person, role = profile.person, role_of(profile.source)
    # A list of students or of papers tells of other people's doctorates too.
    doctorates = [] if role == Role.WORK and not profile.pages else _doctorates(profile)
    places = [job.organization for job in profile.affiliations] + [degree.organization for degree in profile.degrees]
    return Clues(
        names=(person.name, *person.aliases)[:_MOST_KEPT] if person.name else (),
        orcid=person.orcid and person.orcid.upper(),
        doctorates=tuple((degree, profile.source.language) for degree in doctorates),
        emails=frozenset(email.casefold() for email in person.emails if _is_personal(email, profile)),
        organizations=tuple(dict.fromkeys(filter(None, places)))[:_MOST_KEPT],
        unlike=unlike,
        is_site_page=role != Role.UNKNOWN,
        is_doubtful=_is_doubtful(profile, role),
        is_repeat=is_repeat(profile.source),
    )


def proofs_of(profile: Profile, clues: Clues) -> Iterator[Proof]:
    person = profile.person
    if clues.orcid:
        yield Proof(Kind.ORCID, clues.orcid)
    if not person.name:
        return
    if has_entries(profile) or person.emails:
        yield from (Proof(Kind.TEXT, page.sha256) for page in sources_of(profile) if page.sha256)
    for email in clues.emails:
        yield Proof(Kind.ADDRESS, email, spells_name(email.partition("@")[0], person.name))
    links = [(link.kind, link.url) for link in person.links]
    links += [(LinkKind.HOMEPAGE, page.url) for page in sources_of(profile) if page.url]
    for kind, url in links:
        key = address_key(url)
        # What a page calls its homepage may be the department's, and its account on a network the lab's.
        has_name = spells_name(key, person.name) or "/~" in key
        if key and (has_name or kind in (LinkKind.SCHOLAR, LinkKind.DBLP)):
            yield Proof(Kind.ADDRESS, re.sub(r"\?.*?(user=[\w-]+).*", r"?\1", key), has_name)
    for paper in profile.publications:
        yield from (Proof(Kind.PAPER, key) for key in _paper_keys(paper, person.name))
    for year in {_year_earned(degree) for degree, _ in clues.doctorates} - {None}:
        yield from (Proof(Kind.DOCTORATE, f"{year} {key}") for key in clues.keys())  # noqa: SIM118 (not a dict)


def has_entries(profile: Profile) -> bool:
    return any(getattr(profile, name) for name in ENTRY_LISTS)


def is_research_doctorate(degree: Degree) -> bool:
    return degree.level == DegreeLevel.DOCTORATE and degree.kind in (DoctorateKind.RESEARCH, None)


def _is_doubtful(profile: Profile, role: Role) -> bool:
    """A page that tells of a career, or gives an address, is somebody's own, however its file is named."""
    person = profile.person
    if not person.name:
        return True
    is_impersonal = role == Role.UNKNOWN and not (profile.affiliations or profile.degrees or person.emails)
    return (role == Role.WORK or is_impersonal) and person.confidence < _SURE_NAME and not person.orcid


def _fullness(names: tuple[str, ...]) -> int:
    return sum(len(word) for name in names[:1] for word in name_words(name))


def _hosts(emails: frozenset[str]) -> set[str]:
    return {email.rpartition("@")[2] for email in emails}


def _doctorates(profile: Profile) -> list[Degree]:
    """With no more than is needed to compare them. An expected year says little."""
    return [
        Degree(
            level=DegreeLevel.DOCTORATE,
            kind=DoctorateKind.RESEARCH,
            organization=degree.organization,
            unit=degree.unit,
            institution=degree.institution,
            dates=DateRange(end=None if degree.dates.ongoing else degree.dates.end and degree.dates.end[:4]),
        )
        for degree in profile.degrees
        if is_research_doctorate(degree)
        and degree.organization
        and not (degree.evidence and degree.confidence < _SURE_DOCTORATE)
    ][:_MOST_KEPT]


def _year_earned(degree: Degree) -> str | None:
    return degree.dates.end


def _may_be_one(ours: Degree, our_language: str | None, theirs: Degree, their_language: str | None) -> bool:
    if same_entry(ours, theirs, across_pages=True):
        return True
    # A university has another name in another language, and may be named with or without its school or its patron.
    years = [year for degree in (ours, theirs) if (year := _year_earned(degree))]
    if len(set(years)) > 1 or (ours.institution and theirs.institution):
        return False
    shared = alike_places(ours.organization or "", theirs.organization or "")
    return our_language != their_language or shared >= (1 if len(years) == 2 else 2)


@cache
def _office_words() -> frozenset[str]:
    return listed("office_mailboxes") | frozenset(wordlists.words("person", "shared_mailboxes"))


def _is_personal(email: str, profile: Profile) -> bool:
    """Not an office's, such as info@, cs-office@, or physics@ for someone in a department of physics."""
    mailbox, _, host = fold(email).partition("@")
    if profile.person.name and spells_name(f"{mailbox} {host.rpartition('.')[0]}", profile.person.name):
        return True
    words = set(_LETTERS.findall(mailbox))
    if words & _office_words() or mailbox.endswith(("office", "admin", "dept", "info")) or mailbox in host.split("."):
        return False
    places = (place for job in profile.affiliations for place in (job.unit, job.organization) if place)
    return not any(mailbox in key_words(place) for place in places)


def _paper_keys(paper: Publication, owner: str) -> Iterator[str]:
    family = name_words(owner)[-1:]
    namesakes = [author for author in paper.authors if family and family[0] in fold(author.name)]
    if len(namesakes) > 1 and sum(names_agree(author.name, owner) for author in namesakes) > 1:
        return  # either of them would list it
    if paper.doi:
        yield paper.doi.casefold()
    title, words = entry_key(paper), len(key_words(paper.title))
    if words >= _WORDS_ALONE:
        yield f"{title}"
    elif words >= _WORDS_WITH_A_YEAR and (paper.year or paper.authors):
        yield f"{title} {paper.year}"
    elif paper.year and len(paper.authors) > 1:
        yield f"{title} {paper.year} {sorted(name_words(author.name)[-1:] for author in paper.authors)}"
