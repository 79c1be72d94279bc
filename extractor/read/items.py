"""A file as its items: one document, the lines of JSON Lines, or the records of a WARC."""

from collections.abc import Iterator
from typing import BinaryIO

from extractor.document import Document
from extractor.errors import InputError
from extractor.read.item import Item
from extractor.read.json_items import iter_json, json_layout
from extractor.read.limits import MAX_BYTES, MAX_CHARS, too_many_bytes
from extractor.read.sniff import asset_kind, is_warc
from extractor.read.streams import read_at_most, unpacked

__all__ = ["Item", "iter_items", "read_item"]


def iter_items(
    stream: BinaryIO, name: str, *, text_field: str | None = None, max_bytes: int = MAX_BYTES
) -> Iterator[Item]:
    """Holds one item in memory at a time, and never raises: a fault is an item with an `error`.

    An image, script, style sheet or font, and a WARC record that is no page, is an item with `skipped`.
    """
    try:
        head, content = unpacked(stream)
        if is_warc(head):
            from extractor.read.warc import iter_warc

            yield from iter_warc(content, name, max_bytes)
        elif kind := asset_kind(name, head):
            yield Item(name, skipped=kind)
        elif layout := json_layout(name, head):
            yield from iter_json(content, name, layout, text_field, max_bytes)
        elif len(data := read_at_most(content, max_bytes + 1)) > max_bytes:
            raise too_many_bytes(max_bytes)
        else:
            yield Item(name, data=data)
    except InputError as error:
        yield Item(name, error=error)


def read_item(item: Item, *, max_bytes: int = MAX_BYTES, max_chars: int = MAX_CHARS) -> Document:
    """Raises InputError, with the cause alone, for an item that is no readable page."""
    # Imported here because the process that lists items need not be one that reads them.
    from extractor.read.content import read_bytes
    from extractor.read.text import read_text

    if item.data is not None:
        return read_bytes(item.data, max_bytes=max_bytes, max_chars=max_chars, charset=item.charset)
    if item.text is not None:
        if len(item.text) > max_bytes:
            raise too_many_bytes(max_bytes)
        return read_text(item.text, max_chars=max_chars)
    raise item.error or InputError(f"not a page ({item.skipped or 'a saved record'})")
