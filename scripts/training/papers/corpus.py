"""The labelled corpus: its values aligned to the text, in every form of a page."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from extractor.document import Document, Span
from extractor.read.content import read_bytes
from extractor.read.text import read_text
from training.papers.letters import Letters
from training.papers.pages import Page, Part, from_original

OTHER_FORMS = ("page.html", "markdown.md", "wrapped.txt", "soup.txt", "flat.txt", "page.pdf")
_REACH = 700
_TELLING = re.compile(
    r"\b(?:our|my|his|her|he|she|we|i am|titled|entitled|thesis|dissertation|talk|congrat\w+|author of|"
    r"(?:paper|work|article|book|papers) (?:on|is|was|has|have|accepted)|(?:is|was|been|got) accepted)\b",
    re.IGNORECASE,
)


@dataclass
class _Mention:
    label: dict[str, Any]
    title: Span
    room: Span  # where its other parts can stand


def spellings(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value or [])


def corpus_pages(data: Path) -> Iterator[Page]:
    for folder in sorted((data / "corpus" / "train").iterdir()):
        if folder.name.startswith("orcid"):
            continue
        labels = json.loads((folder / "labels.json").read_text("utf-8")).get("publications", [])
        page = _align(f"{folder.name}/page.txt", read_text((folder / "page.txt").read_text("utf-8")), labels)
        yield page
        for form in OTHER_FORMS:
            if (folder / form).exists():
                yield project(page, f"{folder.name}/{form}", read_bytes((folder / form).read_bytes()))


def is_told(text: str, title: Span) -> bool:
    """Whether a title stands in a sentence of news or prose, rather than in a list."""
    before = text[max(title.start - 70, 0) : title.start].rpartition("\n")[2]
    return bool(_TELLING.search(f"{before} | {text[title.end : title.end + 30].partition(chr(10))[0]}"))


def _mentions(document: Document, letters: Letters, labels: list[dict[str, Any]]) -> list[_Mention]:
    line_starts = [0, *(found.end() for found in re.finditer("\n", document.original)), len(document.original)]
    found: list[_Mention] = []
    for label in labels:
        places = [Part("", line_starts[low - 1], line_starts[high]) for low, high in label.get("lines", [])]
        rooms = [Span(*from_original(document, place)[1:]) for place in places] or [Span(0, len(document.text))]
        for room in rooms:
            titles = next(filter(None, (list(letters.find(t, *room)) for t in spellings(label["title"]))), [])
            found += [_Mention(label, title, room) for title in (titles[:1] if places else titles)]
    kept: list[_Mention] = []
    for mention in sorted(found, key=lambda m: (m.title.start, -m.title.end)):
        if not kept or mention.title.start >= kept[-1].title.end:
            kept.append(mention)
    for number, mention in enumerate(kept):
        low = kept[number - 1].title.end if number else 0
        high = kept[number + 1].title.start if number + 1 < len(kept) else len(document.text)
        start, end = mention.room
        mention.room = Span(max(start, low, mention.title.start - 3 * _REACH), min(end, high))
    return kept


def _author_lists(letters: Letters, names: list[str], start: int, end: int) -> list[Span]:
    lists = []
    for first in letters.find(names[0], start, end):
        last, missing = first.end, 0
        for name in names[1:]:
            following = next(letters.find(name, last, min(end, last + len(name) + 90)), None)
            last, missing = (following.end, missing) if following else (last, missing + 1)
        if missing <= len(names) // 5:
            lists.append(Span(first.start, last))
    return lists


def _sides(letters: Letters, mention: _Mention) -> dict[str, Span]:
    """The nearest author list on each side of the title."""
    if not (names := mention.label.get("authors")):
        return {}
    before = _author_lists(letters, names, mention.room.start, mention.title.start)[-1:]
    after = _author_lists(letters, names, mention.title.end, mention.room.end)[:1]
    near = [("before", span) for span in before if mention.title.start - span.end < 150]
    return dict(near + [("after", span) for span in after if span.start - mention.title.end < 300])


def _nearest(letters: Letters, value: str, parts: list[Part], room: Span) -> Span | None:
    low, high = min(part.start for part in parts), max(part.end for part in parts)
    free = [
        span
        for span in letters.find(value, max(room.start, low - 120), min(room.end, high + _REACH // 2))
        if not any(span.start < part.end and part.start < span.end for part in parts)
    ]
    return min(free, key=lambda span: max(span.start - high, 0) + 400 * (span.end <= low), default=None)


def _align(name: str, document: Document, labels: list[dict[str, Any]]) -> Page:
    letters, page = Letters(document.text), Page(name, document, [])
    mentions = _mentions(document, letters, labels)
    sides = [_sides(letters, mention) for mention in mentions]
    usual = Counter(side for found in sides for side in found).most_common(1)
    times = Counter(id(mention.label) for mention in mentions)
    taken = 0
    for mention, found in zip(mentions, sides, strict=True):
        label, room = mention.label, Span(max(mention.room.start, taken), mention.room.end)
        found = {side: span for side, span in found.items() if span.start >= taken}
        authors = found.get(usual[0][0]) or next(iter(found.values())) if found else None
        if not authors and (label.get("optional") or times[id(label)] > 1) and is_told(document.text, mention.title):
            continue
        if not authors and (label.get("optional") or label.get("authors")):
            page.unknown.append(
                Span(max(room.start, mention.title.start - 200), min(room.end, mention.title.end + 200))
            )
            continue
        parts = [Part("title", *mention.title), *([Part("authors", *authors)] if authors else [])]
        for number, venue in enumerate(spellings(label.get("venue"))):
            has_venue = any(part.kind == "venue" for part in parts)
            # A shorter spelling counts as a second venue only as a tag before the title.
            where = Span(room.start, mention.title.start) if has_venue else room
            if (number == 0 or "lines" in label or not has_venue) and (span := _nearest(letters, venue, parts, where)):
                parts.append(Part("venue", *span))
        if "year" in label and (span := _nearest(letters, str(label["year"]), parts, room)):
            parts.append(Part("date", *span))
        page.entries.append(parts)
        taken = max(part.end for part in parts if part.kind != "date")
    return page


def project(page: Page, name: str, document: Document) -> Page:
    """The page's labels in another form of it. What cannot be placed there is unknown."""
    source, letters, other = Letters(page.document.text), Letters(document.text), Page(name, document, [])

    def place(part: Part, title: Part, anchor: Span) -> Part | None:
        offset = source.count(title.start, part.start)
        spans = letters.find(source.text[part.start : part.end], max(anchor.start - 4000, 0), anchor.end + 4000)
        near = [(abs(letters.count(anchor.start, span.start) - offset), span) for span in spans]
        return Part(part.kind, *min(near)[1]) if near and min(near)[0] <= 30 else None

    used: set[Span] = set()
    for parts in page.entries:
        title = next(part for part in parts if part.kind == "title")
        anchors = [span for span in letters.find(source.text[title.start : title.end]) if span not in used]
        options = [([place(part, title, anchor) for part in parts], anchor) for anchor in anchors]
        expected = title.start * len(document.text) / len(source.text)
        options.sort(key=lambda option: (option[0].count(None), abs(option[1].start - expected)))
        if options and all(new or old.kind == "date" for new, old in zip(options[0][0], parts, strict=True)):
            placed, anchor = options.pop(0)
            used.add(anchor)
            other.entries.append([part for part in placed if part])
        other.unknown += [
            Span(max(anchor.start - 150, 0), anchor.end + 200)
            for _, anchor in options
            if not is_told(letters.text, anchor)
        ]
    for start, end in page.unknown:
        for probe in range(start, max(end - 30, start + 1), 20):
            other.unknown += letters.find(source.text[probe : min(probe + 40, end)])
    return other
