"""A record of ORCID's API or public data file, in JSON or XML, as one tree and a text with a line for each entry."""

import json
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from extractor.document import Document, Node
from extractor.errors import InputError
from extractor.read.characters import mended
from extractor.read.limits import check_chars
from extractor.read.xml import parse_xml

# Bookkeeping, and what no record of ours holds.
_LEFT_OUT = frozenset(
    (
        *("source", "created-date", "last-modified-date", "history", "visibility", "put-code", "host"),
        *("citation", "short-description", "translated-title", "external-id-normalized", "contributor-email"),
    )
)
_KEPT_UNSHOWN = frozenset(("display-index", "path"))
_OWN_LINE = ("-summary", "name", "biography", "keywords", "other-names", "emails", "researcher-urls", "identifiers")


def read_orcid_record(text: str, max_chars: int) -> Document:
    text = text.lstrip("\ufeff \t\r\n")
    writer = _Writer(max_chars)
    try:
        root = writer.node("record", json.loads(text, strict=False)) if text[0] == "{" else _xml_root(text, writer)
    except (ValueError, RecursionError):
        raise InputError("the ORCID record is cut off, or is not valid JSON") from None
    if root.name == "error":
        raise InputError(f"ORCID gave an error in place of the record: {root.get('user-message') or 'no reason'}"[:200])
    shown = "".join(writer.pieces)
    return Document(shown, shown, format="orcid", tree=root)


def _xml_root(text: str, writer: "_Writer") -> Node:
    root = parse_xml(text)
    return writer.node(root.tag, root)


def _content(source: Any) -> tuple[str, Iterator[tuple[str, Any]]]:
    """A value, and named parts. JSON wraps in `value` and in lists what XML writes bare."""
    if isinstance(source, Element):
        attributes = [(name, source.attrib[name]) for name in _KEPT_UNSHOWN if name in source.attrib]
        return source.text or "", iter([*attributes, *((child.tag, child) for child in source)])
    if not isinstance(source, dict):
        return ("" if source is None else str(source)), iter(())
    if "value" in source:
        return _content(source["value"])
    return "", ((name, each) for name, part in source.items() for each in (part if isinstance(part, list) else [part]))


class _Writer:
    def __init__(self, max_chars: int) -> None:
        self.pieces: list[str] = []
        self._length = 0
        self._max_chars = max_chars
        self._owed = ""

    def node(self, name: str, source: Any, depth: int = 0) -> Node:
        value, parts = _content(source)
        value = mended(value) if value.strip() else ""
        if self._length and (
            depth == 1 or (name.endswith(_OWN_LINE) and (depth == 2 or name.endswith("-summary"))) or name == "work"
        ):
            self._owed = "\n"
        first = len(self.pieces)
        before = self._length
        if value and name not in _KEPT_UNSHOWN:
            self.pieces += (self._owed, value)
            self._length += len(self._owed) + len(value)
            self._owed = " | "
            check_chars(self._length, self._max_chars)
        # A group repeats the identifiers of its entries.
        wanted = (
            (key, part)
            for key, part in parts
            if key not in _LEFT_OUT and not (key == "external-ids" and name.endswith("group"))
        )
        children = tuple(self.node(key, part, depth + 1) for key, part in wanted)
        start = before + (len(self.pieces[first]) if len(self.pieces) > first else 0)
        return Node(
            name, value, tuple(child for child in children if child.value or child.children), start, self._length
        )
