"""A page as the stages see it: tidy text, its layout, and the way back to the original's offsets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from extractor.records import Evidence, SectionKind

Format = Literal["text", "markdown", "html", "pdf", "docx", "odt", "latex", "orcid"]


class Span(NamedTuple):
    """A stretch of `Document.text`."""

    start: int
    end: int


class Mark(NamedTuple):
    """What HTML or Markdown said about a stretch of `Document.text`."""

    kind: Literal["heading", "item", "bold", "italic", "link", "menu", "footer"]
    start: int
    end: int
    level: int = 0  # of a heading, or the depth of a list item
    url: str | None = None


class Region(NamedTuple):
    """A section of `Document.text`. It starts at its heading, if it has one; `body` is where the rest starts."""

    kind: SectionKind
    start: int
    body: int
    end: int


class DeclaredPerson(NamedTuple):
    """A JSON-LD `Person` whom the page is about."""

    name: str
    given: str | None = None
    family: str | None = None
    aliases: tuple[str, ...] = ()
    roles: tuple[str, ...] = ()
    employers: tuple[str, ...] = ()
    schools: tuple[str, ...] = ()
    credentials: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    phones: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()
    interests: tuple[str, ...] = ()


class DeclaredPaper(NamedTuple):
    """A paper as a page's `citation_*` tags give it."""

    title: str
    authors: tuple[str, ...] = ()
    journal: str | None = None
    conference: str | None = None
    book: str | None = None
    publisher: str | None = None
    date: str | None = None
    volume: str | None = None
    issue: str | None = None
    pages: str | None = None
    doi: str | None = None
    arxiv: str | None = None
    url: str | None = None


class Metadata(NamedTuple):
    """What a page declares for machines, and does not show."""

    people: tuple[DeclaredPerson, ...] = ()
    papers: tuple[DeclaredPaper, ...] = ()


class Node(NamedTuple):
    """A part of a structured record, and where `Document.text` shows it."""

    name: str
    value: str
    children: tuple["Node", ...]
    start: int
    end: int

    def find(self, *path: str) -> Iterator["Node"]:
        for child in self.children:
            if child.name == path[0]:
                yield from child.find(*path[1:]) if path[1:] else (child,)

    def get(self, *path: str) -> str:
        return next((node.value for node in self.find(*path)), "")


def as_line(declared: DeclaredPerson | DeclaredPaper) -> str:
    """How it stands at the end of `Document.original`, where evidence can point at it."""
    return "; ".join(", ".join(value) if isinstance(value, tuple) else value for value in declared if value)


@dataclass(frozen=True)
class Document:
    """Stages read `text` alone, and call `evidence` to point into `original`, which becomes `Profile.text`."""

    original: str
    text: str
    # For each character of `text`, where its source starts and ends in `original`; None where the two are the same.
    starts: Sequence[int] | None = None
    ends: Sequence[int] | None = None
    marks: tuple[Mark, ...] = ()
    title: str | None = None
    format: Format = "text"
    metadata: Metadata = Metadata()  # noqa: RUF009
    tree: Node | None = None  # of a record that came as JSON or XML
    unread: tuple[str, ...] = ()  # other files that it takes text from, as LaTeX's \input does
    url: str | None = None  # where the file says that it was saved from, and when
    retrieved: str | None = None

    def locate(self, start: int, end: int) -> Span:
        """The stretch of `original` that a non-empty stretch of `text` came from."""
        if self.starts is None or self.ends is None:
            return Span(start, end)
        return Span(int(self.starts[start]), int(self.ends[end - 1]))

    def evidence(self, start: int, end: int) -> Evidence:
        start, end = self.locate(start, end)
        return Evidence(start=start, end=end, text=self.original[start:end])

    def quote(self, unshown: str) -> list[Evidence]:
        """Evidence for what is not in `text`: the title, a part of it, or a line of the metadata."""
        start = self.original.find(unshown)
        return [Evidence(start=start, end=start + len(unshown), text=unshown)] if start >= 0 and unshown else []
