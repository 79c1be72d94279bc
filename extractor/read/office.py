"""What DOCX, ODT and LaTeX share: paragraphs made of styled runs."""

from typing import NamedTuple

from extractor.deadline import check_time
from extractor.document import Document, Format
from extractor.read.capitals import join_spaced_capitals
from extractor.read.characters import mend_characters, mended
from extractor.read.draft import Draft, MarkKind
from extractor.read.typesetter import Typesetter

_TAB_WIDTH = 3  # spaces: writers without tabs set a date apart with these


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
    check_time()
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
