"""A file as its items: one document, the rows of a table or of JSON Lines, or what an archive holds."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, BinaryIO

from extractor.document import Document
from extractor.errors import InputError, LimitError
from extractor.read import sniff
from extractor.read.item import Item
from extractor.read.json_items import iter_json, json_layout
from extractor.read.limits import MAX_BYTES, MAX_CHARS, too_many_bytes
from extractor.read.streams import Growth, read_at_most, unpacked
from extractor.read.table_items import is_delimited, iter_delimited, iter_parquet, iter_workbook

__all__ = ["Item", "iter_items", "read_item"]

_DEEPEST_ARCHIVE = 3


def iter_items(
    stream: BinaryIO, name: str, *, text_field: str | None = None, max_bytes: int = MAX_BYTES
) -> Iterator[Item]:
    """Holds one item in memory at a time, and never raises: a fault is an item with an `error`.

    An image, script, style sheet or font, and a WARC record that is no page, is an item with `skipped`.
    """
    return _Unpacker(text_field, max_bytes, Growth()).items(stream, name)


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


@dataclass
class _Unpacker:
    text_field: str | None
    max_bytes: int
    growth: Growth

    def items(self, stream: IO[bytes], name: str, within: tuple[str, ...] = ()) -> Iterator[Item]:
        """`within` are the kinds of the archives around the stream."""
        try:
            yield from self._by_kind(stream, name, within)
        except InputError as error:
            yield Item(name, error=error)

    def _by_kind(self, stream: IO[bytes], name: str, within: tuple[str, ...]) -> Iterator[Item]:
        head, content = unpacked(stream, self.growth, within[-1] if within else "")
        media = sniff.media_type(head)
        if sniff.is_warc(head):
            from extractor.read.warc import iter_warc

            yield from iter_warc(content, name, self.max_bytes)
        elif kind := sniff.asset_kind(name, head, media):
            yield Item(name, skipped=kind)
        elif media == "application/x-tar":
            from extractor.read.archives import tar_members

            yield from self._members(tar_members(content, name), (*within, "tar"))
        elif sniff.is_zip(head):
            yield from self._zip(self._seekable(stream, content, head, within), name, within)
        elif media == "application/vnd.apache.parquet":
            yield from iter_parquet(
                self._seekable(stream, content, head, within), name, self.text_field, self.max_bytes
            )
        elif kind := sniff.unreadable_kind(name, head):
            raise InputError(f"the file is {kind}")
        elif layout := json_layout(name, head):
            yield from iter_json(content, name, layout, self.text_field, self.max_bytes)
        elif is_delimited(name, head, self.text_field):
            yield from iter_delimited(content, head, name, self.text_field, self.max_bytes)
        else:
            yield Item(name, data=self._whole(content))

    def _whole(self, content: IO[bytes]) -> bytes:
        if len(data := read_at_most(content, self.max_bytes + 1)) > self.max_bytes:
            raise too_many_bytes(self.max_bytes)
        return data

    def _seekable(self, stream: IO[bytes], content: IO[bytes], head: bytes, within: tuple[str, ...]) -> IO[bytes]:
        """ZIP and Parquet keep their index at the end, so all but a plain file must fit in memory."""
        if not within and stream.seekable():
            place = stream.tell()
            if stream.seek(0) == 0 and stream.read(len(head)) == head:
                self.growth.packed = stream.seek(0, io.SEEK_END)
                return stream
            stream.seek(place)
        try:
            return io.BytesIO(self._whole(content))
        except LimitError as error:
            raise LimitError(f"{error}; as a file of its own, not piped or packed, it could be of any size") from None

    def _zip(self, file: IO[bytes], name: str, within: tuple[str, ...]) -> Iterator[Item]:
        from extractor.read.archives import zip_members
        from extractor.read.packages import open_zip, package_kind

        archive = open_zip(file)
        kind = package_kind(archive)
        if kind is None:
            yield from self._members(zip_members(archive, name, self.growth), (*within, "ZIP"))
        elif kind == "xlsx":
            yield from iter_workbook(file, archive, name, self.text_field, self.max_bytes)
        else:
            file.seek(0)
            yield Item(name, data=self._whole(file))

    def _members(self, members: Iterator[tuple[str, IO[bytes]] | Item], within: tuple[str, ...]) -> Iterator[Item]:
        if len(within) > _DEEPEST_ARCHIVE:
            raise LimitError(f"archives are nested more than {_DEEPEST_ARCHIVE} deep")
        for member in members:
            if isinstance(member, Item):
                yield member
            else:
                yield from self.items(member[1], member[0], within)
