"""An OpenDocument text as it would print with all tracked changes accepted."""

import re
from xml.etree.ElementTree import Element

from extractor.document import Document
from extractor.errors import InputError
from extractor.read.office import Look, Run, finish, set_paragraph
from extractor.read.packages import Package
from extractor.read.typesetter import Typesetter
from extractor.read.xml import number

# Deleted text is kept under "tracked-changes", away from its place.
_UNSEEN = frozenset(
    ("tracked-changes", "annotation", "note-citation", "ruby-text", "page-number", "page-count", "desc", "binary-data")
)
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,8})(cm|mm|in|pt)")
_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72.0, "pt": 1.0}
_WIDE_SPACE = 5  # points between paragraphs, which read as a blank line
_LONGEST_ANCESTRY = 20
_PROPERTIES = ("font-weight", "font-style", "display", "margin-top", "margin-bottom", "contextual-spacing")


def read_odt(package: Package, max_chars: int) -> Document:
    if "content.xml" not in package.names:
        raise InputError("the OpenDocument file has no content")
    content, styles = package.xml("content.xml"), package.xml("styles.xml")
    reader = _Reader(Typesetter(max_chars), styles, content)
    reader.margins(styles, "header")
    for body in content.iterfind("body"):
        reader.blocks(body)
    reader.page.open_mark("footer")
    reader.margins(styles, "footer")
    reader.page.close_mark()
    return finish(reader.page, "odt", package.xml("meta.xml").findtext("meta/title"))


class _Reader:
    def __init__(self, page: Typesetter, *parts: Element) -> None:
        self.page = page
        self._styles = {
            style.get("name"): (
                {name: each.attrib[name] for each in style for name in _PROPERTIES if name in each.attrib},
                style.get("parent-style-name", ""),
            )
            for part in parts
            for style in part.iter("style")
        }
        self._numbered = {
            (style.get("name"), number(level.get("level")))
            for part in parts
            for style in part.iter("list-style")
            for level in style.iterfind("list-level-style-number")
        }
        self._last_numbers: dict[tuple[str | None, int], int] = {}

    def margins(self, styles: Element, kind: str) -> None:
        found = (each for page in styles.iter("master-page") for each in page if each.tag.startswith(kind))
        for margin in {"".join(each.itertext()): each for each in found}.values():
            self.blocks(margin)
            self.page.block(blank_line=True)

    def blocks(self, parent: Element, depth: int = 0, list_style: str | None = None, count: int | None = None) -> None:
        opens_item = parent.tag == "list-item"
        for element in parent:
            if element.tag in ("p", "h"):
                self._paragraph(element, depth if opens_item else 0, count)
                opens_item = False
            elif element.tag == "list":
                self._list(element, depth + 1, element.get("style-name", list_style))
            elif element.tag == "table-row":
                self.page.block(blank_line=False)
                self.page.open_row()
                for cell in element:
                    self.page.open_cell()
                    self.blocks(cell)
                self.page.close_row()
            elif element.tag not in _UNSEEN:
                self.blocks(element, depth, list_style)

    def _list(self, items: Element, depth: int, style: str | None) -> None:
        continued = items.get("continue-numbering") == "true" or "continue-list" in items.attrib
        count = self._last_numbers.get((style, depth), 0) if continued else 0
        for item in items:
            count = number(item.get("start-value"), default=count + 1)
            self.blocks(item, depth, style, count if (style, depth) in self._numbered else None)
        self._last_numbers[style, depth] = count

    def _paragraph(self, paragraph: Element, depth: int, count: int | None) -> None:
        properties = self._properties(paragraph)
        runs: list[Run] = []
        notes: list[Element] = []
        self._inline(paragraph, properties, None, runs, notes)
        spaced = properties.get("contextual-spacing") != "true"
        heading = paragraph.tag == "h" and sum(len(run.text) for run in runs) < 100
        look = Look(
            heading=number(paragraph.get("outline-level"), default=1) if heading else 0,
            depth=depth,
            number=count,
            space_before=spaced and _points(properties.get("margin-top", "")) >= _WIDE_SPACE,
            space_after=spaced and _points(properties.get("margin-bottom", "")) >= _WIDE_SPACE,
        )
        set_paragraph(self.page, runs, look)
        for note in notes:
            self.blocks(note)

    def _inline(
        self, parent: Element, properties: dict[str, str], url: str | None, runs: list[Run], notes: list[Element]
    ) -> None:
        def add(text: str) -> None:
            if text and properties.get("display") != "none":
                bold, italic = properties.get("font-weight") == "bold", properties.get("font-style") == "italic"
                runs.append(Run(text, bold, italic, url))

        add(_collapsed(parent.text))
        for element in parent:
            if element.tag == "s":
                add(" " * min(number(element.get("c"), default=1), 8))
            elif element.tag in ("tab", "line-break"):
                add("\t" if element.tag == "tab" else "\n")
            elif element.tag == "note":
                notes.append(element)
            elif element.tag in ("text-box", "custom-shape", "rect"):
                self.blocks(element)
            elif element.tag not in _UNSEEN and (element.tag, parent.tag) != ("title", "frame"):
                link = element.get("href") if element.tag == "a" else url
                self._inline(element, properties | self._properties(element), link, runs, notes)
            add(_collapsed(element.tail))

    def _properties(self, element: Element) -> dict[str, str]:
        found: dict[str, str] = {}
        name = element.get("style-name", "")
        for _ in range(_LONGEST_ANCESTRY):
            if name not in self._styles:
                break
            own, name = self._styles[name]
            found = own | found
        return found


def _collapsed(text: str | None) -> str:
    return re.sub(r"[ \t\r\n]+", " ", text) if text else ""


def _points(length: str) -> float:
    measure = _LENGTH.fullmatch(length)
    return float(measure[1]) * _POINTS[measure[2]] if measure else 0.0
