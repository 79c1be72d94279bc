"""BibTeX, in UTF-8."""

import re

from extractor.records import DegreeLevel, PublicationType
from extractor.write.citations import LIST_CUT, BibliographyWriter, Citation, Name
from extractor.write.imprint import THESES
from extractor.write.output import one_line

# The entry type, and the fields that hold the venue and the publisher.
_TYPES = {
    PublicationType.JOURNAL_ARTICLE: ("article", "journal", "publisher"),
    PublicationType.CONFERENCE_PAPER: ("inproceedings", "booktitle", "publisher"),
    PublicationType.BOOK: ("book", "series", "publisher"),
    PublicationType.CHAPTER: ("incollection", "booktitle", "publisher"),
    PublicationType.THESIS: ("phdthesis", "series", "school"),
    PublicationType.REPORT: ("techreport", "series", "institution"),
    PublicationType.MANUSCRIPT: ("unpublished", "howpublished", "publisher"),
}
_MONTHS = dict(enumerate(("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"), 1))
# Forms that TeX prints and that Zotero and ORCID decode. For ~ and ^ they share none, so look-alikes stand in.
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"} | {"\\": r"\textbackslash{}", "~": "˜", "^": "ˆ"}
)
_BRACE = re.compile("[{}]")
_URL_ESCAPES = str.maketrans({character: f"%{ord(character):02X}" for character in "\\{}^ "})
_SPLITS_A_NAME = re.compile(r",|(?:^| )and(?: |$)", re.IGNORECASE)


def _text(text: str | None) -> str:
    text = _balanced(one_line(text or ""))
    return text.translate(_ESCAPES)


def _balanced(text: str) -> str:
    """BibTeX counts a brace even after a backslash, so one without a partner becomes a round bracket."""
    characters, opened = list(text), []
    for brace in _BRACE.finditer(text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            opened.pop()
        else:
            characters[brace.start()] = ")"
    for place in opened:
        characters[place] = "("
    return "".join(characters)


def _verbatim(text: str | None) -> str:
    return one_line(text or "").translate(_URL_ESCAPES)


def _name(name: Name) -> str:
    if name.given is None:
        return f"{{{_text(name.family)}}}"
    parts = (_text(name.family), _text(name.given))
    return ", ".join(f"{{{part}}}" if _SPLITS_A_NAME.search(part) else part for part in parts)


def _thesis_type(genre: str | None) -> tuple[str, str | None]:
    """BibTeX has no plain thesis, so where the level is not one of its two, `type` overrides the wording."""
    if genre == THESES[DegreeLevel.DOCTORATE]:
        return "phdthesis", None
    if genre == THESES[DegreeLevel.MASTER]:
        return "mastersthesis", None
    return ("mastersthesis", genre) if genre else ("phdthesis", "Thesis")


class BibtexWriter(BibliographyWriter):
    def entry(self, citation: Citation) -> str:
        paper = citation.paper
        kind, venue_field, publisher_field = _TYPES.get(citation.type, ("misc", "howpublished", "publisher"))
        wording = citation.genre
        if citation.type == PublicationType.THESIS:
            kind, wording = _thesis_type(citation.genre)
        authors = [_name(name) for name in citation.authors]
        notes = [note for note in citation.notes if note != LIST_CUT]
        fields = {
            "author": " and ".join([*authors, "others"] if authors and paper.authors_truncated else authors),
            "editor": " and ".join(map(_name, citation.editors)),
            "title": f"{{{_text(paper.title)}}}",  # the second pair of braces keeps the capitals
            venue_field: _text(citation.venue),
            "type": _text(wording),
            publisher_field: _text(citation.publisher),
            "volume": _text(paper.volume),
            "number": _text(paper.issue),
            "pages": "--".join(map(_text, citation.pages)),
            "year": str(citation.date[0]) if citation.date else None,
            "doi": _verbatim(paper.doi),
            "eprint": _verbatim(paper.arxiv),
            "eprinttype": paper.arxiv and "arxiv",
            "archiveprefix": paper.arxiv and "arXiv",
            "isbn": _text(paper.isbn),
            "issn": _text(next(iter(paper.issns), None)),
            "url": _verbatim(citation.url),
            "note": _text(". ".join(notes)) or ("Unpublished" if kind == "unpublished" else None),
        }
        if venue_field == "howpublished" and not citation.venue:
            fields[venue_field] = fields.pop("publisher")  # which styles do not print for these types
        lines = [f"  {name} = {{{value}}}" for name, value in fields.items() if value]
        if len(citation.date) > 1 and citation.date[1] in _MONTHS:
            lines.append(f"  month = {_MONTHS[citation.date[1]]}")
        # The last field has its comma too: without one after a month, ORCID refuses the whole file.
        return f"@{kind}{{{citation.key},\n" + "".join(f"{line},\n" for line in lines) + "}\n\n"


WRITER = BibtexWriter
