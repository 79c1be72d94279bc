"""The stages, in order."""

import hashlib

from extractor.document import Document
from extractor.records import Profile, Source
from extractor.version import __version__


def build_profile(document: Document) -> Profile:
    digest = hashlib.sha256(document.original.encode("utf-8", "surrogatepass")).hexdigest()
    return Profile(source=Source(sha256=digest, extractor_version=__version__), text=document.original)
