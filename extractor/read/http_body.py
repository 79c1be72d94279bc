"""The body of an archived HTTP response, whole or not at all."""

import io
import re
import zlib
from collections.abc import Callable
from http.client import HTTPException, HTTPResponse
from typing import Any

from extractor.errors import InputError
from extractor.read.limits import too_many_bytes
from extractor.read.sniff import is_pdf, is_zip
from extractor.read.streams import packing_of, read_at_most, unpacked

_CUT_OFF = "the page is cut off: the response ends early"
_FIRST_CHUNK = re.compile(rb"[0-9a-fA-F]{1,16}[ \t]*+(?:;.*+)?(?:\r?\n|\r?\Z)|\Z")
_RANGE = re.compile(r"bytes 0-(\d{1,18})/(\d{1,18})")
_STORED_PLAIN = re.compile(rb"(?:\xef\xbb\xbf)?[\t\n\r -~]{16}|\s*+<[!a-zA-Z]{2}")


def whole_body(body: bytes, status: str, header: Callable[[str], str], max_bytes: int) -> bytes:
    """Some crawlers store a body decoded and keep its headers, so a coding is undone only where it is there."""
    transfer, length = header("Transfer-Encoding").lower(), header("Content-Length").strip()
    codings = re.findall(r"[\w-]+", f"{header('Content-Encoding').lower()} {transfer}")
    if status == "206" and not (
        (whole := _RANGE.fullmatch(header("Content-Range"))) and int(whole[1]) + 1 == int(whole[2])
    ):
        raise InputError("the page is cut off: the response holds only a part of it (206)")
    if "chunked" in codings:
        body = _joined_chunks(body) if _FIRST_CHUNK.match(body) else body
    elif length.isdecimal() and len(body) < int(length[:18]) and not ({*codings} - {"identity"} and _is_plain(body)):
        raise InputError(_CUT_OFF)
    for coding in reversed(codings[-4:]):
        if packing_of(body):
            body = read_at_most(unpacked(io.BytesIO(body))[1], max_bytes + 1)
        elif coding in ("br", "deflate") and not _is_plain(body):
            body = (_unbrotli if coding == "br" else _inflated)(body, max_bytes + 1)
        if len(body) > max_bytes:
            raise too_many_bytes(max_bytes)
    return body


def _is_plain(body: bytes) -> bool:
    return bool(not body or _STORED_PLAIN.match(body) or is_pdf(body) or is_zip(body))


class _Recording:
    """What http.client takes for a socket."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def makefile(self, _mode: str) -> io.BytesIO:
        return io.BytesIO(self._data)


def _joined_chunks(body: bytes) -> bytes:
    recording: Any = _Recording(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + body)
    try:
        with HTTPResponse(recording) as response:
            response.begin()
            return response.read()
    except (HTTPException, ValueError, OverflowError):
        raise InputError(_CUT_OFF) from None


def _unbrotli(body: bytes, most: int) -> bytes:
    import brotli  # type: ignore[import-untyped]

    unpacker = brotli.Decompressor()
    try:
        data: bytes = unpacker.process(body, output_buffer_limit=most)
        while (
            len(data) < most
            and not unpacker.is_finished()
            and (more := unpacker.process(b"", output_buffer_limit=most))
        ):
            data += more
    except brotli.error:
        raise InputError("the Brotli data is cut off or damaged") from None
    if len(data) < most and not unpacker.is_finished():
        raise InputError("the Brotli data is cut off")
    return data


def _inflated(body: bytes, most: int) -> bytes:
    """Servers send it with zlib's header, or without."""
    has_header = body[0] & 15 == 8 and int.from_bytes(body[:2]) % 31 == 0
    unpacker = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    try:
        data = unpacker.decompress(body, most)
    except zlib.error:
        raise InputError("the Deflate data is cut off or damaged") from None
    if len(data) < most and not unpacker.eof:
        raise InputError("the Deflate data is cut off")
    return data
