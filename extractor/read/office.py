"""What DOCX and ODT share: a ZIP of XML parts, and paragraphs made of styled runs."""

import io
import zipfile
import zlib
from typing import NamedTuple
from xml.etree.ElementTree import Element

from extractor.document import Document, Format
from extractor.errors import InputError
from extractor.read.capitals import join_spaced_capitals
from extractor.read.characters import mend_characters, mended
from extractor.read.draft import Draft, MarkKind
from extractor.read.limits import too_many_bytes
from extractor.read.streams import read_at_most
from extractor.read.typesetter import Typesetter
from extractor.read.xml import parse_xml

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
_TAB_WIDTH = 3  # spaces: writers without tabs set a date apart with these


class Package:
    """The parts that are read count together against the limit. Pictures and fonts are never unpacked."""

    def __init__(self, data: bytes, max_bytes: int) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_FAULTS:
            raise InputError("the ZIP archive or Office document is cut off or damaged") from None
        self.names = frozenset(self._zip.namelist())
        self._max_bytes = self._room = max_bytes

    def read(self, name: str) -> bytes:
        if name not in self.names:
            return b""
        self._room -= (size := self._zip.getinfo(name).file_size)
        if self._room < 0:
            raise too_many_bytes(self._max_bytes)
        try:
            with self._zip.open(name) as part:
                return read_at_most(part, size + 1)
        except ZIP_FAULTS:
            raise InputError("the Office document is damaged or encrypted") from None

    def xml(self, name: str) -> Element:
        """A part that is absent is as good as an empty one."""
        return parse_xml(self.read(name) or b"<absent/>")


class Run(NamedTuple):
    """Text in one style. A tab or a line break is a run of its own."""

    text: str
    bold: bool = False
    italic: bool = False
    url: str | None = None


class Look(NamedTuple):
    """What a paragraph's style says about its place on the page."""

    heading: int = 0  # its level
    depth: int = 0  # in a list
    number: int | None = None
    space_before: bool = False
    space_after: bool = False


def set_paragraph(page: Typesetter, runs: list[Run], look: Look) -> None:
    if not any(run.text.strip() or run.url for run in runs):
        page.block(blank_line=True)
        return
    page.block(blank_line=look.space_before or bool(look.heading))
    depth = 0 if look.heading else min(look.depth, 9)
    for _ in range(depth):
        page.open_list(look.number, 1)
    if depth:
        page.open_item(None)
        page.open_mark("item", depth)
    elif look.heading:
        page.open_mark("heading", look.heading)
    _set_runs(page, runs)
    if depth or look.heading:
        page.close_mark()
    if depth:
        page.close_item()
    for _ in range(depth):
        page.close_list()
    page.block(blank_line=look.space_after or bool(look.heading))


def _set_runs(page: Typesetter, runs: list[Run]) -> None:
    """An editor splits runs wherever the writer paused, so neighbours in one style share a mark."""
    opened: list[tuple[MarkKind, str | None]] = []
    for run in runs:
        if run.text.strip() or run.url:
            wanted: list[tuple[MarkKind, str | None]] = [("link", run.url)] if run.url else []
            wanted += [("bold", None)] if run.bold else []
            wanted += [("italic", None)] if run.italic else []
            while opened != wanted[: len(opened)]:
                opened.pop()
                page.close_mark()
            for kind, url in wanted[len(opened) :]:
                opened.append((kind, url))
                page.open_mark(kind, url=url)
        if run.text == "\n":
            page.line_break()
            continue
        for index, piece in enumerate(run.text.replace(" " * _TAB_WIDTH, "\t").split("\t")):
            if index:
                page.tab()
            page.write(piece)
    for _ in opened:
        page.close_mark()


def finish(page: Typesetter, format: Format, title: str | None) -> Document:
    draft = Draft(page.text(), page.marks)
    mend_characters(draft)
    join_spaced_capitals(draft)
    return draft.finish(format, mended((title or "")[:1000]) or None)
