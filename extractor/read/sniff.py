"""Tells what a file is from its first bytes. Its name decides only what content cannot."""

import re
from pathlib import PurePath

_IMAGE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*|BM.{4}\x00{4}|\x00\x00\x01\x00[\x01-\x20]\x00"
    rb"|RIFF.{4}WEBP|.{4}ftyp(?:avif|heic|mif1)",
    re.DOTALL,
)
_PROLOGUE = rb"(?:\xef\xbb\xbf)?\s*+(?:<[?!][^>]{0,500}>\s*+){0,5}"
_SVG = re.compile(_PROLOGUE + rb"<svg[\s>]")
_HTML_PAGE = re.compile(_PROLOGUE + rb"<(?:html|head|body)[\s>]|\s*+<!doctype html", re.IGNORECASE)
_FONT = re.compile(rb"wOF[F2]|OTTO\x00|\x00\x01\x00\x00\x00")
_SUFFIXES = {
    **dict.fromkeys((".js", ".mjs", ".cjs"), "script"),
    **dict.fromkeys((".css", ".scss", ".sass", ".less"), "style sheet"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".bmp", ".tif", ".tiff", ".svg"), "image"),
    **dict.fromkeys((".woff", ".woff2", ".ttf", ".otf", ".eot"), "font"),
}
_PDF = re.compile(rb"(?:\A|[\r\n\xbf\x00 ])%PDF-\d\.\d[ \t]*[\r\n%]|\A%PDF-")
_WARC = re.compile(rb"\s*+WARC/\d\.\d+\r?\n")

_UNREADABLE = (
    (rb"PK\x03\x04", "a ZIP archive or an Office document; unpack it, or save it as PDF or text"),
    (rb"\xd0\xcf\x11\xe0", "an Office document; save it as PDF or text"),
    (rb"\{\\rtf", "an RTF document; save it as PDF or text"),
    (rb"%!PS", "a PostScript file; convert it to PDF"),
    (rb"BZh\d1AY|\xfd7zXZ\x00|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a", "packed, but not with gzip; unpack it first"),
    (rb"(?s:.{257})ustar[\x00 ]", "a tar archive; unpack it first"),
    (rb"Salted__|age-encryption\.org/|-----BEGIN PGP MESSAGE", "encrypted; decrypt it first"),
)


def is_pdf(head: bytes) -> bool:
    return head.find(b"%PDF-", 0, 1024) >= 0 and bool(_PDF.search(head, 0, 1024))


def is_warc(head: bytes) -> bool:
    return bool(_WARC.match(head))


def asset_kind(name: str, head: bytes) -> str | None:
    """For the files that a scrape holds beside its pages: image, script, style sheet or font."""
    if _IMAGE.match(head) or _SVG.match(head):
        return "image"
    if _FONT.match(head):
        return "font"
    if is_pdf(head) or _HTML_PAGE.match(head):
        return None
    # wget keeps a query in the name, and browsers add ".download".
    plain = PurePath(name).name.lower().partition("?")[0].removesuffix(".gz").removesuffix(".download")
    return _SUFFIXES.get(PurePath(plain).suffix)


def unreadable_kind(head: bytes) -> str | None:
    """What a known format that we do not read is, and what to do about it."""
    return next((advice for signature, advice in _UNREADABLE if re.match(signature, head)), None)
