"""Model-labelled publication lists of the unlabelled pages. The repository holds their offsets and tags, and no text.

`python -m training.papers.extra DATA LABELS...` converts label files with lines such as
`P a:Okafor, M.|t:Cold atoms|v:Physical Review Letters|y:2020` under a line `# page`.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from extractor.document import Document, Span
from extractor.read.text import read_text
from training.papers.corpus import is_told
from training.papers.letters import Letters
from training.papers.pages import Page, Part, from_original

LABELS = Path(__file__).parent.parent / "labels" / "papers.jsonl"
_KINDS = {"t": "title", "a": "authors", "v": "venue", "y": "date", "ed": "editors", "p": "publisher"}
_REACH = 400


def _read(data: Path, name: str) -> Document:
    return read_text((data / "pages" / name).read_bytes().decode("utf-8", "replace"))


def extra_pages(data: Path) -> Iterator[Page]:
    for line in LABELS.read_text("utf-8").splitlines():
        row = json.loads(line)
        document = _read(data, row["page"])
        entries = [[from_original(document, Part(*part)) for part in parts] for parts in row["entries"]]
        unknown = [Span(*from_original(document, Part("", *span))[1:]) for span in row["unknown"]]
        yield Page(row["page"], document, entries, unknown)


def _find(letters: Letters, value: str, start: int, end: int) -> list[Span]:
    """A long author list is given as its first names, `~~`, and its last."""
    head, _, tail = value.partition("~~")
    spans = list(letters.find(head, max(start, 0), end))
    if not tail:
        return spans
    ends = [next(letters.find(tail, span.end, end), None) for span in spans]
    return [Span(span.start, last.end) for span, last in zip(spans, ends, strict=True) if last]


def _around(letters: Letters, pieces: list[tuple[str, str]], title: Span, floor: int) -> tuple[int, list[Part]]:
    """The pieces in their order on both sides of the title, and how many that matter are missing."""
    place = [kind for kind, _ in pieces].index("title")
    parts, missing = [Part("title", *title)], 0
    low, high = title
    for kind, value in reversed(pieces[:place]):
        room = len(value) + _REACH + 3000 * ("~~" in value)
        spans = [span for span in _find(letters, value, max(floor, low - room), low) if low - span.end < _REACH]
        if spans:
            parts.append(Part(kind, *spans[-1]))
            low = spans[-1].start
        missing += not spans and kind in ("authors", "venue")
    for kind, value in pieces[place + 1 :]:
        room = len(value) + _REACH + 3000 * ("~~" in value)
        spans = [span for span in _find(letters, value, high, high + room) if span.start - high < _REACH]
        if spans:
            parts.append(Part(kind, *spans[0]))
            high = high if kind == "date" else spans[0].end
        missing += not spans and kind in ("authors", "venue")
    return missing, parts


def _align(name: str, document: Document, lines: list[str]) -> tuple[Page, int]:
    """The page, and how many of its labelled titles were not found."""
    letters, page = Letters(document.text), Page(name, document, [])
    cursor, lost = 0, 0
    used: set[Span] = set()
    for line in lines:
        flag, _, rest = line.partition(" ")
        fields = [field.partition(":") for field in re.split(r"\|(?=(?:[tavyp]|ed):)", rest)]
        pieces = [(_KINDS[key], value) for key, _, value in fields if key in _KINDS and value.strip()]
        titles = [span for span in letters.find(dict(pieces).get("title", "")) if span not in used]
        if not titles:
            lost += 1
            continue
        options = [_around(letters, pieces, title, cursor if title.start >= cursor else 0) for title in titles]
        missing, parts = min(options, key=lambda option: (option[0], option[1][0].start < cursor))
        title = Span(*parts[0][1:])
        used.add(title)
        low, high = min(part.start for part in parts), max(part.end for part in parts if part.kind != "date")
        is_doubtful = flag == "P?" and all(part.kind != "authors" for part in parts)
        if flag == "P?" and is_told(document.text, title):
            continue
        if missing or is_doubtful:
            page.unknown.append(Span(max(low - 150 * bool(missing), 0), high + 150 * bool(missing)))
        else:
            page.entries.append(parts)
        cursor = high
    return page, lost


def convert(data: Path, files: list[Path]) -> None:
    rows = {}
    for file in files:
        for block in re.split(r"^#+ *", file.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            stem, *lines = (line.strip() for line in block.splitlines())
            name = f"flat/{stem}.txt" if stem.isdigit() else f"html/{stem}.html"
            if not (data / "pages" / name).exists():
                continue
            document = _read(data, name)
            page, lost = _align(name, document, [line for line in lines if re.match(r"P\?? ", line)])
            # A title that cannot be placed would be taught as no paper.
            if lost > len(page.entries) // 15:
                print(f"{name}: left out, as {lost} titles were not found", file=sys.stderr)
                continue
            size = len(document.text)
            rows[name] = {
                "page": name,
                "entries": [[[kind, *document.locate(*span)] for kind, *span in parts] for parts in page.entries],
                "unknown": [document.locate(start, min(end, size)) for start, end in page.unknown],
            }
    LABELS.write_text("".join(json.dumps(rows[name], separators=(",", ":")) + "\n" for name in sorted(rows)), "utf-8")


if __name__ == "__main__":
    convert(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
