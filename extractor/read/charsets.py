"""Bytes to text, in the encoding that chardet finds: by a byte order mark, a true declaration, or the letters."""

from extractor.errors import InputError

# What browsers and office programs write. With DOS and mainframe code pages too, a short text fits too many.
_ENCODINGS = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp874", "tis-620", "koi8-r", "koi8-u", "mac-roman"),
    *(f"cp{number}" for number in range(1250, 1259)),
    *(f"iso8859-{number}" for number in (1, 2, 5, 6, 7, 8, 9, 13, 15)),
    *("gb18030", "big5", "cp932", "shift_jis", "euc-jp", "iso-2022-jp", "cp949", "euc-kr"),
)


def find_encoding(data: bytes, charset: str | None = None) -> str | None:
    """None for binary data. `charset` is what a server said, and counts as the page's own declaration would."""
    import chardet

    if charset and not charset.lower().startswith("utf"):  # Unicode shows in the bytes themselves
        data = f'<meta charset="{charset}">'.encode("ascii", "replace") + data
    return chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False, include_encodings=_ENCODINGS
    )["encoding"]


def decode(data: bytes, charset: str | None = None) -> str:
    """UTF-8 keeps its byte order mark, so that offsets fit the file as others read it."""
    if (encoding := find_encoding(data, charset)) is None:
        raise InputError("binary data, not text")
    return data.decode(encoding, "replace")
