"""The owner: from the header and the personal panels or, where the capture has no header, from the source lines."""

import re
from collections import Counter

from extractor.document import Document
from extractor.records import Link, LinkKind, Person, Publication
from extractor.sites.orcid.cards import Card
from extractor.sites.orcid.layout import ID_LINE, Layout, Line
from extractor.sites.orcid.wording import Wording
from extractor.values.identifiers import find_orcid, find_url
from extractor.values.links import profile_kind
from extractor.values.names import same_person, split_name, strip_titles

_WINDOW_TITLE = re.compile(r"(.{1,150}) \((\d{4}-\d{4}-\d{4}-\d{3}[\dX])\) - .{0,30}ORCID.*")
_FEATURED_JOB = re.compile(r".+: (?:.*, )?[A-Z]{2}(?: - .*)?")
_CITATION_FORM = re.compile(r",|\b[A-Z]\.|\b[A-Z]{1,3}$|^[A-Z]{1,2} ")
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+'-]{1,64}@[\w-]+(?:\.[\w-]+)+")
_PERSONAL_NAME = re.compile(r"[^\W\d_][^\d:/()&]{1,60}")


def read_owner(document: Document, layout: Layout, cards: list[Card], publications: list[Publication]) -> Person:
    person = Person()
    header = layout.parts[0].lines
    titles = [_WINDOW_TITLE.fullmatch(text) for text in (document.title or "", *(line.text for line in header[:2]))]
    title = next(filter(None, titles), None)
    sources = [card.source for card in cards if card.source]
    ids = [line.text for line in header if ID_LINE.search(line.text)] + [title[2] if title else ""]
    person.orcid = find_orcid(" ".join(ids + [source.name for source in sources if source.is_owner is not False]))

    names = _header_names(header, layout.wording)
    own = _own_source(cards, layout.wording)
    is_private = any(layout.wording.says("private", line.text) for line in header) or bool(own and find_orcid(own.text))
    if not is_private:
        if names:
            name_from_header(person, names, document)
        elif own:
            person.name, person.confidence = own.text, 0.97
            person.evidence = [document.evidence(own.start, own.end)]
        elif title and not layout.wording.says("private", title[1]):
            person.name, person.confidence = title[1], 0.97
            person.evidence = [document.evidence(line.start, line.end) for line in header if line.text == title[0]]
        else:
            _name_from_works(person, publications, document)
    if person.name:
        person.name = strip_titles(person.name)
        person.given, person.family = split_name(person.name)
    _read_panels(person, document, layout)
    return person


def featured_job(layout: Layout) -> Line | None:
    return next((line for line in layout.parts[0].lines if _FEATURED_JOB.fullmatch(line.text[:400])), None)


def _header_names(header: list[Line], wording: Wording) -> list[Line]:
    """The lines between the site's banner and the iD."""
    end = next((index for index, line in enumerate(header) if ID_LINE.search(line.text)), None)
    names: list[Line] = []
    for line in reversed(header[:end]):
        if line.text == "search" or _is_banner(line.text, wording) or _WINDOW_TITLE.fullmatch(line.text):
            break
        if not _FEATURED_JOB.fullmatch(line.text[:400]) and any(map(str.isalpha, line.text)):
            names.insert(0, line)
    else:
        if end is None:
            return []  # neither banner nor iD: these lines are no header
    return names if len(names) <= 3 and not wording.meaning("panel", names[0].text if names else "") else []


def _is_banner(text: str, wording: Wording) -> bool:
    return wording.says("banner", text.partition("/")[0].rstrip("… ")) or "ORCID" in text


def name_from_header(person: Person, lines: list[Line], document: Document) -> None:
    """The published name comes first, and may be only a citation form of the full name on the next line."""
    name = lines[0].text
    others = [other.strip() for line in lines[1:] for other in line.text.split(";") if other.strip()]
    if others and _CITATION_FORM.search(name) and not _CITATION_FORM.search(others[0].replace(".", "")):
        is_full_name = len(lines) == 3 or same_person(name, others[0]) or _share_a_word(name, others[0])
        if is_full_name and len(others[0]) > len(name):
            name, others[0] = others[0], name
    person.name, person.confidence = name, 0.99
    person.aliases = [other for other in dict.fromkeys(others) if other != name and len(other.strip(".")) > 1]
    person.evidence = [document.evidence(lines[0].start, lines[-1].end)]


