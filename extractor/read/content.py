"""The bytes of one document, of any kind, to a Document."""

import io

from extractor.document import Document
from extractor.errors import InputError
from extractor.read import sniff
from extractor.read.charsets import detect
from extractor.read.limits import MAX_BYTES, MAX_CHARS, too_many_bytes
from extractor.read.streams import HEAD_BYTES, packing_of, read_at_most, unpacked
from extractor.read.text import read_text


def read_bytes(
    data: bytes, *, max_bytes: int = MAX_BYTES, max_chars: int = MAX_CHARS, charset: str | None = None
) -> Document:
    """Raises InputError with the cause alone; the caller knows the file's name."""
    if packing_of(data):
        data = read_at_most(unpacked(io.BytesIO(data))[1], max_bytes + 1)
    if len(data) > max_bytes:
        raise too_many_bytes(max_bytes)
    head = data[:HEAD_BYTES]
    if sniff.is_zip(head):
        return _read_package(data, max_bytes, max_chars)
    if kind := sniff.unreadable_kind("", head):
        raise InputError(f"the file is {kind}")
    if sniff.is_warc(head):
        raise InputError("a WARC holds many pages, not one")
    if sniff.is_pdf(head):
        from extractor.read.pdf import read_pdf

        return read_pdf(data, max_chars)
    if sniff.is_mhtml(head):
        from extractor.read.mhtml import read_mhtml

        return read_mhtml(data, max_chars)
    encoding, media = detect(data, charset)
    if kind := sniff.asset_kind("", head, media):
        raise InputError(f"not a page ({kind})")
    if encoding is None:
        known = "" if media == "application/octet-stream" else f" ({media})"
        raise InputError(f"binary data{known}, not text")
    return read_text(data.decode(encoding, "replace"), max_chars=max_chars)


def _read_package(data: bytes, max_bytes: int, max_chars: int) -> Document:
    from extractor.read.docx import read_docx
    from extractor.read.odt import read_odt
    from extractor.read.packages import Package, open_zip, package_kind

    archive = open_zip(io.BytesIO(data))
    kind = package_kind(archive)
    if kind in ("docx", "odt"):
        return (read_docx if kind == "docx" else read_odt)(Package(archive, max_bytes), max_chars)
    if kind in (None, "xlsx"):
        raise InputError("a ZIP archive or a workbook holds many pages, not one")
    raise InputError(f"the file is {kind}")
