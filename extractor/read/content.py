"""The bytes of one document, of any kind, to a Document."""

import io

from extractor.document import Document
from extractor.errors import InputError
from extractor.read.charsets import decode
from extractor.read.limits import MAX_BYTES, MAX_CHARS, too_many_bytes
from extractor.read.sniff import asset_kind, is_pdf, is_warc, unreadable_kind
from extractor.read.streams import read_at_most, unpacked
from extractor.read.text import read_text


def read_bytes(
    data: bytes, *, max_bytes: int = MAX_BYTES, max_chars: int = MAX_CHARS, charset: str | None = None
) -> Document:
    """Raises InputError with the cause alone; the caller knows the file's name."""
    head, content = unpacked(io.BytesIO(data))
    data = read_at_most(content, max_bytes + 1)
    if len(data) > max_bytes:
        raise too_many_bytes(max_bytes)
    if head.startswith(b"PK\x03\x04"):
        return _read_office(data, max_bytes, max_chars)
    if kind := unreadable_kind(head):
        raise InputError(f"the file is {kind}")
    if kind := asset_kind("", head):
        raise InputError(f"not a page ({kind})")
    if is_warc(head):
        raise InputError("a WARC holds many pages, not one")
    if is_pdf(head):
        from extractor.read.pdf import read_pdf

        return read_pdf(data, max_chars)
    return read_text(decode(data, charset), max_chars=max_chars)


def _read_office(data: bytes, max_bytes: int, max_chars: int) -> Document:
    from extractor.read import docx, odt, office

    package = office.Package(data, max_bytes)
    if part := docx.main_part(package):
        return docx.read_docx(package, part, max_chars)
    if package.read("mimetype").startswith(odt.MEDIA_TYPE):
        return odt.read_odt(package, max_chars)
    raise InputError("the file is a ZIP archive, or an Office document other than DOCX and ODT")
