"""A Word document as it would print with all tracked changes accepted."""

import posixpath
import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from extractor.document import Document
from extractor.errors import InputError
from extractor.read.docx_styles import Numbering, Properties, Styles, is_on
from extractor.read.office import Look, Run, finish, set_paragraph
from extractor.read.packages import Package
from extractor.read.typesetter import Typesetter
from extractor.read.xml import number

# Deletions, properties, ruby readings, and the second copy of each drawing that is kept for old readers.
_UNSEEN = frozenset(("del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "sectPr", "rt", "Fallback"))
_MARGINS = ("headerReference", "footerReference")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LINK_FIELD = re.compile(r"\s*+HYPERLINK\s++\"?([^\s\"\\][^\s\"]*+)")
_PAGE_FIELD = re.compile(r"\s*+(?:PAGE|NUMPAGES|SECTIONPAGES)\b")
_WIDE_SPACE = 100  # twentieths of a point between paragraphs, which read as a blank line


@dataclass
class _Field:
    """A stretch that Word computes, such as a link or a page number: its instruction, then its result."""

    instruction: list[str] = field(default_factory=list)
    shown: bool = False
    url: str | None = None


def read_docx(package: Package, max_chars: int) -> Document:
    named = [target.lstrip("/") for kind, target in _relations(package, "").values() if kind == "officeDocument"]
    if (part := next((name for name in (*named, "word/document.xml") if name in package.names), None)) is None:
        raise InputError("the Word document has no body")
    reader = _Reader(package, Typesetter(max_chars))
    reader.read(part)
    return finish(reader.page, "docx", package.xml("docProps/core.xml").findtext("title"))


def _relations(package: Package, part: str) -> dict[str, tuple[str, str]]:
    """The kind and target of each thing that a part refers to."""
    folder, name = posixpath.split(part)
    return {
        each.get("Id", ""): (each.get("Type", "").rpartition("/")[2], each.get("Target", ""))
        for each in package.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
    }


class _Reader:
    def __init__(self, package: Package, page: Typesetter) -> None:
        self.page = page
        self._package = package
        self._styles = Styles(package.xml("word/styles.xml"))
        self._numbering = Numbering(package.xml("word/numbering.xml"))
        self._links: dict[str, tuple[str, str]] = {}
        self._fields: list[_Field] = []
        self._runs: list[Run] = []
        self._margins_seen: set[str] = set()

    def read(self, part: str) -> None:
        """The first page's header comes first, since many CVs have their name there alone. Running heads come last."""
        root, relations = self._package.xml(part), _relations(self._package, part)
        names = {key: posixpath.join("/word", target).lstrip("/") for key, (_, target) in relations.items()}
        used = (names.get(each.get("id", ""), "") for each in root.iter() if each.tag in _MARGINS)
        margins = {name: self._package.xml(name) for name in dict.fromkeys(used)}
        first = names.get(_first_header(root), "")
        if first in margins and not _counts_pages(margins[first]):
            self._margin(first, margins[first])
        self._links = relations
        self._blocks(root)
        for notes in ("word/footnotes.xml", "word/endnotes.xml"):
            self._margin(notes, self._package.xml(notes))
        self.page.open_mark("footer")
        for name, margin in margins.items():
            self._margin(name, margin)
        self.page.close_mark()

    def _margin(self, part: str, root: Element) -> None:
        """Each section may repeat the header, which is read once."""
        words = "".join(text.text or "" for text in root.iter("t"))
        if words.strip() and words not in self._margins_seen:
            self._margins_seen.add(words)
            self._links, self._fields = _relations(self._package, part), []
            self.page.block(blank_line=True)
            self._blocks(root)
            self.page.block(blank_line=True)

    def _blocks(self, parent: Element) -> None:
        self._walk_blocks(parent)
        if self._runs:
            self._set(Look())

    def _walk_blocks(self, parent: Element) -> None:
        for element in parent:
            if element.tag == "p":
                self._paragraph(element)
            elif element.tag == "tr":
                self._row(element)
            elif element.tag not in _UNSEEN:
                self._walk_blocks(element)

    def _row(self, row: Element) -> None:
        if row.find("trPr/del") is not None:
            return
        self.page.block(blank_line=False)
        self.page.open_row()
        for cell in row:
            self.page.open_cell()
            self._blocks(cell)
        self.page.close_row()

    def _paragraph(self, paragraph: Element) -> None:
        properties = self._styles.of_paragraph(paragraph)
        self._inline(paragraph, properties, None)
        # A paragraph whose end was deleted runs on into the next.
        if paragraph.find("pPr/rPr/del") is None and paragraph.find("pPr/rPr/moveFrom") is None:
            self._set(self._look(properties))

    def _set(self, look: Look) -> None:
        set_paragraph(self.page, self._runs, look)
        self._runs = []

    def _look(self, properties: Properties) -> Look:
        level = number(properties.get("ilvl"))
        listed, count = self._numbering.advance(properties.get("numId"), level)
        outline = number(properties.get("outlineLvl"), default=9)
        spaced = not is_on(properties.get("contextualSpacing"))
        # Many writers give a heading's style to whole entries, for its font.
        heading = outline < 6 and sum(len(run.text) for run in self._runs) < 100
        return Look(
            heading=outline + 1 if heading else 0,
            depth=level + 1 if listed else 0,
            number=count,
            space_before=spaced and number(properties.get("before")) >= _WIDE_SPACE,
            space_after=spaced and number(properties.get("after")) >= _WIDE_SPACE,
        )

    def _inline(self, parent: Element, properties: Properties, url: str | None) -> None:
        for element in parent:
            tag = element.tag
            if tag == "t":
                self._add((element.text or "").replace("\n", " "), properties, url)
            elif tag == "r":
                self._inline(element, self._styles.of_run(element, properties), url)
            elif tag in _CHARACTERS:
                self._add(_CHARACTERS[tag], properties, url)
            elif tag == "sym":
                self._add(_symbol(element.get("char", "")), properties, url)
            elif tag in ("hyperlink", "hlinkClick"):
                target = self._links.get(element.get("id", ""), ("", url))[1]
                self._add("", properties, target)
                self._inline(element, properties, target)
            elif tag == "fldSimple":
                if not _PAGE_FIELD.match(instruction := element.get("instr", "")):
                    self._inline(element, properties, _link_in(instruction) or url)
            elif tag in ("fldChar", "instrText"):
                self._follow_field(element)
            elif tag == "txbxContent":
                self._text_box(element)
            elif tag not in _UNSEEN:
                self._inline(element, properties, url)

    def _add(self, text: str, properties: Properties, url: str | None) -> None:
        if self._fields:
            if not self._fields[-1].shown:
                return
            url = self._fields[-1].url or url
        if not is_on(properties.get("vanish")):
            self._runs.append(Run(text, is_on(properties.get("b")), is_on(properties.get("i")), url))

    def _follow_field(self, element: Element) -> None:
        step = element.get("fldCharType")
        if step == "begin":
            self._fields.append(_Field())
        elif not self._fields:
            return
        elif step == "end":
            self._fields.pop()
        elif step == "separate":
            current = self._fields[-1]
            instruction = "".join(current.instruction)
            self._fields[-1] = _Field(shown=not _PAGE_FIELD.match(instruction), url=_link_in(instruction))
        else:
            self._fields[-1].instruction.append(element.text or "")

    def _text_box(self, box: Element) -> None:
        """It is set before the paragraph that it is anchored in."""
        around, self._runs = self._runs, []
        self._blocks(box)
        self._runs = around


def _first_header(root: Element) -> str:
    for section in root.iter("sectPr"):
        own = any(is_on(each.get("val", "1")) for each in section.iterfind("titlePg"))
        header = section.find(f"headerReference[@type='{'first' if own else 'default'}']")
        return "" if header is None else header.get("id", "")
    return ""


def _counts_pages(margin: Element) -> bool:
    instructions = (each.text if each.tag == "instrText" else each.get("instr") for each in margin.iter())
    return any(_PAGE_FIELD.match(instruction or "") for instruction in instructions)


def _link_in(instruction: str) -> str | None:
    link = _LINK_FIELD.match(instruction)
    return link[1] if link else None


def _symbol(code: str) -> str:
    """A letter of a symbol font is in the private area, where bullets are known and the rest is dropped."""
    if not re.fullmatch("[0-9A-Fa-f]{4}", code):
        return ""
    return "–" if code.upper() == "F02D" else chr(int(code, 16))
