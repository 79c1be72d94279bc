"""Tells what a file is from its first bytes. Its name decides only what content cannot."""

import re
from pathlib import PurePosixPath

from extractor.read.charsets import detect
from extractor.read.own import own_start

_MAGIC_BYTES = 512  # a tar header, the longest signature

_PROLOGUE = rb"(?:\xef\xbb\xbf)?\s*+(?:<[?!][^>]{0,500}>\s*+){0,5}"
_SVG = re.compile(_PROLOGUE + rb"<svg[\s>]")
_HTML_PAGE = re.compile(_PROLOGUE + rb"<(?:html|head|body)[\s>]|\s*+<!doctype html", re.IGNORECASE)
_PDF = re.compile(rb"(?:\A|[\r\n\xbf\x00 ])%PDF-\d\.\d[ \t]*[\r\n%]|\A%PDF-")
_WARC = re.compile(rb"\s*+WARC/\d\.\d+\r?\n")
_MAIL_HEADERS = re.compile(rb"(?:\xef\xbb\xbf)?(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+){2,40}+\n")
_SAVED_PAGE_HEADER = re.compile(rb"^content-type: *multipart/related|^from: *[<\"]Saved by", re.I | re.MULTILINE)
_ORCID_XML = re.compile(rb'xmlns(?::[\w-]++)?="http://www\.orcid\.org/ns/')
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<")
_ORCID_JSON = re.compile(rb'(?:\xef\xbb\xbf)?\s*+\{\s*+"(?:orcid-identifier|activities-summary)"\s*+:')

_ASSET_TYPES = {"image": "image", "font": "font", "audio": "recording", "video": "recording"}
_ASSET_SUFFIXES = {
    **dict.fromkeys((".js", ".mjs", ".cjs"), "script"),
    **dict.fromkeys((".css", ".scss", ".sass", ".less"), "style sheet"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".bmp", ".tif", ".tiff", ".svg"), "image"),
    **dict.fromkeys((".woff", ".woff2", ".ttf", ".otf", ".eot"), "font"),
}
# Browsers add a word for "download" to a script's name, in the user's language.
_DOWNLOADED = re.compile(r"(?<=\.js)(?:\(\d+\))?\.(?!html?$|txt$|md$|pdf$|jsonl?$)[^.]++$")
# The folder that a browser saves beside a page, as Chrome, Firefox and Word name it in several languages.
_SAVED_FOLDER = re.compile(
    r"(.+)(?:[_.](?:files?|fichiers|archivos|arquivos|ficheiros|bestanden|pliki|soubory|dosyalar|filer)|-Dateien)"
)
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".pdf", ".docx", ".odt", ".txt", ".md", ".tex")

_AS_PDF = "; save it as DOCX, PDF or text"
_UNREAD_STARTS = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:(?P<office>\xd0\xcf\x11\xe0)|(?P<rtf>\{\\rtf)|(?P<postscript>%!PS)"
    rb"|(?P<encrypted>Salted__|age-encryption\.org/|-----BEGIN PGP MESSAGE)"
    rb"|(?P<bibliography>(?:\s|%.*+\n)*+@\w{3,20}\{[^\s,]{0,200}+,\s*+\w+ *=|\s*+TY  - \w+\r?\n)"
    rb"|(?P<xml>\s*+<\?xml[^>]{0,200}+>(?!(?is:.{0,8000}?<(?:html|head|body|svg)\b|\s*+<(?:div|p)\b))))"
)
_UNREAD = {
    "office": f"an old or encrypted Office document{_AS_PDF}",
    "rtf": f"an RTF document{_AS_PDF}",
    "postscript": "a PostScript file; convert it to PDF",
    "encrypted": "encrypted; decrypt it first",
    "bibliography": "a bibliography (BibTeX or RIS), not a page",
    "xml": "XML, but neither a page nor an ORCID record",
}
_UNREAD_SUFFIXES = {
    **dict.fromkeys((".bib", ".ris"), _UNREAD["bibliography"]),
    **dict.fromkeys((".yml", ".yaml", ".toml"), "a file of settings or data, not a page"),
    **dict.fromkeys((".cls", ".sty", ".bst"), "a LaTeX style, not a page"),
}


def media_type(head: bytes) -> str:
    """Of a binary format, by its signature. All text is "text/…"."""
    return detect(head[:_MAGIC_BYTES]).media_type


def is_pdf(head: bytes) -> bool:
    """Readers allow a server's noise before the signature."""
    return head.find(b"%PDF-", 0, 1024) >= 0 and bool(_PDF.search(head, 0, 1024))


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_warc(head: bytes) -> bool:
    return bool(_WARC.match(head))


def is_html_page(head: bytes) -> bool:
    return bool(_HTML_PAGE.match(head))


def is_mhtml(head: bytes) -> bool:
    headers = _MAIL_HEADERS.match(head.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return bool(headers and _SAVED_PAGE_HEADER.search(headers[0]))


def is_orcid_record(head: bytes) -> bool:
    is_xml = _MARKUP.match(head) and not is_html_page(head)
    return bool(_ORCID_XML.search(head, 0, 8192) if is_xml else _ORCID_JSON.match(head))


def suffix_of(name: str) -> str:
    """In lower case, and without what wget, a browser or a packer adds."""
    plain = name.replace("\\", "/").rpartition("/")[2].lower().partition("?")[0]
    plain = re.sub(r"\.(?:gz|bz2|xz|zst|download)$", "", _DOWNLOADED.sub("", plain))
    return PurePosixPath(plain).suffix


def pages_beside(folder: str) -> tuple[str, ...]:
    """The names of the pages whose pictures, scripts and frames a browser would keep in a folder of this name."""
    saved = _SAVED_FOLDER.fullmatch(folder)
    return tuple(saved[1] + suffix for suffix in (".html", ".htm", ".xhtml")) if saved else ()


def asset_kind(name: str, head: bytes, media: str | None = None) -> str | None:
    """For the files that a scrape holds beside its pages, such as an image, a script, a style sheet or a font."""
    if kind := _ASSET_TYPES.get((media or media_type(head)).partition("/")[0]):
        return kind
    if _SVG.match(head):
        return "image"
    if not name or is_pdf(head):
        return None
    suffix = suffix_of(name)
    folder, _, own = name.replace("\\", "/").rpartition("/")
    if (
        pages_beside(folder)
        and (suffix not in _PAGE_SUFFIXES or own.startswith("saved_resource"))
        and suffix in ("", ".html", *_ASSET_SUFFIXES)
    ):
        return "part of a saved page"
    return None if is_html_page(head) else _ASSET_SUFFIXES.get(suffix)


def unreadable_kind(name: str, head: bytes) -> str | None:
    """What a known format that we do not read is, and what to do about it."""
    if own := own_start(head):
        return f"a {own} that profile-extractor wrote, not a page"
    if (start := _UNREAD_STARTS.match(head)) and not is_orcid_record(head):
        return _UNREAD[start.lastgroup or ""]
    return _UNREAD_SUFFIXES.get(suffix_of(name)) if name and not is_html_page(head) else None
