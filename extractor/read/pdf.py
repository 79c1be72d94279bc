"""A PDF's words, with their places, from PDFium."""

import ctypes
import math
import re
import threading
from collections import Counter
from contextlib import closing, suppress
from typing import Any

import pypdfium2 as pdfium  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from extractor.deadline import check_time
from extractor.document import Document, Mark
from extractor.errors import InputError
from extractor.read.characters import mend_characters, mended
from extractor.read.draft import Draft
from extractor.read.limits import check_chars
from extractor.read.pdf_accents import TAKEN, place_accents
from extractor.read.pdf_layout import Word, lay_out, shifted
from extractor.read.pdf_links import with_links
from extractor.read.printed import mend_printed

_LINE_END_HYPHENS = "\x02\ufffe"  # PDFium's stand-ins, which it does not follow with a line break
_WORD = re.compile(rf"[^ \t\r\n\0{_LINE_END_HYPHENS}]++[{_LINE_END_HYPHENS}]?")
_ICON_FONT = re.compile(rb"awesome|academicons|marvosym|icon|webdings", re.IGNORECASE)
_PDFIUM = threading.Lock()  # the library is not safe in two threads at once
_FEWEST_LETTERS = 20  # a scan may carry a stamp or a page number as text


def read_pdf(data: bytes, max_chars: int) -> Document:
    # PDFium would read the first pages of some cut-off files as if they were all.
    whole = b"%%EOF" in data[-4096:] or data.rstrip(b"\0 \r\n").endswith(b"%%EOF")
    if not whole:
        raise InputError("the PDF is cut off")
    title = ""
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            text, links = _text(pdf, max_chars)
            with suppress(UnicodeError):
                title = pdf.get_metadata_value("Title")
    except pdfium.PdfiumError as error:
        if re.search("password|security", str(error), re.IGNORECASE):
            raise InputError("the PDF is encrypted and needs a password") from None
        raise InputError("the PDF is damaged") from None
    draft = Draft(text, links)
    mend_characters(draft)
    mend_printed(draft)
    return draft.finish("pdf", mended(title) or None)


def _text(pdf: Any, max_chars: int) -> tuple[str, list[Mark]]:
    pages: list[str] = []
    links: list[Mark] = []
    length, pictured = 0, False
    for number in range(len(pdf)):
        check_time()
        with closing(pdf[number]) as page, closing(page.get_textpage()) as text_page:
            count = text_page.count_chars()
            check_chars(length + count, max_chars)
            laid_out, marks = lay_out(with_links(_words(text_page, count), pdf.raw, page.raw))
            links += shifted(_joined(marks, laid_out), length + len(pages))
            pages.append(laid_out)
            length += len(laid_out)
            pictured = pictured or (count < _FEWEST_LETTERS and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])))
    text = "\f".join(pages)
    check_chars(len(text), max_chars)
    letters, visible = sum(map(str.isalpha, text)), len("".join(text.split()))
    if not visible or (pictured and letters < _FEWEST_LETTERS):
        raise InputError("the PDF has no text, only images; run OCR on it first")
    if letters < visible / 5:
        raise InputError("the PDF's fonts do not say which letters they draw; run OCR on it first")
    return text, links


def _joined(links: list[Mark], text: str) -> list[Mark]:
    """One mark for the neighbouring words of one link."""
    joined: list[Mark] = []
    for link in links:
        if joined and joined[-1].url == link.url and not text[joined[-1].end : link.start].strip():
            joined[-1] = joined[-1]._replace(end=max(link.end, joined[-1].end))
        else:
            joined.append(link)
    return joined


def _words(text_page: Any, count: int) -> list[Word]:
    """The words that run the way most of the page does: not a watermark, or a stamp up the margin."""
    handle = text_page.raw
    characters = text_page.get_text_range(errors="replace") if count > 0 else ""
    if len(characters) != count:
        characters = "".join(chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF)) for index in range(count))
    characters = place_accents(characters, handle)
    box, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    by_angle: dict[int, list[Word]] = {}
    for match in _WORD.finditer(characters):
        written = match[0].lstrip(TAKEN)
        first, written = match.end() - len(written), written.rstrip(TAKEN)
        last = first + len(written) - 1
        if not written or (first == last and _is_icon(handle, first)):
            continue
        raw.FPDFText_GetMatrix(handle, first, matrix)
        raw.FPDFText_GetCharOrigin(handle, first, x, y)
        raw.FPDFText_GetLooseCharBox(handle, last, box)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left, down = x.value * cos + y.value * sin, x.value * sin - y.value * cos
        right = max(box.left * cos, box.right * cos) + max(box.top * sin, box.bottom * sin)
        size = abs(raw.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.a, matrix.b)
        if size < 2:  # a bitmap font states no size
            size = max(6.0, abs(box.top - box.bottom))
        spelled = (written[:-1] + "-" if written[-1] in _LINE_END_HYPHENS else written).replace(TAKEN, "")
        spelled = spelled.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\f", "")
        if spelled and math.isfinite(left + right + down + size):
            word = Word(spelled, left, max(left, right), down, size)
            by_angle.setdefault(round(math.degrees(angle) / 10) % 36, []).append(word)
    sizes = Counter({angle: len(words) for angle, words in by_angle.items()})
    return by_angle[sizes.most_common(1)[0][0]] if sizes else []


def _is_icon(handle: Any, index: int) -> bool:
    font = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(handle, index, font, len(font), None)
    return bool(_ICON_FONT.search(font.value))
