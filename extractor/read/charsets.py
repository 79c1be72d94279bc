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
    """None for binary data. `charset` is what a server said, which is often a default that UTF-8 pages ignore."""
    import chardet
    from chardet.registry import lookup_encoding

    served = lookup_encoding(charset or "utf-8")
    candidates = _ENCODINGS if served in (None, "utf-8") else (str(served), "utf-8", "utf-16")
    found = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, compat_names=False, include_encodings=candidates
    )
    return found["encoding"]


def decode(data: bytes, charset: str | None = None) -> str:
    """UTF-8 keeps its byte order mark, so that offsets fit the file as others read it."""
    if (encoding := find_encoding(data, charset)) is None:
        raise InputError("binary data, not text")
    return data.decode(encoding, "replace")
