"""Which of a page's addresses, numbers and links are its owner's."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from extractor import wordlists
from extractor.document import Document, Region, Span
from extractor.nlp.usage import read_word, usage_of
from extractor.records import Link, LinkKind, SectionKind
from extractor.values.emails import FoundEmail, find_emails
from extractor.values.identifiers import find_orcid
from extractor.values.links import FoundUrl, find_urls, profile_kind
from extractor.values.names import fold_name
from extractor.values.phones import FoundPhone, find_phones

MAX_EMAILS = 4
MAX_PHONES = 3
NEAR = 400

_OWN_SECTIONS = (SectionKind.HEADER, SectionKind.CONTACT, SectionKind.BIOGRAPHY, SectionKind.MENU)
_LETTERS = re.compile("[a-z]+")
_FULL_NAME = re.compile(r"\b([A-Z][a-z]+) (?:[A-Z]\.? )?([A-Z][a-z]+)\b")
_NOT_A_SITE = re.compile(r"(?!https?:)[a-z]+:|#", re.IGNORECASE)
_CV_FILE = re.compile(r"(?:(?<![a-z])cv(?![a-z])|resume|vitae?)[^/]*\.pdf$", re.IGNORECASE)


@cache
def _wording(topic: str, key: str, ending: str = "") -> re.Pattern[str]:
    words = "|".join(map(re.escape, wordlists.words(topic, key)))
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z]){ending}", re.IGNORECASE)


def _fits_name(mailbox: str, names: list[str]) -> bool:
    """Whether a mailbox is made of a name's words, their beginnings or their initials."""
    letters = "".join(_LETTERS.findall(mailbox))
    if not names or not letters:
        return False
    if any(name[:6] in letters for name in names if len(name) > 3):
        return True
    if len(names) == 1 or len(letters) < 2:
        return letters == names[0]
    first, last = names[0], names[-1]
    initials = "".join(name[0] for name in names)
    # Up to two middle initials may stand between the first initial and the family name.
    if letters[0] == first[0] and last[:3] in letters[1 : 3 + len(last[:3])]:
        return True
    if letters.startswith((last + first[0], first + last[0])):
        return True
    return letters in (first, last, initials, first[0] + last[0])


class Owner(NamedTuple):
    """The owner's name as folded words, and where the page gives it."""

    document: Document
    regions: list[Region]
    names: list[str]
    place: int | None

    def section_at(self, position: int) -> SectionKind:
        return self.regions[max(0, bisect_right(self.regions, position, key=lambda region: region.start) - 1)].kind

    def is_near(self, position: int) -> bool:
        return self.place is not None and -NEAR // 2 < position - self.place < NEAR

    def is_own_place(self, position: int) -> bool:
        return self.section_at(position) in _OWN_SECTIONS or self.is_near(position)

    def follows_someone_else(self, position: int) -> bool:
        before = self.document.text[max(0, position - 60) : position]
        return bool(_wording("contact", "other_people").search(before))

    def names_someone_else(self, email: FoundEmail) -> bool:
        for match in _FULL_NAME.finditer(self.document.text, max(0, email.start - 150), email.start):
            words = [read_word(word) for word in match.groups()]
            names = [word.folded for word in words]
            other = all(word.kind == "N" for word in words) and not set(names) & set(self.names)
            if other and _fits_name(email.address.partition("@")[0], names):
                return True
        return False


def linked_emails(document: Document) -> Iterator[FoundEmail]:
    for mark in document.marks:
        if mark.url and mark.url.lower().startswith("mailto:"):
            for email in find_emails(mark.url[7:].partition("?")[0].replace("%20", " ").replace("%40", "@")):
                yield FoundEmail(email.address, mark.start, mark.end)


def _is_shared(address: str) -> bool:
    mailbox = address.partition("@")[0]
    return bool(_wording("contact", "shared_mailboxes").search(mailbox))


def _unglued(owner: Owner, email: FoundEmail) -> FoundEmail:
    """An address without the word that a scraper ran into it: "Informationmira@example.edu"."""
    mailbox = email.address.partition("@")[0]
    if owner.document.text.startswith(mailbox.capitalize(), email.start):
        for size in range(len(mailbox) - 3, 4, -1):
            usage = usage_of(mailbox[:size])
            if (
                usage.capital >= 5
                and usage.personal < 4
                and mailbox[:size] not in owner.names
                and mailbox[size].isalpha()
            ):
                return email._replace(address=email.address[size:], start=email.start + size)
    return email


