"""The files in a ZIP or tar archive, one at a time, each as its id and a stream. Nothing is written to disk."""

import tarfile
import zipfile
from collections.abc import Container, Iterator
from typing import IO, Self

from extractor.errors import InputError
from extractor.read.item import Item
from extractor.read.packages import open_member
from extractor.read.sniff import pages_beside
from extractor.read.streams import HEAD_BYTES, Growth

Member = tuple[str, IO[bytes]] | Item

_CLUTTER = frozenset(("__macosx", "thumbs.db", "desktop.ini"))
_LONG_HEADERS = (
    tarfile.XHDTYPE,
    tarfile.XGLTYPE,
    tarfile.SOLARIS_XHDTYPE,
    tarfile.GNUTYPE_LONGNAME,
    tarfile.GNUTYPE_LONGLINK,
)
_UTF8_NAMES = 0x800


def zip_members(archive: zipfile.ZipFile, name: str, growth: Growth) -> Iterator[Member]:
    names = archive.NameToInfo
    # A WACZ has its WARCs under archive/. The rest indexes them, and may repeat each page's text.
    is_wacz = "datapackage.json" in names and any(path.startswith("archive/") and ".warc" in path for path in names)
    for member in archive.infolist():
        if member.filename.endswith("/"):
            continue
        member_id = _id(name, _spelling(member))
        if is_wacz and not member.filename.startswith("archive/"):
            yield Item(member_id, skipped="index of a web archive")
        elif kind := _clutter(member.filename, names) or ("link" if member.external_attr >> 28 == 0o12 else None):
            yield Item(member_id, skipped=kind)
        else:
            try:
                growth.add_unpacked(member.file_size)
                stream = open_member(archive, member)
            except InputError as error:
                yield Item(member_id, error=error)
                continue
            with stream:
                yield member_id, stream


def _spelling(member: zipfile.ZipInfo) -> str:
    """Many packers write UTF-8 without saying so."""
    try:
        return member.filename if member.flag_bits & _UTF8_NAMES else member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


class _Header(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        """Left to itself, tarfile takes a missing or damaged header for the archive's end."""
        try:
            header = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            raise tarfile.ReadError from None
        if header.size < 0 or (header.type in _LONG_HEADERS and header.size > HEAD_BYTES):
            raise tarfile.ReadError
        return header


def tar_members(stream: IO[bytes], name: str) -> Iterator[Member]:
    last_page = ""
    try:
        with tarfile.open(
            fileobj=stream, mode="r|", tarinfo=_Header, encoding="utf-8", errors="backslashreplace"
        ) as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or it would keep each of millions
                if member.isdir():
                    continue
                member_id = _id(name, member.name)
                kind = _clutter(member.name, (last_page,)) if member.isfile() and not member.issparse() else "link"
                if kind or (file := archive.extractfile(member)) is None:
                    yield Item(member_id, skipped=kind)
                    continue
                last_page = member.name if member.name.endswith((".html", ".htm")) else last_page
                yield member_id, file
        # The checksum of a packed archive comes after its padding.
        while stream.read(HEAD_BYTES):
            pass
    except (tarfile.TarError, ValueError, IndexError, OverflowError, RecursionError):
        raise InputError("the tar archive is cut off or damaged; the rest of it is not read") from None


def _id(archive: str, path: str) -> str:
    return f"{archive}:{path.removeprefix('./')}"


def _clutter(path: str, names: Container[str]) -> str | None:
    parts = path.split("/")
    if any(part.lower() in _CLUTTER or (part.startswith(".") and part.strip(".")) for part in parts):
        return "hidden file"
    return "part of a saved page" if any(page in names for page in pages_beside(path.rpartition("/")[0])) else None
