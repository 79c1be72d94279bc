"""The records of a web archive as items."""

import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any, BinaryIO

from warcio.archiveiterator import WARCIterator  # type: ignore[import-untyped]
from warcio.exceptions import ArchiveLoadFailed  # type: ignore[import-untyped]
from warcio.statusandheaders import StatusAndHeadersParser, StatusAndHeadersParserException  # type: ignore[import-untyped]

from extractor.errors import InputError
from extractor.read.http_body import whole_body
from extractor.read.item import Item
from extractor.read.limits import too_many_bytes
from extractor.read.sniff import asset_kind, is_orcid_record, is_pdf, media_type, suffix_of
from extractor.read.streams import HEAD_BYTES, read_at_most

_PAGE_RECORDS = ("response", "resource", "conversion")
_DOCUMENT_TYPES = (
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    "application/vnd.oasis.opendocument.text",
)
_PAGE_TYPES = (
    *("text/html", "application/xhtml+xml", "text/plain", "text/markdown", "application/pdf", ""),
    *("application/x-tex", "text/x-tex", *_DOCUMENT_TYPES),
)
# These are pages only if their content says so.
_VAGUE_TYPE = re.compile(r"(?:application|binary)/(?:octet-stream|x-pdf|download|msword|(?:vnd\.orcid\+)?(?:json|xml))")
_MOST_INTERIM = 20  # responses, such as "100 Continue", before the real one
_NO_PAGE_URL = re.compile(r"(?:dns|metadata|urn):|[^?]*/robots\.txt$")
_MEDIA_TYPE = re.compile(r"(?:^|,)\s*+([\w.+-]++/[\w.+-]++)")
_CHARSET = re.compile(r"charset\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_CUT_OFF = "the WARC record is cut off"

# With no handler, its remarks on odd URLs would go to standard error as they are.
logging.getLogger("warcio").addHandler(logging.NullHandler())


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
    if record.raw_stream.limit > 0:
        raise InputError(_CUT_OFF)


def _filled(item: Item, record: Any, max_bytes: int) -> Item:
    if record.rec_type not in _PAGE_RECORDS or _NO_PAGE_URL.match(item.url or ""):
        return replace(item, skipped=f"{record.rec_type} record")
    http = _final_headers(record)
    if http and not http.get_statuscode().startswith("2"):
        return replace(item, skipped="redirect or error response")
    # A doubled header may come as two, or as one with a comma. As in browsers, the last type counts.
    content_type = _header(http or record.rec_headers, "Content-Type")
    declared = "".join(_MEDIA_TYPE.findall(content_type.lower())[-1:])
    if declared not in _PAGE_TYPES and not _VAGUE_TYPE.fullmatch(declared):
        return replace(item, skipped="image" if declared.startswith("image/") else "file that is no page")
    data = read_at_most(record.raw_stream, max_bytes + 1)
    try:
        if len(data) > max_bytes:
            raise too_many_bytes(max_bytes)
        if record.rec_headers.get_header("WARC-Truncated"):
            raise InputError("the crawler cut this page off")
        if http:
            data = whole_body(data, http.get_statuscode(), lambda name: _header(http, name), max_bytes)
    except InputError as error:
        if declared in _PAGE_TYPES or is_pdf(data):
            return replace(item, error=error)
    if not data:
        return replace(item, skipped="empty response")
    head = data[:HEAD_BYTES]
    if kind := asset_kind("", head):
        return replace(item, skipped=kind)
    if declared not in _PAGE_TYPES and not (is_pdf(head) or is_orcid_record(head) or _is_document(item, head)):
        return replace(item, skipped="file that is no page")
    charset = _CHARSET.search(content_type)
    return replace(item, data=data, charset=charset and charset[1])


def _is_document(item: Item, head: bytes) -> bool:
    return media_type(head) in _DOCUMENT_TYPES or suffix_of(item.url or "") in (".docx", ".odt")


def _final_headers(record: Any) -> Any:
    http = record.http_headers
    for _ in range(_MOST_INTERIM):
        if not http or not http.get_statuscode().startswith("1") or record.raw_stream.limit <= 0:
            break
        http = StatusAndHeadersParser(["HTTP/1.0", "HTTP/1.1"], verify=False).parse(record.raw_stream)
    return http


def _header(headers: Any, name: str) -> str:
    return ", ".join(dict.fromkeys(value for key, value in headers.headers if key.lower() == name.lower()))