def _share_a_word(a: str, b: str) -> bool:
    return not set(re.findall(r"\w{3,}", a.casefold())).isdisjoint(re.findall(r"\w{3,}", b.casefold()))


def _own_source(cards: list[Card], wording: Wording) -> Line | None:
    """The name that the owner's own entries bear. Where nothing marks them, it must be a contributor's too."""
    sources = [card.source for card in cards if card.source]
    marks_organizations = any(source.is_owner is False for source in sources)
    contributors = {name.strip() for card in cards for name in (card.contributors or "").split(";")[:10]}
    via = re.compile(rf" (?:{'|'.join(map(re.escape, wording.spellings('via')))}) ")
    posts = {card.source.name for card in cards if card.source and card.group == "post"}
    employers = {card.head[0].text.partition(":")[0] for card in cards if card.group == "post"}
    votes: Counter[str] = Counter()
    lines: dict[str, Line] = {}
    for source in sources:
        name, *client = via.split(source.name, maxsplit=1)
        if name and name not in lines:
            is_marked = source.is_owner or client or (source.is_owner is None and marks_organizations)
            could_be = source.is_owner is None and _PERSONAL_NAME.fullmatch(name) and name not in employers
            if is_marked or (could_be and (name in posts or _is_among(name, contributors))) or find_orcid(name):
                lines[name] = source.line._replace(text=name)
        votes[name] += name in lines
    return lines[votes.most_common(1)[0][0]] if lines else None


def _is_among(name: str, names: set[str]) -> bool:
    return " " in name and any(same_person(name, other) for other in names if other)


def _name_from_works(person: Person, publications: list[Publication], document: Document) -> None:
    """With only organizations as sources, the owner is the one person who is on every whole author list."""
    lists = [work for work in publications if work.authors and not work.authors_truncated][:50]
    if not lists:
        return
    shortest = min(lists, key=lambda work: len(work.authors))
    everywhere = [
        spellings
        for author in shortest.authors
        if len(spellings := _spellings(author.name, lists)) >= max(0.8 * len(lists), min(len(lists), 2))
    ]
    everywhere.sort(key=len, reverse=True)
    if everywhere and (len(everywhere) == 1 or len(everywhere[0]) > len(everywhere[1])):
        counts = Counter(everywhere[0])
        person.name = max(counts, key=lambda name: (not _CITATION_FORM.search(name), counts[name]))
        person.confidence = 0.85 if len(lists) > 2 else 0.6
        if (start := document.text.find(person.name)) >= 0:
            person.evidence = [document.evidence(start, start + len(person.name))]


def _spellings(name: str, works: list[Publication]) -> list[str]:
    found = (next((a.name for a in work.authors if same_person(name, a.name)), None) for work in works)
    return [spelling for spelling in found if spelling]


def _read_panels(person: Person, document: Document, layout: Layout) -> None:
    urls: list[str] = []
    for part in layout.parts:
        texts = [line.text for line in part.lines]
        if part.kind == "emails":
            person.emails += [email for text in texts for email in _EMAIL.findall(text) if email not in person.emails]
        elif part.kind == "keywords":
            person.interests = [word.strip() for text in texts for word in re.split(r"[,;]", text) if word.strip()]
        elif part.kind == "aliases":
            person.aliases += [name.strip() for text in texts for name in text.split(";") if name.strip()]
        elif part.kind in ("links", "ids") and part.lines:
            start, end = part.lines[0].start, part.lines[-1].end
            urls += [mark.url for mark in document.marks if mark.url and start <= mark.start < end]
            urls += filter(None, map(find_url, texts))
    if person.orcid:
        person.links.append(Link(kind=LinkKind.ORCID, url=f"https://orcid.org/{person.orcid}"))
    person.links += [Link(kind=profile_kind(url) or LinkKind.OTHER, url=url) for url in dict.fromkeys(urls)]
