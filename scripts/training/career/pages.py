"""Pages with their career statements, from the offsets in `labels/career.jsonl` and from text that is tagged inline."""

import difflib
import hashlib
import json
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from extractor.document import Document
from extractor.read.text import read_text
from extractor.segment.sections import find_sections
from extractor.tag.tokens import Tokens, tokenize

LABELS = Path(__file__).parents[1] / "labels" / "career.jsonl"
WRITTEN = Path(__file__).parents[3] / "fixtures" / "training"
FORMS = ("page.html", "markdown.md", "wrapped.txt", "soup.txt", "flat.txt", "page.pdf")
KEYS = dict(
    zip(
        "rgfoulatsey",
        ["role", "degree", "field", "organization", "unit", "place", "advisor", "thesis", "start", "end", "both"],
        strict=True,
    )
)
DATES = ("start", "end", "both")
INLINE = re.compile(r"\{([a-zA-Z])([\d,]*)([*?]*):([^{}]+)\}")


class Piece(NamedTuple):
    kind: str
    first: int
    stop: int
    implied: bool = False  # taken from elsewhere on the page


@dataclass
class Statement:
    is_degree: bool = False
    optional: bool = False
    current: bool = False
    pieces: list[Piece] = field(default_factory=list)

    @property
    def head(self) -> Piece | None:
        """The role or the degree; failing that, the organization."""
        stated = [piece for piece in self.pieces if not piece.implied]
        return next((p for kind in ("role", "degree", "organization") for p in stated if p.kind == kind), None)


@dataclass
class Page:
    name: str  # the same for every form of a page
    form: str
    document: Document
    tokens: Tokens
    owner: str | None
    statements: list[Statement]

    def text(self, piece: Piece) -> str:
        return self.tokens.text[slice(*self.tokens.span(piece.first, piece.stop))]


def read_page(path: Path) -> Document:
    if path.suffix == ".pdf":
        from extractor.read.content import read_bytes

        return read_bytes(path.read_bytes())
    return read_text(path.read_bytes().decode("utf-8", "replace"))


def tokens_of(document: Document) -> Tokens:
    return tokenize(document, find_sections(document))


def fingerprint(document: Document) -> str:
    return hashlib.sha256(document.original.encode()).hexdigest()[:8]


def _covering(document: Document, tokens: Tokens, start: int, end: int) -> tuple[int, int]:
    """The tokens of a stretch of the original text."""
    if document.starts is not None:
        start, end = bisect_right(document.ends, start), bisect_left(document.starts, end)
    return tokens.covering(start, end)


def _moved(statements: list[Statement], move) -> list[Statement]:
    """The statements with each piece put where `move` says; a piece with no place is left out."""
    moved = [
        replace(s, pieces=[p._replace(first=at[0], stop=at[1]) for p in s.pieces if (at := move(p)) and at[0] < at[1]])
        for s in statements
    ]
    return [statement for statement in moved if statement.head]


def _page(name: str, form: str, document: Document, owner: str | None, statements: list[Statement]) -> Page:
    tokens = tokens_of(document)
    placed = _moved(statements, lambda piece: _covering(document, tokens, piece.first, piece.stop))
    return Page(name, form, document, tokens, owner, placed)


def _in_form(page: Page, path: Path) -> Page:
    document = read_page(path)
    tokens = tokens_of(document)
    blocks = difflib.SequenceMatcher(None, page.tokens.words, tokens.words, autojunk=False).get_matching_blocks()
    twin = {ours + step: theirs + step for ours, theirs, size in blocks for step in range(size)}

    def move(piece: Piece) -> tuple[int, int] | None:
        first, last = twin.get(piece.first), twin.get(piece.stop - 1)
        return None if first is None or last is None or last - first > piece.stop - piece.first else (first, last + 1)

    return Page(page.name, path.name, document, tokens, page.owner, _moved(page.statements, move))


def labelled_pages(data: Path) -> Iterator[Page]:
    for line in LABELS.read_text().splitlines():
        row = json.loads(line)
        path = data / row["page"]
        document = read_page(path)
        if fingerprint(document) != row["sha256"]:
            print(f"{row['page']}: passed over, as its text is not the one that was labelled")
            continue
        statements = [
            Statement(
                "D" in flags,
                "?" in flags,
                "*" in flags,
                [Piece(KEYS[k.lower()], a, b, k.isupper()) for k, a, b in pieces],
            )
            for flags, *pieces in row["statements"]
        ]
        owner = document.original[slice(*row["owner"])] if row["owner"] else None
        in_corpus = path.name == "page.txt"
        page = _page(
            path.parent.name if in_corpus else path.stem,
            path.name if in_corpus else path.parent.name,
            document,
            owner,
            statements,
        )
        yield page
        yield from (
            _in_form(page, path.with_name(form)) for form in FORMS if in_corpus and path.with_name(form).exists()
        )


def inline_page(name: str, form: str, tagged: str) -> Page:
    """A page in the notation of `fixtures/training/README.md`."""
    text, owner, done, statements = "", None, 0, defaultdict(Statement)
    for match in INLINE.finditer(tagged):
        key, numbers, flags, value = match.groups()
        text, done = text + tagged[done : match.start()] + value, match.end()
        owner = value if key == "n" else owner
        for number in filter(None, numbers.split(",") if key.lower() in KEYS else ()):
            statement = statements[number]
            statement.pieces.append(Piece(KEYS[key.lower()], len(text) - len(value), len(text), key.isupper()))
            statement.is_degree |= key == "g"
            statement.current |= "*" in flags
            statement.optional |= "?" in flags
    return _page(name, form, read_text(text + tagged[done:]), owner, list(statements.values()))


def written_pages() -> Iterator[Page]:
    for path in sorted(WRITTEN.glob("*.txt")):
        for number, tagged in enumerate(filter(str.strip, re.split(r"(?m)^========\n", path.read_text("utf-8")))):
            yield inline_page(f"{path.stem}-{number}", "written", tagged)
            if tagged.count("\n") > 8:
                yield inline_page(f"{path.stem}-{number}", "written flat", " ".join(tagged.split()))