def own_emails(owner: Owner, emails: list[FoundEmail]) -> list[FoundEmail]:
    text = owner.document.text
    emails = [_unglued(owner, email) for email in emails]
    fits = [_fits_name(email.address.partition("@")[0], owner.names) for email in emails]
    addresses = {email.address for email in emails if not email.doubtful and not _is_shared(email.address)}
    kept: dict[str, FoundEmail] = {}
    previous_end, some_fit = -NEAR, any(fits)
    for email, fitting in zip(emails, fits, strict=True):
        mailbox, _, domain = email.address.partition("@")
        labelled = bool(_wording("contact", "email_labels").search(text, max(0, email.start - 30), email.start))
        listed = email.start - previous_end < 25
        if not fitting and usage_of(mailbox).lower >= 4 and text.startswith(f"{mailbox} at ", email.start):
            continue
        if email.doubtful:
            everyday = usage_of(mailbox).lower >= 3 or text[email.end : email.end + 1] == "/"
            mail_host = domain.endswith((".edu", "mail.com")) or ".ac." in domain or ".edu." in domain
            if (everyday and not fitting) or not (
                fitting or labelled or listed or (mail_host and text[email.start].islower())
            ):
                continue
        if fitting:
            wanted = not kept or not owner.names_someone_else(email)
        elif (
            _is_shared(email.address)
            or owner.follows_someone_else(email.start)
            or (owner.names and owner.names_someone_else(email))
        ):
            wanted = False
        elif some_fit:
            wanted = listed or (not kept and owner.is_near(email.start))
        else:
            alone = len(addresses) <= 1 and (labelled or owner.section_at(email.start) is not SectionKind.PEOPLE)
            wanted = listed or (not kept and (alone or owner.is_own_place(email.start)))
        if wanted:
            kept.setdefault(email.address, email)
            previous_end = email.end
        if len(kept) == MAX_EMAILS:
            break
    return list(kept.values())


def _own_stretches(owner: Owner, emails: list[FoundEmail]) -> list[Span]:
    """The parts of the page that are about how to reach the owner, without overlaps."""
    size = len(owner.document.text)
    places = [*(email.start for email in emails), *([] if owner.place is None else [owner.place])]
    spans = [Span(max(0, place - NEAR // 2), min(size, place + NEAR)) for place in places]
    spans += [Span(r.start, min(r.end, r.start + 5 * NEAR)) for r in owner.regions if r.kind in _OWN_SECTIONS]
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    text = owner.document.text
    return [Span(start, size if (space := text.find(" ", end + 30)) < 0 else space) for start, end in merged]


def own_phones(owner: Owner, emails: list[FoundEmail]) -> list[FoundPhone]:
    """The first numbers in the owner's own parts of the page; later ones are the department's."""
    kept: dict[str, FoundPhone] = {}
    phones = [phone for span in _own_stretches(owner, emails) for phone in find_phones(owner.document.text, *span)]
    phones = [phone for phone in phones if not owner.follows_someone_else(phone.start)]
    if phones and emails:
        phones.sort(key=lambda phone: abs(phone.start - emails[0].start) > NEAR // 2)
    for phone in phones:
        if abs(phone.start - phones[0].start) < NEAR // 3 and len(kept) < MAX_PHONES:
            kept.setdefault("".join(filter(str.isdigit, phone.number))[-7:], phone)
    return list(kept.values())


def _link_kind(owner: Owner, found: FoundUrl, anchor: str) -> LinkKind | None:
    address = fold_name(found.url)
    named = any(name in address for name in owner.names if len(name) > 3)
    own_place = owner.is_own_place(found.start)
    if kind := profile_kind(found.url):
        # Advisors and co-authors are linked by their names.
        words = [read_word(word) for word in anchor.split()[-2:] if word.istitle()]
        other = len(words) == 2 and all(word.kind in "NI" for word in words) and words[1].folded not in owner.names
        listed = owner.section_at(found.start) in (SectionKind.PEOPLE, SectionKind.FOOTER, SectionKind.PROJECTS)
        by_site = kind in (LinkKind.SCHOLAR, LinkKind.DBLP, LinkKind.ORCID) and not listed
        return kind if not other and (named or own_place or by_site) else None
    if not own_place or _NOT_A_SITE.match(found.url):
        return None
    if _CV_FILE.search(found.url) or (len(anchor) < 30 and _wording("person", "cv_labels").search(anchor)):
        return LinkKind.CV
    label = _wording("person", "homepage_labels", r"\s*[:：]\s*$").search(
        owner.document.text, max(0, found.start - 20), found.start
    )
    written_out = not anchor or anchor in found.url
    personal = named and (written_out or _wording("person", "homepage_labels").search(anchor))
    is_site = found.url.startswith("http") and found.url.rstrip("/").count("/") <= 4 and not found.url.endswith(".pdf")
    return LinkKind.HOMEPAGE if is_site and (label or personal) else None


def own_links(owner: Owner, emails: list[FoundEmail]) -> list[tuple[Link, Span]]:
    """The first link of each kind, and every further profile of another site."""
    text = owner.document.text
    found = [(FoundUrl(m.url, m.start, m.end), text[m.start : m.end]) for m in owner.document.marks if m.url]
    found += [(url, "") for span in _own_stretches(owner, emails) for url in find_urls(text, *span)]
    kept: dict[str, tuple[Link, Span]] = {}
    for url, anchor in found:
        if kind := _link_kind(owner, url, anchor):
            key = url.url.removeprefix("https://").partition("/")[0] if kind is LinkKind.OTHER else kind
            kept.setdefault(key, (Link(kind=kind, url=url.url), Span(url.start, url.end)))
    return list(kept.values())


def own_orcid(owner: Owner, links: list[Link]) -> str | None:
    """The iD that the owner's link leads to, or else the only one that the page writes out."""
    for link in links:
        if link.kind is LinkKind.ORCID and (orcid := find_orcid(link.url)):
            return orcid
    text = owner.document.text
    written = {find_orcid(text[match.start() : match.end() + 16]) for match in re.finditer("000[09][- ]", text)} - {
        None
    }
    return written.pop() if len(written) == 1 else None
