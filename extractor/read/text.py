"""A string to a Document, whether it holds plain text, Markdown or HTML."""

from extractor.document import Document
from extractor.read.characters import mend_characters
from extractor.read.draft import Draft


def read_text(text: str) -> Document:
    draft = Draft(text)
    mend_characters(draft)
    draft.text = draft.text.replace("\f", "\n")
    return draft.finish("text")
