"""What the three bibliography formats share: a paper's key, its full author list, and notes on what is unsure."""

import hashlib
import re
import sqlite3
from typing import NamedTuple

from extractor.people.authorship import implied_owner
from extractor.records import Author, Person, Profile, Publication, PublicationStatus, PublicationType
from extractor.resolve.coauthors import lists_everyone
from extractor.values.authors import is_group
from extractor.values.names import fold_name, split_name
from extractor.write.imprint import imprint_of
from extractor.write.output import Writer, one_line, reporting, web_address

OWNER_ADDED = "The page's owner was added as an author; the author order is unknown"
LIST_CUT = "The page cuts the author list short"

_KEY_WORD = re.compile("[a-z0-9]+")
_BARE_INITIALS = re.compile("[A-Z]{1,3}")
_PAGE_RANGE = re.compile(r"(\w+) ?[-‐‑‒–—−]+ ?(\w+)")
_STATUS_NOTES = {
    PublicationStatus.ACCEPTED: "Accepted",
    PublicationStatus.SUBMITTED: "Submitted",
    PublicationStatus.IN_PROGRESS: "In progress",
}


class Name(NamedTuple):
    """A body's name, or a person's that cannot be split, is all in `family`."""

    family: str
    given: str | None = None


class Citation(NamedTuple):
    paper: Publication
    key: str
    type: PublicationType
    authors: list[Name]
    editors: list[Name]
    venue: str | None  # what it appeared in: a journal, proceedings, a book, a series
    publisher: str | None  # also a thesis's school, a report's institution and a preprint's archive
    genre: str | None  # a thesis's or a report's own word for itself
    date: list[int]  # year, month and day, as far as known
    pages: list[str]  # the first, and the last if there is one
    url: str | None
    notes: list[str]


class BibliographyWriter(Writer):
    def start(self) -> None:
        # A nameless database lives on disk once it outgrows its cache, so memory stays flat over millions of keys.
        self._keys = sqlite3.connect("")
        self._keys.execute("CREATE TABLE keys (key TEXT PRIMARY KEY, uses INTEGER) WITHOUT ROWID")

    def entry(self, citation: Citation) -> str:
        raise NotImplementedError

    def add(self, profile: Profile) -> None:
        citations = [_cite(profile.person, paper) for paper in profile.publications]
        self.output.write("".join(self.entry(each._replace(key=self._unique(each.key))) for each in citations))

    def close(self) -> None:
        self._keys.close()

    def _unique(self, key: str) -> str:
        with reporting(self.output.name):
            try:
                (uses,) = self._keys.execute("SELECT uses FROM keys WHERE key = ?", (key,)).fetchone() or (0,)
                self._keys.execute("REPLACE INTO keys VALUES (?, ?)", (key, uses + 1))
            except sqlite3.OperationalError as error:
                raise OSError(f"temporary file: {error}") from error
        return f"{key}-{uses + 1}" if uses else key


def _cite(person: Person, paper: Publication) -> Citation:
    authors, notes = paper.authors, []
    kind, venue = paper.type or PublicationType.DOCUMENT, paper.venue
    if paper.status in _STATUS_NOTES:
        notes.append(_STATUS_NOTES[paper.status])
    if paper.status in (PublicationStatus.SUBMITTED, PublicationStatus.IN_PROGRESS):
        # It has not appeared in the venue, and must not be cited as if it had.
        if venue:
            notes[0] += f" to {venue}" if paper.status == PublicationStatus.SUBMITTED else f" ({venue})"
        kind, venue = PublicationType.PREPRINT if paper.arxiv else PublicationType.MANUSCRIPT, None
    venue, publisher, genre = imprint_of(paper, kind, venue)
    owner = implied_owner(person, paper)
    # "A et al." already counts the owner among the others.
    if owner and (not paper.authors_truncated or not authors or not lists_everyone(paper)):
        authors = [owner, *authors]
        notes.append(OWNER_ADDED)
    if paper.authors_truncated:
        notes.append(LIST_CUT)
    names, editors = _names(authors), _names([Author(name=editor) for editor in paper.editors])
    date = [int(part) for part in paper.date.split("-")] if paper.date else [paper.year] if paper.year else []
    pages = _PAGE_RANGE.fullmatch(paper.pages or "")
    return Citation(
        paper=paper,
        key=_key(person, paper, names or editors, date),
        type=kind,
        authors=names,
        editors=editors,
        venue=venue,
        publisher=publisher,
        genre=genre,
        date=date,
        pages=list(pages.groups()) if pages else [paper.pages] if paper.pages else [],
        url=web_address(paper.url) or web_address(paper.arxiv and f"https://arxiv.org/abs/{paper.arxiv}"),
        notes=notes,
    )


def _names(authors: list[Author]) -> list[Name]:
    return [name for name in map(_name, authors) if name.family]


def _name(author: Author) -> Name:
    given, family = author.given, author.family
    if not family and not is_group(author.name):
        given, family = split_name(author.name)
    given, family = one_line(given or ""), one_line(family or "")
    if not given or not family:
        return Name(one_line(author.name))
    # Citation styles would take the "JA" of "Smith JA" for a first name.
    if _BARE_INITIALS.fullmatch(given) and not family.isupper():
        given = " ".join(f"{letter}." for letter in given)
    return Name(family, given)


def _key(person: Person, paper: Publication, names: list[Name], date: list[int]) -> str:
    """Made of the paper and its owner alone, so that it outlasts edits to the page and changes to the run."""
    family = "".join(_KEY_WORD.findall(fold_name(names[0].family))) if names else ""
    words = _KEY_WORD.findall(fold_name(paper.title))
    word = next((word for word in words if len(word) > 3), "")
    identity = ascii((person.name, paper.title, paper.venue, paper.year))
    digest = hashlib.sha256(identity.encode()).hexdigest()[:4]
    return f"{family[:24] or 'paper'}{date[0] if date else ''}{word[:24]}-{digest}"
