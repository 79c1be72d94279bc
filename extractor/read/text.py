"""A string to a Document, whether it holds plain text, Markdown or HTML."""

from extractor.document import Document
from extractor.read.characters import mend_characters
from extractor.read.draft import Draft
from extractor.read.limits import MAX_CHARS, check_chars


def read_text(text: str, *, max_chars: int = MAX_CHARS) -> Document:
    check_chars(len(text), max_chars)
    draft = Draft(text)
    mend_characters(draft)
    draft.text = draft.text.replace("\f", "\n")
    return draft.finish("text")
