"""The one format of labels: tags on a page's text. See docs/training.md.

Real pages keep their tags as offsets, and invented ones inline.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from extractor.document import Document, Span
from extractor.nlp.scheme import LAYERS
from extractor.read.text import read_text

WRITTEN = Path(__file__).parents[2] / "fixtures" / "training"
KEYS = {
    **{"n": "name", "k": "alias", "m": "email", "w": "award", "x": "unread"},
    **{"r": "role", "g": "degree", "f": "field", "o": "organization", "u": "unit", "l": "place", "a": "advisor"},
    **{"t": "thesis", "s": "start", "e": "end", "y": "both"},
    **{"ti": "title", "au": "authors", "ve": "venue", "yr": "year", "ed": "editors", "pb": "publisher"},
    **{"vo": "volume", "is": "issue", "pp": "pages"},
}
KEY_OF = {kind: key for key, kind in KEYS.items()}
DATES = ("start", "end", "both")
LEVELS = {"D": "doctorate", "M": "master", "B": "bachelor", "O": "other"}
ALL_LAYERS = frozenset(LAYERS)

_STATEMENT = re.compile(r"((\d+)(?:\.\d+)?)([*?DMBO]*)")
_LABEL = re.compile(r"([a-zA-Z]{1,2})((?:\d[\d.,*?DMBO]*|\?)?)")
_INLINE = re.compile(rf"\{{({_LABEL.pattern}):([^{{}}]+)\}}")
_PAGE_START = re.compile(r"^========(.*)\n", re.MULTILINE)
_HIDDEN_BRACES = str.maketrans("{}", "⦃⦄")


class Tag(NamedTuple):
    """`label` is a key and its statements, such as "o2,3*". A capital key marks a piece that is only implied."""

    label: str
    start: int
    end: int

    @property
    def kind(self) -> str:
        return KEYS[_LABEL.match(self.label)[1].lower()]


class Piece(NamedTuple):
    kind: str
    start: int
    end: int
    implied: bool = False


@dataclass
class Statement:
    """One place where a page tells of a job, a degree or a paper. Restatements share their `fact`."""

    fact: str = ""
    flags: str = ""
    pieces: list[Piece] = field(default_factory=list)

    @property
    def head(self) -> Piece | None:
        stated = [piece for piece in self.pieces if not piece.implied]
        kinds = ("title", "role", "degree", "organization")
        return next((piece for kind in kinds for piece in stated if piece.kind == kind), None)

    @property
    def level(self) -> str | None:
        return next((level for flag, level in LEVELS.items() if flag in self.flags), None)

    @property
    def is_degree(self) -> bool:
        return self.level is not None or any(piece.kind == "degree" for piece in self.pieces)

    @property
    def extent(self) -> Span:
        stated = [piece for piece in self.pieces if not piece.implied]
        return Span(min(piece.start for piece in stated), max(piece.end for piece in stated))


@dataclass(frozen=True)
class Labelled:
    """Offsets are those of `document.text`."""

    name: str
    document: Document
    tags: Sequence[Tag]
    whose: str | None = "owner"  # None where it was not labelled
    layers: frozenset[str] = ALL_LAYERS

    def spans(self, kind: str) -> list[Span]:
        return [Span(tag.start, tag.end) for tag in self.tags if tag.kind == kind]

    def statements(self) -> list[Statement]:
        found = defaultdict(Statement)
        for label, start, end in self.tags:
            key, listed = _LABEL.match(label).groups()
            for number, fact, flags in _STATEMENT.findall(listed):
                statement = found[len(key), number]
                statement.fact, statement.flags = fact, statement.flags + flags
                statement.pieces.append(Piece(KEYS[key.lower()], start, end, key.isupper()))
        return [statement for statement in found.values() if statement.head]

    def on(self, document: Document, tags: Iterable[Tag]) -> "Labelled":
        return replace(self, document=document, tags=[tag for tag in tags if tag.start < tag.end])


def from_original(document: Document, tags: Iterable[Tag]) -> list[Tag]:
    """Tags in offsets of `Document.original`, moved to those of `Document.text`."""
    if document.starts is None:
        return list(tags)
    return [
        Tag(label, bisect_right(document.ends, start), bisect_left(document.starts, end)) for label, start, end in tags
    ]


def untagged(inline: str) -> tuple[str, list[Tag]]:
    """Text with inline tags, to its plain text and the tags' offsets."""
    pieces, tags, done, length = [], [], 0, 0
    for match in _INLINE.finditer(inline):
        label, key, _, value = match.groups()
        if key.lower() not in KEYS:
            raise ValueError(f"no such key: {match[0]}")
        length += match.start() - done + len(value)
        pieces += [inline[done : match.start()], value]
        tags.append(Tag(label, length - len(value), length))
        done = match.end()
    return "".join(pieces) + inline[done:], tags


def tagged(text: str, tags: Iterable[Tag]) -> str:
    """The reverse. Tags of one key on one stretch are joined; of others that overlap, the first stays."""
    joined: dict[tuple[int, int], str] = {}
    for label, start, end in sorted(tags, key=lambda tag: (tag.start, -tag.end)):
        (key, listed), known = _LABEL.match(label).groups(), joined.get((start, end))
        if known is None:
            joined[start, end] = label
        elif listed and _LABEL.match(known)[1].lower() == key.lower():
            joined[start, end] += f",{listed}"
    pieces, done, text = [], 0, text.translate(_HIDDEN_BRACES)
    for (start, end), label in joined.items():
        if start >= done:
            pieces += [text[done:start], f"{{{label}:{text[start:end]}}}"]
            done = end
    return "".join(pieces) + text[done:]


def read_settings(line: str) -> tuple[str | None, frozenset[str]]:
    """A page's first line says whose it is and, where only some are labelled, which layers."""
    words = line.split()
    whose = next((word for word in words if word in ("unnamed", "none")), "owner")
    return None if "unknown" in words else whose, ALL_LAYERS.intersection(words) or ALL_LAYERS


def inline_page(name: str, inline: str, settings: str = "") -> Labelled:
    text, tags = untagged(inline)
    document = read_text(text)
    whose, layers = read_settings(settings)
    return Labelled(name, document, [], whose, layers).on(document, from_original(document, tags))


def split_pages(file: str) -> list[tuple[str, str]]:
    """Each page's first line, after the equals signs, and its tagged text."""
    _, *parts = _PAGE_START.split(file)
    return list(zip(parts[::2], parts[1::2], strict=True))
