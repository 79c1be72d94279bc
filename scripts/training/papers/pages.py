"""A labelled page, and the marked-up strings that generated pages are built from."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import NamedTuple

from extractor.document import Document, Span
from extractor.read.text import read_text

KINDS = ("title", "authors", "venue", "date", "editors", "publisher", "volume", "issue", "pages")

# Private-use characters mark a string up: a part opens with its kind's character, and an entry with ENTRY.
# EDGE is where one HTML element would meet the next, which some scrapers turn into a space or a line break.
_OPENERS = {kind: chr(0xE010 + number) for number, kind in enumerate(KINDS)}
_KIND_OF = {opener: kind for kind, opener in _OPENERS.items()}
ENTRY, CLOSE, EDGE = "\ue000", "\ue001", "\ue002"
MARKUP = re.compile("[\ue000-\ue01f]")


class Part(NamedTuple):
    kind: str
    start: int
    end: int


@dataclass
class Page:
    name: str
    document: Document
    entries: list[list[Part]]
    unknown: list[Span] = field(default_factory=list)  # where careful readers would differ
    has_details: bool = False  # whether volumes, pages and the like are labelled too


def mark(kind: str, text: object) -> str:
    return f"{_OPENERS[kind]}{text}{CLOSE}"


def marked_values(marked: str) -> list[tuple[str, str]]:
    """Each part's kind, and its text without the punctuation around it."""
    parts = ((_KIND_OF[opener], value) for opener, value in re.findall(f"([\ue010-\ue01f])([^{CLOSE}]+)", marked))
    return [(kind, value.strip(" ,;:\"“”'‘’«»`" + "." * (kind != "authors"))) for kind, value in parts]


def from_markup(name: str, marked: str, *, has_details: bool = True) -> Page:
    """The page as the product would read it."""
    entries: list[list[Part]] = []
    kind, start = "", 0
    for removed, found in enumerate(MARKUP.finditer(marked)):
        place = found.start() - removed
        if found[0] == ENTRY:
            entries.append([])
        elif found[0] == CLOSE:
            entries[-1].append(Part(kind, start, place))
        elif found[0] != EDGE:
            kind, start = _KIND_OF[found[0]], place
    document = read_text(MARKUP.sub("", marked))
    return Page(
        name, document, [[from_original(document, part) for part in parts] for parts in entries], [], has_details
    )


def from_original(document: Document, part: Part) -> Part:
    """A part in offsets of `Document.original`, moved to those of `Document.text`."""
    if document.starts is None:
        return part
    return Part(part.kind, bisect_left(document.starts, part.start), bisect_left(document.starts, part.end))


def stretches_without_papers(page: Page) -> list[str]:
    """The text before the page's first paper and after its last."""
    taken = [span for parts in page.entries for span in parts] + list(page.unknown)
    text = MARKUP.sub(" ", page.document.text)
    if not taken:
        return [text]
    before, after = text[: min(span.start for span in taken)], text[max(span.end for span in taken) :]
    return [before.rpartition("\n")[0], after.partition("\n\n")[2]]
