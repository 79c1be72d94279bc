"""The records of a web archive as items."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, BinaryIO

from warcio.archiveiterator import WARCIterator  # type: ignore[import-untyped]
from warcio.exceptions import ArchiveLoadFailed  # type: ignore[import-untyped]
from warcio.statusandheaders import StatusAndHeadersParserException  # type: ignore[import-untyped]

from extractor.errors import InputError
from extractor.read.item import Item
from extractor.read.limits import too_many_bytes
from extractor.read.sniff import asset_kind, is_pdf
from extractor.read.streams import HEAD_BYTES, read_at_most

_PAGE_RECORDS = ("response", "resource", "conversion")
_PAGE_TYPES = ("text/html", "application/xhtml+xml", "text/plain", "text/markdown", "application/pdf", "")
_UNKNOWN_TYPES = ("application/octet-stream", "binary/octet-stream", "application/x-pdf", "application/download")
_NO_PAGE_URL = re.compile(r"(?:dns|metadata|urn):|[^?]*/robots\.txt$")
_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_CUT_OFF = "the WARC record is cut off"


def iter_warc(stream: BinaryIO, name: str, max_bytes: int) -> Iterator[Item]:
    records = WARCIterator(stream)
    records.INC_RECORD = ""  # warcio would print this warning over several lines
    for number in count(1):
        item = Item(f"{name}:{number}")
        try:
            if (record := next(records, None)) is None:
                if records.offset < records.fh.tell():  # warcio takes an end among the headers for the true end
                    raise InputError(_CUT_OFF)
                return
            url = record.rec_headers.get_header("WARC-Target-URI")
            item = replace(item, url=url, retrieved=record.rec_headers.get_header("WARC-Date"))
            item = _filled(item, record, max_bytes)
            _check_whole(record)
        except InputError as error:
            yield Item(item.id, item.url, item.retrieved, error=error)
            return
        except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError, EOFError, ValueError):
            yield replace(item, error=InputError("the WARC is cut off or damaged here; the rest of it is not read"))
            return
        yield item


def _check_whole(record: Any) -> None:
    if not (record.rec_headers.get_header("Content-Length") or "").isdigit():
        raise InputError(_CUT_OFF)
    while record.raw_stream.read(HEAD_BYTES):
        pass
    if record.raw_stream.limit > 0 or (record.length == 0 and record.rec_type == "response"):
        raise InputError(_CUT_OFF)


def _filled(item: Item, record: Any, max_bytes: int) -> Item:
    http = record.http_headers
    if record.rec_type not in _PAGE_RECORDS or _NO_PAGE_URL.match(item.url or ""):
        return replace(item, skipped=f"{record.rec_type} record")
    if http and not http.get_statuscode().startswith("2"):
        return replace(item, skipped="redirect or error response")
    content_type = (http or record.rec_headers).get_header("Content-Type") or ""
    media_type = content_type.partition(";")[0].strip().lower()
    if media_type not in _PAGE_TYPES + _UNKNOWN_TYPES:
        return replace(item, skipped="image" if media_type.startswith("image/") else "file that is no page")
    data = read_at_most(record.content_stream(), max_bytes + 1)
    if kind := asset_kind("", data[:HEAD_BYTES]):
        return replace(item, skipped=kind)
    if media_type in _UNKNOWN_TYPES and not is_pdf(data):
        return replace(item, skipped="file that is no page")
    if len(data) > max_bytes:
        return replace(item, error=too_many_bytes(max_bytes))
    if record.rec_headers.get_header("WARC-Truncated"):
        return replace(item, error=InputError("the crawler cut this page off"))
    charset = _CHARSET.search(content_type)
    return replace(item, data=data, charset=charset and charset[1])
