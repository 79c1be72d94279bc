"""The functions that turn pages into records."""

import os
from pathlib import Path

from extractor.document import Document
from extractor.options import MAX_BYTES, MAX_CHARS
from extractor.pipeline import build_profile
from extractor.records import Profile


def extract(text: str) -> Profile:
    try:
        from extractor.read.text import read_text
    except ModuleNotFoundError:
        return build_profile(Document(text, text))
    return build_profile(read_text(text))


def extract_bytes(data: bytes) -> Profile:
    try:
        from extractor.read.content import read_bytes
    except ModuleNotFoundError:
        return extract(data.decode("utf-8", "replace"))
    return build_profile(read_bytes(data, max_bytes=MAX_BYTES, max_chars=MAX_CHARS))


def extract_file(path: str | os.PathLike[str]) -> Profile:
    profile = extract_bytes(Path(path).read_bytes())
    profile.source.id = os.fspath(path)
    return profile
