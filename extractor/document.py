"""A page as the stages see it: tidy text, its layout, and the way back to the original's offsets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from extractor.records import Evidence, SectionKind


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
    format: Literal["text", "markdown", "html", "pdf"] = "text"

    def locate(self, start: int, end: int) -> Span:
        """The stretch of `original` that a non-empty stretch of `text` came from."""
        if self.starts is None or self.ends is None:
            return Span(start, end)
        return Span(int(self.starts[start]), int(self.ends[end - 1]))

    def evidence(self, start: int, end: int) -> Evidence:
        start, end = self.locate(start, end)
        return Evidence(start=start, end=end, text=self.original[start:end])
