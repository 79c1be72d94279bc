"""Jobs and degrees that a record states only in its biography, read by the tagger that reads homepages."""

from extractor.document import Document, Region
from extractor.records import Profile, SectionKind
from extractor.sites.orcid.layout import Part


def add_biography(profile: Profile, document: Document, part: Part) -> None:
    """Prose fills only a list that is empty, since it words listed entries in ways that cannot safely be merged."""
    if profile.affiliations and profile.degrees:
        return
    # Imported on use: most records need no model.
    from extractor.fields.career.entries import find_career
    from extractor.tag.career import tag_career
    from extractor.tag.tokens import tokenize

    prose = _excerpt(document, part.lines[0].start, part.lines[-1].end)
    tokens = tokenize(prose, [Region(SectionKind.BIOGRAPHY, 0, 0, len(prose.text))])
    career = find_career(prose, tokens, tag_career(tokens, profile.person.name), profile.person)
    profile.affiliations = profile.affiliations or career.affiliations
    profile.degrees = profile.degrees or career.degrees


def _excerpt(document: Document, start: int, end: int) -> Document:
    starts = range(start, end) if document.starts is None else document.starts[start:end]
    ends = range(start + 1, end + 1) if document.ends is None else document.ends[start:end]
    return Document(document.original, document.text[start:end], starts, ends)
