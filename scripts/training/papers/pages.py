"""The marked-up strings that generated lists of papers are built from."""

import re

from extractor.document import Document
from training.labels import KEY_OF, Labelled, Tag

KINDS = ("title", "authors", "venue", "year", "editors", "publisher", "volume", "issue", "pages", "year_heading")

# Private-use characters mark a string up: a part opens with its kind's character, and an entry with ENTRY.
# EDGE is where one HTML element would meet the next, which some scrapers turn into a space.
_OPENERS = {kind: chr(0xE010 + number) for number, kind in enumerate(KINDS)}
_KIND_OF = {opener: kind for kind, opener in _OPENERS.items()}
ENTRY, CLOSE, EDGE = "\ue000", "\ue001", "\ue002"
MARKUP = re.compile("[\ue000-\ue01f]")
_YEAR = re.compile(r"(?:1[89]|20)\d\d|^\d\d$")


def mark(kind: str, text: object) -> str:
    if kind == "year":  # sources tag a whole date
        return _YEAR.sub(lambda found: f"{_OPENERS[kind]}{found[0]}{CLOSE}", str(text), count=1)
    return f"{_OPENERS[kind]}{text}{CLOSE}"


def marked_values(marked: str) -> list[tuple[str, str]]:
    """Each part's kind, and its text without the punctuation around it."""
    parts = ((_KIND_OF[opener], value) for opener, value in re.findall(f"([\ue010-\ue01f])([^{CLOSE}]+)", marked))
    return [(kind, value.strip(" ,;:\"“”'‘’«»`" + "." * (kind != "authors"))) for kind, value in parts]


def from_markup(marked: str) -> Labelled:
    tags, kind, start, entry, heading = [], "", 0, 0, None
    headings = {}  # of the entries that have no year of their own
    for removed, found in enumerate(MARKUP.finditer(marked)):
        place = found.start() - removed
        if found[0] == ENTRY:
            entry += 1
            headings[entry] = heading
        elif found[0] == CLOSE and kind == "year_heading":
            heading = start, place
            tags.append(Tag("YR", *heading))
        elif found[0] == CLOSE:
            tags.append(Tag(f"{KEY_OF[kind]}{entry}", start, place))
            headings[entry] = None if kind == "year" else headings[entry]
        elif found[0] != EDGE:
            kind, start = _KIND_OF[found[0]], place
    tags += [Tag(f"YR{entry}", *heading) for entry, heading in headings.items() if heading]
    text = MARKUP.sub("", marked)
    return Labelled("generated", Document(text, text), tags, None, frozenset({"papers", "imprint"}))


def stretches_without_papers(page: Labelled) -> list[str]:
    """The text before the page's first paper and after its last."""
    taken = [span for kind in ("title", "authors", "venue", "unread") for span in page.spans(kind)]
    text = MARKUP.sub(" ", page.document.text)
    if not taken:
        return [text]
    before, after = text[: min(span.start for span in taken)], text[max(span.end for span in taken) :]
    return [before.rpartition("\n")[0], after.partition("\n\n")[2]]
