"""Bytes to text, in the encoding that chardet finds: by a byte order mark, a true declaration, or the letters."""

from typing import NamedTuple

from extractor.errors import InputError

# What browsers and office programs write. With DOS and mainframe code pages too, a short text fits too many.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp874", "tis-620", "koi8-r", "koi8-u", "mac-roman"),
    *(f"cp{number}" for number in range(1250, 1259)),
    *(f"iso8859-{number}" for number in (1, 2, 5, 6, 7, 8, 9, 13, 15)),
    *("gb18030", "big5", "cp932", "shift_jis", "euc-jp", "iso-2022-jp", "cp949", "euc-kr"),
)


class Detected(NamedTuple):
    encoding: str | None  # None for binary data
    media_type: str


def detect(data: bytes, charset: str | None = None) -> Detected:
    """`charset` is what a server said, and counts as the page's own declaration would."""
    import chardet

    if charset and not charset.lower().startswith("utf"):  # Unicode shows in the bytes themselves
        data = f'<meta charset="{charset}">'.encode("ascii", "replace") + data
    found = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False, include_encodings=_ENCODINGS
    )
    return Detected(found["encoding"], found["mime_type"] or "application/octet-stream")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, in which a file cannot be split into lines before it is decoded."""
    found = detect(head[:4096]).encoding if b"\0" in head[:4096] else None
    return found if found and found.startswith(("utf-16", "utf-32")) else None


def decode(data: bytes, charset: str | None = None) -> str:
    """UTF-8 keeps its byte order mark, so that offsets fit the file as others read it."""
    if (encoding := detect(data, charset).encoding) is None:
        raise InputError("binary data, not text")
    return data.decode(encoding, "replace")
