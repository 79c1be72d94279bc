"""A Word document's styles and list numbers."""

import re
from xml.etree.ElementTree import Element

from extractor.read.xml import number

Properties = dict[str, str]

_PARAGRAPH = frozenset(("outlineLvl", "numId", "ilvl", "contextualSpacing"))
_RUN = frozenset(("b", "i", "vanish"))
_HEADING = re.compile(r"heading ([1-6])|title", re.IGNORECASE)
_LONGEST_ANCESTRY = 20


def is_on(value: str | None) -> bool:
    return value not in (None, "0", "false", "off")


def _stated(element: Element | None) -> Properties:
    """The properties that a paragraph, a run or a style sets for itself."""
    found: Properties = {}
    for group in () if element is None else element:
        if group.tag == "rPr":
            found |= {each.tag: each.get("val", "1") for each in group if each.tag in _RUN}
        elif group.tag == "pPr":
            for each in (*group, *group.iterfind("numPr/*")):
                if each.tag in _PARAGRAPH:
                    found[each.tag] = each.get("val", "1")
                elif each.tag == "spacing":
                    found |= {side: each.attrib[side] for side in ("before", "after") if side in each.attrib}
    return found


class Styles:
    def __init__(self, root: Element) -> None:
        self._defined = {style.get("styleId", ""): style for style in root.iter("style")}
        self._resolved: dict[str, Properties] = {}
        self._own: dict[str, tuple[Properties, str]] = {}
        self._defaults = _stated(root.find("docDefaults/pPrDefault"))
        plain = (
            name
            for name, style in self._defined.items()
            if is_on(style.get("default")) and style.get("type") == "paragraph"
        )
        self._plain = next(plain, "")

    def of_paragraph(self, paragraph: Element) -> Properties:
        style = paragraph.find("pPr/pStyle")
        return self._defaults | self._named(self._plain if style is None else style.get("val", "")) | _stated(paragraph)

    def of_run(self, run: Element, inherited: Properties) -> Properties:
        if (own := run.find("rPr")) is None:
            return inherited
        style = own.find("rStyle")
        return inherited | ({} if style is None else self._named(style.get("val", ""))) | _stated(run)

    def _named(self, name: str) -> Properties:
        if name not in self._resolved:
            found: Properties = {}
            ancestor = name
            for _ in range(_LONGEST_ANCESTRY):
                if ancestor not in self._defined:
                    break
                own, ancestor = self._own_and_parent(ancestor)
                found = own | found
            self._resolved[name] = found
        return self._resolved[name]

    def _own_and_parent(self, name: str) -> tuple[Properties, str]:
        if name not in self._own:
            style = self._defined[name]
            own = _stated(style)
            if heading := _HEADING.fullmatch(_value(style, "name")):
                own["outlineLvl"] = str(int(heading[1] or 1) - 1)
            self._own[name] = own, _value(style, "basedOn")
        return self._own[name]


class Numbering:
    def __init__(self, root: Element) -> None:
        kinds = {
            kind.get("abstractNumId"): {
                number(level.get("ilvl")): (_value(level, "numFmt"), number(_value(level, "start"), default=1))
                for level in kind.iterfind("lvl")
            }
            for kind in root.iterfind("abstractNum")
        }
        self._levels = {
            each.get("numId"): kinds.get(_value(each, "abstractNumId"), {}) for each in root.iterfind("num")
        }
        self._counts: dict[str | None, dict[int, int]] = {}

    def advance(self, list_id: str | None, level: int) -> tuple[bool, int | None]:
        """Whether the next paragraph with these properties is an item, and its number if it has one."""
        form, start = self._levels.get(list_id, {}).get(level, ("none", 1))
        if form in ("none", "bullet") or level > 8:
            return form != "none", None
        counts = {above: count for above, count in self._counts.get(list_id, {}).items() if above <= level}
        counts[level] = counts.get(level, start - 1) + 1
        self._counts[list_id] = counts
        return True, counts[level]


def _value(parent: Element, tag: str) -> str:
    child = parent.find(tag)
    return "" if child is None else child.get("val", "")
