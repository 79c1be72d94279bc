"""The page's owner: who they are and how to reach them."""

import re
from collections import Counter

from extractor import wordlists
from extractor.document import Document, Region, Span
from extractor.fields.person.contact import Owner, linked_emails, own_emails, own_links, own_orcid, own_phones
from extractor.fields.person.interests import find_interests
from extractor.fields.person.name import Name, find_aliases, find_name
from extractor.fields.person.words import read_word
from extractor.records import Person, Publication, SectionKind
from extractor.values.emails import FoundEmail, find_emails
from extractor.values.names import fold_name, split_name

MAX_ERROR_PAGE_CHARS = 1500
MIN_DIRECTORY_ENTRIES = 6

_UNKNOWN_NAME = "unknownowner"
_LISTED_PERSON = re.compile(
    r"([A-Z][a-z]+),? (?:[A-Z]\. )?([A-Z][a-z]+)\W{1,6}(?:[A-Z][a-z]+ ){0,2}(?:Professor|Lecturer)\b"
)
_FIRST_PERSON = re.compile(r"\bI am\b|\bI['’]m\b|\bMy [a-z]")
_DATED_DEGREE = re.compile(r"\b(?:Ph\.? ?D|B\.?S|M\.?S)\b.{0,80}(?:19|20)\d\d")
_GROUP = re.compile(r"\b(?:lab|laboratory|group|team|center|centre|institute|department)\b", re.IGNORECASE)
_PERSONAL_SECTIONS = {SectionKind.EDUCATION, SectionKind.EMPLOYMENT, SectionKind.TEACHING, SectionKind.AWARDS}


def _parts(text: str, name: Name) -> tuple[str | None, str | None]:
    """A name of one word is a family name, unless the word is known as a given name and has no title before it."""
    given, family = split_name(name.text)
    if family and not given:
        usage, start = read_word(family).usage, name.places[0].start
        if usage.given > usage.family and not re.search(
            r"(?:Dr|Prof|Professor)\.? $", text[max(0, start - 11) : start]
        ):
            return family, None
    return given, family


def _emails(document: Document, written: list[FoundEmail]) -> list[FoundEmail]:
    return sorted([*written, *linked_emails(document)], key=lambda email: email.start)


def _is_directory(text: str, regions: list[Region]) -> bool:
    """Whether a page lists many professors, and they are not one person's committee or former students."""
    if text.count("Professor") + text.count("Lecturer") < MIN_DIRECTORY_ENTRIES or _FIRST_PERSON.search(text):
        return False
    if any(region.kind in _PERSONAL_SECTIONS for region in regions) and _DATED_DEGREE.search(text):
        return False
    listed = {pair for pair in _LISTED_PERSON.findall(text) if all(read_word(word).kind == "N" for word in pair)}
    return len(listed) >= MIN_DIRECTORY_ENTRIES


def find_person(document: Document, regions: list[Region], publications: list[Publication]) -> Person:
    """The owner. `confidence` is that of the name; a page with no single owner gives an empty person."""
    text = document.text
    if not text.strip():
        return Person()
    # An address such as "firstname@" can be read only once the name is known.
    found = find_emails(text, _UNKNOWN_NAME, _UNKNOWN_NAME)
    written = [email for email in found if _UNKNOWN_NAME not in email.address]
    name = find_name(document, regions, publications, [email.address.partition("@")[0] for email in written])
    if name and text.count(name.text) == 1 and _is_directory(text, regions):
        name = None
    person = Person()
    if name:
        person.name, person.confidence = name.text, round(min(name.confidence, 0.99), 2)
        person.given, person.family = _parts(text, name)
        person.aliases = find_aliases(text, name)
        if len(written) < len(found):
            written = find_emails(text, person.given, person.family)
    elif is_ownerless(document, regions, person):
        return person
    names = re.findall("[a-z]{2,}", fold_name(f"{person.given or ''} {person.family or ''}".replace("-", "")))
    owner = Owner(document, regions, names, min(name.places).start if name else None)
    emails = own_emails(owner, _emails(document, written))
    phones, links = own_phones(owner, emails), own_links(owner, emails)
    person.emails, person.phones = [email.address for email in emails], [phone.number for phone in phones]
    person.links = [link for link, _ in links]
    person.orcid = own_orcid(owner, person.links)
    person.interests = find_interests(text, regions)
    places = (name.places[:1] if name else []) + [Span(email.start, email.end) for email in emails]
    places += [Span(phone.start, phone.end) for phone in phones]
    places += [span for _, span in links]
    person.evidence = [document.evidence(*place) for place in dict.fromkeys(places) if place.start < place.end]
    return person


def is_ownerless(document: Document, regions: list[Region], person: Person) -> bool:
    """Whether a page is a directory, a group's site or an error page, rather than one whose owner is never named."""
    text = document.text
    if person.name:
        return False
    words = Counter(text.split())
    one, many = (sum(words[word] for word in wordlists.words("person", key)) for key in ("one_person", "many_people"))
    if len(text) < MAX_ERROR_PAGE_CHARS and any(error in text.lower() for error in wordlists.words("person", "errors")):
        return one < 2
    if _is_directory(text, regions):
        return True
    if 3 * one > many or "Ph.D" in text[:300] or "PhD" in text[:300] or _FIRST_PERSON.search(text, 0, 1000):
        return False
    if len({email.address for email in find_emails(text)}) >= MIN_DIRECTORY_ENTRIES:
        return True
    kinds = {region.kind for region in regions if region.end - region.body > 40}
    if kinds & _PERSONAL_SECTIONS and _DATED_DEGREE.search(text):
        return False
    # A list of one's own papers says "we" in its abstracts, but names no group at its top.
    return many > 0 and (SectionKind.PUBLICATIONS not in kinds or bool(_GROUP.search(text, 0, 300)))
