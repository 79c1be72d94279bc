"""A string to a Document, whether it holds plain text, Markdown or HTML."""

import re

from extractor.document import Document
from extractor.read.accents import mend_loose_accents
from extractor.read.capitals import join_spaced_capitals
from extractor.read.characters import mend_characters
from extractor.read.cues import is_orcid
from extractor.read.draft import Draft
from extractor.read.fragments import is_fragmented, is_lightly_fragmented, join_fragments
from extractor.read.limits import MAX_CHARS, check_chars
from extractor.read.lynx import is_lynx, undo_lynx
from extractor.read.markdown import is_markdown, markdown_signs, strip_markdown
from extractor.read.markdown_inline import HTML_TAG, strip_tags
from extractor.read.printed import mend_printed
from extractor.read.sniff import is_orcid_record
from extractor.read.templates import has_front_matter, strip_comments
from extractor.read.wrapping import find_wrapping, may_be_wrapped, split_lines

_PAGE_TAG = re.compile(r"<(?:!doctype\s+html|html|head|body|meta|title)[\s>]", re.IGNORECASE)
_STARTS_WITH_TAG = re.compile(r"(?:[\s\ufeff]|ï»¿)*+<[!?a-zA-Z]")
_LATEX = re.compile(
    r"(?:[\s\ufeff]++|%.*+)*+(?:[\\{}].*+(?:\s++|%.*+)*+){0,20}?"
    r"\\(?:document(?:class|style)\b|begin\{\w++\}|(?:cv|sub)?section\*?\{)"
)
_WIDE_GAP = re.compile(" " * 20 + r"(?<! {21}) *+\S")  # pdftotext sets dates and page numbers to the right with spaces
_SNIFFED = 200_000  # characters


def read_text(text: str, *, max_chars: int = MAX_CHARS) -> Document:
    if text[:100].lstrip("\ufeff \t\r\n").startswith(("<", "{")) and is_orcid_record(
        text[:8192].encode("utf-8", "replace")
    ):
        from extractor.read.orcid_record import read_orcid_record

        return read_orcid_record(text, max_chars)
    if "\\" in text and _LATEX.match(text, 0, _SNIFFED):
        from extractor.read.latex import read_latex

        return read_latex(text, max_chars)
    if _is_html(text[:_SNIFFED]):
        from extractor.read.html import read_html

        return read_html(text, max_chars)
    check_chars(len(text), max_chars)
    draft = Draft(text)
    mend_characters(draft)
    if is_markdown(draft.text):
        draft.text = draft.text.replace("\f", "\n")
        title = strip_markdown(draft)
        if not is_orcid(draft.text):
            join_fragments(draft, fragmented=False)
        return draft.finish("markdown", title)
    if "<" in draft.text:
        if "<!--" in draft.text:
            strip_comments(draft)
        if "</" in draft.text or "<br" in draft.text:
            strip_tags(draft)
    if "\f" in draft.text:
        mend_printed(draft)
    else:
        mend_loose_accents(draft)
        if draft.text.find("\n", 0, -1) >= 0:
            join_spaced_capitals(draft)
            _mend_lines(draft)
    return draft.finish("text")


def _mend_lines(draft: Draft) -> None:
    text = draft.text
    if is_orcid(text):
        return
    if is_lynx(text):
        undo_lynx(draft)
    elif is_fragmented(text):
        join_fragments(draft)
    elif _is_printed(text):
        mend_printed(draft)
    elif is_lightly_fragmented(text):
        join_fragments(draft, fragmented=False)


def _is_printed(text: str) -> bool:
    if len(_WIDE_GAP.findall(text)) > 2 and may_be_wrapped(text, longest=400):
        return True
    return may_be_wrapped(text, longest=220) and find_wrapping(split_lines(text)) is not None


def _is_html(text: str) -> bool:
    if "<" not in text or has_front_matter(text):
        return False
    starts_with_tag = bool(_STARTS_WITH_TAG.match(text))
    if starts_with_tag and _PAGE_TAG.search(text):
        return True
    tags = sum(not tag["inline"] or bool(tag["closing"]) for tag in HTML_TAG.finditer(text))
    if tags < 2 or markdown_signs(text, enough=tags) > tags / 4:
        return False
    if _PAGE_TAG.search(text, 0, 2000):
        return True  # after a server's warning, or the headers of a response
    return tags >= len(text) / 1000 if starts_with_tag else tags >= max(len(text) / 200, text.count("\n") / 2, 4)
