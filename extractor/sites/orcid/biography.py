"""Jobs and degrees that a record states only in its biography, read as a homepage is."""

from collections.abc import Callable

from extractor.document import Document
from extractor.records import Profile

# From a Document of free text, whose title is its owner's name, to what it says.
ProseReader = Callable[[Document], Profile]


def add_biography(profile: Profile, document: Document, start: int, end: int, read_prose: ProseReader) -> None:
    """Prose fills only a list that is empty, since it words listed entries in ways that cannot safely be merged."""
    if profile.affiliations and profile.degrees:
        return
    starts = range(start, end) if document.starts is None else document.starts[start:end]
    ends = range(start + 1, end + 1) if document.ends is None else document.ends[start:end]
    said = read_prose(Document(document.original, document.text[start:end], starts, ends, title=profile.person.name))
    profile.affiliations = profile.affiliations or said.affiliations
    profile.degrees = profile.degrees or said.degrees
