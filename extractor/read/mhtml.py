"""A page that a browser saved as one file, in the format of mail."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import UTC
from email import message_from_bytes
from email.errors import CloseBoundaryNotFoundDefect
from email.utils import parsedate_to_datetime

from extractor.document import Document
from extractor.errors import InputError
from extractor.read.charsets import decode
from extractor.read.html import read_html

# Quoted-printable allows spaces before a line's end, but Python's decoder does not, nor an old Mac's line ends.
_SOFT_BREAK = re.compile(rb"=[ \t]{0,80}(?:\r\n?|\n)")


def read_mhtml(data: bytes, max_chars: int) -> Document:
    try:
        message = message_from_bytes(_SOFT_BREAK.sub(b"=\\r\\n", data.removeprefix(b"\xef\xbb\xbf")))
        parts = [part for part in message.walk() if not part.is_multipart()]
        page = next((part for part in parts if part.get_content_type() in ("text/html", "application/xhtml+xml")), None)
        charset = None if page is None else page.get_content_charset()
    except (RecursionError, ValueError, LookupError, TypeError):
        raise InputError("the MHTML file is damaged") from None
    if page is None or not isinstance(content := page.get_payload(decode=True), bytes):
        raise InputError("the MHTML file is cut off, or holds no HTML page")
    if page is parts[-1] and any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise InputError("the MHTML file is cut off")
    document = read_html(decode(content, charset), max_chars)
    url = "".join(str(message["Snapshot-Content-Location"] or page["Content-Location"] or "").split())
    return replace(
        document,
        url=url if url.startswith(("http://", "https://")) else document.url,
        retrieved=_iso(str(message["Date"])),
    )


def _iso(date: str) -> str | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(date)
        return (moment.astimezone(UTC) if moment.tzinfo else moment).strftime("%Y-%m-%dT%H:%M:%SZ")
    return None
