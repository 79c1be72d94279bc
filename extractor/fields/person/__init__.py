"""The page's owner: who they are and how to reach them."""

import re

from extractor.document import Span
from extractor.fields.person.contact import Owner, linked_emails, own_emails, own_links, own_orcid, own_phones
from extractor.fields.person.interests import find_interests
from extractor.fields.person.name import Name
from extractor.nlp.page import UNKNOWN_NAME, Page
from extractor.nlp.usage import read_word
from extractor.records import Person
from extractor.values.emails import find_emails
from extractor.values.names import fold_name, split_name

_TITLE_BEFORE = re.compile(r"(?:Dr|Prof|Professor)\.? $")


def _parts(text: str, name: Name) -> tuple[str | None, str | None]:
    """A name of one word is a family name, unless the word is known as a given name and has no title before it."""
    given, family = split_name(name.text)
    if family and not given:
        usage, start = read_word(family).usage, name.place.start if name.place else 0
        if usage.given > usage.family and not _TITLE_BEFORE.search(text, max(0, start - 11), start):
            return family, None
    return given, family


def find_person(page: Page, name: Name | None) -> Person:
    """The owner. `confidence` is that of the name."""
    document, text = page.document, page.document.text
    person = Person()
    written = [email for email in page.emails if UNKNOWN_NAME not in email.address]
    if name:
        person.name, person.confidence = name.text, round(min(name.confidence, 0.99), 2)
        person.given, person.family = _parts(text, name)
        person.aliases = [alias for alias in name.aliases if alias != person.given]
        if len(written) < len(page.emails):
            written = find_emails(text, person.given, person.family)
    names = re.findall("[a-z]{2,}", fold_name(f"{person.given or ''} {person.family or ''}".replace("-", "")))
    owner = Owner(document, page.regions, names, name.place.start if name and name.place else None)
    emails = own_emails(owner, sorted([*written, *linked_emails(document)], key=lambda email: email.start))
    phones, links = own_phones(owner, emails), own_links(owner, emails)
    person.emails, person.phones = [email.address for email in emails], [phone.number for phone in phones]
    person.links = [link for link, _ in links]
    person.orcid = own_orcid(owner, person.links)
    person.interests = find_interests(text, page.regions)
    places = ([name.place] if name and name.place else []) + [Span(email.start, email.end) for email in emails]
    places += [Span(phone.start, phone.end) for phone in phones]
    places += [span for _, span in links]
    person.evidence = document.quote(name.text) if name and not name.place else []
    person.evidence += [document.evidence(*place) for place in dict.fromkeys(places) if place.start < place.end]
    return person
