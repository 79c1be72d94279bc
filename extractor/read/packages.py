"""Office files, which are ZIP archives of XML parts."""

import zipfile
import zlib
from typing import IO
from xml.etree.ElementTree import Element

from extractor.errors import InputError
from extractor.read.limits import too_many_bytes
from extractor.read.streams import read_at_most
from extractor.read.xml import parse_xml

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
# With the others, zipfile unpacks all that it has read at once, however much that gives.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_OPEN_XML = {"word/": "docx", "xl/": "xlsx", "ppt/": "a PowerPoint presentation"}
_BY_MEDIA_TYPE = {
    b"application/vnd.oasis.opendocument.text": "odt",
    b"application/vnd.oasis.opendocument.spreadsheet": "an OpenDocument spreadsheet; save it as CSV or XLSX",
    b"application/vnd.oasis.opendocument": "an OpenDocument presentation or drawing",
    b"application/epub": "an EPUB book",
}


def open_zip(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except ZIP_FAULTS:
        raise InputError("the ZIP archive or Office document is cut off or damaged") from None


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise InputError("it is encrypted; decrypt it first")
    if member.compress_type not in _SAFE_METHODS:
        raise InputError("it is packed by a method other than Deflate; unpack it first")
    try:
        return archive.open(member)
    except ZIP_FAULTS:
        raise InputError("the ZIP data is damaged") from None


def package_kind(archive: zipfile.ZipFile) -> str | None:
    """One of "docx", "odt" and "xlsx", what else the package is, or None for a plain archive."""
    names = archive.NameToInfo
    if "[Content_Types].xml" in names:
        folders = {name.partition("/")[0] + "/" for name in names}
        return next((kind for folder, kind in _OPEN_XML.items() if folder in folders), "an Office file of another kind")
    if "mimetype" in names:
        declared = _part(archive, names["mimetype"], 100)
        return next((kind for start, kind in _BY_MEDIA_TYPE.items() if declared.startswith(start)), None)
    return "docx" if "word/document.xml" in names else None


def _part(archive: zipfile.ZipFile, member: zipfile.ZipInfo, size: int) -> bytes:
    try:
        with open_member(archive, member) as part:
            return read_at_most(part, size)
    except ZIP_FAULTS:
        raise InputError("the Office document is damaged") from None


class Package:
    """The parts that are read count together against the limit. Pictures and fonts are never unpacked."""

    def __init__(self, archive: zipfile.ZipFile, max_bytes: int) -> None:
        self._archive = archive
        self.names = archive.NameToInfo
        self._max_bytes = self._room = max_bytes

    def read(self, name: str) -> bytes:
        if (member := self.names.get(name)) is None:
            return b""
        self._room -= member.file_size
        if self._room < 0:
            raise too_many_bytes(self._max_bytes)
        return _part(self._archive, member, member.file_size + 1)

    def xml(self, name: str) -> Element:
        """A part that is absent is as good as an empty one."""
        return parse_xml(self.read(name) or b"<absent/>")
